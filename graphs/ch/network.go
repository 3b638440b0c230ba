package ch

import (
	"context"
	"slices"
	"sync"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/dissect"
)

// none stands for no node, rank or arc.
const none int32 = -1

// A network is the shape of a graph, without its names or costs. A topology shares one with all
// the hierarchies that are customized from it.
//
// Nodes have the graph's own numbers, which are close along a road. Edges count node by node.
type network struct {
	first   []int32 // the edges of node i are first[i] to first[i+1]-1
	heads   []int32 // by edge, the node that it leads to
	origins *origins

	workspaces pool // of *workspace
}

// A pool is a *sync.Pool. A field of that type would have importers compile its generic parts.
type pool interface {
	Get() any
	Put(x any)
}

// newNetwork returns a network with room for so many edges. It is not inlined, to keep the
// pool's type from importers.
//
//go:noinline
func newNetwork(nodes, edges int) *network {
	return &network{first: make([]int32, nodes+1), heads: make([]int32, 0, edges), workspaces: new(sync.Pool)}
}

func (net *network) nodeCount() int32 { return int32(len(net.first) - 1) }

// tail returns the node that an edge leaves, in O(log V).
func (net *network) tail(edge int32) int32 {
	next, _ := slices.BinarySearch(net.first, edge+1)
	return int32(next - 1)
}

// eachEdge calls visit for the edges in order, unless the context ends first.
func (net *network) eachEdge(ctx context.Context, visit func(edge, tail, head int32)) error {
	for tail := range net.nodeCount() {
		if err := budget.PollAt(ctx, int(tail)); err != nil {
			return err
		}
		for edge := net.first[tail]; edge < net.first[tail+1]; edge++ {
			visit(edge, tail, net.heads[edge])
		}
	}
	return nil
}

// undirected returns the network without the directions of its edges.
func (net *network) undirected(ctx context.Context) (*dissect.Graph, error) {
	edges := make([][2]int32, len(net.heads))
	err := net.eachEdge(ctx, func(edge, tail, head int32) { edges[edge] = [2]int32{tail, head} })
	if err != nil {
		return nil, err
	}
	return dissect.NewGraph(ctx, net.nodeCount(), edges)
}
