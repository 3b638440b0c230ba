package adjacency_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func TestEdgesKeepTheirIDs(t *testing.T) {
	rng := workload.Random(2)
	for range 200 {
		var b adjacency.Builder[int, float64]
		var forward, backward []adjacency.Edge[int, float64]
		expect := func(from, to int, cost float64) {
			id := len(forward)
			forward = append(forward, adjacency.Edge[int, float64]{ID: id, From: from, To: to, Cost: cost})
			backward = append(backward, adjacency.Edge[int, float64]{ID: id, From: to, To: from, Cost: cost})
		}
		for range 1 + rng.IntN(25) {
			from, to := rng.IntN(7), rng.IntN(7)
			cost := []float64{0, 1, 2, 5, math.Inf(1)}[rng.IntN(5)]
			expect(from, to, cost)
			if rng.IntN(3) > 0 {
				b.AddEdge(from, to, cost)
				continue
			}
			b.AddUndirected(from, to, cost)
			if from != to {
				expect(to, from, cost)
			}
		}
		g := testkit.Must(b.Build())(t)
		checkIDs(t, g, forward)
		checkIDs(t, g.Reverse().(*adjacency.Graph[int, float64]), backward)
	}
}

// checkIDs compares the edges of g, and those of a path between every two nodes, with want.
func checkIDs(t *testing.T, g *adjacency.Graph[int, float64], want []adjacency.Edge[int, float64]) {
	t.Helper()
	if diff := cmp.Diff(want, g.Edges()); diff != "" {
		t.Fatal(diff)
	}
	for start := range g.Nodes() {
		for goal := range g.Nodes() {
			q := search.Query[int, float64]{Starts: []int{start}, Goals: []int{goal}, RecordEdges: true}
			res, err := g.FindQuery(t.Context(), q)
			if err != nil {
				continue
			}
			path, cost := []int{start}, 0.0
			for _, id := range g.EdgeIDs(res) {
				path = append(path, want[id].To)
				cost += want[id].Cost
			}
			if !slices.Equal(path, res.Path) || cost != res.Cost {
				t.Fatalf("ids %v give %v at %v, want %v at %v", g.EdgeIDs(res), path, cost, res.Path, res.Cost)
			}
		}
	}
}

func TestEdgeIDsFollowTheFile(t *testing.T) {
	want := []adjacency.Edge[string, int]{
		{ID: 0, From: "3", To: "1", Cost: 7},
		{ID: 1, From: "1", To: "3", Cost: 7},
		{ID: 2, From: "2", To: "2", Cost: 8},
		{ID: 3, From: "1", To: "2", Cost: 9},
		{ID: 4, From: "2", To: "1", Cost: 9},
	}
	for _, file := range []string{"3 1 7\n2 2 8\n1 2 9\n", "p sp 3 3\na 3 1 7\na 2 2 8\na 1 2 9\n"} {
		g := testkit.Must(adjacency.Read[int](strings.NewReader(file), &adjacency.Options{Undirected: true}))(t)
		if diff := cmp.Diff(want, g.Edges()); diff != "" {
			t.Errorf("%q: %s", file, diff)
		}
	}
}

func TestEdgeIDsOfAnotherPath(t *testing.T) {
	var b adjacency.Builder[string, int]
	b.AddEdge("A", "B", 1)
	g := testkit.Must(b.Build())(t)
	for _, res := range []search.Result[string, int]{
		{},
		{Path: []string{"A", "B"}},
		{Path: []string{"A", "B"}, Edges: []int{1}},
		{Path: []string{"A", "B"}, Edges: []int{-1}},
		{Path: []string{"A", "C"}, Edges: []int{0}},
		{Path: []string{"C", "B"}, Edges: []int{0}},
	} {
		if ids := g.EdgeIDs(res); ids != nil {
			t.Errorf("%v gave %v", res, ids)
		}
	}
}
