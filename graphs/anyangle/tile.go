package anyangle

import (
	"image"
	"math/bits"
	"sync/atomic"
)

const (
	tileShift = 5
	tileSide  = 1 << tileShift
	tileMask  = tileSide - 1
)

// A tile is a square of cells, with a word for each row and a bit for each cell.
type tile struct {
	// walls is indexed by a quadrant's westward bit, and then by row. Westward, the
	// bits are reversed, so that a mirror image is scanned upward too.
	walls [2][tileSide]uint32

	hasCorner [tileSide]uint32 // whether the top left of a cell is a corner
	rowStart  [tileSide]uint16 // the index in corners of a row's first
	corners   []*corner

	first image.Point // its top left cell
	rows  tileRows    // from which all the above follows
}

// tileRows has a bit for each wall of a tile, and of the row above it and the column to its left.
type tileRows [tileSide + 1]uint64

// A corner is a point that touches exactly one wall cell. A shortest path bends
// nowhere else.
type corner struct {
	Point
	id   int32
	wall quadrant

	// rings holds the innermost ring of each of the two quadrants beside the wall,
	// by its westward bit. It is nil until that has been swept.
	rings [2]atomic.Pointer[ring]
}

// noID is the id of a corner that has yet to get one.
const noID = 0

// newTile reads the tile whose top left cell is given.
func (s *space) newTile(first image.Point) *tile {
	t := &tile{first: first, rows: s.readRows(first)}
	t.findCorners()
	id := s.lastID.Add(int32(len(t.corners))) - int32(len(t.corners))
	for _, c := range t.corners {
		id++
		c.id = id
	}
	return t
}

func (s *space) readRows(first image.Point) (rows tileRows) {
	for y := range rows {
		rows[y] = s.cells.UnlikeMedia(first.Add(image.Pt(-1, y-1)), tileSide+1, s.medium)
	}
	return rows
}

// findCorners works everything out from the rows, but for the corners' ids.
func (t *tile) findCorners() {
	var wallAt [tileSide][quadrants]uint32 // for the top left of each cell
	count := 0
	for y := range tileSide {
		above, row := t.rows[y], t.rows[y+1]
		se, sw := uint32(row>>1), uint32(row)
		ne, nw := uint32(above>>1), uint32(above)
		wallAt[y] = [quadrants]uint32{southEast: se, southWest: sw, northEast: ne, northWest: nw}
		t.walls[0][y] = se
		t.walls[westward][y] = bits.Reverse32(se)
		t.hasCorner[y] = (se^sw)&^(ne|nw) | (ne^nw)&^(se|sw)
		t.rowStart[y] = uint16(count)
		count += bits.OnesCount32(t.hasCorner[y])
	}

	memory := make([]corner, count)
	t.corners = make([]*corner, 0, count)
	for y, rest := range t.hasCorner {
		for ; rest != 0; rest &= rest - 1 {
			x := bits.TrailingZeros32(rest)
			c := &memory[len(t.corners)]
			c.Point = topLeft(t.first.Add(image.Pt(x, y)))
			for wallAt[y][c.wall]>>x&1 == 0 {
				c.wall++
			}
			t.corners = append(t.corners, c)
		}
	}
}

// cornerAt returns the corner at the top left of the cell in a column and a row of the tile, or nil.
func (t *tile) cornerAt(x, y int) *corner {
	if i, ok := t.indexAt(x, y); ok {
		return t.corners[i]
	}
	return nil
}

func (t *tile) indexAt(x, y int) (index int, ok bool) {
	bit := uint32(1) << x
	return int(t.rowStart[y]) + bits.OnesCount32(t.hasCorner[y]&(bit-1)), t.hasCorner[y]&bit != 0
}
