package ch

import (
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// A source is the caller's graph, and its network.
type source[N comparable, C search.Cost] struct {
	graph *adjacency.Graph[N, C]
	names []N // by node
	net   *network
}

var errNilGraph = fmt.Errorf("%w: the graph is nil", search.ErrBadQuery)

// newSource copies the shape of g, and returns the cost of each edge too. A negative one gives
// search.ErrBadCost.
func newSource[N comparable, C search.Cost](ctx context.Context, g *adjacency.Graph[N, C]) (*source[N, C], []num.Wide, error) {
	if g == nil {
		return nil, nil, errNilGraph
	}
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	net := newNetwork(g.Len(), g.EdgeCount())
	net.origins = originsOf(g)
	src := &source[N, C]{graph: g, names: make([]N, g.Len()), net: net}
	costs := make([]num.Wide, 0, g.EdgeCount())
	scratch := make([]search.Edge[int32, C], 0, 64)
	for node := range net.nodeCount() {
		if err := budget.PollAt(ctx, int(node)); err != nil {
			return nil, nil, err
		}
		src.names[node] = g.Node(node)
		edges := g.NumberedEdges(scratch, node)
		for index, e := range edges {
			if num.IsBad(e.Cost) {
				return nil, nil, badCost(g, src.names[node], index, e.Cost)
			}
			net.heads = append(net.heads, e.To)
			costs = append(costs, num.Widen(e.Cost))
		}
		net.first[node+1] = int32(len(net.heads))
		if len(edges) > cap(scratch) { // edges may be the graph's own, so it cannot be the scratch
			scratch = make([]search.Edge[int32, C], 0, 2*len(edges))
		}
	}
	return src, costs, nil
}

// badCost returns the error for a cost given to one of a node's edges.
func badCost[N comparable, C search.Cost](g *adjacency.Graph[N, C], from N, index int, cost C) error {
	e, _ := g.Edge(from, index)
	return fmt.Errorf("%w: edge %d, from %v to %v, costs %v", search.ErrBadCost, e.ID, e.From, e.To, cost)
}

// nodeOf returns the number of a start or goal. The role is for the error.
func nodeOf[N comparable, C search.Cost](g *adjacency.Graph[N, C], name N, role string) (int32, error) {
	node, known := g.Number(name)
	if !known {
		return none, fmt.Errorf("%w: %s %v: %w", search.ErrBadNode, role, name, g.Validate(name))
	}
	return node, nil
}

// numberingOf returns the numbers that a saved file gives the nodes and edges.
func numberingOf[N comparable, C search.Cost](src *source[N, C]) numbering {
	added := make([]int32, 0, len(src.names))
	for name := range src.graph.Nodes() {
		node, _ := src.graph.Number(name)
		added = append(added, node)
	}
	return newNumbering(src.net, added)
}

// resultOf returns a route in the caller's terms. It adds the costs up from the start, as plain
// search does.
func resultOf[N comparable, C search.Cost](src *source[N, C], r *route, recordEdges bool) search.Result[N, C] {
	names, steps := src.names, r.steps
	path := make([]N, len(steps)+1)
	costs := make([]C, len(steps)+1)
	total := num.Narrow[C](num.Wide(r.paid))
	path[0] = names[r.start]
	costs[0] = total
	for i := range steps {
		total += num.Narrow[C](num.Wide(steps[i].weight))
		path[i+1] = names[steps[i].head]
		costs[i+1] = total
	}
	res := search.Result[N, C]{Path: path, Costs: costs, Cost: total}
	if recordEdges {
		res.Edges = r.edgeIndexes(src.net)
	}
	return res
}
