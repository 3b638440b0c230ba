package search

// nearest is the most promising node so far, for Query.Closest.
type nearest[N comparable, C Cost] struct {
	found          bool
	estimate, cost C
	id             int32 // in the engines that record parents

	// The engines with a stack keep the whole path. Its first shared nodes are
	// still on the stack, so that a long descent does not copy them again.
	path   []N
	shared int
}

// consider makes a node of the forward search the nearest if it is nearer, and
// reports whether it was.
func (r *run[N, C]) consider(id int32, cost C) (nearer bool, err error) {
	f, n := &r.forward, &r.nearest
	var h C
	if f.informed {
		h = *f.estimates.At(f.slot(id))
	} else if h, err = f.guide.estimate(f.node(id)); err != nil {
		return false, err
	}
	if n.found && (h > n.estimate || h == n.estimate && cost >= n.cost) {
		return false, nil
	}
	n.found, n.estimate, n.cost, n.id = true, h, cost, id
	return true, nil
}

// considerStack is consider for the node at the top of the stack.
func (r *run[N, C]) considerStack() error {
	n, frames := &r.nearest, r.dive.frames
	top := frames[len(frames)-1]
	nearer, err := r.consider(top.slot, top.cost)
	if nearer {
		n.path = n.path[:n.shared]
		for _, fr := range frames[n.shared:] {
			n.path = append(n.path, r.forward.node(fr.slot))
		}
		n.shared = len(frames)
	}
	return err
}

// closest returns the path to the nearest node, leaving the run fit to resume.
func (r *run[N, C]) closest() (Result[N, C], error) {
	defer r.table.Truncate(r.table.Len())
	switch n := &r.nearest; {
	case !n.found:
		r.trail = append(r.trail[:0], r.firstStart)
	case r.algorithm.usesStack():
		r.trail = r.trail[:0]
		for i := range n.path {
			slot, _ := r.forward.space.slot(&n.path[i])
			r.trail = append(r.trail, slot)
		}
	default:
		return r.routeTo(n.id)
	}
	return r.priceTrail()
}
