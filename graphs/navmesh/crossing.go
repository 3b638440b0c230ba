package navmesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/plane"
)

// The point where two segments cross must be rounded, so both are bent a little to meet there.
// A polygon stays a closed chain however it is bent, and so never leaks. Every bend makes two
// parts that are shorter than the whole, and there are only so many float64s, so the bending ends.

// resolveCrossing bends a segment that has just been traced, or a constrained edge that it crosses, or both.
func (t *triangulator) resolveCrossing(s segment) {
	a, b := t.points[s.from], t.points[s.to]

	// A vertex that rounding could put on the wrong side of a line is first made part of it. That
	// keeps the joints with other polygons shut, and stops one crossing from making more.
	for _, e := range t.crossed {
		for _, v := range [2]vertex{t.from(e), t.to(e)} {
			if grazes(a, b, t.points[v]) {
				t.bend(s, v)
				return
			}
		}
	}
	t.crossed = slices.DeleteFunc(t.crossed, func(e edge) bool { return !t.isConstrained(e) })
	e := t.crossed[len(t.crossed)/2] // so that what is left to trace halves
	p, q := t.tail(e), t.head(e)
	for _, v := range [4]vertex{t.to(t.next(e)), t.to(t.next(e.twin())), s.from, s.to} {
		if grazes(p, q, t.points[v]) {
			t.release(e, v)
			t.pending = append(t.pending, s)
			return
		}
	}

	if x := meeting(a, b, p, q); shortens(a, b, x) && shortens(p, q, x) {
		v := t.vertexAt(e, x)
		t.release(e, v) // which does nothing if x is exactly on it, as it has then been flipped away
		t.bend(s, v)
		return
	}
	t.bendToEnd(s, e)
}

// vertexAt returns the vertex at a point, which it looks for from an edge, and adds if it is new.
func (t *triangulator) vertexAt(near edge, p Point) vertex {
	home := t.locate(near, p)
	for _, e := range t.sides(home) {
		if t.tail(e) == p {
			return t.from(e)
		}
	}
	v := t.addVertex(p)
	t.lastConstraint = append(t.lastConstraint, make([]int32, edgesPerVertex)...)
	t.insert(home, v)
	return v
}

// bendToEnd resolves a crossing that cannot be told from one of the four ends. Of those, at least
// the nearest to it shortens the other line.
func (t *triangulator) bendToEnd(s segment, e edge) {
	nearest := func(line segment, ends ...vertex) (end vertex, gap float64) {
		a, b := t.points[line.from], t.points[line.to]
		gap = math.Inf(1)
		for _, v := range ends {
			if offset := offLine(a, b, t.points[v]) / distance(a, b); offset < gap && shortens(a, b, t.points[v]) {
				end, gap = v, offset
			}
		}
		return end, gap
	}
	endOfEdge, gapToSegment := nearest(s, t.from(e), t.to(e))
	endOfSegment, gapToEdge := nearest(segment{from: t.from(e), to: t.to(e)}, s.from, s.to)
	if gapToSegment <= gapToEdge {
		t.bend(s, endOfEdge)
	} else {
		t.release(e, endOfSegment)
		t.pending = append(t.pending, s)
	}
}

// offLine returns the distance from a point to the line through a and b, times the distance from a to b.
func offLine(a, b, p Point) float64 { return math.Abs(b.minus(a).cross(p.minus(a))) }

// meeting returns where the line from a to b crosses that from p to q. It is within a few
// roundings of both, however nearly parallel they are.
func meeting(a, b, p, q Point) Point {
	if distance(a, b) > distance(p, q) { // a point on the shorter is rounded less
		a, b, p, q = p, q, a, b
	}
	before, after := offLine(p, q, a), offLine(p, q, b)
	x := a.plus(b.minus(a).times(before).over(cmp.Or(before+after, 1)))
	// Clamping keeps a level line level, and an upright one upright.
	x = boxOf([]Point{p, q}).clamp(x)
	return boxOf([]Point{a, b}).clamp(x).flushed()
}

// crossingError is more than the share of a line's coordinates by which a crossing misses it.
const crossingError = 0x1p-48

// grazes reports whether a point is within a few roundings of the line from a to b, and shortens it.
// Each axis has its own error, so a level line is as sharp as its y, however long it is.
func grazes(a, b, p Point) bool {
	size := Point{max(math.Abs(a.X), math.Abs(b.X)), max(math.Abs(a.Y), math.Abs(b.Y))}
	across := Point{math.Abs(b.Y - a.Y), math.Abs(b.X - a.X)}
	return offLine(a, b, p) <= crossingError*size.dot(across) && shortens(a, b, p)
}

// shortens reports whether a point is nearer to each of a and b than they are to each other.
func shortens(a, b, p Point) bool {
	return plane.IsNearer(plane.Point(a), plane.Point(p), plane.Point(b)) && plane.IsNearer(plane.Point(b), plane.Point(p), plane.Point(a))
}
