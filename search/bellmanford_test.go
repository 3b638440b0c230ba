package search_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
)

// outcome returns the cost of G by BellmanFord from S, the cycle that it finds, or its error.
func outcome[C search.Cost](t *testing.T, spec string, maxDepth *int) string {
	t.Helper()
	tree, err := search.New(parse[C](t, spec)).BellmanFord(t.Context(), search.Query[string, C]{Starts: []string{"S"}, MaxDepth: maxDepth})
	if negative, ok := errors.AsType[*search.NegativeCycleError[string]](err); ok {
		return fmt.Sprint(slices.Sorted(slices.Values(negative.Cycle)))
	}
	for _, known := range []error{search.ErrOverflow, search.ErrBadCost} {
		if errors.Is(err, known) {
			return known.Error()
		}
	}
	goal, reached := testkit.Must(tree, err)(t).At("G")
	if !reached {
		return "unreached"
	}
	return fmt.Sprint(goal.Cost)
}

func TestBellmanFordPitfalls(t *testing.T) {
	overflow, badCost := search.ErrOverflow.Error(), search.ErrBadCost.Error()
	for _, c := range []struct {
		run        func(*testing.T, string, *int) string
		spec, want string
	}{
		{outcome[int], "S>A 1, A>B -3, B>A 1, A>S 5", "[A B]"},
		{outcome[int], "S>A 1, A>B 2, B>A -2, B>G 1", "4"},
		{outcome[int], "S>G 1, G>G -1", "[G]"},
		{outcome[int], "S>G 1, A-B -1, A>G 1", "1"},
		{outcome[float64], "S>A 0.3, A>B -0.1, B>S -0.2, S>G 1", "1"},
		{outcome[float64], "S>A 0.3, A>B -0.1, B>S -0.2000001", "[A B S]"},
		{outcome[float64], "S>A 0, A>B 5, A>B -1, B>A -1", "[A B]"},
		{outcome[float64], "S>A 2, S>B 1, A>G 1e20, B>A -1", "1e+20"},
		{outcome[float64], "S>G +Inf", "unreached"},
		{outcome[float64], "S>G -Inf", badCost},
		{outcome[float64], "S>G NaN", badCost},
		{outcome[float64], "S>A -1e308, A>G -1e308", overflow},
		{outcome[float64], "S>G 5, S>A -1e308, A>G -1e308", overflow},
		{outcome[float64], "S>G 5, S>A 1e308, A>G 1e308", "5"},
		{outcome[float64], "S>G 5, S>A 1, A>G NaN", badCost},
		{outcome[int8], "S>A -100, A>G -100", overflow},
		{outcome[int8], "S>G 5, S>A -100, A>G -100", overflow},
		{outcome[int8], "S>A 100, A>G 100", overflow},
		{outcome[int8], "S>A 100, A>G 100, S>G 5", "5"},
		{outcome[int8], "S>A -100, A>G -28", "-128"},
		{outcome[int8], "S-A -100", "[A S]"},
		{outcome[uint8], "S>A 200, A>G 55", "255"},
	} {
		if got := c.run(t, c.spec, nil); got != c.want {
			t.Errorf("%s: %s, want %s", c.spec, got, c.want)
		}
		// A long side road makes MaxDepth bind, which takes the other engine. Its dear
		// shortcuts make that happen at once, before the first engine can find a cycle or an overflow.
		if got := c.run(t, "S>T 0, S>U 1, S>V 1, T>U 0, U>V 0, V>W 0, "+c.spec, new(3)); got != c.want {
			t.Errorf("%s, to a depth: %s, want %s", c.spec, got, c.want)
		}
	}
}

// checkCycle fails unless the nodes are a cycle of g, each node once, that costs less than 0.
func checkCycle(t *testing.T, g *lists, cycle []int) {
	t.Helper()
	total := 0
	for i, from := range cycle {
		least := far
		for _, e := range g.out[from] {
			if e.To == cycle[(i+1)%len(cycle)] {
				least = min(least, e.Cost)
			}
		}
		if least == far || slices.Index(cycle, from) != i {
			t.Fatalf("%v is no simple cycle", cycle)
		}
		total += least
	}
	if total >= 0 {
		t.Fatalf("the cycle %v costs %d", cycle, total)
	}
}

