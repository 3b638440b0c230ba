package ch_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

type road = adjacency.Edge[int, float64]

// A traffic is the costs of some roads and of their turns. +Inf closes a road or bans a turn.
type traffic struct {
	roads     []road
	costs     []float64          // by id
	turnCosts map[[2]int]float64 // by the ids of the road in and the road out
}

// costsFrom returns the cost from a start to each node that it reaches. It is the Bellman-Ford
// algorithm, on the cost of getting to the end of each road.
func (tr traffic) costsFrom(start int) map[int]float64 {
	toEnd := slices.Repeat([]float64{inf}, len(tr.roads))
	for _, first := range tr.roads {
		if first.From == start {
			toEnd[first.ID] = tr.costs[first.ID]
		}
	}
	for range tr.roads {
		for turn, cost := range tr.turnCosts {
			in, out := turn[0], turn[1]
			toEnd[out] = min(toEnd[out], toEnd[in]+cost+tr.costs[out])
		}
	}
	toNode := map[int]float64{start: 0}
	for id, cost := range toEnd {
		node := tr.roads[id].To
		if best, reached := toNode[node]; !math.IsInf(cost, 1) && (!reached || cost < best) {
			toNode[node] = cost
		}
	}
	return toNode
}

// costOf returns the cost of driving along some roads.
func (tr traffic) costOf(ids []int) (total float64) {
	for i, id := range ids {
		total += tr.costs[id]
		if i > 0 {
			total += tr.turnCosts[[2]int{ids[i-1], id}]
		}
	}
	return total
}

func TestTrafficWithTurns(t *testing.T) {
	rng := workload.Random(13)
	roadCost, turnCost := oneOf(rng, 0, 1, 2.5, 4, 9, inf), oneOf(rng, 0, 0, 0, 0.5, 3, inf)
	for range 40 {
		nodes := 1 + rng.IntN(10)
		g := randomGraph(t, rng, nodes, rng.IntN(3*nodes), roadCost)
		tr := traffic{roads: g.Edges(), costs: make([]float64, g.EdgeCount()), turnCosts: map[[2]int]float64{}}
		turns := testkit.Must(adjacency.NewTurnGraph(t.Context(), g, func(in, out road) (float64, bool) {
			cost := turnCost()
			tr.turnCosts[[2]int{in.ID, out.ID}] = cost
			return cost, !math.IsInf(cost, 1)
		}))(t)
		topology := testkit.Must(ch.Prepare(t.Context(), turns.Graph(), nil))(t)

		for range 3 {
			for id := range tr.costs {
				tr.costs[id] = roadCost()
			}
			h := testkit.Must(topology.Customize(t.Context(), testkit.Must(turns.Costs(tr.costs))(t)))(t)
			for start := range nodes {
				costs := tr.costsFrom(start)
				for goal := range nodes {
					q := plain.Between[adjacency.TurnNode[int], float64](turns.Start(start), turns.Goal(goal))
					q.RecordEdges = true
					res, err := h.FindQuery(t.Context(), q)
					want, reached := costs[goal]
					if !reached && errors.Is(err, search.ErrNoPath) {
						continue
					}
					route := turns.Route(res)
					if !reached || err != nil || route.Cost != want || tr.costOf(g.EdgeIDs(route)) != want {
						t.Fatalf("%d to %d: %+v, %v; want %v, %v", start, goal, route, err, want, reached)
					}
					if route.Path[0] != start || route.Path[len(route.Path)-1] != goal {
						t.Fatalf("%v does not lead from %d to %d", route.Path, start, goal)
					}
				}
			}
		}
	}
}

// uTurnsOf returns the turn graph of some two-way roads, on which only a U-turn costs anything.
func uTurnsOf(t *testing.T, uTurn float64, roads ...road) *adjacency.TurnGraph[int, float64] {
	var b adjacency.Builder[int, float64]
	for _, r := range roads {
		b.AddUndirected(r.From, r.To, r.Cost)
	}
	return testkit.Must(adjacency.NewTurnGraph(t.Context(), testkit.Must(b.Build())(t), func(in, out road) (float64, bool) {
		return map[bool]float64{true: uTurn}[in.ID^1 == out.ID], true
	}))(t)
}

