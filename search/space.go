package search

import (
	"fmt"

	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/memory"
)

// none stands for no slot, such as the parent of a start.
const none int32 = -1

// maxNumbers is the most numbers that the engines keep flat arrays for. A graph
// with more is hashed, as its arrays might not fit in the address space.
const maxNumbers = int(memory.DefaultLimit / 15)

// A space presents a graph to the engines, with a query's Avoid and Reprice applied.
// It gives each node a slot: a small integer that indexes the engines' arrays. That
// is the graph's own number if it has them, and otherwise one from a hash table.
type space[N comparable, C Cost] struct {
	view[N, C]

	// Buffers for the edges of one node.
	listed  []Edge[N, C]     // as the graph gave them
	hashes  []uint32         // of their ends
	slotted []Edge[int32, C] // in slots
	kept    []Edge[int32, C] // after Avoid and Reprice
	origins []int32          // the index in slotted of each one kept
}

// A view is the part of a space that belongs to one query.
type view[N comparable, C Cost] struct {
	graph    Graph[N, C]
	fallible Fallible[N, C]
	numbered Numbered[N, C] // nil if the table gives out the slots
	numbers  int            // the Len of numbered, or 0
	table    *intern.Table[N]
	monitor  *monitor[N, C]

	avoid    func(N) bool
	reprice  func(from, to N, cost C) (C, bool)
	backward bool // whether graph is the reverse of the one asked about

	explored *subgraph[C] // if not nil, it gets a copy of every list of edges
	direct   bool         // whether the graph's numbered edges serve as they are
}

// reset makes s present g under the changes of q.
func (s *space[N, C]) reset(g Graph[N, C], t *traits[N, C], q *Query[N, C], table *intern.Table[N], m *monitor[N, C]) {
	s.view = view[N, C]{graph: g, fallible: t.fallible, table: table, monitor: m, avoid: q.Avoid, reprice: q.Reprice}
	if t.numbered == nil || t.fallible != nil {
		return
	}
	if numbers := t.numbered.Len(); numbers <= maxNumbers {
		s.numbered = t.numbered
		s.numbers = numbers
		s.direct = !s.isChanged()
	}
}

// release drops every reference to the caller's graph and nodes.
func (s *space[N, C]) release() {
	s.view = view[N, C]{}
	clear(s.listed[:cap(s.listed)])
}

// ignoreNumbers makes s take its slots from the hash table. The slots given out
// before are then void.
func (s *space[N, C]) ignoreNumbers() {
	s.numbered = nil
	s.numbers = 0
	s.direct = false
}

// copyEdgesTo makes s copy the edges of each node that it lists to explored.
func (s *space[N, C]) copyEdgesTo(explored *subgraph[C]) {
	s.explored = explored
	s.direct = false
}

func (s *space[N, C]) isNumbered() bool { return s.numbered != nil }
func (s *space[N, C]) isChanged() bool  { return s.avoid != nil || s.reprice != nil }

// size returns a bound above every slot given out so far.
func (s *space[N, C]) size() int { return s.numbers + s.table.Len() }

// forget takes back the hashed slots from size up.
func (s *space[N, C]) forget(size int) { s.table.Truncate(size) }

// slot returns the slot of *n, or false if a Numbered graph has no such node.
func (s *space[N, C]) slot(n *N) (int32, bool) {
	if s.numbered != nil {
		return s.numbered.Number(*n)
	}
	return s.table.Add(n), true
}

func (s *space[N, C]) node(slot int32) N {
	if s.numbered != nil {
		return s.numbered.Node(slot)
	}
	return s.table.Key(slot)
}

// edges returns the edges that leave a slot. They are valid until the next call.
func (s *space[N, C]) edges(from int32) (edges []Edge[int32, C], err error) {
	if s.numbered != nil {
		edges = s.numbered.NumberedEdges(s.slotted, from)
		fit(&s.slotted, len(edges))
	} else {
		edges, err = s.hashedEdges(from)
	}
	if s.direct || err != nil {
		return edges, err
	}
	if s.isChanged() {
		edges = s.change(from, edges)
	}
	if s.explored != nil {
		s.explored.add(from, edges, s.origin)
	}
	return edges, nil
}

