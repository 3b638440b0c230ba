package navmesh

import (
	"math"

	"github.com/pathfinder/pathfinder/internal/pq"
)

// Nearest returns p if it is walkable, and otherwise the nearest point that is, which may be on
// any island. It returns false if nothing is walkable, or a coordinate is NaN or beyond ±1e60.
func (m *Mesh) Nearest(p Point) (Point, bool) {
	if _, ok := m.placeOf(p); ok {
		return p, true
	}
	if !m.isBuilt() {
		return Point{}, false
	}
	wall := m.nearestWall(p, math.Inf(1))
	if wall == none {
		return Point{}, false
	}
	return m.placeOnWall(wall, p).Point, true
}

// placeOnWall returns the place on a wall that is nearest to a point. If rounding leaves that
// behind the wall, it is nudged toward the middle of the wall's triangle.
func (m *Mesh) placeOnWall(wall edge, p Point) place {
	onWall := nearestOn(m.tail(wall), m.head(wall), p)
	middle := m.tail(wall).plus(m.head(wall)).plus(m.apex(wall)).over(3)
	for nudge := 0.0; nudge <= 1; nudge = max(2*nudge, 0x1p-60) {
		if at, ok := m.placeOf(between(onWall, middle, nudge)); ok {
			return at
		}
	}
	at, _ := m.placeOfVertex(wall)
	return at
}

// nearestWall returns the nearest wall within reach of a point that is not walkable, or none. It
// spreads from triangle to triangle, across the nearest edge first.
func (m *Mesh) nearestWall(p Point, reach float64) edge {
	if !p.isInRange() {
		return none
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
			return none
		}
		e = queue.Pop().Value
		if m.isWall(e) {
			return e
		}
	}
}