func TestBellmanFordAgreesWithTheTextbook(t *testing.T) {
	rng := rand.New(rand.NewPCG(60, 60))
	cycles := 0
	for i := range 6000 {
		n := 2 + rng.IntN(14)
		g := fromEdges(n, func(add func(from, to, cost int)) {
			for range rng.IntN(3 * n) {
				add(rng.IntN(n), rng.IntN(n), rng.IntN(14)-3)
			}
		})
		q := randomQuery(rng, g)
		q.Goals = nil
		q.Heuristic = nil
		var graph search.Graph[int, int] = g
		if i%2 == 0 {
			graph = g.hashed()
		}
		tree, err := search.New(graph).BellmanFord(t.Context(), q)
		rounds := g.bellmanFord(q.Starts...)
		hasCycle := !slices.Equal(rounds[n], rounds[n-1])
		if negative, ok := errors.AsType[*search.NegativeCycleError[int]](err); ok && hasCycle {
			checkCycle(t, g, negative.Cycle)
			cycles++
			continue
		}
		if err != nil || hasCycle && q.MaxDepth == nil {
			t.Fatalf("%v, though a negative cycle is %v", err, hasCycle)
		}
		want := rounds[n]
		if q.MaxDepth != nil {
			want = rounds[min(*q.MaxDepth, n)]
		}
		for node, cost := range want {
			res, reached := tree.PathTo(node)
			if reached != (cost != far && (q.MaxCost == nil || cost <= *q.MaxCost)) || reached && res.Cost != cost {
				t.Fatalf("node %d: %+v, want a cost of %d", node, res, cost)
			}
			if reached {
				checkPath(t, g, res)
			}
		}
		visits := slices.Collect(tree.All())
		if len(visits) != tree.Len() || !slices.IsSortedFunc(visits, func(a, b search.Visit[int, int]) int { return a.Cost - b.Cost }) {
			t.Fatalf("%d nodes: %v", tree.Len(), visits)
		}
	}
	if cycles < 100 {
		t.Errorf("only %d graphs had a negative cycle", cycles)
	}
}

// Potentials make many edges negative and leave every cycle's true cost as it was, often 0.
func TestBellmanFordEndsDespiteRounding(t *testing.T) {
	rng := rand.New(rand.NewPCG(61, 61))
	for range 500 {
		g := randomLists(rng, 30)
		potentials := make([]int, len(g.out))
		for i := range potentials {
			potentials[i] = rng.IntN(100)
		}
		tenths := search.FromFunc(func(from int) (edges []search.Edge[int, float64]) {
			for _, e := range g.out[from] {
				edges = append(edges, search.Edge[int, float64]{To: e.To, Cost: float64(e.Cost/4+potentials[from]-potentials[e.To]) / 10})
			}
			return edges
		})
		tree := testkit.Must(search.New(tenths).BellmanFord(t.Context(), search.Query[int, float64]{Starts: []int{0}}))(t)
		quarter := func(_, _, cost int) (int, bool) { return cost / 4, true }
		want := testkit.Must(search.New(g).Tree(t.Context(), intQuery{Starts: []int{0}, Reprice: quarter}))(t)
		for v := range want.All() {
			got, reached := tree.At(v.Node)
			if !reached || math.Abs(got.Cost-float64(v.Cost+potentials[0]-potentials[v.Node])/10) > 1e-9 {
				t.Fatalf("node %d: %+v, want %+v shifted", v.Node, got, v)
			}
		}
	}
}

func TestBellmanFordExpandsANodeOnceInARound(t *testing.T) {
	// Each of the parallel edges improves on the one before, and MaxDepth binds at C.
	g := parse[int](t, "S>A 3, S>A 2, S>A 1, A>B 3, A>B 2, A>B 1, B>C, C>D")
	q := search.Query[string, int]{Starts: []string{"S"}, MaxDepth: new(3)}
	q.Observer = func(v search.Visit[string, int]) {
		if v.Cost != v.Depth {
			t.Errorf("expanded %+v, though a route of as many edges is cheaper", v)
		}
	}
	testkit.Must(search.New(g).BellmanFord(t.Context(), q))(t)
}
