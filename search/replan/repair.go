package replan

import (
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// noteChanges takes a new view of the graph, in which some nodes have other outgoing edges.
func (e *engine[N, C]) noteChanges(v view[N, C], changed []N) {
	e.space.view = v
	e.changed = append(e.changed, changed...)
	e.path = e.path[:0]
	e.outdate()
}

// repair makes every route in the tree a true one again. It withdraws those that a change
// broke, and only then gives their slots new ones, so that none is built on a stale route.
func (e *engine[N, C]) repair(m *monitor) error {
	for len(e.changed) > 0 {
		if slot, ok := e.space.slot(e.changed[0]); ok {
			e.tree.records.Reserve(int(slot) + 1)
			e.suspect(slot)
		}
		e.changed = e.changed[1:]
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
func (e *engine[N, C]) suspect(slot int32) {
	r := e.tree.records.Touch(slot)
	if !r.suspect && slot != e.goal {
		r.suspect = true
		e.suspects = append(e.suspects, slot)
	}
}

// examine keeps the cost of a slot if one of its edges still gives that or less. Otherwise it
// withdraws the route, which makes suspects of the slots that went through it.
func (e *engine[N, C]) examine(m *monitor, slot int32) error {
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
		predecessors, err := e.edges(backward, slot)
		if err != nil {
			return err
		}
		for _, edge := range predecessors {
			if before := e.tree.at(edge.To); before.state != unreached && before.next == slot {
				e.suspect(edge.To)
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
func (e *engine[N, C]) keepRoute(slot int32, successors []search.Edge[int32, C]) bool {
	r := e.tree.at(slot)
	next, least := none, r.cost
	for _, edge := range successors {
		after := e.tree.at(edge.To)
		// Any other successor that is no nearer to the goal might lead back here.
		if !after.hasRoute() || after.cost >= r.cost && edge.To != r.next {
			continue
		}
		cost, fits := num.Add(after.cost, edge.Cost)
		if fits && (cost < least || cost == least && next == none) {
			next, least = edge.To, cost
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
func (e *engine[N, C]) adopt(m *monitor, slot int32) error {
	successors, err := e.visit(m, forward, slot)
	if err != nil {
		return err
	}
	for _, edge := range successors {
		// An open successor will offer its route when it is expanded.
		if e.tree.at(edge.To).state == closed {
			e.tree.relax(slot, edge.To, edge.Cost)
		}
	}
	return nil
}
