package search_test

import (
	"errors"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// checkAnytime checks every result of Anytime against the least cost, and returns the last.
func checkAnytime(t *testing.T, g search.Graph[int, int], q intQuery, least int) (last search.Result[int, int], err error) {
	t.Helper()
	for res, err := range search.New(g).Anytime(t.Context(), q) {
		if err != nil {
			return res, err
		}
		checkPath(t, g, res)
		switch {
		case last.Path == nil && float64(res.Cost) > q.Weight*float64(least):
			t.Fatalf("the first path costs %d, over %v times %d", res.Cost, q.Weight, least)
		case last.Path != nil && (res.Cost >= last.Cost || res.LowerBound < last.LowerBound), res.LowerBound > least:
			t.Fatalf("%+v after %+v, where the least cost is %d", res, last, least)
		case q.MaxDepth != nil && len(res.Path)-1 > *q.MaxDepth, q.MaxCost != nil && res.Cost > *q.MaxCost:
			t.Fatalf("%+v breaks a limit", res)
		}
		last = res
	}
	return last, nil
}

func TestAnytimeEndsWithACheapestPath(t *testing.T) {
	rng := rand.New(rand.NewPCG(40, 40))
	for i := range 6000 {
		g := randomLists(rng, 30)
		if i%2 == 0 {
			g, _ = lattice(rng, 5, 5, 9)
		}
		q := randomQuery(rng, g)
		q.Weight = []float64{1, 1.5, 5, 1e300}[rng.IntN(4)]
		res, err := checkAnytime(t, g.hashed(), q, ask(g, q).cost)
		checkAnswer(t, g, engine[int, int]{name: "Anytime", cheapest: true}, q, res, err)
	}
}

func TestAnytimeRemembersANodeThatImprovedAfterItWasClosed(t *testing.T) {
	q := between[string, int]("S", "G")
	q.Estimate = func(n string) int { return map[string]int{"B": 2, "A": 1, "C": 1}[n] }
	q.Weight = 5
	var costs []int
	for res, err := range search.New(parse[int](t, "S>A 4, S>B 1, B>A 1, A>C 1, C>G 9")).Anytime(t.Context(), q) {
		costs = append(costs, testkit.Must(res, err)(t).Cost)
	}
	if len(costs) == 0 || costs[len(costs)-1] != 12 {
		t.Error(costs)
	}
}

func TestAnytimeReusesItsWork(t *testing.T) {
	g, pairs := workload.Grid(t, "dao/den520d", grid.Strict, 8)
	s := search.New(g)
	var plainWork, firstWork, allWork int
	for _, pair := range pairs {
		q := between[image.Point, float64](pair[0], pair[1])
		plain := testkit.Must(s.AStar(t.Context(), q))(t)
		plainWork += plain.Stats.Expanded

		q.Observer = func(search.Visit[image.Point, float64]) { allWork++ }
		var results []search.Result[image.Point, float64]
		for res, err := range s.Anytime(t.Context(), q) {
			results = append(results, testkit.Must(res, err)(t))
		}
		firstWork += results[0].Stats.Expanded
		if last := results[len(results)-1]; last.Cost > plain.Cost+1e-9 {
			t.Errorf("%v: it ends at %v, not %v", pair, last.Cost, plain.Cost)
		}
	}
	if firstWork >= plainWork || allWork > 3*plainWork {
		t.Errorf("%d expansions for the first paths and %d in all; A* takes %d", firstWork, allWork, plainWork)
	}
}

func TestAnytimeStopsAtALimitWithItsBound(t *testing.T) {
	g, h := lattice(rand.New(rand.NewPCG(41, 41)), 40, 40, 3)
	q := between[int, int](0, len(g.out)-1)
	q.Heuristic = h
	q.Weight = 10
	q.MaxExpanded = 200
	least := testkit.Must(search.UCS(t.Context(), g, 0, len(g.out)-1))(t).Cost
	res, err := checkAnytime(t, g, q, least)
	if limitOf(err) != search.LimitExpanded || res.LowerBound < h(0, len(g.out)-1) || res.LowerBound > least {
		t.Errorf("%+v, %v, where the least cost is %d", res, err, least)
	}
}

func TestAnytimeGivesTheClosestPath(t *testing.T) {
	q := between[string, int]("S", "G")
	q.Estimate = func(n string) int { return map[string]int{"S": 2, "A": 1}[n] }
	q.Closest = true
	for res, err := range search.New(parse[int](t, "S>A, G>A")).Anytime(t.Context(), q) {
		if !errors.Is(err, search.ErrNoPath) || !slices.Equal(res.Path, []string{"S", "A"}) {
			t.Errorf("%v, %v", res.Path, err)
		}
	}
}

// X is reached in two edges. Then A gets a cheaper route, by which X would take four.
func TestAnytimeKeepsTheClosestPathToMaxDepth(t *testing.T) {
	q := between[string, int]("S", "G")
	q.Estimate = func(n string) int { return map[string]int{"S": 10, "A": 1, "B": 10, "C": 10}[n] }
	q.Closest = true
	q.MaxDepth = new(3)
	var path []string
	for res, err := range search.New(parse[int](t, "S>A 5, A>X, S>B, B>C, C>A")).Anytime(t.Context(), q) {
		if !errors.Is(err, search.ErrNoPath) {
			t.Error(err)
		}
		path = res.Path
	}
	if !slices.Equal(path, []string{"S", "A", "X"}) {
		t.Error(path)
	}
}

func TestAnytimeBeginsWithAWeightOfThree(t *testing.T) {
	// The way through A costs 30, and ranks at 1 + 3·29 = 88.
	q := between[string, int]("S", "G")
	q.Estimate = func(n string) int { return map[string]int{"A": 29}[n] }
	for direct, want := range map[string]int{"87": 87, "89": 30} {
		s := search.New(parse[int](t, "S>A 1, A>G 29, S>G "+direct))
		if first := testkit.Must(firstOf(s.Anytime(t.Context(), q)))(t); first.Cost != want {
			t.Errorf("beside an edge of %s the first path costs %d, want %d", direct, first.Cost, want)
		}
	}
}
