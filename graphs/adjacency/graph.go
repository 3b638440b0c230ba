// Package adjacency is an explicit graph, such as a road map or a web of links,
// with any comparable node and any cost type. It may have parallel edges and
// self-loops, and keeps each node's edges in the order given.
//
// Make a [Graph] with a [Builder], or [Read] one from an edge list, a SNAP file
// or a DIMACS file, and search it by your own names for the nodes. Inside it is
// flat arrays: 20 bytes an edge, or 24 if all cost the same, and as much again once it has been
// searched backward. It is immutable, and safe for concurrent use.
//
// For roads, [Graph.EdgeIDs] tells which edges a route takes, [Graph.StrongComponents]
// which nodes can reach each other, and [NewTurnGraph] adds turn costs and banned turns.
//
// # Negative edges
//
// With AllowNegative, in a [Builder] or in [Options], edges may cost less than 0. Search such a
// graph with [search.Searcher.BellmanFord]. [Graph.Find] and every other algorithm give
// search.ErrBadCost, even for a query that would not meet such an edge.
package adjacency

import (
	"context"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/names"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// A Graph is a finite directed graph. Its own heuristic is zero, unless
// [Graph.WithHeuristic] gave it another. The zero Graph is empty.
type Graph[N comparable, C search.Cost] struct {
	holder    // of net.edges
	net       network
	nodes     intern.Table[N]
	negative  error // about the first edge that costs less than 0, if any does
	reverse   func() *Graph[N, C]
	heuristic search.Heuristic[N, C]
}

// holder is embedded under a name that is not exported.
type holder = csr.Holder

// newGraph returns the graph of the given arcs, whose ends are numbers in nodes.
func newGraph[N comparable, C search.Cost](nodes *intern.Table[N], arcs []csr.Arc) *Graph[N, C] {
	g := &Graph[N, C]{net: newNetwork(nodes.Len(), arcs, num.ArithmeticOf[C]()), nodes: *nodes}
	g.holder = csr.Hold(g.net.edges, reflect.TypeOf(g))
	g.reverse = sync.OnceValue(func() *Graph[N, C] { return newReverse(g) })
	for _, a := range arcs {
		if num.Narrow[C](a.Cost) < 0 {
			g.negative = fmt.Errorf("%w, which only BellmanFord takes", badCost[N, C](nodes, a))
			break
		}
	}
	_ = intern.Renumber(context.Background(), &g.nodes, g.net.added) // that context never ends
	return g
}

// newReverse returns g with every edge turned around.
func newReverse[N comparable, C search.Cost](g *Graph[N, C]) *Graph[N, C] {
	reverse := *g
	reverse.net = g.net.transpose()
	reverse.holder = csr.Hold(reverse.net.edges, reflect.TypeOf(g))
	reverse.reverse = func() *Graph[N, C] { return g }
	return &reverse
}

// WithHeuristic returns a view of g whose own heuristic is h, which must be
// admissible. See heuristic.Landmarks and heuristic.GreatCircle.
//
// Its Find passes straight through the nodes with only one way on, so it asks for estimates only at junctions.
func (g *Graph[N, C]) WithHeuristic(h search.Heuristic[N, C]) *Graph[N, C] {
	view := *g
	view.heuristic = h
	return &view
}

// Find returns a cheapest path by the quickest means that needs no preparation.
// If any edge of g is negative, it returns search.ErrBadCost.
func (g *Graph[N, C]) Find(ctx context.Context, start, goal N) (search.Result[N, C], error) {
	return g.FindQuery(ctx, plain.Between[N, C](start, goal))
}

// FindQuery is [Graph.Find] for any query. It runs A* if there is a heuristic,
// and otherwise bidirectional search: breadth first if all edges cost the same.
func (g *Graph[N, C]) FindQuery(ctx context.Context, q search.Query[N, C]) (search.Result[N, C], error) {
	// A search could stop short of a negative edge, and so miss the cheapest path.
	if err := g.CheckNonNegative(); err != nil {
		return search.Result[N, C]{}, err
	}
	if g.heuristic != nil && plain.Is(g, &q, roadFeatures) {
		return findOnRoads(ctx, g, &q)
	}
	s := search.New(g)
	defer s.Release()
	features := plain.FeaturesOf(&q)
	switch {
	case g.heuristic != nil || !features.Only(plain.Bidirectional):
		return s.AStar(ctx, q)
	case g.net.uniform && features.Only(plain.FewestEdges):
		return s.BidirectionalBFS(ctx, q)
	}
	return s.BidirectionalUCS(ctx, q)
}

// CheckNonNegative implements [search.Signed], in O(1). Its error names the first negative
// edge that was added.
func (g *Graph[N, C]) CheckNonNegative() error { return g.negative }

// Nodes yields the nodes in the order in which they were first added.
func (g *Graph[N, C]) Nodes() iter.Seq[N] {
	return func(yield func(N) bool) {
		for _, number := range g.net.added {
			if !yield(g.Node(number)) {
				return
			}
		}
	}
}

// Len returns the number of nodes.
func (g *Graph[N, C]) Len() int { return g.nodes.Len() }

// EdgeCount returns the number of edges; one that goes both ways counts twice.
func (g *Graph[N, C]) EdgeCount() int { return len(g.net.ids) }

// AppendEdges implements [search.Graph].
func (g *Graph[N, C]) AppendEdges(dst []search.Edge[N, C], from N) []search.Edge[N, C] {
	if number, ok := g.Number(from); ok {
		for _, e := range g.net.edges.Out(number) {
			dst = append(dst, search.Edge[N, C]{To: g.Node(e.To), Cost: num.Narrow[C](e.Cost)})
		}
	}
	return dst
}

// Self implements [search.Extended].
func (g *Graph[N, C]) Self() search.Graph[N, C] { return g }

// Number implements [search.Numbered]. A string that names no node is tried again
// as [Read] would spell it: trimmed, and with its accents composed.
func (g *Graph[N, C]) Number(n N) (int32, bool) {
	number, ok := g.nodes.Find(n)
	if ok {
		return number, true
	}
	name, isString := any(n).(string)
	if !isString {
		return 0, false
	}
	respelled := names.Compose(strings.TrimSpace(name))
	return g.nodes.Find(any(respelled).(N))
}

// Node implements [search.Numbered].
func (g *Graph[N, C]) Node(number int32) N { return g.nodes.Key(number) }

// NumberedEdges implements [search.Numbered].
func (g *Graph[N, C]) NumberedEdges(scratch []search.Edge[int32, C], from int32) []search.Edge[int32, C] {
	edges := slices.Clip(g.net.edges.Out(from))
	if unsafe.Sizeof(C(0)) == unsafe.Sizeof(num.Wide(0)) {
		// Sound because both kinds of edge are then an int32 and the same 64 bits, with no pointers.
		// docs/performance.md gives the gain over copying them.
		return *(*[]search.Edge[int32, C])(unsafe.Pointer(&edges))
	}
	for _, e := range edges {
		scratch = append(scratch, search.Edge[int32, C]{To: e.To, Cost: num.Narrow[C](e.Cost)})
	}
	return scratch
}

// Reverse implements [search.Reversible]. The first call takes O(V+E).
func (g *Graph[N, C]) Reverse() search.Graph[N, C] {
	if g.Len() == 0 {
		return g
	}
	return g.reverse()
}

// Validate implements [search.Validator], and suggests names near an unknown one.
func (g *Graph[N, C]) Validate(n N) error {
	if _, ok := g.Number(n); ok {
		return nil
	}
	hint := ""
	if named, ok := any(g.Nodes()).(iter.Seq[string]); ok {
		hint = names.Suggest(fmt.Sprint(n), named)
	}
	return fmt.Errorf("not in the graph%s", hint)
}

// Estimate implements [search.Estimator].
func (g *Graph[N, C]) Estimate(from, goal N) C {
	if g.heuristic == nil {
		return 0
	}
	return g.heuristic(from, goal)
}
