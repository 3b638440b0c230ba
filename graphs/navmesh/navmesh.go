// Package navmesh finds true shortest paths through a flat world of polygons, for a point or a
// round agent. [Build] makes a [Mesh] of polygons as a level editor gives them, and [FromGrid] of a grid.
//
//   - A path may touch a wall's corner and run along its edge, and may start and end on a wall.
//   - It may not run between two obstacles that share an edge, nor pass between two that touch at
//     a point. An end on such a point belongs to the side on which both x and y are greater, or
//     if that is a wall, to the next from there as y is turned toward less x.
//   - A path costs its length.
//
// Whether a line touches a wall is decided exactly. Only lengths are rounded, and the points
// where the polygons' edges cross.
//
// # Reading the source
//
// build.go has the steps of a build: delaunay.go, segments.go and crossing.go triangulate the
// outlines, region.go picks the walkable triangles, and radius.go moves the walls in. A query is
// astar.go, over the links between corners of corner.go, which sweep.go finds.
package navmesh

import (
	"iter"
	"sync"

	"github.com/pathfinder/pathfinder/internal/budget"
)

// A Mesh is the walkable space of a world. It never changes, and any number of goroutines may use it.
//
// It works out which corners see each other only where queries go, and remembers that. So the
// first query in each part of the world is several times slower than later ones.
type Mesh struct {
	region
	index   index
	islands []int32 // by edge, if it is walkable
	corners []corner
	portals []portal // by edge
	// cornerAt gives, by edge, the corner from which it leaves, or none.
	cornerAt []int32

	links   linkCache
	engines sync.Pool // of *aStar
}

func newMesh(meter *budget.Meter, r *region) (*Mesh, error) {
	m := &Mesh{region: *r}
	for _, step := range []func(){m.makeIndex, m.findIslands, m.findCorners, m.makePortals} {
		if err := meter.Poll(); err != nil {
			return nil, err
		}
		step()
	}
	return m, nil
}

// isBuilt is false for a nil Mesh and the zero one, in which nothing is walkable.
func (m *Mesh) isBuilt() bool { return m != nil && m.triangulation != nil }

// findIslands gives the triangles that paths join the same number.
func (m *Mesh) findIslands() {
	m.islands = make([]int32, len(m.edges))
	var stack []edge
	for first := range edge(len(m.edges)) {
		for stack = append(stack, first); len(stack) > 0; {
			e := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if !m.walkable[e] || m.islands[e] != 0 {
				continue
			}
			for _, side := range m.sides(e) {
				m.islands[side] = int32(first)
				stack = append(stack, side.twin())
			}
		}
	}
}

// Triangles yields those of the walkable space, for drawing. With a Radius, that is the space
// of the agent's centre.
func (m *Mesh) Triangles() iter.Seq[[3]Point] {
	return func(yield func([3]Point) bool) {
		if !m.isBuilt() {
			return
		}
		for e := range edge(len(m.edges)) {
			isFirst := m.walkable[e] && e < m.next(e) && e < m.previous(e)
			if isFirst && !yield([3]Point{m.tail(e), m.head(e), m.apex(e)}) {
				return
			}
		}
	}
}
