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
	// Another point ties with that one if its squared chord to the target is between these.
	nearer, further float64
}

// nearest returns the spot of a wanted road that is nearest to a point, and its metres from there.
func (s *streets) nearest(target sphere.Point, isWanted func(road int32) bool) (_ spot, metres float64, found bool) {
	best := nearestSearch{streets: s, target: target, dot: s.index.view.dotOf(&target), isWanted: isWanted, segment: none}
	best.tieWith(math.Inf(1))
	if len(s.index.segments) > 0 {
		best.visit(len(s.index.levels)-1, 0)
	}
	if best.segment == none {
		return spot{}, 0, false
	}
	return s.spotOf(best.segment, best.point), sphere.EarthRadius * target.Angle(&best.point), true
}

// tieWith sets the bounds of a tie to a hair on each side of a chord.
func (s *nearestSearch) tieWith(chord float64) {
	const tie = hair / sphere.EarthRadius
	least, most := max(chord-tie, 0), chord+tie
	s.nearer, s.further = least*least, most*most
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
	for _, segment := range segments {
		p := sphere.NearestOn(&s.points[segment], &s.points[segment+1], &s.target)
		squared := s.target.SquaredChord(&p)
		isBetter := squared < s.nearer || squared <= s.further && segment < s.segment
		if isBetter && s.isWanted(s.roadOf[segment]) {
			s.segment = segment
			s.point = p
			s.tieWith(math.Sqrt(squared))
		}
	}
}
