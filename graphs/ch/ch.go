// Package ch answers queries on a road network that does not change in microseconds, with
// contraction hierarchies (Geisberger, Sanders, Schultes and Delling, 2008).
//
// [Build] ranks the nodes, and adds a shortcut wherever a cheapest path runs through a node
// below both its neighbours. A query then searches only upward from each end, which on roads
// touches a few hundred nodes. Paths are cheapest, and made of the original edges.
//
// The build's work and its shortcuts are each bounded by a constant times the size of the
// graph. The nodes that it does not get to form a core, which queries search as UCS would, so a
// dense graph is still answered rightly but gains little. A [Hierarchy] is immutable, and safe
// for concurrent use.
package ch

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// Options adjust [Build]. A nil *Options is the same as the zero Options.
type Options struct {
	// Progress is told from time to time how many nodes have been ranked.
	Progress func(done, total int64)
}

// A Hierarchy is a graph prepared for queries.
type Hierarchy[N comparable, C search.Cost] struct {
	graph *adjacency.Graph[N, C]
	nodes []N
	index []int32      // in nodes, by the graph's number
	arcs  []csr.Arc[C] // the graph's edges in order, and then the shortcuts
	plan

	rank     []int32    // of each of nodes
	upward   [2]side[C] // the arcs to higher ranks, and those from them
	runs     []run      // by shortcut
	steps    []search.Edge[N, C]
	searches sync.Pool // of *query[C]
}

// A plan is what the build decides, and all that a saved file needs to hold.
type plan struct {
	order      []int32 // the nodes, lowest rank first
	core       int32   // the first rank that is not contracted
	shortcuts  []shortcut
	overflowed bool // whether a shortcut was left out as too dear for the cost type
}

// A shortcut stands for two earlier arcs, one after the other.
type shortcut struct{ first, second int32 }

// A side has the links of rank i at links[first[i]:first[i+1]].
type side[C search.Cost] struct {
	first []int32
	links []link[C]
}

type link[C search.Cost] struct {
	cost      C
	rank, arc int32
}

func (s *side[C]) at(rank int32) []link[C] { return s.links[s.first[rank]:s.first[rank+1]] }

// An instance lets importers inline the query's helpers: see docs/architecture.md.
var _ = Build[int, float64]

// Build prepares g, which takes about as long as a few hundred runs of UCS on a road network.
func Build[N comparable, C search.Cost](ctx context.Context, g *adjacency.Graph[N, C], opts *Options) (*Hierarchy[N, C], error) {
	if opts == nil {
		opts = new(Options)
	}
	h, err := newHierarchy(ctx, g)
	if err != nil {
		return nil, err
	}
	c, err := newContractor(ctx, g.Len(), h.arcs)
	if err != nil {
		return nil, err
	}
	if err := c.run(ctx, opts.Progress); err != nil {
		return nil, err
	}
	h.plan = c.plan
	if err := h.assemble(ctx); err != nil {
		return nil, err
	}
	return h, nil
}

// Shortcuts returns the number of edges that the hierarchy adds to its graph.
func (h *Hierarchy[N, C]) Shortcuts() int { return len(h.shortcuts) }

// newHierarchy returns a hierarchy with no plan yet. It counts nodes in the order in which they were
// added, as the graph's own numbers may differ between releases, and saved plans must not.
func newHierarchy[N comparable, C search.Cost](ctx context.Context, g *adjacency.Graph[N, C]) (*Hierarchy[N, C], error) {
	h := &Hierarchy[N, C]{graph: g, nodes: make([]N, 0, g.Len()), index: make([]int32, g.Len())}
	numbers := make([]int32, g.Len())
	for n := range g.Nodes() {
		i := len(h.nodes)
		if err := poll(ctx, i); err != nil {
			return nil, err
		}
		h.nodes = append(h.nodes, n)
		numbers[i], _ = g.Number(n)
		h.index[numbers[i]] = int32(i)
	}
	h.arcs = make([]csr.Arc[C], 0, g.EdgeCount())
	for from, number := range numbers {
		if err := poll(ctx, from); err != nil {
			return nil, err
		}
		for _, e := range g.NumberedEdges(nil, number) {
			h.arcs = append(h.arcs, csr.Arc[C]{From: int32(from), To: h.index[e.To], Cost: e.Cost})
		}
	}
	return h, nil
}

