package replan

func (e *engine) noteChanges() {
	e.path = e.path[:0]
	e.outdate()
}

// repair makes every route in the tree a true one again. It withdraws those that a change
// broke, and only then gives their slots new ones, so that none is built on a stale route.
func (e *engine) repair(m *monitor) error {
	for slot, ok := e.space.nextChanged(); ok; slot, ok = e.space.nextChanged() {
		if slot != none {
			e.makeRoom(m)
			e.suspect(slot)
		}
		if err := m.meter.Ctx.Err(); err != nil {
			return err
		}
	}
	for len(e.suspects) > 0 {
		if err := e.examine(m, e.suspects[0]); err != nil {
			return err
		}
		e.suspects = e.suspects[1:]
	}
	for len(e.orphans) > 0 {
		if err := e.adopt(m, e.orphans[0]); err != nil {
			return err
		}
		e.orphans = e.orphans[1:]
	}
	return nil
}

// suspect queues a slot to have its route examined.
func (e *engine) suspect(slot int32) {
	r := e.tree.records.Touch(slot)
	if !r.suspect && slot != e.goal {
		r.suspect = true
		e.suspects = append(e.suspects, slot)
	}
}

// examine keeps the cost of a slot if one of its edges still gives that or less. Otherwise it
// withdraws the route, which makes suspects of the slots that went through it.
func (e *engine) examine(m *monitor, slot int32) error {
	r := e.tree.at(slot)
	if r.hasRoute() {
		successors, err := e.visit(m, forward, slot)
		if err != nil {
			return err
		}
		if e.keepRoute(slot, successors) {
			r.suspect = false
			return nil
		}
		predecessors, err := e.edges(m, backward, slot)
		if err != nil {
			return err
		}
		for _, edge := range predecessors {
			if before := e.tree.at(edge.to); before.state != unreached && before.next == slot {
				e.suspect(edge.to)
			}
		}
	}
	e.tree.forget(r)
	r.suspect = false
	e.orphans = append(e.orphans, slot)
	return nil
}

// keepRoute routes a slot through its best successor, and reports true, if that costs no more
// than before. Should that successor lose its own route later, the slot is examined again.
func (e *engine) keepRoute(slot int32, successors []edge) bool {
	r := e.tree.at(slot)
	next, least := none, r.cost
	for _, edge := range successors {
		after := e.tree.at(edge.to)
		// Any other successor that is no nearer to the goal might lead back here.
		if !after.hasRoute() || after.cost >= r.cost && edge.to != r.next {
			continue
		}
		cost, fits := e.costs.Add(after.cost, edge.cost)
		if fits && (cost < least || cost == least && next == none) {
			next, least = edge.to, cost
		}
	}
	switch {
	case next == none:
		return false
	case least < r.cost:
		e.tree.reopen(slot, next, least)
	default:
		r.next = next
	}
	return true
}

// adopt gives an orphan the route through its best successor, if any has one.
func (e *engine) adopt(m *monitor, slot int32) error {
	successors, err := e.visit(m, forward, slot)
	if err != nil {
		return err
	}
	for _, edge := range successors {
		// An open successor will offer its route when it is expanded.
		if e.tree.at(edge.to).state == closed {
			e.tree.relax(slot, edge.to, edge.cost)
		}
	}
	return nil
}
