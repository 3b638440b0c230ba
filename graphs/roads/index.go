package roads

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/sphere"
)

// An index finds the segment nearest to a point, typically in O(log n). It is a packed Hilbert
// R-tree (Kamel and Faloutsos, 1993). Its boxes are on a flat view of the globe from above the first
// road, in which no two points are further apart than they really are.
type index struct {
	view     view
	segments []int32 // along the curve
	levels   [][]box // the first has one for each leafSize segments, and each later one for two of the last
}

const leafSize = 4

// A view has the directions that are east and north at its centre.
type view struct{ east, north sphere.Point }

func (y *layout) view() (v view) {
	if len(y.places) > 0 {
		v.east, _ = sphere.At(0, math.Remainder(y.places[0].Lon+90, 360))
		v.north = y.points[0].Cross(&v.east)
	}
	return v
}

// A dot is where a point is in a view, from -1 to 1.
type dot struct{ x, y float64 }

func (v *view) dotOf(p *sphere.Point) dot { return dot{v.east.Dot(p), v.north.Dot(p)} }

type box struct{ low, high dot }

func (b box) union(c box) box {
	return box{dot{min(b.low.x, c.low.x), min(b.low.y, c.low.y)}, dot{max(b.high.x, c.high.x), max(b.high.y, c.high.y)}}
}

// squaredGap returns the square of the distance from a dot to a box.
func (b *box) squaredGap(d dot) float64 {
	// Each of these is twice its number if that is positive, and otherwise 0, with no branch.
	positive := func(x float64) float64 { return x + math.Abs(x) }
	x, y := positive(b.low.x-d.x)+positive(d.x-b.high.x), positive(b.low.y-d.y)+positive(d.y-b.high.y)
	return (x*x + y*y) / 4
}

// boxOf returns a box that holds a segment.
func (v *view) boxOf(from, to *sphere.Point) box {
	a, b := v.dotOf(from), v.dotOf(to)
	middle := dot{(a.x + b.x) / 2, (a.y + b.y) / 2}
	bulge := from.SquaredChord(to) / 4 // is more than that of an arc from its chord
	reach := dot{math.Abs(a.x-middle.x) + bulge, math.Abs(a.y-middle.y) + bulge}
	return box{dot{middle.x - reach.x, middle.y - reach.y}, dot{middle.x + reach.x, middle.y + reach.y}}
}

// hilbertOrder returns the segments in the order in which a Hilbert curve passes their middles.
func (y *layout) hilbertOrder(ctx context.Context) ([]int32, error) {
	type entry struct {
		key     uint64
		segment int32
	}
	v := y.view()
	entries := make([]entry, 0, len(y.places)-int(y.roadCount()))
	for i := range int32(len(y.places)) {
		if err := poll(ctx, int(i)); err != nil {
			return nil, err
		}
		if y.isSegment(i) {
			a, b := v.dotOf(&y.points[i]), v.dotOf(&y.points[i+1])
			entries = append(entries, entry{key: hilbertKey(dot{(a.x + b.x) / 2, (a.y + b.y) / 2}), segment: i})
		}
	}
	steps, err := 0, ctx.Err()
	slices.SortFunc(entries, func(a, b entry) int {
		if steps++; err == nil {
			err = poll(ctx, steps)
		}
		if err != nil {
			return 0 // so that the sort soon ends
		}
		return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.segment, b.segment))
	})
	order := make([]int32, len(entries))
	for i, e := range entries {
		order[i] = e.segment
	}
	return order, err
}

func (y *layout) isSegment(place int32) bool { return place != y.lastPlace(y.roadOf[place]) }

// hilbertKey returns how far along the curve a dot is, to within a metre.
func hilbertKey(d dot) (key uint64) {
	const bits = 25
	x, y := uint32((d.x+2)*(1<<(bits-2))), uint32((d.y+2)*(1<<(bits-2)))
	for bit := bits - 1; bit >= 0; bit-- {
		right, up := x>>bit&1, y>>bit&1
		key = key<<2 | uint64(3*right^up)
		if up == 0 { // the curve is mirrored in this quarter
			x, y = y^-right, x^-right
		}
	}
	return key
}

func newIndex(y *layout, segments []int32) index {
	x := index{view: y.view(), segments: segments}
	boxes := make([]box, 0, len(segments)/leafSize+1)
	for i, segment := range segments {
		b := x.view.boxOf(&y.points[segment], &y.points[segment+1])
		if i%leafSize == 0 {
			boxes = append(boxes, b)
		} else {
			boxes[i/leafSize] = b.union(boxes[i/leafSize])
		}
	}
	x.levels = [][]box{boxes}
	for len(boxes) > 1 {
		parents := make([]box, 0, len(boxes)/2+1)
		for pair := range slices.Chunk(boxes, 2) {
			parents = append(parents, pair[0].union(pair[len(pair)-1]))
		}
		boxes = parents
		x.levels = append(x.levels, boxes)
	}
	return x
}
