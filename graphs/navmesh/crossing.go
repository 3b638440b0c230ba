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

// resolveCrossing bends a segment that has just been traced, or a fixed edge that it crosses, or both.
func (d *drawing) resolveCrossing(s segment) {
	a, b := d.points[s.from], d.points[s.to]

	// A vertex that rounding could put on the wrong side of a line is first made part of it. That
	// keeps the joints with other polygons shut, and stops one crossing from making more.
	for _, e := range d.crossed {
		for _, v := range [2]vertex{d.from(e), d.to(e)} {
			if grazes(a, b, d.points[v]) {
				d.bend(s, v)
				return
			}
		}
	}
	d.crossed = slices.DeleteFunc(d.crossed, func(e edge) bool { return !d.isFixed(e) })
	e := d.crossed[len(d.crossed)/2] // so that what is left to trace halves
	p, q := d.tail(e), d.head(e)
	for _, v := range [4]vertex{d.to(d.next(e)), d.to(d.next(e.twin())), s.from, s.to} {
		if grazes(p, q, d.points[v]) {
			d.erase(e, v)
			d.pending = append(d.pending, s)
			return
		}
	}

	if x := meeting(a, b, p, q); shortens(a, b, x) && shortens(p, q, x) {
		v := d.vertexAt(e, x)
		d.erase(e, v) // which does nothing if x is exactly on it, as it has then been flipped away
		d.bend(s, v)
		return
	}
	d.bendToEnd(s, e)
}

// vertexAt returns the vertex at a point, which it looks for from an edge, and adds if it is new.
func (d *drawing) vertexAt(near edge, p Point) vertex {
	home := d.locate(near, p)
	for _, e := range d.sides(home) {
		if d.tail(e) == p {
			return d.from(e)
		}
	}
	v := d.addVertex(p)
	d.lastStroke = append(d.lastStroke, make([]int32, 6)...)
	d.insert(home, v)
	return v
}

// bendToEnd resolves a crossing that cannot be told from one of the four ends. Of those, at least
// the nearest to it shortens the other line.
func (d *drawing) bendToEnd(s segment, e edge) {
	ends := [4]vertex{d.from(e), d.to(e), s.from, s.to}
	best, least := 0, math.Inf(1)
	for i, v := range ends {
		a, b := d.points[ends[i^2]], d.points[ends[i^3]] // the other line
		p := d.points[v]
		if gap := distance(p, nearestOn(a, b, p)); gap < least && shortens(a, b, p) {
			best, least = i, gap
		}
	}
	if best < 2 {
		d.bend(s, ends[best])
	} else {
		d.erase(e, ends[best])
		d.pending = append(d.pending, s)
	}
}

// meeting returns where the line from a to b crosses that from p to q. It is within a few
// roundings of both, however nearly parallel they are.
func meeting(a, b, p, q Point) Point {
	along := q.minus(p)
	before, after := math.Abs(along.cross(a.minus(p))), math.Abs(along.cross(b.minus(p)))
	x := a.plus(b.minus(a).times(before).over(cmp.Or(before+after, 1)))
	// The boxes keep a level or upright line so.
	x = boxOf([]Point{p, q}).clamp(x)
	return boxOf([]Point{a, b}).clamp(x).flushed()
}

// grazes reports whether a point is within a few roundings of the line from a to b, and shortens it.
func grazes(a, b, p Point) bool {
	reach := 0x1p-48 * max(math.Abs(a.X), math.Abs(a.Y), math.Abs(b.X), math.Abs(b.Y))
	return distance(p, nearestOn(a, b, p)) <= reach && shortens(a, b, p)
}

// shortens reports whether a point is nearer to each of a and b than they are to each other.
func shortens(a, b, p Point) bool {
	return plane.IsNearer(plane.Point(a), plane.Point(p), plane.Point(b)) && plane.IsNearer(plane.Point(b), plane.Point(p), plane.Point(a))
}
