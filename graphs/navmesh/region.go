package navmesh

import "github.com/pathfinder/pathfinder/internal/budget"

// A region is the walkable triangles of a triangulation.
type region struct {
	*triangulation
	walkable []bool // by edge
}

// isWall reports whether an edge of a walkable triangle has none beyond it.
func (r *region) isWall(e edge) bool { return r.walkable[e] && !r.walkable[e.twin()] }

// nextWall returns the wall that follows one. Where walls touch, it keeps to the same side of that point.
func (r *region) nextWall(e edge) edge {
	for e = r.next(e); !r.isWall(e); {
		e = r.next(e.twin())
	}
	return e
}

// hasVertexInTheOpen reports whether a walkable triangle has a vertex that is on no wall.
func (r *region) hasVertexInTheOpen() bool {
	isOnWall := make([]bool, len(r.points))
	for e := range edge(len(r.edges)) {
		if r.isWall(e) {
			isOnWall[r.from(e)] = true
		}
	}
	for v, e := range r.leaving {
		if r.walkable[e] && !isOnWall[v] {
			return true
		}
	}
	return false
}

// rings returns the walls, with the walkable side on their left, and no point at which they run straight on.
// It may leave some out if the context ends.
func (r *region) rings(meter *budget.Meter) (rings Polygon) {
	done := make([]bool, len(r.edges))
	for e := range r.allEdges(meter) {
		var ring []Point
		for r.isWall(e) && !done[e] {
			done[e] = true
			next := r.nextWall(e)
			if r.side(e, r.head(next)) != 0 {
				ring = append(ring, r.head(e))
			}
			e = next
		}
		if ring != nil {
			rings = append(rings, ring)
		}
	}
	return rings
}

// A rule follows a walk across the outlines of some polygons, and says where it is walkable.
type rule interface {
	// wind notes that a polygon winds round the walker once more, or for -1 once less.
	wind(polygon, change int32)
	isWalkable() bool
}

// An overlay is the rule for a caller's polygons.
type overlay struct {
	firstObstacle      int32
	inside             []bool // by polygon
	grounds, obstacles int    // how many of each the walker is in
}

func newOverlay(grounds, obstacles int) *overlay {
	return &overlay{firstObstacle: int32(grounds), inside: make([]bool, grounds+obstacles)}
}

func (o *overlay) wind(polygon, _ int32) {
	o.inside[polygon] = !o.inside[polygon]
	change := -1
	if o.inside[polygon] {
		change = 1
	}
	if polygon < o.firstObstacle {
		o.grounds += change
	} else {
		o.obstacles += change
	}
}

func (o *overlay) isWalkable() bool { return o.grounds > 0 && o.obstacles == 0 }

// A winding is the rule by which it is walkable where the outline winds anticlockwise.
type winding int32

func (w *winding) wind(_, change int32) { *w += winding(change) }
func (w *winding) isWalkable() bool     { return *w > 0 }

// fill triangulates an outline, and finds the walkable triangles by a depth-first walk from the frame.
func fill(meter *budget.Meter, o *outline, rule rule) (*region, error) {
	t, err := triangulate(meter, o)
	if err != nil {
		return nil, err
	}
	r := &region{triangulation: t.triangulation, walkable: make([]bool, len(t.edges))}
	seen := make([]bool, len(t.edges))
	type move struct {
		into   edge
		isBack bool
	}
	for stack := []move{{into: 0}}; len(stack) > 0; {
		if err := t.step(); err != nil {
			return nil, err
		}
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if top.isBack {
			t.stepOver(top.into, rule)
		}
		if seen[top.into] || top.isBack {
			continue
		}
		t.stepOver(top.into, rule)
		stack = append(stack, move{into: top.into.twin(), isBack: true})
		for _, e := range t.sides(top.into) {
			seen[e] = true
			r.walkable[e] = rule.isWalkable()
			if !e.isFrame() && !seen[e.twin()] {
				stack = append(stack, move{into: e.twin()})
			}
		}
	}
	return r, nil
}

// stepOver tells a rule of a step over an edge into its triangle.
func (t *triangulator) stepOver(into edge, rule rule) {
	for i := t.lastConstraint[into]; i != 0; i = t.constraints[i].earlier {
		rule.wind(t.constraints[i].polygon, 1)
	}
	for i := t.lastConstraint[into.twin()]; i != 0; i = t.constraints[i].earlier {
		rule.wind(t.constraints[i].polygon, -1)
	}
}
