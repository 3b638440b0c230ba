package num

import "math"

// A Sum is the cost of a route, with a bound on how far rounding has taken it from the
// true one. The zero Sum stands for no route.
type Sum struct {
	Cost   Wide
	Error  float64
	Exists bool
}

// Beats reports whether s exists, and is cheaper than other if that does. Neither may be negative.
func (s Sum) Beats(other Sum) bool { return s.Exists && (!other.Exists || s.Cost < other.Cost) }

// Extend returns a Sum after one more edge. It does not exist if it overflows.
//
// The addition's own error is found exactly (Knuth, TAOCP 4.2.2). An edge that costs a
// whole number is taken to be exact; any other may have been rounded once already.
func (a *Arithmetic) Extend(s Sum, edge Wide) Sum {
	total := a.Plus(s.Cost, edge)
	if !a.FitsSigned(s.Cost, edge, total) {
		return Sum{Cost: a.Max}
	}
	next := Sum{Cost: total, Error: s.Error, Exists: s.Exists}
	if !a.float {
		return next
	}
	before, added, after := s.Cost.float(), edge.float(), total.float()
	edgePart := after - before
	lost := (before - (after - edgePart)) + (added - edgePart)
	next.Error += math.Abs(lost)
	if added != math.Trunc(added) {
		next.Error += float64(math.Abs(added) * a.Epsilon())
	}
	return next
}

// Ties reports whether two routes exist, and differ in cost by no more than rounding explains.
func (a *Arithmetic) Ties(x, y Sum) bool {
	if !x.Exists || !y.Exists {
		return false
	}
	return x.Cost == y.Cost || a.float && math.Abs(x.Cost.float()-y.Cost.float()) <= x.Error+y.Error
}

// WithSlack returns a little more than a cost, so that rounding in an estimate cannot
// hide a path of that cost. Integers need none.
func (a *Arithmetic) WithSlack(cost Wide) Wide {
	slack := a.FromFloat(a.Float(cost) * math.Sqrt(a.Epsilon()))
	total, _ := a.Add(cost, slack)
	return total
}

// IsConsistent reports whether an estimate falls by no more than the cost of an edge,
// give or take rounding.
func (a *Arithmetic) IsConsistent(before, cost, after Wide) bool {
	const roundings = 4
	allowed, _ := a.Add(after, cost)
	return before <= allowed || a.float && before.float()-allowed.float() <= roundings*a.Epsilon()*before.float()
}
