package roads

import (
	"math"

	"github.com/pathfinder/pathfinder/internal/sphere"
)

// A nearestSearch holds the point of a road that is nearest to a target, of those seen so far.
type nearestSearch struct {
	*streets
	target   sphere.Point
	dot      dot // of that
	isWanted func(road int32) bool

	segment int32 // or none
	point   sphere.Point
	// A squared chord from the target that is between these ties with that to the point.
	nearer, further float64
}

// nearest returns the spot of a wanted road that is nearest to a point, and its metres from there.
func (s *streets) nearest(target sphere.Point, isWanted func(road int32) bool) (_ spot, metres float64, found bool) {
	search := nearestSearch{streets: s, target: target, dot: s.index.view.dotOf(&target), isWanted: isWanted, segment: none, nearer: math.Inf(1), further: math.Inf(1)}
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
	toNear, toFar := below[near].squaredGap(s.dot), below[far].squaredGap(s.dot)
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
