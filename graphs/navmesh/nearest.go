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
	return from, true // the whole island is a crack
}

// NearestOpen is [Mesh.Nearest] among all walkable points, for an agent that has been pushed into a wall.
// It returns false if there are none.
func (m *Mesh) NearestOpen(target Point) (Point, bool) {
	if !m.isBuilt() {
		return Point{}, false
	}
	return m.nearestWhere(target, anywhere)
}

func anywhere(place) bool { return true }

// nearestWhere returns the nearest point on the islands that are wanted.
func (m *Mesh) nearestWhere(p Point, isWanted func(place) bool) (Point, bool) {
	if at, ok := m.placeOf(p); ok && isWanted(at) {
		return p, true
	}
	for wall := range m.wallsNear(p, math.Inf(1)) {
		if !isWanted(place{home: wall}) {
			continue
		}
		if at, ok := m.placeOnWall(wall, p, isWanted); ok {
			return at.Point, true
		}
	}
	return Point{}, false
}

// placeOnWall returns the wanted place on a wall that is nearest to a point. Rounding may leave that
// behind the wall, so it is nudged: toward the middle of the wall's triangle, which serves in a corner, or
// straight out, which serves if that triangle is a sliver. In a crack neither does, and it returns false.
func (m *Mesh) placeOnWall(wall edge, p Point, isWanted func(place) bool) (place, bool) {
	const mostHairs = 1 << 14 // a sharp corner takes many, and more would slide along a sliver
	a, b := m.tail(wall), m.head(wall)
	onWall := nearestOn(a, b, p)
	middle := a.plus(b).plus(m.apex(wall)).over(3)
	straightOut := onWall.plus(Point{X: a.Y - b.Y, Y: b.X - a.X})
	for nudge := 0.0; nudge <= 1; nudge = max(2*nudge, 0x1p-60) {
		for _, toward := range [2]Point{middle, straightOut} {
			nudged := between(onWall, toward, nudge)
			if distance(onWall, nudged) > mostHairs*m.hair {
				continue
			}
			if at, ok := m.placeOf(nudged); ok && isWanted(at) {
				return at, true
			}
		}
	}
	return place{}, false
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
