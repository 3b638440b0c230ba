package anyangle

import (
	"image"
	"math/bits"
	"sync/atomic"

	"github.com/pathfinder/pathfinder/internal/terrain"
)

// follow reads the tiles under some edited areas again, and forgets the rings that their changes can affect.
func (s *space) follow(edited []image.Rectangle) {
	var changed []image.Rectangle
	for _, area := range edited {
		// A tile also holds the row above it and the column to its left.
		tiles := image.Rectangle{Min: area.Min.Div(tileSide), Max: area.Max.Div(tileSide).Add(image.Pt(1, 1))}
		for at := range terrain.PointsIn(tiles) {
			if t := s.slotOf(at.Mul(tileSide)).Load(); t != nil {
				changed = s.readAgain(t, changed)
			}
		}
	}
	if len(changed) == 0 {
		return
	}
	for i := range s.tiles {
		if t := s.tiles[i].Load(); t != nil {
			s.forgetRings(t, changed)
		}
	}
}

// readAgain brings a tile up to date, and appends the area around its cells that have changed, if any have.
// The corners that remain keep their identity, as the rings of others point to them.
func (s *space) readAgain(t *tile, changed []image.Rectangle) []image.Rectangle {
	rows := s.readRows(t.first)
	area := difference(&t.rows, &rows)
	if area.Empty() {
		return changed
	}
	before := t.corners
	t.rows = rows
	t.findCorners()
	for _, c := range before {
		at := c.cell().Sub(t.first)
		if i, ok := t.indexAt(at.X, at.Y); ok && t.corners[i].wall == c.wall {
			t.corners[i] = c
			continue
		}
		s.spareIDs = append(s.spareIDs, c.id)
		for side := range c.rings {
			s.dropRings(&c.rings[side])
		}
	}
	for i, c := range t.corners {
		if c.id == startID { // it is new, and is copied so that the memory of the others can go
			t.corners[i] = &corner{Point: c.Point, wall: c.wall, id: s.takeID()}
		}
	}
	return append(changed, area.Add(t.first))
}

// difference returns the area around the cells that differ, counted from a tile's first.
func difference(a, b *tileRows) (area image.Rectangle) {
	for y := range a {
		if differing := a[y] ^ b[y]; differing != 0 {
			area = area.Union(image.Rect(bits.TrailingZeros64(differing)-1, y-1, bits.Len64(differing)-1, y))
		}
	}
	return area
}

func (s *space) takeID() int32 {
	last := len(s.spareIDs) - 1
	if last < 0 {
		return s.lastID.Add(1)
	}
	id := s.spareIDs[last]
	s.spareIDs = s.spareIDs[:last]
	return id
}

// forgetRings drops the rings of a tile's corners that depend on any of some areas.
func (s *space) forgetRings(t *tile, changed []image.Rectangle) {
	inReach := image.Rectangle{Min: t.first, Max: t.first.Add(image.Pt(tileSide, tileSide))}.Inset(-int(t.reach.Load()))
	for _, area := range changed {
		if !area.Overlaps(inReach) {
			continue
		}
		for _, c := range t.corners {
			for side := range c.rings {
				slot := &c.rings[side]
				for slot.Load() != nil && !slot.Load().swept.Overlaps(area) {
					slot = &slot.Load().outer
				}
				s.dropRings(slot)
			}
		}
	}
}

// dropRings drops a ring, if there is one, and those outside it.
func (s *space) dropRings(slot *atomic.Pointer[ring]) {
	for r := slot.Load(); r != nil; r = r.outer.Load() {
		s.ringBytes.Add(-r.bytes())
		slot.Store(nil)
	}
}