// poll returns the context's error on every 1,024th step of a loop, the first included.
func poll[I int | int32](ctx context.Context, step I) error {
	if step%1024 != 0 {
		return nil
	}
	return ctx.Err()
}

// indexOf returns where a node of the graph is in h.nodes.
func (h *Hierarchy[N, C]) indexOf(n N) int32 {
	number, _ := h.graph.Number(n)
	return h.index[number]
}

// assemble makes the search graph from the plan, which it checks, as it may be from a file.
func (h *Hierarchy[N, C]) assemble(ctx context.Context) error {
	h.rank = slices.Repeat([]int32{-1}, h.graph.Len())
	for rank, node := range h.order {
		if uint32(node) >= uint32(len(h.rank)) || h.rank[node] >= 0 {
			return format.Damaged("its order is not one of the nodes")
		}
		h.rank[node] = int32(rank)
	}
	edges := len(h.arcs)
	hops := slices.Repeat([]int{1}, edges)
	h.arcs = slices.Grow(h.arcs, len(h.shortcuts))
	for _, s := range h.shortcuts {
		if uint32(s.first) >= uint32(len(h.arcs)) || uint32(s.second) >= uint32(len(h.arcs)) {
			return format.Damaged("a shortcut comes before its parts")
		}
		a, b := h.arcs[s.first], h.arcs[s.second]
		cost, fits := num.Add(a.Cost, b.Cost)
		if hops = append(hops, hops[s.first]+hops[s.second]); a.To != b.From || !fits || hops[len(h.arcs)] > maxHops(edges) {
			return format.Damaged("a shortcut is not a path")
		}
		h.arcs = append(h.arcs, csr.Arc[C]{From: a.From, To: b.To, Cost: cost})
	}
	h.layRuns(hops)
	for direction := range h.upward {
		if err := ctx.Err(); err != nil {
			return err
		}
		h.upward[direction] = h.newSide(direction)
	}
	return nil
}

// maxHops bounds the length of a shortcut, which could otherwise double with each one.
func maxHops(edges int) int { return min(edges, 1<<27)*4 + 16 }

// newSide keeps, for each pair of ranks, the cheapest arc that a search in the given direction
// may follow: upward, or within the core.
func (h *Hierarchy[N, C]) newSide(direction int) side[C] {
	ends := func(a csr.Arc[C]) (near, far int32) {
		if direction == forward {
			return h.rank[a.From], h.rank[a.To]
		}
		return h.rank[a.To], h.rank[a.From]
	}
	// An edge's "cost" here is the index of its arc.
	all := csr.New(len(h.rank), func(yield func(csr.Arc[int32]) bool) {
		for i, a := range h.arcs {
			near, far := ends(a)
			if near != far && (far > near || far >= h.core) && !num.IsInf(a.Cost) && !yield(csr.Arc[int32]{From: near, To: far, Cost: int32(i)}) {
				return
			}
		}
	})
	s := side[C]{first: make([]int32, 1, len(h.rank)+1), links: make([]link[C], 0, len(all.Edges))}
	for rank := range int32(len(h.rank)) {
		start := len(s.links)
		for _, e := range all.Out(rank) {
			s.links = append(s.links, link[C]{h.arcs[e.Cost].Cost, e.To, e.Cost})
		}
		own := s.links[start:]
		slices.SortFunc(own, func(a, b link[C]) int {
			return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.cost, b.cost), cmp.Compare(a.arc, b.arc))
		})
		s.links = s.links[:start+len(slices.CompactFunc(own, func(a, b link[C]) bool { return a.rank == b.rank }))]
		s.first = append(s.first, int32(len(s.links)))
	}
	return s
}
