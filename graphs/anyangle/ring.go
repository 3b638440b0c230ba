package anyangle

import (
	"context"
	"image"
	"slices"
	"sync/atomic"

	"github.com/pathfinder/pathfinder/internal/memory"
)

// A ring holds the edges of the visibility graph that leave a point into one
// quadrant, and whose lengths are in one range. A search asks for the next ring only
// when it needs longer edges, so that a short path on a wide open map stays cheap.
type ring struct {
	edges []edge
	more  bool                 // whether there may be longer edges
	swept image.Rectangle      // holds every cell that it depends on
	outer atomic.Pointer[ring] // the next ring, once it has been swept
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
	ringHeadBytes = 80
)

// radius returns the greatest length of an edge in the ring of a level.
func radius(level int) float64 { return float64(int64(1) << (innerRadiusBits + growthBits*level)) }

// sweepRing appends to dst the edges of origin's ring of a level, and reports whether
// there may be longer ones.
func (s *sweep) sweepRing(ctx context.Context, dst []edge, v view, origin Point, level int) (edges []edge, more bool, err error) {
	inner, outer := 0.0, radius(level)
	if level > 0 {
		inner = radius(level - 1)
	}
	size := v.space.cells.Bounds().Size()
	reach := int(min(outer, float64(max(size.X, size.Y)+1)))
	if err := s.run(ctx, v, origin, reach); err != nil {
		return nil, false, err
	}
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
		return r, nil
	}
	r, err := s.newRing(ctx, v, c, level)
	if err == nil {
		v.space.keep(r, c, slot)
	}
	return r, err
}

func (s *sweep) newRing(ctx context.Context, v view, c *corner, level int) (*ring, error) {
	edges, more, err := s.sweepRing(ctx, nil, v, c.Point, level)
	if err != nil {
		return nil, err
	}
	return &ring{edges: edges, more: more, swept: s.area()}, nil
}

// keep puts a corner's ring in its slot, if there is room and no other query has filled that.
func (s *space) keep(r *ring, c *corner, slot *atomic.Pointer[ring]) {
	if s.ringBytes.Add(r.bytes()) > maxRingBytes || !slot.CompareAndSwap(nil, r) {
		s.ringBytes.Add(-r.bytes())
		return
	}
	reach, needed := &s.tileOf(c.cell()).reach, int32(max(r.swept.Dx(), r.swept.Dy()))
	for known := reach.Load(); known < needed && !reach.CompareAndSwap(known, needed); {
		known = reach.Load()
	}
}
