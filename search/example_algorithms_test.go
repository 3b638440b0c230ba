package search_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

func ExampleSearcher_AllCheapest() {
	dag, err := search.New(roads).AllCheapest(context.Background(), commute())
	if err != nil {
		fmt.Println(err)
		return
	}
	count, _ := dag.Count()
	fmt.Println(count, "routes of cost", dag.Cost(), "over", slices.Collect(dag.Nodes()))
	fmt.Println("to the bridge from", slices.Sorted(dag.Predecessors("bridge")))
	// Output:
	// 2 routes of cost 7 over [home park bridge work]
	// to the bridge from [home park]
}

func Example_startingPartWayAlongARoad() {
	// The car is between the park and the bridge: 1 from the park, and 5 from the bridge.
	q := commute()
	q.Starts = []string{"park", "bridge"}
	q.StartCosts = []int{1, 5}
	res, err := search.New(roads).UCS(context.Background(), q)
	fmt.Println(res.Path, res.Costs, err)
	// Output: [park bridge work] [1 3 6] <nil>
}

func ExampleLimitError() {
	q := commute()
	q.MaxCost = new(6)
	q.MaxExpanded = 1000
	_, err := search.New(roads).UCS(context.Background(), q)
	if limit, ok := errors.AsType[*search.LimitError](err); ok && limit.Limit == search.LimitCost {
		fmt.Println("no route within", limit.Value)
	}
	// Output: no route within 6
}

// Rates multiply along a chain of trades, so their logarithms add up. A chain that ends
// with more than it began with is then a cycle of negative cost.
func ExampleSearcher_BellmanFord_arbitrage() {
	trade := func(to string, rate float64) search.Edge[string, float64] {
		return search.Edge[string, float64]{To: to, Cost: -math.Log(rate)}
	}
	market := search.FromMap(map[string][]search.Edge[string, float64]{
		"USD": {trade("EUR", 0.90), trade("JPY", 148)},
		"EUR": {trade("USD", 1.09), trade("GBP", 0.86)},
		"GBP": {trade("EUR", 1.15), trade("USD", 1.31)},
		"JPY": {trade("USD", 0.0067)},
	})
	_, err := search.New(market).BellmanFord(context.Background(), search.Query[string, float64]{Starts: []string{"JPY"}})
	if profit, ok := errors.AsType[*search.NegativeCycleError[string]](err); ok {
		fmt.Println("trade round", profit.Cycle)
	}
	// Output: trade round [USD EUR GBP]
}

func ExampleSearcher_Anytime() {
	// An endless plain, on which a step costs 2, or 3 to 8 on rough ground.
	plain := search.FromFunc(func(p image.Point) (edges []search.Edge[image.Point, int]) {
		for _, step := range []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			to := p.Add(step)
			roughness := (to.X*to.X + 3*to.Y*to.Y + to.X*to.Y) % 7
			edges = append(edges, search.Edge[image.Point, int]{To: to, Cost: 2 + roughness})
		}
		return edges
	})
	q := search.Query[image.Point, int]{
		Starts: []image.Point{{}},
		Goals:  []image.Point{{40, 25}},
		Heuristic: func(from, goal image.Point) int {
			d := goal.Sub(from)
			return 2 * (max(d.X, -d.X) + max(d.Y, -d.Y))
		},
		Weight: 5,
	}
	// A program with a deadline would put it in the context, and keep the last path.
	for res, err := range search.New(plain).Anytime(context.Background(), q) {
		if err != nil {
			break
		}
		fmt.Printf("cost %d, and no path is under %d\n", res.Cost, res.LowerBound)
	}
	// Output:
	// cost 304, and no path is under 133
	// cost 276, and no path is under 184
}

// A board is a sliding puzzle of 7×7 tiles, whose blank is 0. It has some 10⁶² states.
type board [side * side]byte

const side = 7

// slides returns the boards that are one move away.
func slides(b board) (next []board) {
	blank := slices.Index(b[:], 0)
	for _, cell := range []int{blank - side, blank + side, blank - 1, blank + 1} {
		if cell >= 0 && cell < len(b) && distance(cell, blank) == 1 {
			moved := b
			moved[blank], moved[cell] = moved[cell], 0
			next = append(next, moved)
		}
	}
	return next
}

// distance counts the steps between two cells of a board.
func distance(a, b int) int {
	rows, columns := a/side-b/side, a%side-b%side
	return max(rows, -rows) + max(columns, -columns)
}

func ExampleSearcher_Beam() {
	var solved board
	for cell := range solved {
		solved[cell] = byte(cell)
	}
	shuffled := solved
	for i := range 3000 {
		moves := slides(shuffled)
		shuffled = moves[i*i/7%1009%len(moves)]
	}
	tilesFromHome := func(b board) (steps int) {
		for cell, tile := range b {
			if tile != 0 {
				steps += distance(cell, int(tile))
			}
		}
		return steps
	}
	q := search.Query[board, int]{Starts: []board{shuffled}, Goals: []board{solved}, Estimate: tilesFromHome}
	res, err := search.New(search.Unweighted(slides)).Beam(context.Background(), q, 300)
	fmt.Println("at least", tilesFromHome(shuffled), "moves; solved in", res.Cost, err)
	// Output: at least 164 moves; solved in 490 <nil>
}
