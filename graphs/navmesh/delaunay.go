package navmesh

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/plane"
)

// An outline is the edges of some polygons, each of which is a closed chain.
type outline struct {
	points   []Point
	segments []segment // between indexes in points
}

// A segment is a straight part of a polygon's outline.
type segment struct {
	from, to vertex
	polygon  int32
}

// addRing adds a ring of a polygon.
func (o *outline) addRing(ring []Point, polygon int) {
	first := len(o.points)
	for i, p := range ring {
		o.points = append(o.points, p.flushed())
		o.segments = append(o.segments, segment{from: vertex(first + i), to: vertex(first + (i+1)%len(ring)), polygon: int32(polygon)})
	}
}

// A drawing is a constrained Delaunay triangulation of an outline, while it is being made.
//
// It inserts the points in ever denser rounds (after Amenta, Choi and Rote, 2003), and then each
// segment, by flips (Lawson, 1977; Sloan, 1993). As a rule that takes O(n log n) for n points and crossings.
type drawing struct {
	*triangulation
	meter *budget.Meter
	steps int // of work, to space out the checks of the meter

	// An edge along which a segment runs is fixed, and so is its twin.
	lastStroke []int32  // by edge: an index in strokes, or 0
	strokes    []stroke // the first is unused
	isRounded  bool     // whether rounding has moved a segment

	pending []segment // still to be drawn
	suspect []edge    // those that may not be Delaunay
	crossed []edge    // by the present segment
}

// A stroke is one of the segments that run along an edge.
type stroke struct{ polygon, earlier int32 }

// draw triangulates an outline.
func draw(m *budget.Meter, o *outline) (*drawing, error) {
	if err := checkSize(m, len(o.points)); err != nil {
		return nil, err
	}
	bounds := boxOf(o.points)
	d := &drawing{triangulation: newTriangulation(bounds, len(o.points)), meter: m}
	d.lastStroke = make([]int32, cap(d.edges))
	d.strokes = make([]stroke, 1, len(o.segments)+1)

	// Vertices and edges that are close get close numbers, which halves the time of a query in a large world.
	vertices := make([]vertex, len(o.points))
	last := vertex(0)
	for _, i := range zOrder(o.points, bounds) {
		if o.points[i] != d.points[last] {
			last = d.addVertex(o.points[i])
		}
		vertices[i] = last
	}
	if err := d.insertAll(); err != nil {
		return nil, err
	}
	for _, s := range o.segments {
		d.pending = append(d.pending, segment{from: vertices[s.from], to: vertices[s.to], polygon: s.polygon})
	}
	return d, d.drawSegments()
}

// checkSize returns why a mesh may not have so many vertices, or nil.
func checkSize(m *budget.Meter, vertices int) error {
	const bytesEach, most = 400, 1 << 28
	if vertices > most {
		return m.CheckMemory(math.MaxInt64)
	}
	return m.Check(0, bytesEach*int64(vertices))
}

// step counts a little work, and returns why there may be no more, or nil.
func (d *drawing) step() error {
	if d.steps++; d.steps%1024 != 0 {
		return nil
	}
	return checkSize(d.meter, len(d.points))
}

// zOrder returns the indexes of some points in the order of a Z curve, with equal points together.
func zOrder(points []Point, bounds box) []uint32 {
	const cellBits = 16
	keys := make([]uint64, len(points))
	for i, p := range points {
		column, row := bounds.cell(p, 1<<cellBits)
		keys[i] = (spread(row)<<1|spread(column))<<32 | uint64(i)
	}
	slices.SortFunc(keys, func(a, b uint64) int {
		if a>>32 != b>>32 {
			return cmp.Compare(a, b)
		}
		p, q := points[uint32(a)], points[uint32(b)]
		return cmp.Or(cmp.Compare(p.X, q.X), cmp.Compare(p.Y, q.Y))
	})
	order := make([]uint32, len(keys))
	for i, key := range keys {
		order[i] = uint32(key)
	}
	return order
}

// spread puts a 0 before each of the 16 bits of a number.
func spread(n int) uint64 {
	x := uint64(n)
	x = (x | x<<8) & 0x00ff00ff
	x = (x | x<<4) & 0x0f0f0f0f
	x = (x | x<<2) & 0x33333333
	return (x | x<<1) & 0x55555555
}

// insertAll inserts the outline's vertices. Each round takes those half way between the ones so far.
func (d *drawing) insertAll() error {
	const before = frameVertices - 1
	last := vertex(0)
	for stride := 1 << bits.Len(uint(len(d.points))); stride > 0; stride /= 2 {
		for v := before + stride; v < len(d.points); v += 2 * stride {
			d.insert(d.locate(d.leaving[last], d.points[v]), vertex(v))
			if err := d.restoreDelaunay(); err != nil {
				return err
			}
			last = vertex(v)
		}
	}
	return nil
}

func (d *drawing) isFixed(e edge) bool {
	return d.lastStroke[e]|d.lastStroke[e.twin()] != 0 || e.isFrame()
}

// insert makes a new vertex part of the triangulation, given a triangle that holds it.
func (d *drawing) insert(home edge, v vertex) {
	sides := d.sides(home)
	d.split(home, v)
	for _, e := range sides {
		if d.side(e, d.points[v]) == 0 { // its new triangle is flat
			d.erase(e, v)
			d.flipAndSuspect(e)
		} else {
			d.suspect = append(d.suspect, e)
		}
	}
}

// flipAndSuspect flips an edge, which puts those round it in doubt.
func (d *drawing) flipAndSuspect(e edge) {
	d.flip(e)
	d.suspect = append(d.suspect, d.next(e), d.previous(e), d.next(e.twin()), d.previous(e.twin()))
}

// restoreDelaunay flips edges until none that is free surely has a vertex in its triangle's circle.
// Each flip truly lowers the triangles' lift on to a paraboloid, so this ends.
func (d *drawing) restoreDelaunay() error {
	for len(d.suspect) > 0 {
		if err := d.step(); err != nil {
			return err
		}
		e := d.suspect[len(d.suspect)-1]
		d.suspect = d.suspect[:len(d.suspect)-1]
		if !d.isFixed(e) && plane.IsSurelyInCircle(plane.Point(d.tail(e)), plane.Point(d.head(e)), plane.Point(d.apex(e)), plane.Point(d.apex(e.twin()))) {
			d.flipAndSuspect(e)
		}
	}
	return nil
}
