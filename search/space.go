package search

import (
	"errors"
	"fmt"

	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/num"
)

// none stands for no slot, such as the parent of a start.
const none int32 = -1

// A space presents a graph, with a query's changes, in int32 slots: the graph's
// own numbers if it has them, and otherwise numbers from a hash table.
type space[N comparable, C Cost] struct {
	view[N, C]
	raw     []Edge[N, C]
	slotted []Edge[int32, C]
	kept    []Edge[int32, C]
	origins []int // of each edge in kept, its index before the changes
}

// A view is the part of a space that belongs to one query.
type view[N comparable, C Cost] struct {
	graph    Graph[N, C]
	numbered Numbered[N, C] // nil if the table is in use
	fallible Fallible[N, C]
	table    *intern.Table[N]
	avoid    func(N) bool
	reprice  func(from, to N, cost C) (C, bool)
	changed  bool // whether avoid or reprice is set
	backward bool // whether graph is the reverse of the one asked about
}

func newView[N comparable, C Cost](g Graph[N, C], q *Query[N, C], table *intern.Table[N]) view[N, C] {
	v := view[N, C]{graph: g, table: table, avoid: q.Avoid, reprice: q.Reprice}
	v.changed = q.Avoid != nil || q.Reprice != nil
	own := trusted(g)
	if v.fallible, _ = own.(Fallible[N, C]); v.fallible == nil {
		v.numbered, _ = own.(Numbered[N, C])
	}
	return v
}

// release drops every reference to the caller's graph and nodes.
func (s *space[N, C]) release() {
	s.view = view[N, C]{}
	clear(s.raw[:cap(s.raw)])
}

// size returns a bound above every slot given out so far.
func (s *space[N, C]) size() int {
	if s.numbered != nil {
		return s.numbered.Len()
	}
	return s.table.Len()
}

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
	} else if edges, err = s.hashEdges(from); err != nil {
		return nil, err
	}
	if s.changed {
		edges = s.change(from, edges)
	}
	return edges, nil
}

// fit gives an empty buffer room for n. A buffer is never replaced by a slice
// that a graph returned, which may be the graph's own.
func fit[T any](buffer *[]T, n int) {
	if n > cap(*buffer) {
		*buffer = make([]T, 0, 2*n)
	}
}

func (s *space[N, C]) hashEdges(from int32) ([]Edge[int32, C], error) {
	var raw []Edge[N, C]
	if s.fallible == nil {
		raw = s.graph.AppendEdges(s.raw, s.table.Key(from))
	} else {
		var err error
		if raw, err = s.fallible.TryAppendEdges(s.raw, s.table.Key(from)); err != nil {
			return nil, fmt.Errorf("listing the edges of %v: %w", s.node(from), err)
		}
	}
	fit(&s.raw, len(raw))
	fit(&s.slotted, len(raw))
	edges := s.slotted[:len(raw)]
	for i := range raw {
		edges[i] = Edge[int32, C]{int32(s.table.Prefetch(&raw[i].To)), raw[i].Cost}
	}
	for i := range raw {
		edges[i].To = s.table.AddHashed(&raw[i].To, uint32(edges[i].To))
	}
	return edges, nil
}

// change applies the query's Avoid and Reprice.
func (s *space[N, C]) change(from int32, edges []Edge[int32, C]) []Edge[int32, C] {
	s.kept, s.origins = s.kept[:0], s.origins[:0]
	here := s.node(from)
	for i, e := range edges {
		there := s.node(e.To)
		open := s.avoid == nil || !s.avoid(there)
		if open && s.reprice != nil {
			tail, head := s.orient(here, there)
			e.Cost, open = s.reprice(tail, head, e.Cost)
		}
		if open {
			s.kept, s.origins = append(s.kept, e), append(s.origins, i)
		}
	}
	return s.kept
}

// orient returns the ends of an edge in the direction that the caller knows.
func (s *space[N, C]) orient(here, there N) (from, to N) {
	if s.backward {
		return there, here
	}
	return here, there
}

func (s *space[N, C]) badEdge(slot int32, e Edge[int32, C]) error {
	from, to := s.orient(s.node(slot), s.node(e.To))
	return fmt.Errorf("%w: the edge from %v to %v costs %v", ErrBadCost, from, to, e.Cost)
}

var errUnstable = errors.New("the graph changed during the search")

// cheapest returns the cost and the index of the first cheapest edge between
// two slots.
func (s *space[N, C]) cheapest(from, to int32) (cost C, index int, err error) {
	edges, err := s.edges(from)
	if err != nil {
		return 0, 0, err
	}
	index = -1
	for i, e := range edges {
		if e.To != to || num.IsInf(e.Cost) {
			continue
		}
		if num.IsBad(e.Cost) {
			return 0, 0, s.badEdge(from, e)
		}
		if index < 0 || e.Cost < cost {
			cost, index = e.Cost, i
		}
	}
	switch {
	case index < 0:
		return 0, 0, fmt.Errorf("%w: no edge from %v to %v", errUnstable, s.node(from), s.node(to))
	case s.changed:
		index = s.origins[index]
	}
	return cost, index, nil
}
