// Package resource finds cheapest routes under budgets: within an hour, before the battery is flat,
// or leaving at eight.
//
// Besides its cost, a route carries a label of the caller's own, such as the time used or the
// charge left. One route beats another to the same node if it costs no more and its label
// dominates the other's. A route that is beaten goes no further, which makes this far quicker than
// putting the label into the node.
//
// # What the functions must satisfy
//
// The answer is a cheapest route if all of these hold.
//
//   - No step costs less than 0.
//   - Dominates is like <=. It holds for equal labels, and if a dominates b and b dominates c, then
//     a dominates c.
//   - If route A beats route B, then wherever B can go next, A can get there and still beat it.
//     So more charge must never forbid a trip, and being early must never cost more.
//   - Estimate never overestimates, whatever the label.
//
// Where waiting pays, as for a train, add the wait to the step that follows it, and offer that beside any
// step that leaves at once. A step that only waits is beaten by the route that takes it, and so is never
// taken. If waiting itself costs, an earlier clock is not always better, so let only equal ones dominate.
//
// The errors and the promises are those of package search. The algorithm is in labelsetting.go.
package resource

import (
	"context"
	"iter"

	"github.com/pathfinder/pathfinder/search"
)

// A Step takes a route one node further.
type Step[N comparable, L any, C search.Cost] struct {
	To    N
	Label L // on arrival
	Cost  C // of this step alone; +Inf is impassable
}

// A Problem is a question for [Find] or [Front]. It needs IsGoal and Extend. Any number of
// goroutines may search one, if its functions allow that.
type Problem[N comparable, L any, C search.Cost] struct {
	Start  N
	Label  L // what the route carries at Start
	IsGoal func(N) bool

	// Extend appends to dst the steps that are allowed from a node, for a route that has come there
	// with a label and has paid so much. A step may stay at the node, as for charging.
	// To bound the cost, test paid. Extend must not keep dst, nor change what label points to.
	Extend func(dst []Step[N, L, C], from N, label L, paid C) []Step[N, L, C]
	// Dominates reports whether a is at least as good as b. If it is nil, cost alone decides.
	Dominates func(a, b L) bool
	// Estimate guides the search, as a [search.Heuristic] does. It may be nil.
	Estimate func(N) C

	// MaxExpanded limits how many routes are extended. The default is no limit.
	MaxExpanded int
	// MaxMemory is as in [search.Query]. It counts the labels, but nothing that they point to.
	MaxMemory int64
}

// A Result is a route, whose Path may come to a node more than once. Its Stats count routes where
// those of package search count nodes. After an error only they are filled. Edges and LowerBound never are.
type Result[N comparable, L any, C search.Cost] struct {
	search.Result[N, C]
	Labels []L // at each node of Path
}

// Find returns a cheapest route to a goal, or [search.ErrNoPath] if Extend allows none.
//
// It is label setting (Hansen, 1980; Martins, 1984), guided as A* is. With a consistent estimate
// and no free steps, it extends only routes that no other beats. A label that is one number then
// takes O(log R) for each of the R steps listed. Other labels are also compared with those kept at
// the node. R can grow exponentially, as the problem is NP-hard; coarser labels make it smaller.
//
// Unless Dominates is nil, it extends all the routes whose cost plus estimate ties with the answer's, where
// A* would run ahead. Running ahead with a poor label can waste far more.
func Find[N comparable, L any, C search.Cost](ctx context.Context, p Problem[N, L, C]) (Result[N, L, C], error) {
	s, err := open(ctx, &p, cheapest)
	if err != nil {
		return Result[N, L, C]{}, err
	}
	res, err := s.next()
	s.close(res.Stats.PeakMemory)
	return res, err
}

// Front yields the routes to a goal that no other beats, cheapest first: the whole trade-off between
// cost and label. Of those that are equal in both it yields one. Routes to different goals compete
// too, and a route may pass a goal and end later with a better label. Floating-point costs that
// differ by rounding alone may come in either order, and under an Estimate one of those may beat another.
//
// It ends when no route can be extended. To end it sooner, let Extend leave out the steps that
// cannot improve on the routes yielded so far, as in the example.
//
// The limits and Stats cover all the routes so far. If there is no route at all, or the search
// fails, the error is the last thing yielded.
func Front[N comparable, L any, C search.Cost](ctx context.Context, p Problem[N, L, C]) iter.Seq2[Result[N, L, C], error] {
	return func(yield func(Result[N, L, C], error) bool) {
		if p.Dominates == nil { // the cheapest route beats all others
			yield(Find(ctx, p))
			return
		}
		s, err := open(ctx, &p, unbeaten)
		if err != nil {
			yield(Result[N, L, C]{}, err)
			return
		}
		res, err := s.next()
		for yield(res, err) && err == nil {
			res, err = s.next()
			if err == search.ErrNoPath { //nolint:errorlint // it is never wrapped
				break
			}
		}
		s.close(res.Stats.PeakMemory)
	}
}
