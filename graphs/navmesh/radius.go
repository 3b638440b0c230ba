package navmesh

import "slices"

// An arc round a corner is a chain of tangents that turn by 15°. So it never comes within the
// radius, is at most 0.9% beyond it, and is 0.6% longer than the arc.
const (
	stepCos = 0.9659258262890683
	stepSin = 0.25881904510252074
	lastCos = 0.9645 // the last turn may be a little more, so that rounding adds no tiny one
)

// inset returns an outline that winds anticlockwise round just those points of a region that are
// a radius or more from its walls.
//
// It moves each wall inward, and joins them with an arc where they part, or by way of the corner
// where they overlap. The loops that this leaves wind the other way (Chen and McMains, 2005).
func inset(walls Polygon, radius float64) *outline {
	o := new(outline)
	if size := boxOf(slices.Concat(walls...)).size(); min(size.X, size.Y) < 2*radius {
		return o // in which every wall would cross every other
	}
	var moved []Point
	for _, ring := range walls {
		moved = moved[:0]
		for i, corner := range ring {
			before, after := ring[(i+len(ring)-1)%len(ring)], ring[(i+1)%len(ring)]
			from, to := inward(before, corner), inward(corner, after)
			switch {
			case orientation(before, corner, after) < 0:
				moved = appendArc(moved, corner, radius, from, to)
			// A loop that lies along both of its walls may be left out, as long as the ring keeps one.
			case i > 0 && from.dot(to) >= 0 && 1.01*radius*from.cross(to) < min(distance(before, corner), distance(corner, after)):
				moved = append(moved, mitre(corner, radius, from, to))
			default:
				moved = append(moved, corner.plus(from.times(radius)), corner, corner.plus(to.times(radius)))
			}
		}
		o.addRing(moved, 0)
	}
	return o
}

// mitre returns where the tangents of a circle meet that touch it in two directions.
func mitre(centre Point, radius float64, a, b Point) Point {
	return centre.plus(a.plus(b).over(1 + a.dot(b)).times(radius))
}

// inward returns the vector of length 1 that points to the left of a wall.
func inward(from, to Point) Point {
	along := direction(from, to)
	return Point{-along.Y, along.X}
}

// appendArc appends the points at which the tangents of a circle meet, clockwise from one direction to another.
func appendArc(dst []Point, centre Point, radius float64, from, to Point) []Point {
	for from.dot(to) < lastCos {
		next := from.turned(stepCos, -stepSin)
		dst = append(dst, mitre(centre, radius, from, next))
		from = next
	}
	return append(dst, mitre(centre, radius, from, to))
}
