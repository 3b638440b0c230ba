package navmesh

import (
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// An outline is the edges of some polygons, each of which is a closed chain.
type outline struct {
	points   []Point
	segments []segment // between indexes in points
}

// A segment is a straight part of a polygon's outline.
type segment struct {
	from, to vertex
	polygon  int32
}

// addRing adds a ring of a polygon.
func (o *outline) addRing(ring []Point, polygon int) {
	first := len(o.points)
	for i, p := range ring {
		o.points = append(o.points, p.flushed())
		o.segments = append(o.segments, segment{from: vertex(first + i), to: vertex(first + (i+1)%len(ring)), polygon: int32(polygon)})
	}
}

// addPolygon adds a caller's polygon, if it is well formed.
func (o *outline) addPolygon(polygon Polygon, number int) error {
	for i, ring := range polygon {
		if j := slices.IndexFunc(ring, func(p Point) bool { return !p.isInRange() }); j >= 0 {
			return fmt.Errorf("%w: point %d of ring %d is %v, and not within ±%v", search.ErrBadNode, j, i, ring[j], largest)
		}
		if len(ring) > 1 && ring[0] == ring[len(ring)-1] {
			ring = ring[1:]
		}
		if len(ring) < 3 {
			return fmt.Errorf("%w: ring %d has %d points besides any that closes it, but needs 3", search.ErrBadQuery, i, len(ring))
		}
		o.addRing(ring, number)
	}
	return nil
}
