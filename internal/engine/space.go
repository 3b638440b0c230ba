package engine

import (
	"fmt"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/intern"
)

// A space presents a graph to the engines, with a query's Avoid and Reprice applied.
type space struct {
	// edges returns the edges that leave a slot. They are valid until the next call.
	edges func(from int32) ([]Edge, error)
	// rows is not nil if an engine may read the edges from there instead.
	rows *csr.Graph

	front     Front
	index     *intern.Index // it gives out the slots, unless the graph is numbered
	direction Direction
	layout    Layout
	isChanged bool       // whether the query has Avoid or Reprice
	copier    edgeCopier // or nil

	// Two of the values of edges, which are made once so that a query need not allocate them.
	adapted, inRows func(from int32) ([]Edge, error)

	kept    []Edge  // a buffer for the edges left after Avoid and Reprice
	origins []int32 // the graph's own index for each one kept
}

// An edgeCopier is shown every list of edges that a space gives.
type edgeCopier interface {
	copyEdges(from int32, edges []Edge)
}

func (s *space) init(front Front, index *intern.Index, d Direction) {
	*s = space{front: front, index: index, direction: d, adapted: s.adapt}
	s.inRows = func(from int32) ([]Edge, error) { return s.rows.Out(from), nil }
}

// open makes s present the graph of a problem.
func (s *space) open(p *problem) error {
	layout, err := s.front.Open(s.direction)
	s.isChanged = p.HasAvoid || p.HasReprice
	s.use(layout, nil)
	return err
}

// use makes s list the edges of a layout, and show them to a copier unless that is nil.
func (s *space) use(layout Layout, copier edgeCopier) {
	s.layout = layout
	s.copier = copier
	s.rows = nil
	switch {
	case s.isChanged || copier != nil:
		s.edges = s.adapted
	case layout.Rows != nil:
		s.rows = layout.Rows
		s.edges = s.inRows
	default:
		s.edges = layout.Edges
	}
}

// size returns a bound above every slot given out so far.
func (s *space) size() int { return s.layout.Numbers + s.index.Len() }

// adapt lists the edges of a slot where those of the layout do not serve as they are.
func (s *space) adapt(from int32) (edges []Edge, err error) {
	if s.layout.Rows != nil {
		edges = s.layout.Rows.Out(from)
	} else if edges, err = s.layout.Edges(from); err != nil {
		return nil, err
	}
	if s.isChanged {
		if len(edges) > len(s.kept) {
			s.kept = make([]Edge, 2*len(edges))
			s.origins = make([]int32, 2*len(edges))
		}
		edges = s.kept[:s.front.Change(s.direction, from, edges, s.kept, s.origins)]
	}
	if s.copier != nil {
		s.copier.copyEdges(from, edges)
	}
	return edges, nil
}

// hop returns the edge at an index of those last listed, with the graph's own index for it.
func (s *space) hop(index int, e Edge) hop {
	if s.isChanged {
		return hop{slot: e.To, edge: s.origins[index], cost: e.Cost}
	}
	return hop{slot: e.To, edge: int32(index), cost: e.Cost}
}

// badEdge returns the error for an edge whose cost is negative or NaN.
func (s *space) badEdge(slot int32, e Edge) error {
	from, to := s.front.Name(slot), s.front.Name(e.To)
	if s.direction == Backward {
		from, to = to, from
	}
	return fmt.Errorf("%w: the edge from %s to %s costs %s", ErrBadCost, from, to, s.front.Amount(e.Cost))
}
