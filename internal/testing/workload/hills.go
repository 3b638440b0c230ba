package workload

import (
	"context"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/search"
)

// Hills is a road network whose nodes have random heights. Each edge costs its climb as well,
// so many cost less than nothing, but no cycle does.
type Hills[N comparable] struct {
	roads *adjacency.Graph[N, float64]
	first []int // by number, the index in edges of its first
	edges []search.Edge[int32, float64]
}

// NewHills gives roads heights of up to twice the mean cost of an edge.
func NewHills[N comparable](roads *adjacency.Graph[N, float64]) *Hills[N] {
	total := 0.0
	for _, e := range roads.Edges() {
		total += e.Cost
	}
	rng := Random(9)
	heights := make([]float64, roads.Len())
	for i := range heights {
		heights[i] = float64(rng.IntN(2*int(total)/roads.EdgeCount() + 1))
	}
	h := &Hills[N]{roads: roads, first: []int{0}}
	for from := range heights {
		for _, e := range roads.NumberedEdges(nil, int32(from)) {
			e.Cost += heights[e.To] - heights[from]
			h.edges = append(h.edges, e)
		}
		h.first = append(h.first, len(h.edges))
	}
	return h
}

// Self implements search.Extended.
func (h *Hills[N]) Self() search.Graph[N, float64] { return h }

// Len implements search.Numbered.
func (h *Hills[N]) Len() int { return h.roads.Len() }

// Number implements search.Numbered.
func (h *Hills[N]) Number(n N) (int32, bool) { return h.roads.Number(n) }

// Node implements search.Numbered.
func (h *Hills[N]) Node(number int32) N { return h.roads.Node(number) }

// NumberedEdges implements search.Numbered.
func (h *Hills[N]) NumberedEdges(_ []search.Edge[int32, float64], from int32) []search.Edge[int32, float64] {
	return h.edges[h.first[from]:h.first[from+1]]
}

// AppendEdges implements search.Graph.
func (h *Hills[N]) AppendEdges(dst []search.Edge[N, float64], from N) []search.Edge[N, float64] {
	if number, ok := h.Number(from); ok {
		for _, e := range h.NumberedEdges(nil, number) {
			dst = append(dst, search.Edge[N, float64]{To: h.Node(e.To), Cost: e.Cost})
		}
	}
	return dst
}

// BellmanFord is a Finder that makes the whole tree from its start.
func (h *Hills[N]) BellmanFord(ctx context.Context, start, goal N) (search.Result[N, float64], error) {
	tree, err := search.New(h).BellmanFord(ctx, search.Query[N, float64]{Starts: []N{start}})
	res, _ := tree.PathTo(goal)
	res.Stats = tree.Stats()
	return res, err
}
