package ch

import (
	"context"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/search"
)

// A Topology is the part of a hierarchy that does not depend on costs: the ranks of the
// nodes, and every pair of them that some costs could need a shortcut between. Get one from
// [Prepare] or [ReadTopology].
type Topology[N comparable, C search.Cost] struct {
	source   *source[N, C]
	skeleton *skeleton
	edges    []int32 // by id in the graph, the edge of the network
}

// Prepare makes the topology of a customizable hierarchy (Dibbelt, Strasser and Wagner,
// 2016). It ranks the nodes by nested dissection, which needs no coordinates. The result does not
// depend on the costs of g, so an edge that costs +Inf may be opened later. A negative one still
// gives search.ErrBadCost.
//
// On a road network it takes less time than [Build]. On any graph of V nodes and E edges,
// the topology takes O(V+E) memory, and customizing it O(V^1.5+E) time.
//
// Real roads have a few nodes that split them, in their bridges and passes. A lattice has none, so there a
// query takes about ten times as long as after [Build].
func Prepare[N comparable, C search.Cost](ctx context.Context, g *adjacency.Graph[N, C], opts *Options) (*Topology[N, C], error) {
	src, _, err := newSource(ctx, g)
	if err != nil {
		return nil, err
	}
	sk, err := dissectNetwork(ctx, src.net, opts)
	if err != nil {
		return nil, err
	}
	return newTopology(ctx, src, sk)
}

func newTopology[N comparable, C search.Cost](ctx context.Context, src *source[N, C], sk *skeleton) (*Topology[N, C], error) {
	edges := make([]int32, len(src.net.heads))
	err := src.net.eachEdge(ctx, func(edge, tail, _ int32) {
		e, _ := src.graph.Edge(src.names[tail], int(edge-src.net.first[tail]))
		edges[e.ID] = edge
	})
	if err != nil {
		return nil, err
	}
	return &Topology[N, C]{source: src, skeleton: sk, edges: edges}, nil
}

func (t *Topology[N, C]) isMade() bool { return t != nil && t.skeleton != nil }
