package roads

import (
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/sphere"
)

// An index finds the segment nearest to a point, typically in O(log n). It is a binary tree of
// boxes, split as a k-d tree is. They are on a flat view of the globe from above the first road,
// in which no two points are further apart than they really are.
type index struct {
	view     view
	segments []int32 // leaf by leaf
	levels   [][]box // the first has one for each leafSize segments, and each later one for two of the last
}

const leafSize = 4 // a power of 2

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
	bulge := from.SquaredChord(to) / 4 // an arc strays less than this from its chord
	reach := dot{math.Abs(a.x-middle.x) + bulge, math.Abs(a.y-middle.y) + bulge}
	return box{dot{middle.x - reach.x, middle.y - reach.y}, dot{middle.x + reach.x, middle.y + reach.y}}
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
