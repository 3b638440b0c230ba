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
	// AllowNegative admits edges that cost less than 0, for [search.Searcher.BellmanFord].
	// One that goes both ways is a negative cycle.
	AllowNegative bool

	nodes   *intern.Table[N]
	arcs    []csr.Arc
	badNode error // about the first that holds a NaN
}

// AddNode adds a node, which is needed only for one that has no edges.
func (b *Builder[N, C]) AddNode(n N) { b.number(n) }

// AddEdge adds an edge that goes one way, and its ends if they are new.
func (b *Builder[N, C]) AddEdge(from, to N, cost C) {
	b.arcs = append(b.arcs, csr.Arc{From: b.number(from), To: b.number(to), Cost: num.Widen(cost)})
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
	if n != n && b.badNode == nil { //nolint:gocritic // the comparison is the test
		b.badNode = fmt.Errorf("%w: %v is or holds a NaN", search.ErrBadNode, n)
	}
	return b.table().Add(&n)
}

// Build returns the graph, in O(V+E), and leaves b with no nodes or edges. A node that is or
// holds a NaN gives search.ErrBadNode. A cost that is NaN or -Inf, or negative without
// AllowNegative, gives search.ErrBadCost. The error names the first such node or edge.
func (b *Builder[N, C]) Build() (*Graph[N, C], error) {
	err := b.check()
	nodes, arcs := b.table(), b.arcs
	*b = Builder[N, C]{AllowNegative: b.AllowNegative}
	if err != nil {
		return nil, err
	}
	return newGraph[N, C](nodes, arcs), nil
}

// check returns why the nodes and edges make no graph, or nil.
func (b *Builder[N, C]) check() error {
	if b.badNode != nil {
		return b.badNode
	}
	if len(b.arcs) > csr.MaxEdges {
		return fmt.Errorf("%w: over %d edges", graphs.ErrTooLarge, csr.MaxEdges)
	}
	for _, a := range b.arcs {
		switch cost := num.Narrow[C](a.Cost); {
		case num.IsNaN(cost), num.IsInf(-cost):
			return badCost[N, C](b.nodes, a)
		case cost < 0 && !b.AllowNegative:
			return fmt.Errorf("%w, %s", badCost[N, C](b.nodes, a), negativeAdvice)
		}
	}
	return nil
}

func badCost[N comparable, C search.Cost](nodes *intern.Table[N], a csr.Arc) error {
	return fmt.Errorf("%w: the edge from %v to %v costs %v", search.ErrBadCost, nodes.Key(a.From), nodes.Key(a.To), num.Narrow[C](a.Cost))
}

// negativeAdvice ends the error for a negative cost that AllowNegative would have admitted.
const negativeAdvice = "which only the Bellman-Ford algorithm takes (AllowNegative)"
