package search

import (
	"math"

	"github.com/pathfinder/pathfinder/internal/num"
)

// A sum is the cost of a route, with a bound on how far rounding has taken it from the
// true one. The zero sum stands for no route.
type sum[C Cost] struct {
	cost   C
	error  float64
	exists bool
}

// plus returns the sum after one more edge. It does not exist if it overflows.
//
// The addition's own error is found exactly (Knuth, TAOCP 4.2.2). An edge that costs a
// whole number is taken to be exact; any other may have been rounded once already.
func (s sum[C]) plus(edge C) sum[C] {
	total, fits := num.AddSigned(s.cost, edge)
	if !fits {
		return sum[C]{cost: num.Max[C]()}
	}
	next := sum[C]{cost: total, error: s.error, exists: s.exists}
	if !num.IsFloat[C]() {
		return next
	}
	edgePart := total - s.cost
	lost := (s.cost - (total - edgePart)) + (edge - edgePart)
	next.error += math.Abs(float64(lost))
	if float64(edge) != math.Trunc(float64(edge)) {
		next.error += float64(math.Abs(float64(edge)) * num.Epsilon[C]())
	}
	return next
}

// ties reports whether two routes exist, and differ in cost by no more than rounding explains.
func (s sum[C]) ties(other sum[C]) bool {
	if !s.exists || !other.exists {
		return false
	}
	difference := max(s.cost, other.cost) - min(s.cost, other.cost)
	return float64(difference) <= s.error+other.error
}

// beats reports whether s exists, and is cheaper than other if that does.
func (s sum[C]) beats(other sum[C]) bool { return s.exists && (!other.exists || s.cost < other.cost) }

// sumAlong adds up some edges of a subgraph.
func (g *subgraph[C]) sumAlong(edges []int) sum[C] {
	total := sum[C]{exists: true}
	for _, edge := range edges {
		total = total.plus(g.edges[edge].Cost)
	}
	return total
}
