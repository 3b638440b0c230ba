package search

import (
	"fmt"

	"github.com/pathfinder/pathfinder/internal/num"
)

// This file holds what the two bidirectional searches share.
//
// MaxDepth, MaxCost and Closest speak of whole paths from a start, which only the
// forward side knows. A bidirectional search ignores them for as long as it can, and
// hands over to its forward-only form once one of them matters.

// fixesForwardPath reports whether the query must get the very path that the forward-only
// form gives, because FIFO promises the same path in every release.
func (p *problem[N, C]) fixesForwardPath() bool {
	return p.query.FIFO && (p.limitsDepth() || p.limitsCost() || p.query.Closest)
}

// backwardTask returns the task of searching from the goals, against the edges, and the
// goals as its starts.
func backwardTask[N comparable, C Cost](t task[N, C], buffer []Edge[int32, C]) (back task[N, C], starts []Edge[int32, C], err error) {
	p := t.problem
	switch {
	case p.traits.reversible == nil:
		return back, nil, fmt.Errorf("%w: a bidirectional search needs a Reversible graph", ErrBadQuery)
	case p.query.IsGoal != nil:
		return back, nil, fmt.Errorf("%w: a bidirectional search needs Goals, not IsGoal", ErrBadQuery)
	}
	reverse := p.traits.reversible.Reverse()
	if reverse == nil {
		return back, nil, fmt.Errorf("%w: the graph's reverse is nil", ErrBadQuery)
	}
	traits := traitsOf(reverse)
	back = t
	back.space = &t.spares.reverse
	back.space.reset(reverse, &traits, &p.query, t.space.table, t.monitor)
	back.space.backward = true
	if !back.space.isNumbered() || !t.space.isNumbered() { // the sides must agree on slots
		back.space.ignoreNumbers()
		p.ignoreNumbers()
	}
	starts = buffer[:0]
	for _, goal := range p.goals {
		starts = append(starts, Edge[int32, C]{To: goal})
	}
	return back, starts, nil
}

// join returns the path through the slot where two trees meet, priced by the graph.
// It is valid until the next path is made.
func (m *pathMaker[N, C]) join(meeting int32, forward, backward tree) ([]hop[C], error) {
	hops := m.routeTo(meeting, forward)
	for slot := backward.parentOf(meeting); slot != none; slot = backward.parentOf(slot) {
		hops = append(hops, hop[C]{slot: slot})
	}
	m.hops = hops
	return hops, m.price(hops)
}

// keepsLimits reports whether a path keeps to MaxDepth and MaxCost.
func (m *pathMaker[N, C]) keepsLimits(hops []hop[C]) bool {
	if len(hops)-1 > m.problem.maxDepth {
		return false
	}
	if !m.problem.limitsCost() {
		return true
	}
	var total C
	for _, h := range hops {
		var fits bool
		total, fits = num.Add(total, h.cost)
		if !fits {
			return false
		}
	}
	return total <= m.problem.maxCost
}
