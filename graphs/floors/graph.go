package floors

import (
	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/internal/world"
	"github.com/pathfinder/pathfinder/search"
)

type (
	edge         = search.Edge[Cell, float64]
	numberedEdge = search.Edge[int32, float64]
)

// AppendEdges implements [search.Graph]. The moves come first, in the order of a grid's, and then the usable
// links, in the order in which they were added.
func (m *Map) AppendEdges(dst []search.Edge[Cell, float64], from Cell) []search.Edge[Cell, float64] {
	return m.appendEdges(dst, from, forward)
}

// NumberedEdges implements [search.Numbered].
func (m *Map) NumberedEdges(scratch []search.Edge[int32, float64], from int32) []search.Edge[int32, float64] {
	return m.numberedEdges(scratch, from, forward)
}

// A heading says whether edges are listed as units take them, or turned around.
type heading bool

const (
	forward  heading = true
	backward heading = false
)

func (m *Map) appendEdges(dst []edge, from Cell, h heading) []edge {
	number, onMap := m.Number(from)
	if !onMap {
		return dst
	}
	const usualEdges = 16
	for _, e := range m.numberedEdges(make([]numberedEdge, 0, usualEdges), number, h) {
		dst = append(dst, edge{To: m.Node(e.To), Cost: e.Cost})
	}
	return dst
}

func (m *Map) numberedEdges(dst []numberedEdge, from int32, h heading) []numberedEdge {
	v := m.view()
	f := v.FloorOf(from)
	cell := from - f.First
	for moves := f.MovesFor(cell, v.Keys); moves != 0; moves &= moves - 1 {
		d := terrain.FirstOf(moves)
		payer := cell // the cell that a unit enters
		if h == forward {
			payer += f.Offsets[d]
		}
		dst = append(dst, numberedEdge{To: from + f.Offsets[d], Cost: f.Original().TileAt(payer).Steps[terrain.SortOf(d)]})
	}
	if !f.IsJunction(cell) {
		return dst
	}
	links, otherEnd := f.ExitsAt(cell), world.EndOf
	if h == backward {
		links, otherEnd = f.ArrivalsAt(cell), world.StartOf
	}
	for _, l := range links {
		if v.CanTake(l) {
			dst = append(dst, numberedEdge{To: v.Number(otherEnd(l)), Cost: l.Cost})
		}
	}
	return dst
}

// Self implements [search.Extended].
func (m *Map) Self() search.Graph[Cell, float64] { return m }

// Len implements [search.Numbered]. It is somewhat more than the number of cells.
func (m *Map) Len() int { return m.view().Len() }

// Number implements [search.Numbered].
func (m *Map) Number(c Cell) (int32, bool) {
	if !m.view().Contains(world.Cell(c)) {
		return 0, false
	}
	return m.world.Number(c.place()), true
}

// Node implements [search.Numbered].
func (m *Map) Node(number int32) Cell { return Cell(m.world.PlaceAt(number).Cell()) }

// Validate implements [search.Validator].
func (m *Map) Validate(c Cell) error {
	if v := m.view(); !v.IsOpen(world.Cell(c)) {
		return v.RejectionOf(world.Cell(c))
	}
	return nil
}

// Separated implements [search.Separator]. It is exact, one-way links and keys included: false means that there
// is a path. It takes O(1) within a room, and otherwise time linear in the doors and links.
func (m *Map) Separated(from, to Cell) bool {
	return m.view().Separated(world.Cell(from), world.Cell(to))
}

// Estimate implements [search.Estimator]. It is consistent, however cheap the links are, but weaker than the
// estimates by which [Map.Find] searches.
func (m *Map) Estimate(from, goal Cell) float64 {
	return m.view().Estimate(world.Cell(from), world.Cell(goal))
}

// Revision implements [search.Editable]. It changes with the grids, the links and the locks.
func (m *Map) Revision() uint64 { return m.view().Revision() }

// Reverse implements [search.Reversible]. It follows later edits of m.
func (m *Map) Reverse() search.Graph[Cell, float64] { return reversed{m} }

type reversed struct{ *Map }

func (r reversed) Self() search.Graph[Cell, float64]    { return r }
func (r reversed) Reverse() search.Graph[Cell, float64] { return r.Map }
func (r reversed) Separated(from, to Cell) bool         { return r.Map.Separated(to, from) }
func (r reversed) Estimate(from, goal Cell) float64     { return r.Map.Estimate(goal, from) }

func (r reversed) AppendEdges(dst []edge, from Cell) []edge {
	return r.appendEdges(dst, from, backward)
}

func (r reversed) NumberedEdges(scratch []numberedEdge, from int32) []numberedEdge {
	return r.numberedEdges(scratch, from, backward)
}
