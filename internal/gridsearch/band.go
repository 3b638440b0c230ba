package gridsearch

import (
	"math"
	"slices"
)

// A band holds a cost and a mark for each of a range of cells, which is some rows of the map. The range grows
// as a search spreads, so a small field takes little time on a huge map, and keeps to a limit on memory.
type band struct {
	first, last int32 // the range, which is empty at first

	costs  []float64 // +Inf if there is no route yet
	marks  []mark    // where there is a route
	origin int32     // the cell at index 0 of those
	room   int32     // how many cells they may hold
	cells  int32     // on the map
}

const bandBytesPerCell = 8 + 1

// empty readies the band for a map of so many cells.
func (b *band) empty(cells int, maxMemory int64) {
	const alwaysAllowed = 4096
	room := int(min(int64(cells), max(maxMemory/bandBytesPerCell, alwaysAllowed)))
	*b = band{first: 0, last: -1, costs: b.costs, marks: b.marks, room: int32(room), cells: int32(cells)}
}

func (b *band) size() int                { return int(b.last-b.first) + 1 }
func (b *band) has(cell int32) bool      { return b.first <= cell && cell <= b.last }
func (b *band) cost(cell int32) *float64 { return &b.costs[cell-b.origin] }
func (b *band) mark(cell int32) *mark    { return &b.marks[cell-b.origin] }

// cover extends the range to a cell, and reports whether there is room.
func (b *band) cover(cell int32) bool { return b.has(cell) || b.extend(cell) }

func (b *band) extend(cell int32) bool {
	if len(b.costs) < int(b.room) {
		b.costs = make([]float64, b.room)
		b.marks = make([]mark, b.room)
	}
	if b.size() == 0 {
		b.first = cell
		b.last = cell - 1
	}
	first, last := min(b.first, cell), max(b.last, cell)
	spare := b.room - (last - first + 1)
	if spare < 0 {
		return false
	}
	if first < b.origin || last-b.origin >= b.room {
		b.moveOrigin(min(max(first-spare/2, 0), b.cells-b.room))
	}
	fillWithInfinity(b.costs[first-b.origin : b.first-b.origin])
	fillWithInfinity(b.costs[b.last+1-b.origin : last+1-b.origin])
	b.first = first
	b.last = last
	return true
}

// moveOrigin shifts the range within the arrays.
func (b *band) moveOrigin(origin int32) {
	if b.size() > 0 {
		copy(b.costs[b.first-origin:], b.costs[b.first-b.origin:][:b.size()])
		copy(b.marks[b.first-origin:], b.marks[b.first-b.origin:][:b.size()])
	}
	b.origin = origin
}

// infinities is for filling memory at the speed of copy.
var infinities = slices.Repeat([]float64{math.Inf(1)}, 256)

func fillWithInfinity(costs []float64) {
	for len(costs) > 0 {
		costs = costs[copy(costs, infinities):]
	}
}
