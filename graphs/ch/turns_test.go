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
