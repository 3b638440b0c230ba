package engine

import (
	"math"

	"github.com/pathfinder/pathfinder/internal/num"
)

// A sum is the cost of a route, with a bound on how far rounding has taken it from the
// true one. The zero sum stands for no route.
type sum struct {
	cost   Cost
	error  float64
	exists bool
}

// beats reports whether s exists, and is cheaper than other if that does. Neither may be negative.
func (s sum) beats(other sum) bool { return s.exists && (!other.exists || s.cost < other.cost) }

// rounding is the arithmetic of sums.
type rounding struct{ num.Arithmetic }

// plus returns the sum after one more edge. It does not exist if it overflows.
//
// The addition's own error is found exactly (Knuth, TAOCP 4.2.2). An edge that costs a
// whole number is taken to be exact; any other may have been rounded once already.
func (r *rounding) plus(s sum, edge Cost) sum {
	total := r.Plus(s.cost, edge)
	if !r.FitsSigned(s.cost, edge, total) {
		return sum{cost: r.Max}
	}
	next := sum{cost: total, error: s.error, exists: s.exists}
	if !r.IsFloat() {
		return next
	}
	before, added, after := r.Float(s.cost), r.Float(edge), r.Float(total)
	edgePart := after - before
	lost := (before - (after - edgePart)) + (added - edgePart)
	next.error += math.Abs(lost)
	if added != math.Trunc(added) {
		next.error += float64(math.Abs(added) * r.Epsilon())
	}
	return next
}

// ties reports whether two routes exist, and differ in cost by no more than rounding explains.
func (r *rounding) ties(a, b sum) bool {
	if !a.exists || !b.exists {
		return false
	}
	return a.cost == b.cost || r.IsFloat() && math.Abs(r.Float(a.cost)-r.Float(b.cost)) <= a.error+b.error
}
