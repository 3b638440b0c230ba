package anyangle

import (
	"context"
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
	outer atomic.Pointer[ring] // the next ring, once it has been swept
}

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
	ringHeadBytes = 48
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
	size := v.space.source.grid.Bounds().Size()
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
			slot = new(atomic.Pointer[ring])
			break
		}
		slot = &inner.outer
	}
	if r := slot.Load(); r != nil {
		return r, nil
	}
	edges, more, err := s.sweepRing(ctx, nil, v, c.Point, level)
	if err != nil {
		return nil, err
	}
	r := &ring{edges: edges, more: more}
	if v.space.ringBytes.Add(ringHeadBytes+memory.Of(edges)) <= maxRingBytes {
		slot.Store(r)
	}
	return r, nil
}