// fit gives an empty buffer room for n items. A buffer is never replaced by a slice
// that a graph returned, which may be the graph's own storage.
func fit[T any](buffer *[]T, n int) {
	if n > cap(*buffer) {
		*buffer = make([]T, 0, 2*n)
	}
}

// hashedEdges asks the graph for the edges of a slot, and finds a slot for each end.
func (s *space[N, C]) hashedEdges(from int32) ([]Edge[int32, C], error) {
	var listed []Edge[N, C]
	if s.fallible == nil {
		listed = s.graph.AppendEdges(s.listed, s.table.Key(from))
	} else {
		var err error
		listed, err = s.fallible.TryAppendEdges(s.listed, s.table.Key(from))
		if err != nil {
			return nil, fmt.Errorf("listing the edges of %v: %w", s.node(from), err)
		}
	}
	if len(listed) > hugeExpansion {
		return s.hashHugeList(listed)
	}
	fit(&s.listed, len(listed))
	fit(&s.slotted, len(listed))
	edges := s.slotted[:len(listed)]
	s.hash(edges, listed)
	return edges, nil
}

// hugeExpansion is the number of edges beyond which a search checks its limits within one
// expansion, and not only before it.
const hugeExpansion = 1 << 16

// hashHugeList finds slots for so many edges that the limits must be checked meanwhile.
func (s *space[N, C]) hashHugeList(listed []Edge[N, C]) ([]Edge[int32, C], error) {
	const engineBytes = 48 // for each edge: its copy in slots, a record and an entry in a queue
	if err := s.monitor.checkRoom(int64(len(listed)) * (s.table.BytesPerKey() + engineBytes)); err != nil {
		return nil, err
	}
	fit(&s.slotted, len(listed))
	edges := s.slotted[:len(listed)]
	const chunk = 1 << 10
	for first := 0; first < len(listed); first += chunk {
		if err := s.monitor.ctx.Err(); err != nil {
			return nil, err
		}
		s.hash(edges[first:], listed[first:min(first+chunk, len(listed))])
	}
	return edges, nil
}

// hash writes the listed edges to dst, with slots for their ends. Hashing every end before
// adding any lets their cache misses overlap.
func (s *space[N, C]) hash(dst []Edge[int32, C], listed []Edge[N, C]) {
	table := s.table
	table.Reserve(len(listed))
	fit(&s.hashes, len(listed))
	hashes := s.hashes[:len(listed)]
	for i := range listed {
		hashes[i] = table.Hash(&listed[i].To)
		table.Prefetch(hashes[i])
	}
	for i := range listed {
		dst[i].To = table.AddHashed(&listed[i].To, hashes[i])
		dst[i].Cost = listed[i].Cost
	}
}

// change applies the query's Avoid and Reprice.
func (s *space[N, C]) change(from int32, edges []Edge[int32, C]) []Edge[int32, C] {
	s.kept = s.kept[:0]
	s.origins = s.origins[:0]
	here := s.node(from)
	for i, e := range edges {
		there := s.node(e.To)
		passable := s.avoid == nil || !s.avoid(there)
		if passable && s.reprice != nil {
			tail, head := s.orient(here, there)
			e.Cost, passable = s.reprice(tail, head, e.Cost)
		}
		if passable {
			s.kept = append(s.kept, e)
			s.origins = append(s.origins, int32(i))
		}
	}
	return s.kept
}

// origin turns an index into the edges last returned into the graph's own index.
func (s *space[N, C]) origin(index int) int32 {
	if s.isChanged() {
		return s.origins[index]
	}
	return int32(index)
}

// orient returns the ends of an edge in the direction that the caller knows.
func (s *space[N, C]) orient(here, there N) (from, to N) {
	if s.backward {
		return there, here
	}
	return here, there
}

// badEdge returns the error for an edge whose cost is negative or NaN.
func (s *space[N, C]) badEdge(slot int32, e Edge[int32, C]) error {
	from, to := s.orient(s.node(slot), s.node(e.To))
	return fmt.Errorf("%w: the edge from %v to %v costs %v", ErrBadCost, from, to, e.Cost)
}
