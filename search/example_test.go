package search_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// roads is a small map, on which every road goes one way.
var roads = search.FromMap(map[string][]search.Edge[string, int]{
	"home":   {{"park", 2}, {"bridge", 4}, {"work", 9}},
	"park":   {{"bridge", 2}, {"shop", 1}},
	"bridge": {{"work", 3}},
})

// commute is the query from home to work.
func commute() search.Query[string, int] {
	return search.Query[string, int]{Starts: []string{"home"}, Goals: []string{"work"}}
}

func Example() {
	// The graph is implicit and endless: from n one can get to n+1 and 2n.
	g := search.Unweighted(func(n int) []int { return []int{n + 1, 2 * n} })
	res, err := search.BFS(context.Background(), g, 1, 100)
	fmt.Println(res.Path, err)
	// Output: [1 2 3 6 12 24 25 50 100] <nil>
}

func ExampleUCS() {
	res, _ := search.UCS(context.Background(), roads, "home", "work")
	fmt.Println(res.Path, res.Costs)

	_, err := search.UCS(context.Background(), roads, "work", "home")
	fmt.Println(errors.Is(err, search.ErrNoPath))
	// Output:
	// [home bridge work] [0 4 7]
	// true
}

func ExampleFromSeq() {
	lift := search.FromSeq(func(floor int) iter.Seq2[int, float64] {
		return func(yield func(int, float64) bool) {
			_ = yield(floor+5, 2.5) && yield(floor-1, 1)
		}
	})
	res, _ := search.UCS(context.Background(), lift, 0, 8)
	fmt.Println(res.Cost)
	// Output: 7
}

func Example_nearestOfSeveralGoals() {
	q := search.Query[string, int]{Starts: []string{"home", "park"}, Goals: []string{"work", "shop"}}
	res, _ := search.New(roads).UCS(context.Background(), q)
	fmt.Println(res.Path)

	q.Goals, q.IsGoal = nil, func(place string) bool { return len(place) > 4 }
	res, _ = search.New(roads).UCS(context.Background(), q)
	fmt.Println(res.Path)
	// Output:
	// [park shop]
	// [park bridge]
}

func Example_asCloseAsPossible() {
	upToSeven := search.Unweighted(func(n int) []int { return []int{min(n+1, 7)} })
	res, err := search.New(upToSeven).AStar(context.Background(), search.Query[int, int]{
		Starts: []int{4}, Goals: []int{10}, Closest: true,
		Heuristic: func(n, goal int) int { return goal - n },
	})
	fmt.Println(res.Path, err)
	// Output: [4 5 6 7] no path
}

func Example_aSliceOfEachFrame() {
	ctx, s, q := context.Background(), search.New(roads), commute()
	q.MaxExpanded = 1
	res, err := s.UCS(ctx, q)
	frames := 1
	for ; s.Paused(); frames++ {
		// The game draws a frame here.
		res, err = s.Resume(ctx, 1)
	}
	fmt.Println(res.Path, err, "after", frames, "frames")
	// Output: [home bridge work] <nil> after 4 frames
}

func Example_everythingWithinABudget() {
	q := search.Query[string, int]{Starts: []string{"home"}, MaxCost: new(3)}
	for v, err := range search.New(roads).Within(context.Background(), q) {
		fmt.Println(v.Node, v.Cost, err)
	}
	// Output:
	// home 0 <nil>
	// park 2 <nil>
	// shop 3 <nil>
}

func ExampleSearcher_Tree() {
	tree, _ := search.New(roads).Tree(context.Background(), search.Query[string, int]{Starts: []string{"home"}})
	res, reached := tree.PathTo("shop")
	fmt.Println(tree.Len(), res.Path, res.Cost, reached)
	// Output: 5 [home park shop] 3 true
}

func Example_alternativeRoutes() {
	for res, err := range search.New(roads).Paths(context.Background(), commute()) {
		fmt.Println(res.Cost, res.Path, err)
	}
	// Output:
	// 7 [home bridge work] <nil>
	// 7 [home park bridge work] <nil>
	// 9 [home work] <nil>
}

