package anyangle

import (
	"context"
	"image"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pathfinder/pathfinder/internal/memory"
)

// A ring holds the edges of the visibility graph that leave a point into one
// quadrant, and whose lengths are in one range. A search asks for the next ring only
// when it needs longer edges, so that a short path on a wide open map stays cheap.
type ring struct {
	edges []edge
	more  bool                 // whether there may be longer edges
	outer atomic.Pointer[ring] // the next ring, once it has been swept

	// The first query to use the ring after walls have changed mends it.
	changes atomic.Int64    // how many of its space's changes it has followed
	mu      sync.Mutex      // held while it follows more
	swept   image.Rectangle // holds every cell that it depends on
}

func (r *ring) bytes() int64 { return ringHeadBytes + memory.Of(r.edges) }

type edge struct {
	to     *corner
	length float64
}

const (
	// The innermost ring has a radius of 2^innerRadiusBits, and each one after it
	// is 2^growthBits times as wide.
	innerRadiusBits = 7
	growthBits      = 2

	// maxRingBytes bounds the rings that a space keeps. Any more are swept each time.
	maxRingBytes  = 64 << 20
	ringHeadBytes = 96
)

// radius returns the greatest length of an edge in the ring of a level.
func radius(level int) float64 { return float64(int64(1) << (innerRadiusBits + growthBits*level)) }

// sweepRing appends to dst the edges in a sector of the ring of a level, and reports whether
// there may be longer ones.
func (s *sweep) sweepRing(ctx context.Context, dst []edge, v view, within sector, level int) (edges []edge, more bool, err error) {
	inner, outer := 0.0, radius(level)
	if level > 0 {
		inner = radius(level - 1)
	}
	size := v.space.cells.Bounds().Size()
	reach := int(min(outer, float64(max(size.X, size.Y)+1)))
	if err := s.run(ctx, v, within, reach); err != nil {
		return nil, false, err
	}
	origin := v.quadrant.mirror(within.origin)
	more = s.reachedLimit
	dst = slices.Grow(dst, len(s.corners))
	for _, c := range s.corners {
		length := distance(origin, c.Point)
		if length > outer {
			more = true
		} else if length > inner {
			dst = append(dst, edge{c, length})
		}
	}
	return dst, more, nil
}

// ringOf returns the ring of a level in one quadrant of a corner.
func (s *sweep) ringOf(ctx context.Context, v view, c *corner, level int) (*ring, error) {
	slot := &c.rings[v.quadrant&westward]
	for range level {
		inner := slot.Load()
		if inner == nil { // it was not kept, and so this one cannot be
			return s.newRing(ctx, v, c, level)
		}
		slot = &inner.outer
	}
	if r := slot.Load(); r != nil {
		if r.changes.Load() == v.space.changes.count {
			return r, nil
		}
		return r, s.mend(ctx, v, c, level, r)
	}
	r, err := s.newRing(ctx, v, c, level)
	if err == nil {
		v.space.keep(r, slot)
	}
	return r, err
}

func (s *sweep) newRing(ctx context.Context, v view, c *corner, level int) (*ring, error) {
	edges, more, err := s.sweepRing(ctx, nil, v, wholeQuadrant(v.quadrant, c.Point), level)
	if err != nil {
		return nil, err
	}
	r := &ring{edges: edges, more: more, swept: s.area()}
	r.changes.Store(v.space.changes.count)
	return r, nil
}

// keep puts a ring in its slot, if there is room and no other query has filled that.
func (s *space) keep(r *ring, slot *atomic.Pointer[ring]) {
	if s.ringBytes.Add(r.bytes()) > maxRingBytes || !slot.CompareAndSwap(nil, r) {
		s.ringBytes.Add(-r.bytes())
	}
}

// mend sweeps the directions of a ring again in which walls have changed. No other edge can have come or gone.
func (s *sweep) mend(ctx context.Context, v view, c *corner, level int, r *ring) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	s.sectors = v.space.changes.appendSectors(s.sectors[:0], v.quadrant, c.Point, r)
	for _, within := range s.sectors {
		var more bool
		var err error
		if s.found, more, err = s.sweepRing(ctx, s.found[:0], v, within, level); err != nil {
			return err
		}
		before := r.bytes()
		r.edges = slices.DeleteFunc(r.edges, func(e edge) bool { return within.holds(v.quadrant.mirror(e.to.Point)) })
		r.edges = append(r.edges, s.found...)
		r.more = r.more || more
		r.swept = r.swept.Union(s.area())
		v.space.ringBytes.Add(r.bytes() - before)
	}
	r.changes.Store(v.space.changes.count)
	return nil
}