func TestAlternativesOnATurnGraph(t *testing.T) {
	const s, g, a, b, x = 0, 1, 2, 3, 4
	join := func(from, to int, cost float64) road { return road{From: from, To: to, Cost: cost} }
	fork := []road{join(s, a, 10), join(a, x, 10), join(s, b, 11), join(b, x, 11)}
	for name, c := range map[string]struct {
		turns *adjacency.TurnGraph[int, float64]
		want  int
	}{
		"out and back":    {uTurnsOf(t, 5, join(s, g, 100), join(s, a, 10)), 1},
		"nearly the same": {uTurnsOf(t, inf, append(fork, join(x, g, 1000))...), 1},
		"truly another":   {uTurnsOf(t, inf, append(fork, join(x, g, 10))...), 2},
	} {
		h := testkit.Must(ch.Build(t.Context(), c.turns.Graph().WithHeuristic(nil), nil))(t)
		q := plain.Between[adjacency.TurnNode[int], float64](c.turns.Start(s), c.turns.Goal(g))
		if routes, err := h.Alternatives(t.Context(), q, nil); len(routes) != c.want {
			t.Errorf("%s: got %v, %v", name, routes, err)
		}
	}
}

// With no bans, any part of an alternative that is short enough is a cheapest path of the real roads.
func TestAlternativesOnATurnGraphAreLocallyOptimal(t *testing.T) {
	rng, found := workload.Random(2), 0
	for range 300 {
		var roads []road
		var b adjacency.Builder[int, float64]
		for from := range 14 {
			for range 2 {
				r := road{From: from, To: from + 1 + rng.IntN(3), Cost: 1 + 30*math.Pow(rng.Float64(), 3)}
				roads = append(roads, r)
				b.AddUndirected(r.From, r.To, r.Cost)
			}
		}
		g, turns := testkit.Must(b.Build())(t), uTurnsOf(t, 1, roads...)
		q := plain.Between[adjacency.TurnNode[int], float64](turns.Start(0), turns.Goal(13))
		q.RecordEdges = true
		h := testkit.Must(ch.Build(t.Context(), turns.Graph(), nil))(t)
		routes, _ := h.Alternatives(t.Context(), q, &ch.AlternativeOptions{MaxStretch: 2, LocalOptimality: 0.5})
		for i := 1; i < len(routes); i++ {
			found++
			r, cheapest, detour := turns.Route(routes[i]), g.EdgeIDs(turns.Route(routes[0])), 0.0
			for step, id := range g.EdgeIDs(r) {
				if !slices.Contains(cheapest, id) {
					detour += r.Costs[step+1] - r.Costs[step]
				}
			}
			for to := range r.Path {
				for from := range to {
					part := r.Costs[to] - r.Costs[from]
					if best := testkit.Must(g.Find(t.Context(), r.Path[from], r.Path[to]))(t); part <= detour/2 && best.Cost < part-1e-9 {
						t.Fatalf("%v: in %v, steps %d to %d are not a cheapest path", roads, r, from, to)
					}
				}
			}
		}
	}
	if found < 30 {
		t.Errorf("only %d alternatives were found", found)
	}
}

func TestClosingAndStartingByARoadsOwnID(t *testing.T) {
	const a, x, y, g = 0, 1, 2, 3
	var b adjacency.Builder[int, int]
	for _, ends := range [][2]int{{a, x}, {x, g}, {x, y}, {y, g}} {
		b.AddEdge(ends[0], ends[1], 10)
	}
	roads := testkit.Must(b.Build())(t)
	turns := testkit.Must(adjacency.NewTurnGraph(t.Context(), roads, func(in, out adjacency.Edge[int, int]) (int, bool) {
		return 0, in.ID != 0 || out.ID != 1
	}))(t)
	topology := testkit.Must(ch.Prepare(t.Context(), turns.Graph(), nil))(t)
	costs := testkit.Must(turns.Costs([]int{10, 10, 10, 10}))(t)
	for _, c := range []struct {
		closed        []int
		after, amount int
	}{{nil, 0, 20}, {nil, 2, 10}, {[]int{1}, 0, 20}, {[]int{2}, 0, 0}, {[]int{2}, 2, 10}} {
		h := testkit.Must(topology.CustomizeWithout(t.Context(), costs, testkit.Must(turns.Closed(c.closed))(t)))(t)
		if res, err := h.Find(t.Context(), testkit.Must(turns.After(c.after))(t), turns.Goal(g)); res.Cost != c.amount {
			t.Errorf("%+v: got %v, %v", c, res, err)
		}
	}
	for _, id := range []int{-1, 4} {
		if _, err := turns.After(id); !errors.Is(err, search.ErrBadQuery) {
			t.Errorf("after edge %d: %v", id, err)
		}
	}
	if _, err := turns.Closed([]int{4}); !errors.Is(err, search.ErrBadQuery) {
		t.Errorf("closing no road gives %v", err)
	}
}
