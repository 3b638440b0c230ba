package engine

// A ranked engine expands routes in the order of a ranking. After advance returns at
// a goal it can go on, which is what trees, tables and alternative paths build on.
type ranked interface {
	engine
	forest
	// goal returns the route at which advance returned, and whether it is the first to its slot.
	goal() (id int32, first bool)
	// skipGoal keeps the next call of advance from expanding that route.
	skipGoal()
	// lowerBound returns the cost and estimate of the route at which advance last
	// stopped. If the estimates are admissible, no path not yet found costs less.
	lowerBound() Cost
	// overflowed reports whether overflow has kept the search from a node.
	overflowed() bool
	// isExhausted reports whether advance failed because it had run out of nodes.
	isExhausted() bool
}

// startRanked starts the engine that suits a ranking under the problem's limits. One
// route to each node is enough, unless a limit is in a measure that the ranking ignores.
func startRanked(t task, r ranking, needsDepths bool) ranked {
	p := t.problem
	// No route that a search keeps has as many edges as the graph has nodes.
	isSlack := t.space.layout.IsNumbered && p.MaxDepth >= t.space.size()
	depthCanBind := p.LimitsDepth && (!isSlack || p.FIFO)
	if depthCanBind || p.LimitsCost && r.order == byEstimate {
		return startLabelSetting(t, r)
	}
	b := startBestFirst(t, r, p.starts, needsDepths || p.needsSteps())
	switch {
	case r.order == byInflatedTotal:
		return weighted{b}
	case b.isPlain():
		return aStar{b}
	}
	return b
}
