package anyangle

import (
	"image"
	"math/bits"
	"sync/atomic"
)

// A space is the cells of one medium, with all others as walls. It reads them from
// the grid a tile at a time, on first use. It is safe for concurrent use, since
// what it has published never changes.
type space struct {
	source *snapshot
	medium medium

	// The tiles cover the map and a border of wall, row by row.
	tiles       []atomic.Pointer[tile]
	tilesAcross int

	lastID    atomic.Int32 // of the corners in the tiles read so far, which count from 1
	ringBytes atomic.Int64 // of the rings that those corners keep
}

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
	corners   []corner
}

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

func newSpace(source *snapshot, m medium) *space {
	size := source.grid.Bounds().Size()
	across := size.X>>tileShift + 2
	down := size.Y>>tileShift + 2
	return &space{source: source, medium: m, tiles: make([]atomic.Pointer[tile], across*down), tilesAcross: across}
}

// tileOf returns the tile of a cell that is on the map or next to it.
func (s *space) tileOf(cell image.Point) *tile {
	slot := &s.tiles[(cell.Y>>tileShift+1)*s.tilesAcross+cell.X>>tileShift+1]
	if t := slot.Load(); t != nil {
		return t
	}
	slot.CompareAndSwap(nil, s.readTile(image.Pt(cell.X&^tileMask, cell.Y&^tileMask)))
	return slot.Load()
}

// readTile reads the tile whose top left cell is given.
func (s *space) readTile(first image.Point) *tile {
	t := new(tile)
	var wallAt [tileSide][quadrants]uint32 // for the top left of each cell
	count := 0
	above := s.readRow(image.Pt(first.X-1, first.Y-1))
	for y := range tileSide {
		row := s.readRow(image.Pt(first.X-1, first.Y+y))
		se, sw := uint32(row>>1), uint32(row)
		ne, nw := uint32(above>>1), uint32(above)
		wallAt[y] = [quadrants]uint32{southEast: se, southWest: sw, northEast: ne, northWest: nw}
		t.walls[0][y] = se
		t.walls[westward][y] = bits.Reverse32(se)
		t.hasCorner[y] = (se^sw)&^(ne|nw) | (ne^nw)&^(se|sw)
		t.rowStart[y] = uint16(count)
		count += bits.OnesCount32(t.hasCorner[y])
		above = row
	}

	t.corners = make([]corner, 0, count)
	id := s.lastID.Add(int32(count)) - int32(count)
	for y, rest := range t.hasCorner {
		for ; rest != 0; rest &= rest - 1 {
			x := bits.TrailingZeros32(rest)
			q := southEast
			for wallAt[y][q]>>x&1 == 0 {
				q++
			}
			id++
			t.corners = append(t.corners, corner{Point: topLeft(first.Add(image.Pt(x, y))), id: id, wall: q})
		}
	}
	return t
}

// readRow returns a bit for each wall among tileSide+1 cells, eastward from first.
func (s *space) readRow(first image.Point) (walls uint64) {
	for x := range tileSide + 1 {
		if s.source.mediumOf(image.Pt(first.X+x, first.Y)) != s.medium {
			walls |= 1 << x
		}
	}
	return walls
}

// cornerAt returns the corner at the top left of a cell, or nil if there is none.
func (s *space) cornerAt(cell image.Point) *corner {
	t := s.tileOf(cell)
	y := cell.Y & tileMask
	bit := uint32(1) << (cell.X & tileMask)
	if t.hasCorner[y]&bit == 0 {
		return nil
	}
	return &t.corners[int(t.rowStart[y])+bits.OnesCount32(t.hasCorner[y]&(bit-1))]
}

// A view is the mirror image of a space in which a quadrant is the south-east.
// Its methods take and return mirrored cells.
type view struct {
	space    *space
	quadrant quadrant
}

// word returns a bit for each wall in the row of a tile that holds cell.
func (v view) word(cell image.Point) uint32 {
	cell = v.quadrant.mirrorCell(cell)
	return v.space.tileOf(cell).walls[v.quadrant&westward][cell.Y&tileMask]
}

func (v view) isWall(cell image.Point) bool { return v.word(cell)>>(cell.X&tileMask)&1 != 0 }

// These say what view.next looks for, by what it must flip to make that a set bit.
const (
	wallCell uint32 = 0
	openCell uint32 = 1<<tileSide - 1
)

// next returns the first column in [x, end) at which row y has the wanted kind of
// cell, or end if there is none.
func (v view) next(wanted uint32, x, end, y int) int {
	for x < end {
		if found := (v.word(image.Pt(x, y)) ^ wanted) >> (x & tileMask); found != 0 {
			return min(x+bits.TrailingZeros32(found), end)
		}
		x = x&^tileMask + tileSide
	}
	return end
}
