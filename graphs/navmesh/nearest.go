package navmesh

import (
	"math"

	"github.com/pathfinder/pathfinder/internal/pq"
)

// Nearest returns the point nearest to target among those that a path joins to from. The target may
// be in a wall, on another island or outside the world. It returns false if from is not walkable: see
// [Mesh.NearestOpen].
func (m *Mesh) Nearest(from, target Point) (Point, bool) {
	start, ok := m.placeOfEnd(from)
	if !ok {
		return Point{}, false
	}
	return m.nearestIn(m.islandOf(start), target)
}

// NearestOpen is [Mesh.Nearest] among all walkable points, for an agent that has been pushed into a wall.
// It returns false if there are none. Both do for a coordinate that is NaN or beyond ±1e60.
func (m *Mesh) NearestOpen(target Point) (Point, bool) {
	if !m.isBuilt() {
		return Point{}, false
	}
	return m.nearestIn(anyIsland, target)
}

// anyIsland stands for all of them.
const anyIsland = -1

func (m *Mesh) isOn(island int, at place) bool {
	return island == anyIsland || m.islandOf(at) == island
}

func (m *Mesh) nearestIn(island int, p Point) (Point, bool) {
	if at, ok := m.placeOf(p); ok && m.isOn(island, at) {
		return p, true
	}
	wall := m.nearestWall(p, math.Inf(1), island)
	if wall == none {
		return Point{}, false
	}
	return m.placeOnWall(wall, p, island).Point, true
}

// placeOnWall returns the place on a wall that is nearest to a point. If rounding leaves that
// behind the wall, or it belongs to another island, it is nudged
// toward the middle of the wall's triangle.
func (m *Mesh) placeOnWall(wall edge, p Point, island int) place {
	onWall := nearestOn(m.tail(wall), m.head(wall), p)
	middle := m.tail(wall).plus(m.head(wall)).plus(m.apex(wall)).over(3)
	for nudge := 0.0; nudge <= 1; nudge = max(2*nudge, 0x1p-60) {
		if at, ok := m.placeOf(between(onWall, middle, nudge)); ok && m.isOn(island, at) {
			return at
		}
	}
	at, _ := m.placeOfVertex(wall)
	return at
}

// nearestWall returns an island's nearest wall within reach of a point that is not on it, or none.
// It spreads from triangle to triangle, across the nearest edge first.
func (m *Mesh) nearestWall(p Point, reach float64, island int) edge {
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
		if m.isWall(e) && m.isOn(island, place{home: e}) {
			return e
		}
	}
}
