package ch

import (
	"context"
	"errors"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/num"
)

// A router is a hierarchy that knows its nodes only by number.
type router struct {
	net    *network
	metric metric
	plan   plan

	upward upwardGraph
	runs   []run  // by shortcut; nil if none were laid
	steps  []step // of the runs
}

// A plan is what Build or Customize decides, and all that a saved file needs to hold.
type plan struct {
	ranking
	shortcuts []shortcut
	// incomplete tells that shortcuts too dear for the cost type were left out. Build
	// keeps them, but a saved file may not have.
	incomplete bool
}

// A shortcut stands for two earlier arcs, one after the other. The arcs of a hierarchy
// are the edges of its network, and then its shortcuts.
type shortcut struct{ first, second int32 }

// An arc is an edge or a shortcut, between two ranks.
type arc struct {
	weight     weight
	tail, head int32
}

// A plan that Build or Customize made has none of these faults, but one from a file may.
var (
	errEarly    = errors.New("a shortcut comes before its parts")
	errNotAPath = errors.New("a shortcut is not a path")
)

// assemble makes the router that a plan describes, in linear time.
func assemble(ctx context.Context, net *network, m metric, p plan) (*router, error) {
	rt, err := assembleWithoutRuns(ctx, net, m, p)
	if err != nil {
		return nil, err
	}
	return rt, rt.layRuns(ctx)
}

// assembleWithoutRuns is quicker than assemble, and its router unpacks a little more slowly.
func assembleWithoutRuns(ctx context.Context, net *network, m metric, p plan) (*router, error) {
	rt := &router{net: net, metric: m, plan: p}
	arcs := make([]arc, len(net.heads), len(net.heads)+len(p.shortcuts))
	err := net.eachEdge(ctx, func(edge, tail, head int32) {
		arcs[edge] = arc{weight: m.weight(edge), tail: p.ranks[tail], head: p.ranks[head]}
	})
	if err != nil {
		return nil, err
	}
	arcs, err = appendShortcuts(ctx, m.scale, arcs, p.shortcuts)
	if err != nil {
		return nil, err
	}
	rt.upward, err = newUpwardGraph(ctx, net.nodeCount(), p.core, arcs)
	if err != nil {
		return nil, err
	}
	return rt, nil
}

// appendShortcuts appends the arc of each shortcut to those of the edges.
func appendShortcuts(ctx context.Context, sc scale, arcs []arc, shortcuts []shortcut) ([]arc, error) {
	for i, s := range shortcuts {
		if err := budget.PollAt(ctx, i); err != nil {
			return nil, err
		}
		if min(s.first, s.second) < 0 || int(max(s.first, s.second)) >= len(arcs) {
			return nil, errEarly
		}
		first, second := arcs[s.first], arcs[s.second]
		if first.head != second.tail {
			return nil, errNotAPath
		}
		arcs = append(arcs, arc{weight: sc.addCapped(first.weight, second.weight), tail: first.tail, head: second.head})
	}
	return arcs, nil
}

// mayLoseRoutes reports whether a path that begins at the given weight could be too heavy
// for the hierarchy. If so, finding none does not prove that there is none.
func (rt *router) mayLoseRoutes(start weight) bool {
	bound := rt.metric.addCapped(start, rt.metric.total)
	return rt.plan.incomplete || rt.metric.add(bound, bound) >= infinite // twice, to allow for rounding
}

// errTooDear stands for a *search.LimitError, whose text needs the cost type.
var errTooDear = errors.New("the path costs more than MaxCost")

// checkCost returns an error if the cost of a cheapest path has overflowed or is over a limit.
func (rt *router) checkCost(cost, limit num.Wide) error {
	a := &rt.metric.arithmetic
	if a.IsInf(cost) {
		return errUndecided
	}
	if cost <= limit {
		return nil
	}
	// Another path of the same true cost could round to less, and so be within the limit.
	if a.IsFloat() && weight(a.FromFloat(a.Float(cost)-a.Float(limit))) <= rt.rounding(weight(cost)) {
		return errUndecided
	}
	return errTooDear
}

// rounding returns how far the cost of a path may be from the true sum: 0 for integers. Each edge can
// add one rounding error, and no cheapest path has more edges than there are nodes.
func (rt *router) rounding(w weight) weight {
	a := &rt.metric.arithmetic
	cost := a.FromFloat(rt.metric.magnitude(w)) // a weight has more digits than a float32
	relative := min(a.Epsilon()*float64(rt.net.nodeCount()), 1)
	return weight(a.FromFloat(relative * a.Float(cost)))
}
