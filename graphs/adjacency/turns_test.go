package adjacency_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func TestBannedTurnNeedsANodeTwice(t *testing.T) {
	var b adjacency.Builder[string, int]
	for _, e := range []string{"SX", "XG", "XA", "AB", "BX"} {
		b.AddEdge(e[:1], e[1:], 1)
	}
	g := testkit.Must(b.Build())(t)
	turns := testkit.Must(adjacency.NewTurnGraph(t.Context(), g, func(in, out adjacency.Edge[string, int]) (int, bool) {
		return 0, in.From != "S" || out.To != "G"
	}))(t)
	res, err := turns.Find(t.Context(), " S", "G")
	if res.Cost != 5 || !slices.Equal(res.Path, []string{"S", "X", "A", "B", "X", "G"}) {
		t.Errorf("%v at %v, %v", res.Path, res.Cost, err)
	}
	if added := turns.Graph().Len() - g.Len(); added != 2 {
		t.Errorf("one ban added %d nodes, want 2", added)
	}
	if _, err := turns.Find(t.Context(), "S", "nowhere"); !errors.Is(err, search.ErrBadNode) {
		t.Errorf("an unknown goal gave %v", err)
	}
}

type road = adjacency.Edge[int, float64]

// cheapestWithTurns is the Bellman-Ford algorithm on the cost of getting to the end of each edge.
func cheapestWithTurns(edges []road, turnCosts map[[2]int]float64, start, goal int) float64 {
	if start == goal {
		return 0
	}
	best := math.Inf(1)
	costs := slices.Repeat([]float64{math.Inf(1)}, len(edges))
	for range edges {
		for _, out := range edges {
			if out.From == start {
				costs[out.ID] = out.Cost
			}
			for _, in := range edges {
				if in.To == out.From {
					costs[out.ID] = min(costs[out.ID], costs[in.ID]+turnCosts[[2]int{in.ID, out.ID}]+out.Cost)
				}
			}
			if out.To == goal {
				best = min(best, costs[out.ID])
			}
		}
	}
	return best
}

func TestTurnsAgreeWithBellmanFord(t *testing.T) {
	rng := workload.Random(4)
	randomCost := func() float64 { return []float64{0, 1, 2, 3, 7, math.Inf(1)}[rng.IntN(6)] }
	for round := range 150 {
		var b adjacency.Builder[int, float64]
		for range 1 + rng.IntN(16) {
			b.AddEdge(rng.IntN(6), rng.IntN(6), randomCost())
		}
		g := testkit.Must(b.Build())(t)
		if round%2 == 1 {
			g = g.Reverse().(*adjacency.Graph[int, float64])
		}
		turnCosts := map[[2]int]float64{}
		turns := testkit.Must(adjacency.NewTurnGraph(t.Context(), g, func(in, out road) (float64, bool) {
			turn := [2]int{in.ID, out.ID}
			if rng.IntN(1+round%5) == 0 {
				turnCosts[turn] = randomCost()
			}
			return turnCosts[turn], !math.IsInf(turnCosts[turn], 1) || rng.IntN(2) == 0
		}))(t)
		hierarchy := testkit.Must(ch.Build(t.Context(), turns.Graph(), nil))(t)

		edges := g.Edges()
		newEdges, newCosts := g.Edges(), make([]float64, len(edges))
		for id := range newEdges {
			newCosts[id] = randomCost()
			newEdges[id].Cost = newCosts[id]
		}
		repriced := reprice(t, turns.Graph(), testkit.Must(turns.Costs(newCosts))(t))

		for start := range g.Nodes() {
			for goal := range g.Nodes() {
				want := cheapestWithTurns(edges, turnCosts, start, goal)
				route, err := turns.Find(t.Context(), start, goal)
				checkCost(t, route.Cost, err, want)
				if err == nil {
					checkRoute(t, g, turnCosts, start, goal, route)
				}
				res, err := hierarchy.Find(t.Context(), turns.Start(start), turns.Goal(goal))
				checkCost(t, turns.Route(res).Cost, err, want)
				res, err = repriced.Find(t.Context(), turns.Start(start), turns.Goal(goal))
				checkCost(t, res.Cost, err, cheapestWithTurns(newEdges, turnCosts, start, goal))
			}
		}
	}
}

// reprice returns g with other costs, by id.
func reprice[N comparable](t *testing.T, g *adjacency.Graph[N, float64], costs []float64) *adjacency.Graph[N, float64] {
	var b adjacency.Builder[N, float64]
	for _, e := range g.Edges() {
		b.AddEdge(e.From, e.To, costs[e.ID])
	}
	return testkit.Must(b.Build())(t)
}

func checkCost(t *testing.T, cost float64, err error, want float64) {
	t.Helper()
	if errors.Is(err, search.ErrNoPath) {
		cost, err = math.Inf(1), nil
	}
	if cost != want || err != nil {
		t.Fatalf("%v, %v; want %v", cost, err, want)
	}
}

// checkRoute drives along a route's edges, and compares its nodes and costs.
func checkRoute(t *testing.T, g *adjacency.Graph[int, float64], turnCosts map[[2]int]float64, start, goal int, route search.Result[int, float64]) {
	t.Helper()
	edges := g.Edges()
	path, costs, previous := []int{start}, []float64{0}, -1
	for step, id := range g.EdgeIDs(route) {
		path = append(path, edges[id].To)
		costs = append(costs, costs[step]+turnCosts[[2]int{previous, id}]+edges[id].Cost)
		previous = id
	}
	if !slices.Equal(path, route.Path) || !slices.Equal(costs, route.Costs) || path[len(path)-1] != goal {
		t.Fatalf("%+v, but its edges give %v at %v", route, path, costs)
	}
}

func TestBadTurns(t *testing.T) {
	type edge = adjacency.Edge[int, int8]
	costing := func(cost int8) func(_, _ edge) (int8, bool) {
		return func(_, _ edge) (int8, bool) { return cost, true }
	}
	loops := func(count int) *adjacency.Graph[int, int8] {
		var b adjacency.Builder[int, int8]
		for range count {
			b.AddEdge(0, 0, 100)
		}
		return testkit.Must(b.Build())(t)
	}
	expect := func(want error) func(any, error) {
		return func(_ any, err error) {
			t.Helper()
			if !errors.Is(err, want) {
				t.Errorf("%v, want %v", err, want)
			}
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	expect(context.Canceled)(adjacency.NewTurnGraph(ended, loops(1), costing(1)))
	expect(search.ErrBadQuery)(adjacency.NewTurnGraph(t.Context(), nil, costing(1)))
	expect(search.ErrBadQuery)(adjacency.NewTurnGraph(t.Context(), loops(1), nil))
	expect(search.ErrBadCost)(adjacency.NewTurnGraph(t.Context(), loops(1), costing(-1)))
	expect(search.ErrOverflow)(adjacency.NewTurnGraph(t.Context(), loops(1), costing(100)))
	expect(graphs.ErrTooLarge)(adjacency.NewTurnGraph(t.Context(), loops(10_000), costing(1)))

	turns := testkit.Must(adjacency.NewTurnGraph(t.Context(), loops(1), costing(1)))(t)
	expect(search.ErrBadQuery)(turns.Costs(nil))
	expect(search.ErrBadCost)(turns.Costs([]int8{-1}))
	expect(search.ErrOverflow)(turns.Costs([]int8{127}))
	expect(search.ErrBadNode)(new(adjacency.TurnGraph[int, int8]).Find(t.Context(), 0, 0))
}
