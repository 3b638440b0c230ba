package adjacency_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// edgesOnly hides all of a graph but its edges, so that a search must list and hash them.
type edgesOnly[C search.Cost] struct{ graph search.Graph[int, C] }

func (g edgesOnly[C]) AppendEdges(dst []search.Edge[int, C], from int) []search.Edge[int, C] {
	return g.graph.AppendEdges(dst, from)
}

// ringWithHubs returns a ring of nodes with random chords, of which a few nodes have up to 200.
func ringWithHubs[C search.Cost](t *testing.T, rng *rand.Rand, costs []C) *adjacency.Graph[int, C] {
	var b adjacency.Builder[int, C]
	nodes := 2 + rng.IntN(400)
	for from := range nodes {
		chords := rng.IntN(2)
		if rng.IntN(100) == 0 {
			chords = []int{62, 63, 64, 127, 200}[rng.IntN(5)]
		}
		for range chords {
			b.AddEdge(from, rng.IntN(nodes), costs[rng.IntN(len(costs))])
		}
		b.AddEdge(from, (from+1)%nodes, costs[rng.IntN(len(costs))])
	}
	return testkit.Must(b.Build())(t)
}

// A method is an algorithm of a Searcher.
type method[C search.Cost] func(*search.Searcher[int, C], context.Context, search.Query[int, C]) (search.Result[int, C], error)

// outcome runs a search to its end, in slices of q.MaxExpanded, and describes what it found.
func outcome[C search.Cost](t *testing.T, g search.Graph[int, C], run method[C], q search.Query[int, C]) string {
	s := search.New(g)
	defer s.Release()
	res, err := run(s, t.Context(), q)
	pauses := 0
	for ; s.Paused(); pauses++ {
		res, err = s.Resume(t.Context(), q.MaxExpanded)
	}
	return fmt.Sprint(res.Path, res.Costs, res.Stats.Expanded, res.Stats.Generated, res.Stats.Stored, pauses, err)
}

func compareWithListedEdges[C search.Cost](t *testing.T, costs ...C) {
	type searcher = search.Searcher[int, C]
	methods := map[string]method[C]{"BFS": (*searcher).BFS, "UCS": (*searcher).UCS, "AStar": (*searcher).AStar}
	rng := workload.Random(8)
	for range 40 {
		g := ringWithHubs(t, rng, costs)
		for range 10 {
			q := search.Query[int, C]{Starts: []int{rng.IntN(g.Len())}, MaxExpanded: []int{0, 0, 1, 7}[rng.IntN(4)]}
			for range 1 + rng.IntN(2) {
				q.Goals = append(q.Goals, rng.IntN(g.Len()))
			}
			if rng.IntN(4) == 0 {
				q.MaxDepth = new(rng.IntN(8))
			}
			for name, run := range methods {
				if got, want := outcome(t, g, run, q), outcome(t, edgesOnly[C]{g}, run, q); got != want {
					t.Fatalf("%s with costs %v, from %v to %v:\n%s, want\n%s", name, costs, q.Starts, q.Goals, got, want)
				}
			}
		}
	}
}

// The engines read a Graph's own arrays, in loops that no other graph reaches.
func TestSearchesOfTheArraysAgreeWithListedEdges(t *testing.T) {
	compareWithListedEdges(t, 1)
	compareWithListedEdges(t, 0, 1, 2, 9, 30)
	compareWithListedEdges(t, 0.1, 0.2, 0.3, 7)
	compareWithListedEdges(t, 0.5, 3, math.Inf(1))
	compareWithListedEdges(t, math.Inf(1))
	compareWithListedEdges(t, 1, math.MaxFloat64/5)
	compareWithListedEdges[float32](t, 0.1, 0.2, 0.3, 1e7)
	compareWithListedEdges[uint8](t, 30, 50, 60)
	compareWithListedEdges[uint8](t, 1, 9, 200)
	compareWithListedEdges[uint8](t, 60)
}

