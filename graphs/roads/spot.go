package roads

import (
	"slices"

	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/internal/sphere"
)

// A spot is a point of a road.
type spot struct {
	road    int32
	segment int32
	metres  float64 // along the road
	place   geo.LatLon
}

// hair is the metres within which two points are taken for one. It is far more than their rounding.
const hair = 1e-6

// spotOf returns the spot of a point of a segment.
func (y *layout) spotOf(segment int32, p sphere.Point) spot {
	road := y.roadOf[segment]
	s := spot{road: road, segment: segment, metres: y.metresTo(road, segment)}
	along := float64(sphere.EarthRadius * y.points[segment].Angle(&p))
	whole := y.metresOf(segment)
	switch {
	case along <= hair:
		s.place = y.places[segment]
	case along >= whole-hair:
		s.place = y.places[segment+1]
		s.metres += whole
	default:
		s.place.Lat, s.place.Lon = p.LatLon()
		s.metres += along
	}
	return s
}

// spotAt returns the spot that is some metres along a road.
func (y *layout) spotAt(road int32, metres float64) spot {
	if metres >= y.metres[road] && metres > 0 {
		return y.endOf(forwardOn(road))
	}
	segment := y.firstPlace[road]
	for segment+1 < y.lastPlace(road) && metres > y.metresOf(segment) {
		metres -= y.metresOf(segment)
		segment++
	}
	return y.spotOf(segment, sphere.Toward(&y.points[segment], &y.points[segment+1], metres/sphere.EarthRadius))
}

// endOf returns the spot at which a leg ends.
func (y *layout) endOf(l leg) spot {
	road := l.road()
	if l.isBackward() {
		return spot{road: road, segment: y.firstPlace[road], place: y.places[y.firstPlace[road]]}
	}
	return spot{road: road, segment: y.lastPlace(road) - 1, metres: y.metres[road], place: y.places[y.lastPlace(road)]}
}

// junctionAt returns the junction at a spot, or none.
func (y *layout) junctionAt(s spot) int32 {
	switch s.metres {
	case 0:
		return y.tails[forwardOn(s.road)]
	case y.metres[s.road]:
		return y.head(forwardOn(s.road))
	}
	return none
}

// appendPlace appends a place to a shape, unless that ends there already.
func appendPlace(shape []geo.LatLon, p geo.LatLon) []geo.LatLon {
	if len(shape) > 0 && shape[len(shape)-1] == p {
		return shape
	}
	return append(shape, p)
}

// appendBetween appends the shape of a road from one of its spots to another.
func (y *layout) appendBetween(shape []geo.LatLon, from, to spot) []geo.LatLon {
	shape = appendPlace(shape, from.place)
	if from.segment <= to.segment {
		for _, p := range y.places[from.segment+1 : to.segment+1] {
			shape = appendPlace(shape, p)
		}
	} else {
		for _, p := range slices.Backward(y.places[to.segment+1 : from.segment+1]) {
			shape = appendPlace(shape, p)
		}
	}
	return appendPlace(shape, to.place)
}

// appendLeg appends the shape of a whole leg to one that is not empty.
func (y *layout) appendLeg(shape []geo.LatLon, l leg) []geo.LatLon {
	places := y.places[y.firstPlace[l.road()]:y.firstPlace[l.road()+1]]
	if l.isBackward() {
		shape = appendPlace(shape, places[len(places)-1])
		for i := len(places) - 2; i >= 0; i-- {
			shape = append(shape, places[i])
		}
		return shape
	}
	return append(appendPlace(shape, places[0]), places[1:]...)
}
