package search_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
)

func TestAPathOfTheLargestCost(t *testing.T) {
	forward := search.FromMap(map[string][]search.Edge[string, uint64]{"S": {{"G", math.MaxUint64}}})
	backward := search.FromMap(map[string][]search.Edge[string, uint64]{"G": {{"S", math.MaxUint64}}})
	for _, e := range allEngines[string, uint64]() {
		res, err := e.run(search.New(search.WithReverse(forward, backward)), t.Context(), between[string, uint64]("S", "G"))
		if err != nil || res.Cost != math.MaxUint64 {
			t.Errorf("%s: %+v, %v", e.name, res, err)
		}
	}
}

func TestOverflowUnderMaxDepth(t *testing.T) {
	q := search.Query[string, uint8]{Starts: []string{"S"}, MaxDepth: new(2)}
	if tree, err := search.New(parse[uint8](t, "S-A 200, A>B 1, B>C 1")).Tree(t.Context(), q); err != nil || tree.Len() != 3 {
		t.Errorf("Tree: %d nodes, %v", tree.Len(), err)
	}
	q.Goals = []string{"G"}
	var errs []error
	for _, err := range search.New(parse[uint8](t, "S>G 1, S>A 200, A>G 200, A>B 1")).Paths(t.Context(), q) {
		errs = append(errs, err)
	}
	if len(errs) != 2 || errs[0] != nil || !errors.Is(errs[1], search.ErrOverflow) {
		t.Errorf("Paths: %v", errs)
	}
}

// Within three edges, only the route that overflows at B can go on to G.
func TestADeeperRouteDoesNotExcuseOverflow(t *testing.T) {
	s := search.New(parse[uint8](t, "S>A 200, A>B 200, S>X, X>Y, Y>B, B>G"))
	for maxDepth, want := range map[int]error{3: search.ErrOverflow, 5: nil} {
		q := search.Query[string, uint8]{Starts: []string{"S"}, MaxDepth: &maxDepth}
		if _, err := s.Tree(t.Context(), q); !errors.Is(err, want) {
			t.Errorf("Tree to depth %d: %v, want %v", maxDepth, err, want)
		}
		if _, err := s.BellmanFord(t.Context(), q); !errors.Is(err, want) {
			t.Errorf("BellmanFord to depth %d: %v, want %v", maxDepth, err, want)
		}
	}
}

func TestExactSumsDoNotTie(t *testing.T) {
	var paths [][]string
	for res, err := range search.New(parse[float32](t, "S>G 3e6, S>A 3e6, A>G 1")).CheapestPaths(t.Context(), between[string, float32]("S", "G")) {
		paths = append(paths, testkit.Must(res, err)(t).Path)
	}
	if fmt.Sprint(paths) != "[[S G]]" {
		t.Error(paths)
	}
}

func TestStartCosts(t *testing.T) {
	rng := rand.New(rand.NewPCG(30, 30))
	for range 1500 {
		g := randomLists(rng, 10)
		q := randomQuery(rng, g)
		q.Starts = g.pick(rng, 3)
		paid := map[int]int{}
		want := far
		for _, start := range q.Starts {
			cost := rng.IntN(15)
			q.StartCosts = append(q.StartCosts, cost)
			if old, again := paid[start]; !again || cost < old {
				paid[start] = cost
			}
			rest := ask(g, intQuery{Starts: []int{start}, Goals: q.Goals, MaxDepth: q.MaxDepth}).cost
			if rest != far && (q.MaxCost == nil || cost+rest <= *q.MaxCost) {
				want = min(want, cost+rest)
			}
		}
		for _, e := range engines[int, int]() {
			res, err := e.run(search.New(g), t.Context(), q)
			if (err == nil) != (want != far) {
				t.Fatalf("%s: %v for %+v; want a cost of %d", e.name, err, q, want)
			}
			if err != nil {
				continue
			}
			if res.Costs[0] != paid[res.Path[0]] || res.Cost < want || e.cheapest && res.Cost != want || q.MaxCost != nil && res.Cost > *q.MaxCost {
				t.Fatalf("%s: %+v for %+v; want a cost of %d", e.name, res, q, want)
			}
			res.Cost -= res.Costs[0]
			for i := range slices.Backward(res.Costs) {
				res.Costs[i] -= res.Costs[0]
			}
			checkPath(t, g, res)
		}
	}
}

func TestClosestPassesOverAStartThatIsNotUsed(t *testing.T) {
	q := search.Query[string, uint8]{Starts: []string{"A", "S"}, StartCosts: []uint8{9, 1}, Goals: []string{"G"}, Closest: true}
	q.MaxCost = new(uint8(5))
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	for _, e := range allEngines[string, uint8]() {
		res, err := e.run(search.New(parse[uint8](t, "S>G, A>G")), stopped, q)
		if !errors.Is(err, context.Canceled) || !slices.Equal(res.Path, []string{"S"}) {
			t.Errorf("%s: %v, %v", e.name, res.Path, err)
		}
	}
}

func TestAllCheapestAgreesWithBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(31, 31))
	for range 1500 {
		n := 3 + rng.IntN(6)
		g := fromEdges(n, func(add func(from, to, cost int)) {
			for range 4 * n {
				add(rng.IntN(n), rng.IntN(n), 1+rng.IntN(2))
			}
		})
		q := randomQuery(rng, g)
		dag, err := search.New(g).AllCheapest(t.Context(), q)
		best := ask(g, q).cost
		if (err == nil) != (best != far) {
			t.Fatalf("%v, but the least cost is %d", err, best)
		}
		if err != nil {
			continue
		}
		paths := 0
		for _, cost := range simplePaths(g, q) {
			if cost == best {
				paths++
			}
		}
		steps := map[[2]int]bool{} // a node and its predecessor, or -1
		for res, err := range search.New(g).CheapestPaths(t.Context(), q) {
			for i, n := range testkit.Must(res, err)(t).Path {
				steps[[2]int{n, -1}] = true
				if i > 0 {
					steps[[2]int{n, res.Path[i-1]}] = true
				}
			}
		}
		listed := 0
		for n := range dag.Nodes() {
			for _, before := range append(slices.Collect(dag.Predecessors(n)), -1) {
				listed++
				if !steps[[2]int{n, before}] {
					t.Fatalf("no cheapest path comes to %d from %d", n, before)
				}
			}
		}
		if count, finite := dag.Count(); !finite || count.Int64() != int64(paths) || dag.Cost() != best || listed != len(steps) {
			t.Fatalf("%v paths of cost %d with %d steps; want %d of cost %d with %d", count, dag.Cost(), listed, paths, best, len(steps))
		}
	}
}

func TestAFreeCycleMakesTheCountEndless(t *testing.T) {
	dag := testkit.Must(search.New(parse[int](t, "S>A, A-B 0, A>G")).AllCheapest(t.Context(), between[string, int]("S", "G")))(t)
	if count, finite := dag.Count(); finite {
		t.Errorf("%v paths", count)
	}
}

func TestSumsThatDifferByRoundingTie(t *testing.T) {
	// 0.1 + 0.2 is just over 0.3, so B and F lie beyond the cost of the first path.
	const tied = "S>G 0.3, S>A 0.1, A>B 0.2, B>F 0, F>G 0"
	const freeButDeep = ", S>C 0, C>D 0, D>E 0, E>H 0, H>G 0"
	for _, c := range []struct {
		name, edges string
		maxDepth    *int
		maxCost     *float64
		want        int64
	}{
		{"no limit", tied, nil, nil, 2},
		{"MaxDepth rules out a free path", tied + freeButDeep, new(4), nil, 2},
		{"MaxCost is exact", "S>G 0.3, S>A 0.1, A>G 0.2" + freeButDeep, new(4), new(0.3), 1},
	} {
		q := search.Query[string, float64]{Starts: []string{"S"}, Goals: []string{"G"}, MaxDepth: c.maxDepth, MaxCost: c.maxCost}
		dag := testkit.Must(search.New(parse[float64](t, c.edges)).AllCheapest(t.Context(), q))(t)
		if count, _ := dag.Count(); count.Int64() != c.want {
			t.Errorf("%s: %v paths, want %d", c.name, count, c.want)
		}
	}
}

func TestPathsReportADetourThatOverflowsFarFromItsStart(t *testing.T) {
	// With the two edges from A to G alone, the sum is already too large.
	s := search.New(parse[uint8](t, "S>G 1, S>A 1, A>B 200, B>G 200, S>B 1"))
	var costs []uint8
	var last error
	for res, err := range s.Paths(t.Context(), between[string, uint8]("S", "G")) {
		last = err
		if err == nil {
			costs = append(costs, res.Cost)
		}
	}
	if !slices.Equal(costs, []uint8{1, 201}) || !errors.Is(last, search.ErrOverflow) {
		t.Errorf("costs of %v, and then %v; want 1, 201 and overflow", costs, last)
	}
}

func TestOverflowIsOverTheLargestMaxCost(t *testing.T) {
	q := between[string, uint8]("S", "G")
	q.MaxCost = new(uint8(math.MaxUint8))
	for _, e := range engines[string, uint8]() {
		_, err := e.run(search.New(parse[uint8](t, "S>A 200, A>G 200")), t.Context(), q)
		if limitOf(err) != search.LimitCost {
			t.Errorf("%s: %v, want the limit on cost", e.name, err)
		}
	}
}
