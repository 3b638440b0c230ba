package ch

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/dissect"
	"github.com/pathfinder/pathfinder/search"
)

// A Topology is the part of a hierarchy that does not depend on costs: the ranks of the
// nodes, and every pair of them that some costs could need a shortcut between. Get one from
// [Prepare] or [ReadTopology].
type Topology[N comparable, C search.Cost] struct {
	net      *network[N, C]
	ranking  ranking
	pairs    pairGraph
	schedule schedule
	edges    []int32 // by id in the graph, the edge of the network
	slots    []slot  // by edge of the network; a self-loop has noSlot

	customizers sync.Pool // of *customizer[C]
}

// Prepare makes the topology of a customizable hierarchy (Dibbelt, Strasser and Wagner,
// 2016). It reads the edges of g but not their costs, so one that costs +Inf may be opened
// later. It ranks the nodes by nested dissection, which needs no coordinates.
//
// On a road network it takes less time than [Build]. On any graph of V nodes and E edges,
// the topology takes O(V+E) memory, and customizing it O(V^1.5+E) time.
func Prepare[N comparable, C search.Cost](ctx context.Context, g *adjacency.Graph[N, C], opts *Options) (*Topology[N, C], error) {
	net, _, err := newNetwork(ctx, g)
	if err != nil {
		return nil, err
	}
	shape, err := net.undirected(ctx)
	if err != nil {
		return nil, err
	}
	order, err := dissect.Order(ctx, shape, opts.reporter(net.nodeCount()))
	if err != nil {
		return nil, err
	}
	r, err := arrange(ctx, shape, order)
	if err != nil {
		return nil, err
	}
	return newTopology(ctx, net, shape, r)
}

// arrange turns an order into a ranking that keeps to the bounds on a topology, and is clustered.
func arrange(ctx context.Context, shape *dissect.Graph, order []int32) (ranking, error) {
	r, err := newRanking(order, shape.Len())
	if err != nil {
		return r, err
	}
	pairs, err := newPairGraph(ctx, shape, r)
	if errors.Is(err, errTooDense) {
		return setCoreAside(ctx, shape, r)
	}
	if err != nil {
		return r, err
	}
	// Every pair follows from those that join a rank to the lowest of its upper neighbours.
	anchors := newAnchors(shape.Len())
	for rank, node := range order {
		if pair := pairs.first[rank]; pair < pairs.first[rank+1] {
			anchors.link(node, order[pairs.upper[pair]])
		}
	}
	anchors.cluster(order)
	return newRanking(order, shape.Len())
}

// undirected returns the network without the directions of its edges.
func (net *network[N, C]) undirected(ctx context.Context) (*dissect.Graph, error) {
	edges := make([][2]int32, len(net.heads))
	err := net.eachEdge(ctx, func(edge, tail, head int32) { edges[edge] = [2]int32{tail, head} })
	if err != nil {
		return nil, err
	}
	return dissect.NewGraph(ctx, net.nodeCount(), edges)
}

// newTopology returns the topology of a network under a ranking, or errTooDense.
func newTopology[N comparable, C search.Cost](ctx context.Context, net *network[N, C], shape *dissect.Graph, r ranking) (*Topology[N, C], error) {
	pairs, err := newPairGraph(ctx, shape, r)
	if err != nil {
		return nil, err
	}
	t := &Topology[N, C]{
		net:      net,
		ranking:  r,
		pairs:    pairs,
		schedule: newSchedule(&pairs, r.core),
		edges:    make([]int32, len(net.heads)),
		slots:    slices.Repeat([]slot{noSlot}, len(net.heads)),
	}
	err = net.eachEdge(ctx, func(edge, tail, head int32) {
		e, _ := net.graph.Edge(net.names[tail], int(edge-net.first[tail]))
		t.edges[e.ID] = edge
		if tail != head {
			t.slots[edge] = pairs.slotBetween(r.ranks[tail], r.ranks[head])
		}
	})
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Topology[N, C]) isMade() bool { return t != nil && t.net != nil }
