package ch

import (
	"context"
	"fmt"
	"sync"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/search"
)

// none stands for no node, rank or arc.
const none int32 = -1

// A network is the shape of a graph, without its costs. A topology shares one with all
// the hierarchies that are customized from it.
//
// Nodes have the graph's own numbers, which are close along a road. Edges count node by node.
type network[N comparable, C search.Cost] struct {
	graph *adjacency.Graph[N, C]
	names []N     // by node
	first []int32 // the edges of node i are first[i] to first[i+1]-1
	heads []int32 // by edge, the node that it leads to

	workspaces sync.Pool // of *workspace[N, C]
}

// newNetwork returns the shape of g, and the cost of each edge.
func newNetwork[N comparable, C search.Cost](ctx context.Context, g *adjacency.Graph[N, C]) (*network[N, C], []C, error) {
	if g == nil {
		return nil, nil, fmt.Errorf("%w: the graph is nil", search.ErrBadQuery)
	}
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	net := &network[N, C]{
		graph: g,
		names: make([]N, g.Len()),
		first: make([]int32, g.Len()+1),
		heads: make([]int32, 0, g.EdgeCount()),
	}
	costs := make([]C, 0, g.EdgeCount())
	for node := range net.nodeCount() {
		if err := poll(ctx, node); err != nil {
			return nil, nil, err
		}
		net.names[node] = g.Node(node)
		for _, e := range g.NumberedEdges(nil, node) {
			net.heads = append(net.heads, e.To)
			costs = append(costs, e.Cost)
		}
		net.first[node+1] = int32(len(net.heads))
	}
	return net, costs, nil
}

func (net *network[N, C]) nodeCount() int32 { return int32(len(net.names)) }

// eachEdge calls visit for the edges in order, unless the context ends first.
func (net *network[N, C]) eachEdge(ctx context.Context, visit func(edge, tail, head int32)) error {
	for tail := range net.nodeCount() {
		if err := poll(ctx, tail); err != nil {
			return err
		}
		for edge := net.first[tail]; edge < net.first[tail+1]; edge++ {
			visit(edge, tail, net.heads[edge])
		}
	}
	return nil
}

// poll returns the context's error on every 1,024th step of a loop, the first included.
func poll[I int | int32](ctx context.Context, step I) error {
	if step&1023 != 0 {
		return nil
	}
	return ctx.Err()
}
