package ch

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/pathfinder/pathfinder/internal/dissect"
)

// A skeleton is a topology that knows its nodes only by number.
type skeleton struct {
	net      *network
	ranking  ranking
	pairs    pairGraph
	schedule schedule
	slots    []slot // by edge; a self-loop has noSlot

	customizers pool // of *customizer
}

// dissectNetwork returns the skeleton of a network whose nodes are ranked by nested dissection.
func dissectNetwork(ctx context.Context, net *network, opts *Options) (*skeleton, error) {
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
	return newSkeleton(ctx, net, shape, r)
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

// newSkeleton returns the skeleton of a network under any ranking, or errTooDense.
func newSkeleton(ctx context.Context, net *network, shape *dissect.Graph, r ranking) (*skeleton, error) {
	pairs, err := newPairGraph(ctx, shape, r)
	if err != nil {
		return nil, err
	}
	slots := slices.Repeat([]slot{noSlot}, len(net.heads))
	err = net.eachEdge(ctx, func(edge, tail, head int32) {
		if tail != head {
			slots[edge] = pairs.slotBetween(r.ranks[tail], r.ranks[head])
		}
	})
	if err != nil {
		return nil, err
	}
	return &skeleton{
		net:         net,
		ranking:     r,
		pairs:       pairs,
		schedule:    newSchedule(&pairs, r.core),
		slots:       slots,
		customizers: new(sync.Pool),
	}, nil
}
