// Package navmesh finds true shortest paths through a flat world of polygons, for a point or a
// round agent. [Build] makes a [Mesh] of polygons as a level editor gives them, and [FromGrid] of a grid.
//
//   - A path may touch a wall's corner and run along its edge, and may start and end on a wall.
//   - It may not run between two obstacles that share an edge, nor pass between two that touch at
//     a point. An end on such a point belongs to the side on which both x and y are greater, or
//     if that is a wall, to the next side round, turning from x toward y. Where it is a
//     crossing of two edges, rounding may put it on either.
//   - A path costs its length.
//
// Whether a line touches a wall is decided exactly. Only lengths are rounded, and the points
// where the polygons' edges cross or a Radius moves them. As a point that you work out on a
// slanting or moved wall is rounded too, an end that is a few roundings behind one counts as on it.
//
// # Reading the source
//
// build.go has the steps of a build: delaunay.go, segments.go and crossing.go make the structure
// of triangulation.go, region.go picks the walkable triangles, and radius.go moves the walls in. A query is
// astar.go, over the corners of corner.go and the links of link.go, which sweep.go finds.
// pocket.go and view.go say where it need not look.
package navmesh

import (
	"iter"
	"sync"

	"github.com/pathfinder/pathfinder/internal/budget"
)

// A Mesh is the walkable space of a world. It never changes, and any number of goroutines may use it.
//
// It works out which corners see each other only where queries go, and remembers that. So the
// first query in each part of the world is slower than later ones.
type Mesh struct {
	region  // in which every vertex of a walkable triangle is on a wall
	radius  float64
	hair    float64 // how far an end may be behind a wall
	index   index
	ranks   []int32 // by edge, if it is walkable: see pocket
	islands []int32 // the first rank of each
	corners []corner
	portals []portal

	// These are by edge, and may be none.
	cornerAt []int32 // from which it leaves
	portalAt []int32

	links   linkCache
	engines sync.Pool // of *aStar
}

func newMesh(meter *budget.Meter, r *region, radius float64) (*Mesh, error) {
	m := &Mesh{region: *r, radius: radius}
	// Each step stops early if the context ends, and the next must then not begin.
	triangles := m.rankTriangles(meter)
	if meter.Poll() == nil {
		m.findCorners(meter, triangles)
	}
	if meter.Poll() == nil {
		m.makePortals(meter, triangles)
	}
	if err := meter.Poll(); err != nil {
		return nil, err
	}
	m.makeIndex()
	m.findHair(triangles)
	m.links.reset(2 * len(m.corners))
	return m, nil
}

// isBuilt is false for a nil Mesh and the zero one, in which nothing is walkable.
func (m *Mesh) isBuilt() bool { return m != nil && m.triangulation != nil }

// Triangles yields the triangles that make up the walkable space, for drawing. With a Radius,
// that is the space of the agent's centre.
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
