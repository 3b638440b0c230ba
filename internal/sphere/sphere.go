// Package sphere treats places on the globe as points on the unit sphere, where neither
// the date line nor the poles are special.
package sphere

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/search"
)

// EarthRadius is the mean radius of the Earth, in metres.
const EarthRadius = 6_371_008.8

// A Point has the coordinates x, y and z.
type Point [3]float64

// At returns the point at a latitude and longitude in degrees, or an error if that is
// not on the globe. Longitudes may run up to a full turn either way.
func At(lat, lon float64) (Point, error) {
	onGlobe := math.Abs(lat) <= 90 && math.Abs(lon) <= 360
	if !onGlobe {
		return Point{}, fmt.Errorf("latitude %v, longitude %v is not on the globe", lat, lon)
	}
	sinLat, cosLat := math.Sincos(lat * math.Pi / 180)
	sinLon, cosLon := math.Sincos(lon * math.Pi / 180)
	return Point{cosLat * cosLon, cosLat * sinLon, sinLat}, nil
}

// SquaredChord returns the square of the length of the straight line between two points.
func (p *Point) SquaredChord(q *Point) float64 {
	x, y, z := p[0]-q[0], p[1]-q[1], p[2]-q[2]
	return float64(x*x) + float64(y*y) + float64(z*z) // the conversions forbid fused multiply-adds
}

// Angle returns the length of the shortest arc between two points, in radians. It works
// from chords, which stay accurate for points that are close together or nearly opposite.
func (p *Point) Angle(q *Point) float64 {
	squared := p.SquaredChord(q)
	if squared < 1.0/32 {
		// Up to 1,100 km on Earth, this much of the series of 2 asin(chord/2) is exact
		// to 14 digits, and several times as fast as the library's functions.
		s := squared
		return math.Sqrt(s) * (1 + s*(1.0/24+s*(3.0/640+s*(5.0/7168+s*(35.0/294912+s*(63.0/2883584))))))
	}
	opposite := Point{-q[0], -q[1], -q[2]}
	return 2 * math.Atan2(math.Sqrt(squared), math.Sqrt(p.SquaredChord(&opposite)))
}

// A Place is shaped like heuristic.LatLon, whose package imports this one.
type Place interface{ ~struct{ Lat, Lon float64 } }

// Locate returns the point of a node, or search.ErrBadNode if it has no place on the globe.
func Locate[N comparable, P Place](places map[N]P, n N) (Point, error) {
	place, known := places[n]
	if !known {
		return Point{}, fmt.Errorf("%w: %v has no coordinates", search.ErrBadNode, n)
	}
	degrees := struct{ Lat, Lon float64 }(place)
	point, err := At(degrees.Lat, degrees.Lon)
	if err != nil {
		return Point{}, fmt.Errorf("%w: %v: %w", search.ErrBadNode, n, err)
	}
	return point, nil
}

// LocateAll lists nodes without repeats, and the point of each. It stops at the first that
// has no place, so the work is bounded even on an endless graph.
func LocateAll[N comparable, P Place](places map[N]P, nodes iter.Seq[N]) ([]N, []Point, error) {
	if nodes == nil {
		return nil, nil, fmt.Errorf("%w: the list of nodes is nil", search.ErrBadQuery)
	}
	var seen intern.Table[N]
	var points []Point
	for n := range nodes {
		if isRepeat := int(seen.Add(&n)) < len(points); isRepeat {
			continue
		}
		point, err := Locate(places, n)
		if err != nil {
			return nil, nil, err
		}
		points = append(points, point)
	}
	return slices.Collect(intern.All(&seen)), points, nil
}
