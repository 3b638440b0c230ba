package adjacency

import (
	"fmt"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// A Builder collects the edges of a [Graph]. The zero Builder is empty. It belongs
// to one goroutine.
type Builder[N comparable, C search.Cost] struct {
	nodes *intern.Table[N]
	arcs  []csr.Arc[C]
	err   error
}

// AddNode adds a node, which is needed only for one that has no edges.
func (b *Builder[N, C]) AddNode(n N) { b.number(n) }

// AddEdge adds an edge that goes one way, and its ends if they are new.
func (b *Builder[N, C]) AddEdge(from, to N, cost C) {
	if num.IsBad(cost) && b.err == nil {
		b.err = csr.BadCost(from, to, cost)
	}
	b.arcs = append(b.arcs, csr.Arc[C]{From: b.number(from), To: b.number(to), Cost: cost})
}

// AddUndirected adds an edge each way, or one if it is a self-loop.
func (b *Builder[N, C]) AddUndirected(from, to N, cost C) {
	b.AddEdge(from, to, cost)
	if from != to {
		b.AddEdge(to, from, cost)
	}
}

// table returns the nodes so far.
func (b *Builder[N, C]) table() *intern.Table[N] {
	if b.nodes == nil {
		b.nodes = new(intern.Table[N])
	}
	return b.nodes
}

// number returns the number of a node, which it adds if it is new.
func (b *Builder[N, C]) number(n N) int32 {
	// A value that holds a NaN differs from itself, so it could never be looked up.
	if n != n && b.err == nil { //nolint:gocritic // the comparison is the test
		b.err = fmt.Errorf("%w: %v is or holds a NaN", search.ErrBadNode, n)
	}
	return b.table().Add(&n)
}

// Build returns the graph, in O(V+E), and leaves b empty. A negative or NaN cost
// gives search.ErrBadCost, and a node that is or holds a NaN gives search.ErrBadNode.
// The error names the first such fault.
func (b *Builder[N, C]) Build() (*Graph[N, C], error) {
	nodes, arcs, err := b.table(), b.arcs, b.err
	*b = Builder[N, C]{}
	switch {
	case err != nil:
		return nil, err
	case len(arcs) > csr.MaxEdges:
		return nil, fmt.Errorf("%w: over %d edges", graphs.ErrTooLarge, csr.MaxEdges)
	}
	return newGraph(nodes, arcs), nil
}