func TestSearchesOfTheArraysStopWithTheirContext(t *testing.T) {
	var b adjacency.Builder[int, float64]
	const leaves = 100_000
	for leaf := range leaves {
		b.AddEdge(-1, leaf, 1)
	}
	b.AddEdge(leaves-1, leaves, 1)
	star := testkit.Must(b.Build())(t)
	for name, find := range map[string]workload.Finder[int, float64]{"BFS": workload.On(star, search.BFS), "UCS": workload.On(star, search.UCS)} {
		res, err := find(testkit.NewCountdown(t, 4), -1, leaves)
		if !errors.Is(err, context.Canceled) || res.Stats.Expanded == 0 || res.Stats.Expanded > leaves/2 {
			t.Errorf("%s gave %v after %d expansions", name, err, res.Stats.Expanded)
		}
	}
	if res, _ := search.UCS(testkit.NewCountdown(t, 3), star, -1, leaves); res.Stats.Stored == 0 || res.Stats.Stored > leaves*3/4 {
		t.Errorf("UCS did not stop within a huge expansion: %+v", res.Stats)
	}
}

func TestASlowGoalTestIsNotCalledOnceCancelled(t *testing.T) {
	var b adjacency.Builder[int, int]
	for node := range 1000 {
		b.AddEdge(node, node+1, 1)
	}
	s := search.New(testkit.Must(b.Build())(t))
	for _, run := range []method[int]{(*search.Searcher[int, int]).BFS, (*search.Searcher[int, int]).UCS} {
		ctx, cancel := context.WithCancel(t.Context())
		last := 0
		_, err := run(s, ctx, search.Query[int, int]{Starts: []int{0}, IsGoal: func(node int) bool {
			last = node
			if node == 500 {
				cancel()
			}
			return false
		}})
		cancel()
		if !errors.Is(err, context.Canceled) || last != 500 {
			t.Errorf("%v after testing node %d", err, last)
		}
	}
}

func TestAViewOutlivesTheValueOfItsGraph(t *testing.T) {
	var b adjacency.Builder[int, int]
	b.AddEdge(0, 1, 3)
	g := testkit.Must(b.Build())(t)
	view := g.WithHeuristic(nil)
	*g = adjacency.Graph[int, int]{}
	if res, err := search.UCS(t.Context(), view, 0, 1); res.Cost != 3 {
		t.Errorf("%v, %v; want 3", res.Cost, err)
	}
}

// firstEdgesClosed embeds a Graph, and leaves out the first edge of each node.
type firstEdgesClosed struct{ *adjacency.Graph[int, int] }

func (g firstEdgesClosed) Self() search.Graph[int, int] { return g }

func (g firstEdgesClosed) AppendEdges(dst []search.Edge[int, int], from int) []search.Edge[int, int] {
	return append(dst, g.Graph.AppendEdges(nil, from)[1:]...)
}

func (g firstEdgesClosed) NumberedEdges(scratch []search.Edge[int32, int], from int32) []search.Edge[int32, int] {
	return g.Graph.NumberedEdges(scratch, from)[1:]
}

func TestATypeThatEmbedsAGraphKeepsItsOwnEdges(t *testing.T) {
	var b adjacency.Builder[int, int]
	for _, edge := range [][2]int{{0, 2}, {0, 1}, {1, 0}, {1, 2}, {2, 0}} {
		b.AddEdge(edge[0], edge[1], 1)
	}
	g := firstEdgesClosed{testkit.Must(b.Build())(t)}
	for _, find := range []workload.Finder[int, int]{workload.On(g, search.BFS), workload.On(g, search.UCS)} {
		if res, err := find(t.Context(), 0, 2); !slices.Equal(res.Path, []int{0, 1, 2}) {
			t.Errorf("%v, %v; want the way round", res.Path, err)
		}
	}
}
