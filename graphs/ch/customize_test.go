package ch_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func TestPlainSearchUsesTheCustomizedCosts(t *testing.T) {
	rng := workload.Random(7)
	cost := oneOf(rng, 0, 1, 2.5, 9, inf)
	for _, f := range randomFixtures(t, rng, 40, cost) {
		nodes := f.nodes()
		for range 20 {
			q := randomQuery(rng, nodes, cost)
			avoided := nodes[rng.IntN(len(nodes))]
			q.Avoid = func(n int) bool { return n == avoided }
			f.checkQuery(t, q)
		}
	}
}

func TestPlainSearchLeavesClosedRoadsAndTheOldHeuristicAlone(t *testing.T) {
	// The heuristic suits the graph's own costs, but would hide the way by 1 under the new ones.
	g := graphOf(t, [][3]float64{{0, 2, 1}, {0, 2, 1}, {0, 2, 1}, {0, 1, 1}, {1, 2, 50}}...)
	g = g.WithHeuristic(func(from, _ int) float64 { return []float64{0, 50, 0}[from] })
	f := customized(t, g, []float64{inf, 1, 9, 1, 1}, []int{1})
	q := search.Query[int, float64]{Starts: []int{0}, Goals: []int{2}, RecordEdges: true}
	q.Reprice = func(_, _ int, cost float64) (float64, bool) { return min(cost, 1.5), true }
	if ids := g.EdgeIDs(testkit.Must(f.h.FindQuery(t.Context(), q))(t)); !slices.Equal(ids, []int{2}) {
		t.Errorf("with Reprice: edges %v", ids)
	}
	q.Reprice = nil
	q.MaxDepth = new(5)
	if ids := g.EdgeIDs(testkit.Must(f.h.FindQuery(t.Context(), q))(t)); !slices.Equal(ids, []int{3, 4}) {
		t.Errorf("with MaxDepth: edges %v", ids)
	}
}

func TestBadCosts(t *testing.T) {
	g := graphOf(t, [][3]float64{{5, 6, 1}, {6, 7, 1}, {5, 5, 1}}...)
	topology := testkit.Must(ch.Prepare(t.Context(), g, nil))(t)
	for _, c := range []struct {
		costs  []float64
		closed []int
		want   error
		text   string
	}{
		{nil, nil, search.ErrBadQuery, "0 costs for 3 edges"},
		{[]float64{1, 1, 1, 1}, nil, search.ErrBadQuery, "4 costs for 3 edges"},
		{[]float64{1, -2, 1}, nil, search.ErrBadCost, "edge 1, from 6 to 7, costs -2"},
		{[]float64{1, 1, math.NaN()}, nil, search.ErrBadCost, "edge 2, from 5 to 5, costs NaN"},
		{[]float64{-inf, 1, 1}, []int{0}, search.ErrBadCost, "edge 0, from 5 to 6, costs -Inf"},
		{[]float64{1, 1, 1}, []int{3}, search.ErrBadQuery, "edge 3"},
		{[]float64{1, 1, 1}, []int{-1}, search.ErrBadQuery, "edge -1"},
	} {
		h, err := topology.CustomizeWithout(t.Context(), c.costs, c.closed)
		if h != nil || !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.text) {
			t.Errorf("%v without %v gave %v, want %q", c.costs, c.closed, err, c.text)
		}
	}
	h := testkit.Must(topology.Customize(t.Context(), []float64{math.MaxFloat64, math.MaxFloat64, 0}))(t)
	if _, err := h.Find(t.Context(), 5, 7); !errors.Is(err, search.ErrOverflow) {
		t.Errorf("a sum that overflows gave %v", err)
	}
}

func TestAGraphWithANegativeEdgeIsRefused(t *testing.T) {
	b := adjacency.Builder[int, int32]{AllowNegative: true}
	b.AddEdge(5, 6, 1)
	b.AddEdge(7, 8, 1)
	b.AddEdge(6, 7, -2)
	g := testkit.Must(b.Build())(t)

	// These files have the right edges, and do not depend on their costs.
	topology := testkit.Must(ch.Prepare(t.Context(), graphOf(t, [][3]int32{{5, 6, 1}, {7, 8, 1}, {6, 7, 2}}...), nil))(t)
	h := testkit.Must(topology.Customize(t.Context(), []int32{1, 1, 1}))(t)
	for name, err := range map[string]error{
		"Build":        errOf(ch.Build(t.Context(), g, nil)),
		"Prepare":      errOf(ch.Prepare(t.Context(), g, nil)),
		"Customize":    errOf(topology.Customize(t.Context(), costsOf(g))),
		"Read":         errOf(ch.Read(written(t, h), g)),
		"ReadTopology": errOf(ch.ReadTopology(written(t, topology), g)),
	} {
		if !errors.Is(err, search.ErrBadCost) || !strings.Contains(err.Error(), "edge 2, from 6 to 7, costs -2") {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestHierarchiesOfOneTopologyAreIndependent(t *testing.T) {
	g := roads(t, 900)
	topology := testkit.Must(ch.Prepare(t.Context(), g, nil))(t)
	pair := workload.Pairs(t, g, 1)[0]
	usual := testkit.Must(g.Find(t.Context(), pair[0], pair[1]))(t).Cost
	var workers sync.WaitGroup
	for factor := int32(1); factor <= 4; factor++ {
		workers.Go(func() {
			costs := costsOf(g)
			for id := range costs {
				costs[id] *= factor
			}
			h, err := topology.Customize(t.Context(), costs)
			if err != nil {
				t.Error(err)
				return
			}
			clear(costs) // which the hierarchy must not have kept
			for range 200 {
				if res, err := h.Find(t.Context(), pair[0], pair[1]); err != nil || res.Cost != factor*usual {
					t.Errorf("at %d times the costs: %d, %v; want %d", factor, res.Cost, err, factor*usual)
					return
				}
			}
		})
	}
	workers.Wait()
}
