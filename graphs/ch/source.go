package ch

import (
	"context"
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// A source is the caller's graph, and its network. Most of the package works on the network
// alone, and so is not compiled again for each type of node.
type source[N comparable, C search.Cost] struct {
	graph *adjacency.Graph[N, C]
	names []N // by node
	net   *network
}

var errNilGraph = fmt.Errorf("%w: the graph is nil", search.ErrBadQuery)

// newSource copies the shape of g, and returns the cost of each edge too. A negative one gives
// search.ErrBadCost.
func newSource[N comparable, C search.Cost](ctx context.Context, g *adjacency.Graph[N, C]) (*source[N, C], []C, error) {
	if g == nil {
		return nil, nil, errNilGraph
	}
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	net := &network{first: make([]int32, g.Len()+1), heads: make([]int32, 0, g.EdgeCount())}
	s := &source[N, C]{graph: g, names: make([]N, g.Len()), net: net}
	costs := make([]C, 0, g.EdgeCount())
	for node := range net.nodeCount() {
		if err := poll(ctx, node); err != nil {
			return nil, nil, err
		}
		s.names[node] = g.Node(node)
		for _, e := range g.NumberedEdges(nil, node) {
			net.heads = append(net.heads, e.To)
			costs = append(costs, e.Cost)
		}
		net.first[node+1] = int32(len(net.heads))
	}
	if edge := slices.IndexFunc(costs, num.IsBad); edge >= 0 {
		return nil, nil, s.badCost(int32(edge), costs[edge])
	}
	return s, costs, nil
}

func (s *source[N, C]) badCost(edge int32, cost C) error {
	e := s.edge(s.net.tail(edge), edge)
	return fmt.Errorf("%w: edge %d, from %v to %v, costs %v", search.ErrBadCost, e.ID, e.From, e.To, cost)
}

// edge returns an edge of the network as the graph knows it.
func (s *source[N, C]) edge(tail, edge int32) adjacency.Edge[N, C] {
	e, _ := s.graph.Edge(s.names[tail], int(edge-s.net.first[tail]))
	return e
}

// savedNumbering returns the numbers that a saved file gives the nodes and edges.
func (s *source[N, C]) savedNumbering() numbering {
	added := make([]int32, 0, len(s.names))
	for name := range s.graph.Nodes() {
		node, _ := s.graph.Number(name)
		added = append(added, node)
	}
	return newNumbering(s.net, added)
}

// result returns a route in the caller's terms. It adds the costs up from the start, as plain
// search does.
func (s *source[N, C]) result(r *route[C], recordEdges bool) search.Result[N, C] {
	names, steps := s.names, r.steps
	path := make([]N, len(steps)+1)
	costs := make([]C, len(steps)+1)
	total := r.paid
	path[0] = names[r.start]
	costs[0] = total
	for i := range steps {
		total += steps[i].cost
		path[i+1] = names[steps[i].head]
		costs[i+1] = total
	}
	res := search.Result[N, C]{Path: path, Costs: costs, Cost: total}
	if recordEdges {
		res.Edges = r.edgeIndexes(s.net)
	}
	return res
}
