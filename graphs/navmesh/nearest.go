package navmesh

import (
	"iter"
	"math"

	"github.com/pathfinder/pathfinder/internal/pq"
)

// Nearest returns the point nearest to target among those that a path joins to from. The target may
// be in a wall, on another island or outside the world. It returns false if from is not walkable: see
// [Mesh.NearestOpen]. Both return false for a coordinate that is NaN or beyond ±1e60, and pass over
// cracks that are no wider than rounding.
func (m *Mesh) Nearest(from, target Point) (Point, bool) {
	start, ok := m.placeOfEnd(from)
	if !ok || !target.isInRange() {
		return Point{}, false
	}
	island := m.islandOf(start)
	if nearest, ok := m.nearestWhere(target, func(at place) bool { return m.islandOf(at) == island }); ok {
		return nearest, true
	}
	return from, true // its island is all crack
}

// NearestOpen is [Mesh.Nearest] among all walkable points, for an agent that has been pushed into a wall.
// It returns false if there are none.
func (m *Mesh) NearestOpen(target Point) (Point, bool) {
	if !m.isBuilt() {
		return Point{}, false
	}
	return m.nearestWhere(target, func(place) bool { return true })
}

// nearestWhere returns the nearest point on the islands that are wanted.
func (m *Mesh) nearestWhere(p Point, isWanted func(place) bool) (Point, bool) {
	accepts := func(q Point) bool {
		at, ok := m.placeOf(q)
		return ok && isWanted(at)
	}
	if accepts(p) {
		return p, true
	}
	for wall := range m.wallsNear(p, math.Inf(1)) {
		if !isWanted(place{home: wall}) {
			continue
		}
		if q, ok := m.stepOffWall(wall, nearestOn(m.tail(wall), m.head(wall), p), accepts); ok {
			return q, true
		}
	}
	return Point{}, false
}

// stepOffWall returns a point that is accepted, as near as can be to one on a wall, which rounding may
// have left behind it. The way to the middle of the wall's triangle serves in a corner, and the way
// straight out where that triangle is a sliver.
func (m *Mesh) stepOffWall(wall edge, onWall Point, accepts func(Point) bool) (Point, bool) {
	const mostHairs = 1 << 14
	a, b := m.tail(wall), m.head(wall)
	ways := [2]Point{m.middle(wall), onWall.plus(Point{X: a.Y - b.Y, Y: b.X - a.X})}
	for nudge := 0.0; nudge <= 1; nudge = max(2*nudge, 0x1p-60) {
		for _, toward := range ways {
			if q := between(onWall, toward, nudge); distance(onWall, q) <= mostHairs*m.hair && accepts(q) {
				return q, true
			}
		}
	}
	return Point{}, false
}

// middle returns that of an edge's triangle.
func (m *Mesh) middle(e edge) Point { return m.tail(e).plus(m.head(e)).plus(m.apex(e)).over(3) }

// placeOnWall returns the place on a wall that is nearest to a point. If rounding leaves that
// behind the wall, it is nudged toward the middle of the wall's triangle.
func (m *Mesh) placeOnWall(wall edge, p Point) place {
	onWall := nearestOn(m.tail(wall), m.head(wall), p)
	for nudge := 0.0; nudge <= 1; nudge = max(2*nudge, 0x1p-60) {
		if at, ok := m.placeOf(between(onWall, m.middle(wall), nudge)); ok {
			return at
		}
	}
	at, _ := m.placeOfVertex(wall)
	return at
}

// nearestWall returns the first of wallsNear, or none.
func (m *Mesh) nearestWall(p Point, reach float64) edge {
	for wall := range m.wallsNear(p, reach) {
		return wall
	}
	return none
}

// wallsNear yields the walls within reach of a point as it meets them from outside, nearest first. It
// spreads from triangle to triangle, across the nearest edge first.
func (m *Mesh) wallsNear(p Point, reach float64) iter.Seq[edge] {
	return func(yield func(edge) bool) {
		if !p.isInRange() {
			return
		}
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
				return
			}
			e = queue.Pop().Value
			if m.isWall(e) && !yield(e) {
				return
			}
		}
	}
}
