package heuristic

import (
	"fmt"
	"iter"
	"math"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// LatLon is a place on the globe, in degrees.
type LatLon struct{ Lat, Lon float64 }

// GreatCircle returns the distance over the globe, scaled by the least cost per
// distance of any edge of g. It is therefore admissible and consistent whether
// costs are kilometres, minutes or anything else, as long as no edge gets cheaper.
// One free edge between two places makes it zero; [Landmarks] has no such weakness.
//
// Nodes must list all of g, and each needs a place. Calibration takes O(V+E).
func GreatCircle[N comparable, C search.Cost](g search.Graph[N, C], nodes iter.Seq[N], places map[N]LatLon) (search.Heuristic[N, C], error) {
	edges, index, err := csr.Collect(g, nodes)
	if err != nil {
		return nil, err
	}
	vectors := make([]vector, index.Len())
	for i := range vectors {
		n := index.Key(int32(i))
		switch p, ok := places[n]; {
		case !ok:
			return nil, fmt.Errorf("%w: %v has no coordinates", search.ErrBadNode, n)
		case math.Abs(p.Lat) <= 90 && math.Abs(p.Lon) <= 360:
			vectors[i] = p.vector()
		default:
			return nil, fmt.Errorf("%w: %v is at latitude %v and longitude %v", search.ErrBadNode, n, p.Lat, p.Lon)
		}
	}
	scale := math.MaxFloat32
	for a := range edges.Arcs() {
		if angle := vectors[a.From].angle(vectors[a.To]); angle > 0 {
			scale = min(scale, float64(a.Cost)/angle)
		}
	}
	scale *= 1 - 1e-6 // a margin for rounding
	return func(from, goal N) C {
		i, known := index.Find(from)
		j, alsoKnown := index.Find(goal)
		if !known || !alsoKnown {
			return 0
		}
		return num.FromFloat[C](scale * vectors[i].angle(vectors[j]))
	}, nil
}

// A vector is a point on the unit sphere.
type vector struct{ x, y, z float64 }

func (p LatLon) vector() vector {
	sinLat, cosLat := math.Sincos(p.Lat * math.Pi / 180)
	sinLon, cosLon := math.Sincos(p.Lon * math.Pi / 180)
	return vector{cosLat * cosLon, cosLat * sinLon, sinLat}
}

// angle works from the chord, which stays accurate for places close together.
func (v vector) angle(w vector) float64 {
	x, y, z := v.x-w.x, v.y-w.y, v.z-w.z
	return 2 * math.Asin(min(1, math.Sqrt(x*x+y*y+z*z)/2))
}
