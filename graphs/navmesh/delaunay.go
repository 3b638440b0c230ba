package navmesh

import (
	"math"
	"math/bits"
	"math/rand/v2"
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
// It inserts the points in random rounds (Amenta, Choi and Rote, 2003), and then each segment, by
// flips (Lawson, 1977; Sloan, 1993). As a rule that takes O(n log n) for n points and crossings.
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
	d.lastStroke = make([]int32, len(d.edges), cap(d.edges))
	d.strokes = make([]stroke, 1, len(o.segments)+1)

	vertices := make([]vertex, len(o.points))
	var last vertex
	for _, key := range insertionOrder(o.points, bounds) {
		i := uint32(key)
		last = d.insert(d.leaving[last], o.points[i])
		vertices[i] = last
		if err := d.restoreDelaunay(); err != nil {
			return nil, err
		}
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

// insertionOrder returns the indexes of some points in the low halves of sorted keys. They come in
// rounds that grow fourfold, and each round follows a Z curve, so that a point is near the last.
func insertionOrder(points []Point, bounds box) []uint64 {
	const cellBits, lastRound = 14, 15
	random := rand.NewPCG(1, 1)
	keys := make([]uint64, len(points))
	for i, p := range points {
		key := uint64(lastRound - min(bits.TrailingZeros64(random.Uint64())/2, lastRound))
		column, row := bounds.cell(p, 1<<cellBits)
		for bit := cellBits - 1; bit >= 0; bit-- {
			key = key<<2 | uint64(row>>bit&1<<1|column>>bit&1)
		}
		keys[i] = key<<32 | uint64(i)
	}
	slices.Sort(keys)
	return keys
}

func (d *drawing) isFixed(e edge) bool {
	return d.lastStroke[e]|d.lastStroke[e.twin()] != 0 || e.isFrame()
}

// insert returns the vertex at a point, which it looks for from an edge, and adds if it is new.
func (d *drawing) insert(near edge, p Point) vertex {
	home := d.locate(near, p)
	sides := d.sides(home)
	for _, e := range sides {
		if d.tail(e) == p {
			return d.from(e)
		}
	}
	v := d.split(home, p)
	d.lastStroke = append(d.lastStroke, 0, 0, 0, 0, 0, 0)
	for _, e := range sides {
		if d.side(e, p) == 0 { // its new triangle is flat
			d.erase(e, v)
			d.flipAndSuspect(e)
		} else {
			d.suspect = append(d.suspect, e)
		}
	}
	return v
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
