package anyangle

import (
	"image"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/pathfinder/pathfinder/internal/terrain"
)

// A changeLog holds the last areas in which walls have changed.
type changeLog struct {
	count int64
	areas []image.Rectangle // change i is at i % changesKept
}

const changesKept = 1024

func (l *changeLog) add(area image.Rectangle) {
	if len(l.areas) < changesKept {
		l.areas = append(l.areas, area)
	} else {
		l.areas[l.count%changesKept] = area
	}
	l.count++
}

// appendSectors appends to an empty slice the sectors in which a ring may be out of date.
func (l *changeLog) appendSectors(dst []sector, q quadrant, origin Point, r *ring) []sector {
	const mostSectors = 16 // any more would take longer than the whole
	first := r.changes.Load()
	if l.count-first > changesKept {
		return append(dst, wholeQuadrant(q, origin))
	}
	for i := first; i < l.count; i++ {
		area := l.areas[i%changesKept]
		if !area.Overlaps(r.swept) {
			continue
		}
		if s := toward(q, origin, area); !slices.Contains(dst, s) {
			dst = append(dst, s)
		}
		if len(dst) > mostSectors {
			return append(dst[:0], wholeQuadrant(q, origin))
		}
	}
	return dst
}

// follow reads the tiles under some edited areas again. The rings follow when they are next used.
func (s *space) follow(edited []image.Rectangle) {
	for _, area := range edited {
		// A tile also holds the row above it and the column to its left.
		tiles := image.Rectangle{Min: area.Min.Div(tileSide), Max: area.Max.Div(tileSide).Add(image.Pt(1, 1))}
		for at := range terrain.PointsIn(tiles) {
			if t := s.slotOf(at.Mul(tileSide)).Load(); t != nil {
				s.readAgain(t)
			}
		}
	}
}

// readAgain brings a tile up to date, and logs the area around any of its cells that have changed.
// The corners that remain keep their identity, as the rings of others point to them.
func (s *space) readAgain(t *tile) {
	rows := s.readRows(t.first)
	area := difference(&t.rows, &rows)
	if area.Empty() {
		return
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
		if c.id == noID { // it is copied so that the memory of the others can go
			t.corners[i] = &corner{Point: c.Point, wall: c.wall, id: s.takeID()}
		}
	}
	s.changes.add(area.Add(t.first))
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

// dropRings drops a ring, if there is one, and those outside it.
func (s *space) dropRings(slot *atomic.Pointer[ring]) {
	for r := slot.Load(); r != nil; r = r.outer.Load() {
		s.ringBytes.Add(-r.bytes())
		slot.Store(nil)
	}
}
