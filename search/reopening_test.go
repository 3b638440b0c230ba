package search_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
)

// These tests find a cheaper route to a node after it has been expanded.

func TestWeightKeepsItsBoundUnderAnInconsistentHeuristic(t *testing.T) {
	// B's estimate holds it back until A has been expanded. Unless A is expanded again,
	// the path costs 25, which is over twice the cheapest.
	g := parse[int](t, "S>A 22, S>B 1, B>A 7, A>G 4, S>G 25")
	for _, maxDepth := range []*int{nil, new(9)} {
		q := between[string, int]("S", "G")
		q.Estimate = func(n string) int { return map[string]int{"B": 11}[n] }
		q.Weight = 2
		q.MaxDepth = maxDepth
		if res := testkit.Must(search.New(g).AStar(t.Context(), q))(t); res.Cost != 12 {
			t.Errorf("%v costs %d, want 12", res.Path, res.Cost)
		}
	}
}

func TestCostsMatchThePathAfterANodeIsReopened(t *testing.T) {
	// The last edge is so dear that every total rounds to the same. The goal may then come
	// first while a reopened node has yet to pass its saving on.
	const dear, nodes = 1e20, "SABCDEFHIJ"
	rng := rand.New(rand.NewPCG(50, 50))
	q := between[string, float64]("S", "G")
	q.Estimate = func(n string) float64 {
		if strings.Contains(nodes, n) {
			return dear
		}
		return 0
	}
	for range 200 {
		edges := map[string][]search.Edge[string, float64]{"J": {{To: "G", Cost: dear}}}
		for i := range len(nodes) - 1 {
			from := nodes[i : i+1]
			// A dead end of low total stirs the queue, so that ties are not just last in, first out.
			edges[from] = []search.Edge[string, float64]{{To: strings.ToLower(from), Cost: 1}}
			for range 3 {
				to := min(i+1+rng.IntN(3), len(nodes)-1)
				edges[from] = append(edges[from], search.Edge[string, float64]{To: nodes[to : to+1], Cost: float64(rng.IntN(20))})
			}
		}
		g := search.FromMap(edges)
		checkPath(t, g, testkit.Must(search.New(g).AStar(t.Context(), q))(t))
	}
}

func TestWeightHidesNoPathWithinMaxCost(t *testing.T) {
	// The weight sends the search through A by the dear edge first, from where G is over the limit.
	g := parse[int](t, "S>A 5, S>B 1, B>A 1, A>G 3")
	q := between[string, int]("S", "G")
	q.Estimate = func(n string) int { return map[string]int{"B": 1}[n] }
	q.Weight = 5
	q.MaxCost = new(6)
	if res, err := search.New(g).AStar(t.Context(), q); err != nil || res.Cost != 5 {
		t.Errorf("%+v, %v; want a cost of 5", res, err)
	}
}

func TestWeightKeepsItsBoundUnderMaxDepth(t *testing.T) {
	// The cheapest route to A is too deep to go on to G, so the dearer one must be expanded too.
	g := parse[int](t, "S>B, B>A, S>A 3, A>C, C>G, S>G 100")
	q := between[string, int]("S", "G")
	q.Estimate = func(string) int { return 0 }
	q.Weight = 2
	q.MaxDepth = new(3)
	if res := testkit.Must(search.New(g).AStar(t.Context(), q))(t); res.Cost != 5 {
		t.Errorf("%v costs %d, want 5", res.Path, res.Cost)
	}
}

func TestWeightReopensNothingForARoundingError(t *testing.T) {
	// B gives A a cheaper route too late. The estimates are consistent, but for the last bit of S's.
	g := parse[float64](t, "S>X 0.3, S>A 5, S>B 1, B>A 1, A>G 30")
	q := between[string, float64]("S", "G")
	q.Estimate = func(n string) float64 { return map[string]float64{"S": math.Nextafter(0.3, 1), "B": 1}[n] }
	q.Weight = 5
	if res := testkit.Must(search.New(g).AStar(t.Context(), q))(t); res.Stats.Expanded != 4 {
		t.Errorf("%d expansions, want one each of S, X, A and B", res.Stats.Expanded)
	}
}
