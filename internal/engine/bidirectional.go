package engine

// This file holds what the two bidirectional searches share.
//
// MaxDepth, MaxCost and Closest speak of whole paths from a start, which only the
// forward side knows. A bidirectional search ignores them for as long as it can, and
// hands over to its forward-only form once one of them matters.

// fixesForwardPath reports whether the query must get the very path that the forward-only
// form gives, because FIFO promises the same path in every release.
func (p *problem) fixesForwardPath() bool {
	return p.FIFO && (p.LimitsDepth || p.LimitsCost || p.Closest)
}

// backward returns the task of searching from the goals, against the edges. It appends the goals
// to starts.
func (t *task) backward(starts []Edge) (task, []Edge, error) {
	back := *t
	back.space = &t.spares.reverse
	if err := back.space.open(t.problem); err != nil {
		return back, nil, err
	}
	if !back.space.layout.IsNumbered || !t.space.layout.IsNumbered { // the sides must agree on slots
		back.space.use(t.problem.front.IgnoreNumbers(Backward), nil)
		if err := t.ignoreNumbers(); err != nil {
			return back, nil, err
		}
	}
	for _, goal := range t.problem.goals {
		starts = append(starts, Edge{To: goal})
	}
	return back, starts, nil
}

// join returns the path along a forward route and then back along a backward one to the same slot.
// If that does not keep to MaxDepth and MaxCost, the error is forwardOnly.
func (t *task) join(forward forest, forwardID int32, backward forest, backwardID int32, forwardOnly handOver) ([]hop, error) {
	hops := t.hopsTo(forward, forwardID)
	for id := backward.route(backwardID).parent; id != none; {
		next := backward.route(id)
		hops = append(hops, hop{slot: next.slot})
		id = next.parent
	}
	t.spares.hops = hops
	if err := t.price(hops); err != nil {
		return nil, err
	}
	if len(hops)-1 > t.problem.MaxDepth {
		return nil, forwardOnly
	}
	if t.problem.LimitsCost {
		if path, err := t.addUp(hops); err != nil || path[len(path)-1].Total > t.problem.MaxCost {
			return nil, forwardOnly
		}
	}
	return hops, nil
}
