package navmesh

import (
	"math"
	"math/bits"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/plane"
)

// A triangulator makes the constrained Delaunay triangulation of an outline.
//
// It inserts the points in ever denser rounds (after Amenta, Choi and Rote, 2003), and then each
// segment, by flips (Lawson, 1977; Sloan, 1993). As a rule that takes O(n log n) for n points and crossings.
type triangulator struct {
	*triangulation
	meter *budget.Meter
	steps int // of work, to space out the checks of the meter

	// An edge along which a segment runs is constrained, and so is its twin.
	lastConstraint []int32      // by edge: an index in constraints, or 0
	constraints    []constraint // the first is unused

	pending []segment // still to be inserted
	suspect []edge    // those that may not be Delaunay
	crossed []edge    // by the present segment
}

// A constraint is one of the segments that run along an edge.
type constraint struct{ polygon, earlier int32 }

// triangulate returns the triangulation of an outline.
func triangulate(meter *budget.Meter, o *outline) (*triangulator, error) {
	if err := checkSize(meter, len(o.points)); err != nil {
		return nil, err
	}
	bounds := boxOf(o.points)
	t := &triangulator{triangulation: newTriangulation(bounds, len(o.points)), meter: meter}
	t.lastConstraint = make([]int32, cap(t.edges))
	t.constraints = make([]constraint, 1, len(o.segments)+1)

	// Vertices and edges that are close get close numbers, so that a query reads memory that is close.
	vertices := make([]vertex, len(o.points))
	last := vertex(0)
	for i := range zOrder(o.points, bounds) {
		if err := t.step(); err != nil {
			return nil, err
		}
		if o.points[i] != t.points[last] {
			last = t.addVertex(o.points[i])
		}
		vertices[i] = last
	}
	if err := t.insertAll(); err != nil {
		return nil, err
	}
	t.pending = make([]segment, len(o.segments))
	for i, s := range o.segments {
		t.pending[i] = segment{from: vertices[s.from], to: vertices[s.to], polygon: s.polygon}
	}
	return t, t.insertSegments()
}

// checkSize returns why a mesh may not have so many vertices, or nil.
func checkSize(meter *budget.Meter, vertices int) error {
	const bytesEach, most = 400, 1 << 28
	if vertices > most {
		return meter.CheckMemory(math.MaxInt64)
	}
	return meter.Check(0, bytesEach*int64(vertices))
}

// step counts a little work, and returns why there may be no more, or nil.
func (t *triangulator) step() error {
	t.steps++
	if t.steps%1024 != 0 {
		return nil
	}
	return checkSize(t.meter, len(t.points))
}

// insertAll inserts the outline's vertices. Each round takes those half way between the ones so far.
func (t *triangulator) insertAll() error {
	const before = frameVertices - 1
	last := vertex(0)
	for stride := 1 << bits.Len(uint(len(t.points))); stride > 0; stride /= 2 {
		for v := before + stride; v < len(t.points); v += 2 * stride {
			t.insert(t.locate(t.leaving[last], t.points[v]), vertex(v))
			if err := t.restoreDelaunay(); err != nil {
				return err
			}
			last = vertex(v)
		}
	}
	return nil
}

func (t *triangulator) isConstrained(e edge) bool {
	return t.lastConstraint[e]|t.lastConstraint[e.twin()] != 0 || e.isFrame()
}

// insert makes a new vertex part of the triangulation, given a triangle that holds it.
func (t *triangulator) insert(home edge, v vertex) {
	sides := t.sides(home)
	t.split(home, v)
	for _, e := range sides {
		if t.side(e, t.points[v]) == 0 { // its new triangle is flat
			t.release(e, v)
			t.flipAndSuspect(e)
		} else {
			t.suspect = append(t.suspect, e)
		}
	}
}

// flipAndSuspect flips an edge, which puts those round it in doubt.
func (t *triangulator) flipAndSuspect(e edge) {
	t.flip(e)
	t.suspect = append(t.suspect, t.next(e), t.previous(e), t.next(e.twin()), t.previous(e.twin()))
}

// restoreDelaunay flips edges until none that is free surely has a vertex in its triangle's circle.
// Each flip truly lowers the triangles' lift on to a paraboloid, so this ends.
func (t *triangulator) restoreDelaunay() error {
	for len(t.suspect) > 0 {
		if err := t.step(); err != nil {
			return err
		}
		e := t.suspect[len(t.suspect)-1]
		t.suspect = t.suspect[:len(t.suspect)-1]
		if t.isConstrained(e) {
			continue
		}
		a, b, c := plane.Point(t.tail(e)), plane.Point(t.head(e)), plane.Point(t.apex(e))
		if plane.IsSurelyInCircle(a, b, c, plane.Point(t.apex(e.twin()))) {
			t.flipAndSuspect(e)
		}
	}
	return nil
}
