package search

// A closest remembers the most promising node so far, for Query.Closest.
type closest[C Cost] struct {
	id       int32 // as the engine knows the node
	found    bool
	estimate C
	cost     C
}

// consider keeps a node if it has the least estimate so far, or the least cost
// among those. It reports whether it did.
func (c *closest[C]) consider(id int32, estimate, cost C) bool {
	if c.found && (estimate > c.estimate || estimate == c.estimate && cost >= c.cost) {
		return false
	}
	*c = closest[C]{id: id, found: true, estimate: estimate, cost: cost}
	return true
}
