package engine

// A closest remembers the most promising route so far, for Query.Closest.
type closest struct {
	id       int32
	found    bool
	estimate Cost
	cost     Cost
}

// consider keeps a route if it has the least estimate so far, or the least cost
// among those. It reports whether it did.
func (c *closest) consider(id int32, estimate, cost Cost) bool {
	if c.found && (estimate > c.estimate || estimate == c.estimate && cost >= c.cost) {
		return false
	}
	*c = closest{id: id, found: true, estimate: estimate, cost: cost}
	return true
}

// estimateAndConsider is consider for an engine that has no estimate for the route's slot.
func (c *closest) estimateAndConsider(t *task, id, slot int32, cost Cost) error {
	estimate, err := t.estimate(slot, 1)
	if err == nil {
		c.consider(id, estimate, cost)
	}
	return err
}

// path returns the path of the route that was kept.
func (c *closest) path(t *task, routes forest) ([]Step, error) {
	if !c.found {
		return t.pathOfFirstStart()
	}
	return t.pathTo(routes, c.id)
}

// A trail is a copy of the path to the closest node, for the engines that keep only their
// current path. Its slots may be given out again, so it has the front pin their nodes.
type trail struct {
	closest closest
	hops    []hop
	// shared is how many of its first nodes are still on the engine's path, so that a
	// long descent does not copy them again.
	shared int
}

func (tr *trail) reset() { *tr = trail{hops: tr.hops[:0]} }

// retreatTo notes that the engine's path has shrunk to the given length.
func (tr *trail) retreatTo(length int) { tr.shared = min(tr.shared, length) }

// A walker has a current path.
type walker interface {
	// hopAt returns the hop at an index of that path, by the cheapest of any parallel edges.
	hopAt(index int) hop
}

// consider copies a walker's path if it ends at the closest node so far.
func (tr *trail) consider(t *task, w walker, length int, estimate, cost Cost) {
	if !tr.closest.consider(none, estimate, cost) {
		return
	}
	tr.hops = tr.hops[:tr.shared]
	for i := tr.shared; i < length; i++ {
		h := w.hopAt(i)
		t.problem.front.Pin(i, h.slot)
		h.slot = Pinned
		tr.hops = append(tr.hops, h)
	}
	tr.shared = length
}

func (tr *trail) path(t *task) ([]Step, error) {
	if !tr.closest.found {
		return t.pathOfFirstStart()
	}
	return t.addUp(tr.hops)
}
