package navmesh

import (
	"context"
	"slices"
)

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
// It may leave some out if the context ends.
func inset(ctx context.Context, walls Polygon, radius float64) *outline {
	o := new(outline)
	if size := boxOf(slices.Concat(walls...)).size(); min(size.X, size.Y) < 2*radius {
		return o // The agent fits nowhere, and the moved walls would all cross.
	}
	var moved []Point
	for _, ring := range walls {
		if ctx.Err() != nil {
			break
		}
		moved = moved[:0]
		for i, corner := range ring {
			before, after := ring[(i+len(ring)-1)%len(ring)], ring[(i+1)%len(ring)]
			from, to := inward(before, corner), inward(corner, after)
			switch {
			case orientation(before, corner, after) < 0:
				moved = appendArc(moved, corner, radius, from, to)
			// The first corner keeps its loop. With none, a room that is too small would turn inside out.
			case i > 0 && isLoopSmall(before, corner, after, radius):
				moved = append(moved, mitre(corner, radius, from, to))
			default:
				moved = append(moved, corner.plus(from.times(radius)), corner, corner.plus(to.times(radius)))
			}
		}
		o.addRing(moved, 0)
	}
	return o
}

// isLoopSmall reports whether the loop at a corner lies within the strips that both its walls sweep.
// It then changes nothing, and leaving it out saves a crossing.
func isLoopSmall(before, corner, after Point, radius float64) bool {
	const margin = 1.01 // for rounding
	in, out := direction(before, corner), direction(corner, after)
	length := radius * in.cross(out) // along a wall
	return in.dot(out) >= 0 && margin*length < min(distance(before, corner), distance(corner, after))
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
