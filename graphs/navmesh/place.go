package navmesh

import (
	"cmp"
	"math"

	"github.com/pathfinder/pathfinder/internal/pq"
)

// An index gives an edge near any point, from which to walk there.
type index struct {
	bounds box // of the walls
	side   int
	edges  []edge // by cell, row by row
}

func (m *Mesh) makeIndex() {
	x := &m.index
	x.bounds = boxOf(m.points[frameVertices:])
	x.side = int(math.Sqrt(float64(len(m.points))))
	x.edges = make([]edge, x.side*x.side)
	for v := frameVertices; v < len(m.points); v++ {
		*x.near(m.points[v]) = m.leaving[v]
	}
	for i := 1; i < len(x.edges); i++ {
		x.edges[i] = cmp.Or(x.edges[i], x.edges[i-1])
	}
}

// near returns the entry for a point within the bounds.
func (x *index) near(p Point) *edge {
	column, row := x.bounds.cell(p, x.side)
	return &x.edges[row*x.side+column]
}

// A place is a walkable point, with a triangle that holds it.
type place struct {
	Point
	home edge
}

// placeOfEnd returns the place of an end of a path. If the build had to round the walls, a point
// that was on one may now be a hair behind it, so the nearest that is not stands in.
func (m *Mesh) placeOfEnd(p Point) (place, bool) {
	at, ok := m.place(p)
	if !ok && m.isBuilt() && m.isRounded {
		return m.nearest(p, 0x1p-46*m.index.bounds.magnitude())
	}
	return at, ok
}

// place returns the place of a point, if it is walkable.
func (m *Mesh) place(p Point) (place, bool) {
	if !m.isBuilt() || m.index.bounds.clamp(p) != p { // or it is NaN
		return place{}, false
	}
	home := m.locate(*m.index.near(p), p)
	for _, e := range m.sides(home) {
		if m.tail(e) == p {
			return place{p, m.homeOfVertex(e)}, true
		}
	}
	for _, e := range m.sides(home) {
		if !m.walkable[home] && m.side(e, p) == 0 {
			home = e.twin()
		}
	}
	return place{p, home}, m.walkable[home]
}

// homeOfVertex returns the first walkable triangle at the tail of an edge, anticlockwise from the direction (1,1).
func (m *Mesh) homeOfVertex(e edge) edge {
	isBelow := func(e edge) bool { // that diagonal, or on it
		along := m.head(e).minus(m.tail(e))
		return along.X >= along.Y
	}
	for first := e; !isBelow(e) || isBelow(m.around(e)); {
		if e = m.around(e); e == first {
			break
		}
	}
	for !m.walkable[e] {
		e = m.around(e)
	}
	return e
}

// Nearest returns p if it is walkable, and otherwise the nearest point that is, which may be on
// any island. It returns false if nothing is walkable, or a coordinate is NaN or beyond ±1e60.
func (m *Mesh) Nearest(p Point) (Point, bool) {
	at, ok := m.place(p)
	if !ok && m.isBuilt() {
		at, ok = m.nearest(p, math.Inf(1))
	}
	return at.Point, ok
}

// nearest returns the place nearest to a point that is not walkable, if there is one within some reach.
func (m *Mesh) nearest(p Point, reach float64) (place, bool) {
	if !p.isInRange() {
		return place{}, false
	}
	wall := m.nearestWall(p, reach)
	if wall == none {
		return place{}, false
	}
	// Rounding may leave the point just behind the wall.
	onWall := nearestOn(m.tail(wall), m.head(wall), p)
	middle := m.tail(wall).plus(m.head(wall)).plus(m.apex(wall)).over(3)
	for nudge := 0.0; nudge <= 1; nudge = max(2*nudge, 0x1p-60) {
		if at, ok := m.place(between(onWall, middle, nudge)); ok {
			return at, true
		}
	}
	return m.place(m.tail(wall))
}

// nearestWall returns the nearest wall within reach of a point that is not walkable, or none. It
// spreads from triangle to triangle, across the nearest edge first.
func (m *Mesh) nearestWall(p Point, reach float64) edge {
	var queue pq.Heap[edge]
	seen := map[edge]bool{}
	start := m.index.bounds.clamp(p)
	for e := m.locate(*m.index.near(start), start); ; {
		for _, side := range m.sides(e) {
			if seen[side] || side.isFrame() {
				continue
			}
			seen[side] = true
			if gap := distance(p, nearestOn(m.tail(side), m.head(side), p)); gap <= reach {
				queue.Push(pq.Item[edge]{Key: math.Float64bits(gap), Tie: uint32(side), Value: side.twin()})
			}
		}
		if queue.Len() == 0 {
			return none
		}
		if e = queue.Pop().Value; m.isWall(e) {
			return e
		}
	}
}

// Visible reports whether a path may run straight from one point to another. With a Radius, that
// is whether the agent can. It takes time in proportion to the triangles that the line touches.
func (m *Mesh) Visible(from, to Point) bool {
	a, isWalkable := m.placeOfEnd(from)
	b, isAlsoWalkable := m.placeOfEnd(to)
	return isWalkable && isAlsoWalkable && m.sees(a, b)
}

// sees spreads from one place across the open edges that the line to another touches. Every
// vertex is on a wall, so it comes to no triangle twice.
func (m *Mesh) sees(a, b place) bool {
	var buffer [32]edge
	stack := buffer[:0]
	cross := func(e edge) {
		if !m.isWall(e) && m.touches(e, a.Point, b.Point) {
			stack = append(stack, e.twin())
		}
	}
	cross(a.home)
	for e := a.home; e != b.home && m.next(e) != b.home && m.previous(e) != b.home; {
		cross(m.next(e))
		cross(m.previous(e))
		if len(stack) == 0 {
			return false
		}
		e = stack[len(stack)-1]
		stack = stack[:len(stack)-1]
	}
	return true
}

// touches reports whether the line from a to b, which touches an edge's triangle, touches the edge.
func (m *Mesh) touches(e edge, a, b Point) bool {
	return orientation(a, b, m.tail(e))*orientation(a, b, m.head(e)) <= 0 && m.side(e, a)*m.side(e, b) <= 0
}
