// Package dissect orders the nodes of a graph so that contracting them in turn joins few pairs.
//
// It uses nested dissection (George, 1973): a small set of nodes that splits the graph comes
// last, and each piece is ordered in the same way. Road networks have such separators, in their
// bridges and passes.
package dissect

import (
	"context"
	"slices"

	"github.com/pathfinder/pathfinder/internal/parallel"
)

// A part is a subgraph whose nodes are yet to be ordered.
type part struct {
	graph  *Graph
	nodes  []int32 // by node of graph, the node of the whole graph
	places []int32 // the stretch of the order that they will fill
}

// Order returns the nodes of g in the order in which to contract them. It works on all cores, and
// the result does not depend on how many there are. From time to time it calls progress, on the
// caller's goroutine, with the number of nodes that have their place.
func Order(ctx context.Context, g *Graph, progress func(done int)) ([]int32, error) {
	order := make([]int32, g.Len())
	whole := part{graph: g, nodes: make([]int32, g.Len()), places: order}
	for node := range g.Len() {
		whole.nodes[node] = node
	}
	rest, err := whole.peel(ctx)
	if err != nil {
		return nil, err
	}
	parts, err := rest.split(ctx, nil)
	if err != nil {
		return nil, err
	}
	for len(parts) > 0 {
		done := len(order)
		for _, p := range parts {
			done -= len(p.nodes)
		}
		progress(done)

		pieces := make([][]part, len(parts))
		err := parallel.Try(len(parts), func(i int) error {
			separator, err := findSeparator(ctx, parts[i].graph)
			if err == nil {
				pieces[i], err = parts[i].split(ctx, separator)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		parts = slices.Concat(pieces...)
	}
	progress(len(order))
	return order, nil
}

// split gives the last places to a separator, and returns the connected pieces that are left. A
// piece so small that its order cannot matter gets its places at once.
func (p part) split(ctx context.Context, separator []int32) (pieces []part, err error) {
	const removed, smallest = none - 1, 3
	local := slices.Repeat([]int32{none}, len(p.nodes)) // by node, its number in its piece
	for i, node := range separator {
		local[node] = removed
		p.places[len(p.places)-1-i] = p.nodes[node]
	}
	free := p.places
	for root := range p.graph.Len() {
		if local[root] != none {
			continue
		}
		piece := &Graph{first: []int{0}}
		members := []int32{root}
		local[root] = 0
		for i := 0; i < len(members); i++ {
			if err := poll(ctx, i); err != nil {
				return nil, err
			}
			for _, other := range p.graph.Neighbours(members[i]) {
				if local[other] == none {
					local[other] = int32(len(members))
					members = append(members, other)
				}
				if local[other] != removed {
					piece.adjacent = append(piece.adjacent, local[other])
				}
			}
			piece.first = append(piece.first, len(piece.adjacent))
		}
		for i, node := range members {
			members[i] = p.nodes[node]
		}
		if len(members) < smallest {
			copy(free, members)
		} else {
			pieces = append(pieces, part{graph: piece, nodes: members, places: free[:len(members)]})
		}
		free = free[len(members):]
	}
	return pieces, nil
}
