package heuristic

import (
	"math"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// Point is any type shaped like image.Point.
type Point interface{ ~struct{ X, Y int } }

// Manhattan is |dx| + |dy|. It is admissible with four moves that cost at least
// 1, and overestimates where a diagonal step costs less than 2.
func Manhattan[P Point, C search.Cost](from, goal P) C {
	sum, _ := num.Add(gaps(from, goal))
	return num.FromUint[C](sum)
}

// Chebyshev is max(|dx|, |dy|). It is admissible with four or eight moves that
// cost at least 1.
func Chebyshev[P Point, C search.Cost](from, goal P) C {
	dx, dy := gaps(from, goal)
	return num.FromUint[C](max(dx, dy))
}

// Euclidean is the length of the straight line. It is admissible if no edge costs
// less than its length.
func Euclidean[P Point, C search.Cost](from, goal P) C {
	dx, dy := gaps(from, goal)
	return num.FromFloat[C](euclidean(float64(dx), float64(dy)))
}

// Octile is the cost across an empty grid of eight moves. It is admissible if a
// straight step costs at least 1 and a diagonal one at least √2.
func Octile[P Point, C search.Cost](from, goal P) C {
	dx, dy := gaps(from, goal)
	return num.FromFloat[C](unitOctile(float64(dx), float64(dy)))
}

// OctileCosts returns [Octile] for other step costs, as in
// OctileCosts[image.Point](10, 14). It is admissible if no step costs less than
// these, whatever their ratio.
func OctileCosts[P Point, C search.Cost](straight, diagonal C) search.Heuristic[P, C] {
	return func(from, goal P) C {
		dx, dy := gaps(from, goal)
		return num.FromFloat[C](octile(float64(dx), float64(dy), float64(straight), float64(diagonal)))
	}
}

// ManhattanFunc returns [Manhattan] for nodes whose position xy gives. Name the
// cost type, as in ManhattanFunc[int](xy).
func ManhattanFunc[C search.Cost, N comparable, T search.Cost](xy func(N) (x, y T)) search.Heuristic[N, C] {
	return byMetric[C](xy, func(dx, dy float64) float64 { return dx + dy })
}

// ChebyshevFunc returns [Chebyshev] for nodes whose position xy gives.
func ChebyshevFunc[C search.Cost, N comparable, T search.Cost](xy func(N) (x, y T)) search.Heuristic[N, C] {
	return byMetric[C](xy, math.Max)
}

// EuclideanFunc returns [Euclidean] for nodes whose position xy gives.
func EuclideanFunc[C search.Cost, N comparable, T search.Cost](xy func(N) (x, y T)) search.Heuristic[N, C] {
	return byMetric[C](xy, euclidean)
}

// OctileFunc returns [Octile] for nodes whose position xy gives.
func OctileFunc[C search.Cost, N comparable, T search.Cost](xy func(N) (x, y T)) search.Heuristic[N, C] {
	return byMetric[C](xy, unitOctile)
}

// OctileCostsFunc returns [OctileCosts] for nodes whose position xy gives.
func OctileCostsFunc[C search.Cost, N comparable, T search.Cost](xy func(N) (x, y T), straight, diagonal C) search.Heuristic[N, C] {
	return byMetric[C](xy, func(dx, dy float64) float64 {
		return octile(dx, dy, float64(straight), float64(diagonal))
	})
}

// byMetric returns the heuristic that applies a metric to |dx| and |dy|.
func byMetric[C search.Cost, N comparable, T search.Cost](xy func(N) (x, y T), metric func(dx, dy float64) float64) search.Heuristic[N, C] {
	return func(from, goal N) C {
		x0, y0 := xy(from)
		x1, y1 := xy(goal)
		return num.FromFloat[C](metric(floatGap(x0, x1), floatGap(y0, y1)))
	}
}

// floatGap returns |a - b|. Integers are subtracted first, as converting them may round.
func floatGap[T search.Cost](a, b T) float64 {
	if num.IsFloat[T]() {
		return math.Abs(float64(a) - float64(b))
	}
	return float64(gap(a, b))
}

// gap returns |a - b| for two integers, which need not fit in their type.
func gap[T search.Cost](a, b T) uint64 { return uint64(max(a, b)) - uint64(min(a, b)) }

// gaps returns |dx| and |dy|.
func gaps[P Point](from, goal P) (dx, dy uint64) {
	a, b := struct{ X, Y int }(from), struct{ X, Y int }(goal)
	return gap(a.X, b.X), gap(a.Y, b.Y)
}

// The conversions of products below forbid fused multiply-adds, which would make
// estimates, and so paths, differ between platforms.

func euclidean(dx, dy float64) float64 { return math.Sqrt(float64(dx*dx) + float64(dy*dy)) }

func unitOctile(dx, dy float64) float64 { return octile(dx, dy, 1, math.Sqrt2) }

func octile(dx, dy, straight, diagonal float64) float64 {
	straight = min(straight, diagonal)   // a zigzag of diagonal steps can replace straight ones
	diagonal = min(diagonal, 2*straight) // two straight steps can replace a diagonal one
	return float64(diagonal*min(dx, dy)) + float64(straight*math.Abs(dx-dy))
}
