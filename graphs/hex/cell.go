// Package hex is a map of hexagons, with terrain costs and walls, that may wrap from east to west.
//
// Its nodes are Cells, in axial coordinates. A [Layout] converts them to and from the columns and
// rows in which maps are usually stored and drawn. A [Map] works with every algorithm of package
// search, and [Map.Find] runs A* on it. For a tactics game there are a [Range] of movement, lines, rings and
// line of sight, and a [Tiling] that converts pixels.
//
// A Map takes 8 bytes a cell, and a table of the distinct costs. Any number of goroutines may search
// it, as long as none edits it meanwhile.
package hex

import "image"

// A Cell is a hexagon in axial coordinates. Its six neighbours differ from it by ±{1, 0}, ±{0, 1}
// and ±{1, -1}, wherever it is.
type Cell struct{ Q, R int }

// directions leads to the neighbours of a cell, clockwise.
var directions = [6]Cell{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}

func (c Cell) add(d Cell) Cell { return Cell{c.Q + d.Q, c.R + d.R} }

// Distance returns the fewest steps between two cells of an endless plane. On a map that wraps,
// use [Map.Distance].
func Distance(a, b Cell) int {
	dq := a.Q - b.Q
	dr := a.R - b.R
	return max(abs(dq), abs(dr), abs(dq+dr))
}

func abs(n int) int { return max(n, -n) }

// A Layout says how hexagons are arranged in columns and rows: which lines are shifted by half a
// cell. A position in a layout is an image.Point whose X is the column and whose Y is the row, with
// (0,0) at the top left. That position is the Cell {0, 0} in every layout.
type Layout uint8

// The four offset layouts. With rows shifted a hexagon has a point at the top, and R is its row.
// With columns shifted it has a flat top, and Q is its column.
const (
	OddRows     Layout = iota // odd rows are shifted right; also called odd-r
	EvenRows                  // even rows are shifted right; even-r
	OddColumns                // odd columns are shifted down; odd-q
	EvenColumns               // even columns are shifted down; even-q
)

// Cell returns the cell at a position.
func (l Layout) Cell(p image.Point) Cell {
	if l.shiftsRows() {
		return Cell{Q: p.X - l.skew(p.Y), R: p.Y}
	}
	return Cell{Q: p.X, R: p.Y - l.skew(p.X)}
}

// Position returns the column and row of a cell. It is the inverse of [Layout.Cell].
func (l Layout) Position(c Cell) image.Point {
	if l.shiftsRows() {
		return image.Pt(c.Q+l.skew(c.R), c.R)
	}
	return image.Pt(c.Q, c.R+l.skew(c.Q))
}

func (l Layout) shiftsRows() bool { return l == OddRows || l == EvenRows }

// skew returns by how many cells the slanting axis has drifted at the given row or column. It halves
// by shifting, which rounds down for negative numbers too.
func (l Layout) skew(line int) int {
	if l == EvenRows || l == EvenColumns {
		return (line + 1) >> 1
	}
	return line >> 1
}
