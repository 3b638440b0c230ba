package heuristic

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/sphere"
	"github.com/pathfinder/pathfinder/search"
)

// LatLon is a place on the globe, in degrees.
type LatLon struct{ Lat, Lon float64 }

// GreatCircle returns the distance over the globe, scaled by the least cost per
// distance of any edge of g. It is therefore admissible and consistent whether
// costs are kilometres, minutes or anything else, as long as no edge gets cheaper.
// One free edge between two places makes it zero; [Landmarks] has no such weakness.
//
// The last digits of its estimates depend on the processor, so it may break ties
// between equally cheap paths differently from one processor to another.
//
// Nodes must list all of g, and each needs a place. Calibration takes O(V+E). A negative
// edge gives search.ErrBadCost.
func GreatCircle[N comparable, C search.Cost](g search.Graph[N, C], nodes iter.Seq[N], places map[N]LatLon) (search.Heuristic[N, C], error) {
	placed, points, err := sphere.LocateAll(places, nodes)
	if err != nil {
		return nil, err
	}
	edges, index, err := collect(context.Background(), g, slices.Values(placed), func(*intern.Index, int) error { return nil })
	if err != nil {
		return nil, err
	}
	scale := leastCostPerRadian(edges, num.ArithmeticOf[C](), points)
	return func(from, goal N) C {
		i, fromKnown := index.Find(from)
		j, goalKnown := index.Find(goal)
		if !fromKnown || !goalKnown {
			return 0
		}
		return num.FromFloat[C](scale * points[i].Angle(&points[j]))
	}, nil
}

// leastCostPerRadian returns a little less than the least ratio of an edge's cost to its
// length, so that rounding cannot make an estimate too high.
func leastCostPerRadian(g *csr.Graph, costs num.Arithmetic, points []sphere.Point) float64 {
	least := math.MaxFloat32
	for a := range g.Arcs() {
		if angle := points[a.From].Angle(&points[a.To]); angle > 0 {
			least = min(least, costs.Float(a.Cost)/angle)
		}
	}
	return least * (1 - 1e-6)
}
