package anyangle

import (
	"image"
	"math/bits"
	"sync/atomic"

	"github.com/pathfinder/pathfinder/internal/terrain"
)

// A space is the cells of one medium, with all others as walls. It reads them from
// the grid a tile at a time, on first use. It is safe for concurrent use: a tile
// changes only in follow, before any query goes on, and a ring only before any query reads it.
type space struct {
	cells  *terrain.Map
	medium terrain.Medium

	// The tiles cover the map and a border of wall, row by row.
	tiles       []atomic.Pointer[tile]
	tilesAcross int

	lastID    atomic.Int32 // of the corners in the tiles read so far, which count from 1
	spareIDs  []int32      // those of the corners that edits have removed
	changes   changeLog
	ringBytes atomic.Int64 // of the rings that the corners keep
}

func newSpace(cells *terrain.Map, m terrain.Medium) *space {
	size := cells.Bounds().Size()
	across := size.X>>tileShift + 2
	down := size.Y>>tileShift + 2
	return &space{cells: cells, medium: m, tiles: make([]atomic.Pointer[tile], across*down), tilesAcross: across}
}

func (s *space) slotOf(cell image.Point) *atomic.Pointer[tile] {
	return &s.tiles[(cell.Y>>tileShift+1)*s.tilesAcross+cell.X>>tileShift+1]
}

// tileOf returns the tile of a cell that is on the map or next to it.
func (s *space) tileOf(cell image.Point) *tile {
	slot := s.slotOf(cell)
	if t := slot.Load(); t != nil {
		return t
	}
	slot.CompareAndSwap(nil, s.newTile(image.Pt(cell.X&^tileMask, cell.Y&^tileMask)))
	return slot.Load()
}

// cornerAt returns the corner at the top left of a cell, or nil if there is none.
func (s *space) cornerAt(cell image.Point) *corner {
	return s.tileOf(cell).cornerAt(cell.X&tileMask, cell.Y&tileMask)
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
