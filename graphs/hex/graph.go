package hex

import (
	"errors"

	"github.com/pathfinder/pathfinder/search"
)

type (
	edge         = search.Edge[Cell, float64]
	numberedEdge = search.Edge[int32, float64]
)

// AppendEdges implements [search.Graph]. The order is clockwise, from the neighbour at Q+1 and the
// same R. A wall has no edges.
func (m *Map) AppendEdges(dst []search.Edge[Cell, float64], from Cell) []search.Edge[Cell, float64] {
	number, onMap := m.Number(from)
	if !onMap {
		return dst
	}
	var scratch [len(directions)]numberedEdge
	for _, e := range m.NumberedEdges(scratch[:0], number) {
		dst = append(dst, edge{To: m.Node(e.To), Cost: e.Cost})
	}
	return dst
}

// NumberedEdges implements [search.Numbered].
func (m *Map) NumberedEdges(scratch []search.Edge[int32, float64], from int32) []search.Edge[int32, float64] {
	if isWall(m.costs[from]) {
		return scratch
	}
	var neighbors [len(directions)]int32
	for _, to := range m.neighborsOf(from, &neighbors) {
		if !isWall(m.costs[to]) {
			scratch = append(scratch, numberedEdge{To: to, Cost: m.costs[to]})
		}
	}
	return scratch
}

// Self implements [search.Extended].
func (m *Map) Self() search.Graph[Cell, float64] { return m }

// Len implements [search.Numbered]. It is the number of cells.
func (m *Map) Len() int { return len(m.costs) }

// Number implements [search.Numbered]. Cells are numbered row by row.
func (m *Map) Number(c Cell) (int32, bool) { return m.numberAt(m.layout.Position(c)) }

// Node implements [search.Numbered].
func (m *Map) Node(number int32) Cell { return m.layout.Cell(m.positionOf(number)) }

// Validate implements [search.Validator].
func (m *Map) Validate(c Cell) error {
	number, onMap := m.Number(c)
	switch {
	case !onMap:
		return m.offMap()
	case isWall(m.costs[number]):
		return errors.New("a wall")
	}
	return nil
}

// Estimate implements [search.Estimator]. It is [Map.Distance] times the cost of the cheapest cell,
// so it is consistent across the seam of a map that wraps, and after any edit.
//
// One very cheap cell weakens it everywhere: searches stay right, but come nearer to the work of UCS.
func (m *Map) Estimate(from, goal Cell) float64 {
	least := min(m.census.least, maxCost) // finite even if every cell is a wall
	// The conversion of the product forbids a fused multiply-add, which differs between platforms.
	return float64(least * float64(m.Distance(from, goal)))
}

// Revision implements [search.Editable].
func (m *Map) Revision() uint64 { return m.revision }

// Reverse implements [search.Reversible]. It follows later edits of m.
func (m *Map) Reverse() search.Graph[Cell, float64] { return reversed{m} }

// reversed has the steps of a Map, which go both ways, at the cost of the cell that they leave.
type reversed struct{ *Map }

func (r reversed) Self() search.Graph[Cell, float64]    { return r }
func (r reversed) Reverse() search.Graph[Cell, float64] { return r.Map }

// Estimate is declared because the engines would not trust an inherited one.
func (r reversed) Estimate(from, goal Cell) float64 { return r.Map.Estimate(goal, from) }

func (r reversed) AppendEdges(dst []edge, from Cell) []edge {
	all := r.Map.AppendEdges(dst, from)
	setCosts(all[len(dst):], r.Cost(from))
	return all
}

func (r reversed) NumberedEdges(scratch []numberedEdge, from int32) []numberedEdge {
	all := r.Map.NumberedEdges(scratch, from)
	setCosts(all[len(scratch):], r.costs[from])
	return all
}

func setCosts[N comparable](edges []search.Edge[N, float64], cost float64) {
	for i := range edges {
		edges[i].Cost = cost
	}
}
