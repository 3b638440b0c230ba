package navmesh

import (
	"cmp"
	"math"
)

// An index gives an edge near any point, from which to walk there.
type index struct {
	bounds box    // of the vertices
	rows   int    // and as many columns
	edges  []edge // by cell, row by row
}

func (m *Mesh) makeIndex() {
	x := &m.index
	x.bounds = boxOf(m.points[frameVertices:])
	x.rows = int(math.Sqrt(float64(len(m.points))))
	x.edges = make([]edge, x.rows*x.rows)
	for v := frameVertices; v < len(m.points); v++ {
		*x.near(m.points[v]) = m.leaving[v]
	}
	for i := 1; i < len(x.edges); i++ {
		x.edges[i] = cmp.Or(x.edges[i], x.edges[i-1])
	}
}

// near returns the entry for a point within the bounds.
func (x *index) near(p Point) *edge {
	column, row := x.bounds.cell(p, x.rows)
	return &x.edges[row*x.rows+column]
}

// A place is a walkable point, with a triangle that holds it.
type place struct {
	Point
	home edge
}

// findHair works out how far rounding could leave a point behind a wall. That grows with the largest
// coordinate, but is capped, so that one huge obstacle does not let ends into all the others.
func (m *Mesh) findHair(triangles []ranked) {
	const furthest = 1000 // times the size of the walkable space
	size := 0.0
	for _, t := range triangles {
		size = max(size, boxOf([]Point{m.tail(t.edge), m.head(t.edge)}).magnitude())
	}
	m.hair = 4 * crossingError * min(m.index.bounds.magnitude(), furthest*size)
}

// placeOfEnd returns the place of an end of a path. For one that rounding has left a hair behind
// a wall, that is the nearest walkable point.
func (m *Mesh) placeOfEnd(p Point) (place, bool) {
	if at, ok := m.placeOf(p); ok {
		return at, true
	}
	if !m.isBuilt() {
		return place{}, false
	}
	for wall := range m.wallsNear(p, m.hair) {
		a, b := m.tail(wall), m.head(wall)
		isExact := m.radius == 0 && (a.X == b.X || a.Y == b.Y)
		isAtEnd := min(distance(p, a), distance(p, b)) <= m.hair // which may be a rounded crossing
		if isExact && !isAtEnd {
			break
		}
		if at, ok := m.placeOnWall(wall, p, anywhere); ok {
			return at, true
		}
	}
	return place{}, false
}

// placeOf returns the place of a point, if it is walkable.
func (m *Mesh) placeOf(p Point) (place, bool) {
	if !m.isBuilt() || m.index.bounds.clamp(p) != p { // or it is NaN
		return place{}, false
	}
	home := m.locate(*m.index.near(p), p)
	for _, e := range m.sides(home) {
		if m.tail(e) == p {
			return m.placeOfVertex(e)
		}
	}
	for _, e := range m.sides(home) {
		if !m.walkable[home] && m.side(e, p) == 0 {
			home = e.twin()
		}
	}
	return place{p, home}, m.walkable[home]
}

// placeOfVertex returns the tail of an edge in the first walkable triangle there, anticlockwise
// from the direction (1,1).
func (m *Mesh) placeOfVertex(e edge) (place, bool) {
	const slope = 1 + 0x1p-12 // so that a diagonal wall is below it, even if rounding has tilted that
	isBelow := func(e edge) bool {
		along := m.head(e).minus(m.tail(e))
		return along.Y <= slope*along.X
	}
	holdsDiagonal := func(e edge) bool { return isBelow(e) && !isBelow(m.around(e)) }
	e = m.firstAround(e, holdsDiagonal)
	e = m.firstAround(e, func(e edge) bool { return m.walkable[e] })
	return place{m.tail(e), e}, m.walkable[e]
}

// firstAround returns the first edge that is wanted, anticlockwise from one round its tail, or else that one.
func (m *Mesh) firstAround(first edge, isWanted func(edge) bool) edge {
	e := first
	for !isWanted(e) {
		e = m.around(e)
		if e == first {
			break
		}
	}
	return e
}
