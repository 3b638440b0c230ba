// Package geo ties a graph to the globe. It measures the [Distance] between places, finds
// the node nearest to a position with an [Index], and writes a route as GeoJSON through a
// [Feature]. All of it holds across the date line and at the poles.
//
// A graph's places are a map from node to [LatLon], such as adjacency.ReadCoordinates
// returns. A place is on the globe if its latitude is within ±90° and its longitude
// within ±360°.
package geo

import (
	"math"

	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/sphere"
)

// LatLon is a place on the globe, in degrees.
type LatLon = heuristic.LatLon

// Distance returns the metres between two places along a great circle, or NaN if either
// is not on the globe. It takes the Earth for a sphere, which errs by up to 0.6%.
func Distance(a, b LatLon) float64 {
	p, errA := sphere.At(a.Lat, a.Lon)
	q, errB := sphere.At(b.Lat, b.Lon)
	if errA != nil || errB != nil {
		return math.NaN()
	}
	return sphere.EarthRadius * p.Angle(&q)
}