func Example_allEquallyCheapRoutes() {
	for res, err := range search.New(roads).CheapestPaths(context.Background(), commute()) {
		fmt.Println(res.Path, err)
	}
	// Output:
	// [home bridge work] <nil>
	// [home park bridge work] <nil>
}

func Example_actionsAlongAPath() {
	g := search.FromMoves(func(n int) []search.Move[int, string, int] {
		return []search.Move[int, string, int]{{"double", 2 * n, 2}, {"add one", n + 1, 1}}
	})
	res, _ := search.UCS(context.Background(), g, 1, 6)
	fmt.Printf("%q\n", g.Actions(res))
	// Output: ["add one" "add one" "double"]
}

func Example_closingARoadForOneQuery() {
	q := commute()
	q.Avoid = func(place string) bool { return place == "bridge" }
	res, _ := search.New(roads).UCS(context.Background(), q)
	fmt.Println(res.Path, res.Cost)

	q = commute()
	q.Reprice = func(from, _ string, cost int) (int, bool) {
		if from == "park" {
			return 0, true
		}
		return cost, true
	}
	res, _ = search.New(roads).UCS(context.Background(), q)
	fmt.Println(res.Path, res.Cost)
	// Output:
	// [home work] 9
	// [home park bridge work] 5
}

func Example_statesThatAreSlices() {
	// A stack of pancakes is sorted by flipping the top few.
	g := search.NewKeyed(
		func(stack []int) string { return fmt.Sprint(stack) },
		func(stack []int) (next []search.Successor[[]int, int], _ error) {
			for n := 2; n <= len(stack); n++ {
				flipped := slices.Clone(stack)
				slices.Reverse(flipped[:n])
				next = append(next, search.Successor[[]int, int]{State: flipped, Cost: 1})
			}
			return next, nil
		})
	res, _ := search.BFS(context.Background(), g, g.Node([]int{2, 3, 1}), g.Node([]int{1, 2, 3}))
	for _, node := range res.Path {
		fmt.Println(g.State(node))
	}
	// Output:
	// [2 3 1]
	// [3 2 1]
	// [1 2 3]
}

func Example_edgesThatMayFailToLoad() {
	offline := errors.New("the database is offline")
	g := search.FromFallible(func(string) ([]search.Edge[string, int], error) { return nil, offline })
	_, err := search.UCS(context.Background(), g, "home", "work")
	fmt.Println(err, errors.Is(err, offline))
	// Output: listing the edges of home: the database is offline true
}

func ExampleCostTable() {
	table, _ := search.CostTable(context.Background(), roads, []string{"home", "bridge"}, []string{"shop", "work"})
	fmt.Println(table)
	// Output: [[{3 true} {7 true}] [{0 false} {3 true}]]
}

func ExampleWithNumbers() {
	// The jugs hold 3 and 5 litres, so a state is one of 4 times 6.
	number := func(j jugs) int { return j.small*6 + j.large }
	node := func(i int) jugs { return jugs{small: i / 6, large: i % 6} }
	g := search.WithNumbers(search.Unweighted(pour), 4*6, number, node)

	res, err := search.BFS(context.Background(), g, jugs{0, 0}, jugs{0, 4})
	fmt.Println(res.Cost, err)
	// Output: 7 <nil>
}

// A goal may be a test. This one is to measure 4 litres with jugs of 3 and 5.
func Example_aGoalGivenByATest() {
	ctx := context.Background()
	res, err := search.New(search.Unweighted(pour)).BFS(ctx, search.Query[jugs, int]{
		Starts: []jugs{{0, 0}},
		IsGoal: func(j jugs) bool { return j.large == 4 },
	})
	fmt.Println(res.Path, err)
	// Output: [{0 0} {0 5} {3 2} {0 2} {2 0} {2 5} {3 4}] <nil>
}

type jugs struct{ small, large int }

// pour fills a jug, empties one, or pours one into the other.
func pour(j jugs) []jugs {
	down := min(j.small, 5-j.large)
	up := min(j.large, 3-j.small)
	return []jugs{
		{3, j.large}, {j.small, 5},
		{0, j.large}, {j.small, 0},
		{j.small - down, j.large + down}, {j.small + up, j.large - up},
	}
}
