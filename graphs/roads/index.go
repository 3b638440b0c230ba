package roads

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/internal/sphere"
)

// An index finds the segment nearest to a point, typically in O(log n). It is a packed Hilbert
// R-tree (Kamel and Faloutsos, 1993) of boxes in three dimensions, where neither the date line
// nor the poles are special.
type index struct {
	segments []int32 // along the curve
	levels   [][]box // the first has one for each leafSize segments, and each later one for two of the last
}

const leafSize = 4

type box struct{ low, high sphere.Point }

// hilbertOrder returns the segments in the order in which a Hilbert curve passes their first places.
func (y *layout) hilbertOrder(ctx context.Context) ([]int32, error) {
	type entry struct {
		key     uint64
		segment int32
	}
	entries := make([]entry, 0, len(y.places)-int(y.roadCount()))
	for i, p := range y.places {
		if err := poll(ctx, i); err != nil {
			return nil, err
		}
		if y.isSegment(int32(i)) {
			entries = append(entries, entry{key: hilbertKey(p), segment: int32(i)})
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

// hilbertKey returns how far along the curve a place is, to within a few metres.
func hilbertKey(p geo.LatLon) (key uint64) {
	const bits, cellsPerDegree = 25, 1 << 25 / 721
	x, y := uint32((p.Lon+360)*cellsPerDegree), uint32((p.Lat+360)*cellsPerDegree)
	for bit := bits - 1; bit >= 0; bit-- {
		right, up := x>>bit&1, y>>bit&1
		key = key<<2 | uint64(3*right^up)
		if up == 0 {
			x, y = y^-right, x^-right
		}
	}
	return key
}

func newIndex(y *layout, segments []int32) index {
	boxes := make([]box, 0, len(segments)/leafSize+1)
	for leaf := range slices.Chunk(segments, leafSize) {
		boxes = append(boxes, y.boxOf(leaf))
	}
	x := index{segments: segments, levels: [][]box{boxes}}
	for len(boxes) > 1 {
		parents := make([]box, 0, len(boxes)/2+1)
		for pair := range slices.Chunk(boxes, 2) {
			parent, other := pair[0], &pair[len(pair)-1]
			parent.add(&other.low)
			parent.add(&other.high)
			parents = append(parents, parent)
		}
		boxes = parents
		x.levels = append(x.levels, boxes)
	}
	return x
}

// boxOf returns a box that holds some segments.
func (y *layout) boxOf(segments []int32) box {
	b := box{low: y.points[segments[0]], high: y.points[segments[0]]}
	bulge := 0.0 // is more than that of each arc from its chord
	for _, segment := range segments {
		from, to := &y.points[segment], &y.points[segment+1]
		b.add(from)
		b.add(to)
		bulge = max(bulge, from.SquaredChord(to)/4)
	}
	for axis := range b.low {
		b.low[axis] -= bulge
		b.high[axis] += bulge
	}
	return b
}

func (b *box) add(p *sphere.Point) {
	for axis, value := range p {
		if value < b.low[axis] {
			b.low[axis] = value
		}
		if value > b.high[axis] {
			b.high[axis] = value
		}
	}
}

// squaredGap returns the square of the distance from a point to a box.
func (b *box) squaredGap(p *sphere.Point) (sum float64) {
	for axis, value := range p {
		if gap := b.low[axis] - value; gap > 0 {
			sum += gap * gap
		} else if gap := value - b.high[axis]; gap > 0 {
			sum += gap * gap
		}
	}
	return sum
}

// A nearestSearch holds the point of a road that is nearest to a target, of those seen so far.
type nearestSearch struct {
	*streets
	target   sphere.Point
	isWanted func(road int32) bool

	segment int32 // or none
	point   sphere.Point
	// A squared chord from the target that is between these ties with that to the point.
	nearer, further float64
}

// nearest returns the spot of a wanted road that is nearest to a point, and its metres from there.
func (s *streets) nearest(target sphere.Point, isWanted func(road int32) bool) (_ spot, metres float64, found bool) {
	search := nearestSearch{streets: s, target: target, isWanted: isWanted, segment: none, nearer: math.Inf(1), further: math.Inf(1)}
	if len(s.index.segments) > 0 {
		search.visit(len(s.index.levels)-1, 0)
	}
	if search.segment == none {
		return spot{}, 0, false
	}
	return s.spotOf(search.segment, search.point), sphere.EarthRadius * target.Angle(&search.point), true
}

// visit looks under a box. It takes the nearer half first, which mostly rules the other out.
func (s *nearestSearch) visit(level, i int) {
	if level == 0 {
		segments := s.index.segments[i*leafSize:]
		s.scan(segments[:min(leafSize, len(segments))])
		return
	}
	below := s.index.levels[level-1]
	near, far := 2*i, min(2*i+1, len(below)-1)
	toNear, toFar := below[near].squaredGap(&s.target), below[far].squaredGap(&s.target)
	if toFar < toNear {
		near, far = far, near
		toNear, toFar = toFar, toNear
	}
	if toNear <= s.further {
		s.visit(level-1, near)
	}
	if toFar <= s.further && far != near {
		s.visit(level-1, far)
	}
}

func (s *nearestSearch) scan(segments []int32) {
	const tie = hair / sphere.EarthRadius
	for _, segment := range segments {
		p := sphere.NearestOn(&s.points[segment], &s.points[segment+1], &s.target)
		squared := s.target.SquaredChord(&p)
		isBetter := squared < s.nearer || squared <= s.further && segment < s.segment
		if isBetter && s.isWanted(s.roadOf[segment]) {
			chord := math.Sqrt(squared)
			s.segment = segment
			s.point = p
			s.nearer = max(chord-tie, 0) * (chord - tie)
			s.further = (chord + tie) * (chord + tie)
		}
	}
}
