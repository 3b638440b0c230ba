package search

import (
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
)

// A deferral holds the routes that a search has put off because it may never need them.
//
// Weighted A* often finds a cheaper route to a node that it has closed, and reopening
// each such node can take far more work than plain A*. With a consistent heuristic the
// bound holds without any reopening (Likhachev, Gordon and Thrun, 2003), and that proof
// needs consistency only on the edges that the search expands. So those are checked.
// If one fails, the routes put off are searched as by plain A*, until none is left that
// could break the bound (Thayer and Ruml, 2008).
type deferral struct {
	active     bool  // whether routes are being put off
	consistent bool  // whether, while active, the heuristic has been consistent on every edge
	round      uint8 // of ARA*; each after the first may reopen a node once
	ids        []int32
}

func (d *deferral) reset(active bool) {
	d.active = active
	d.consistent = active
	d.round = 0
	d.ids = d.ids[:0]
}

func (d *deferral) bytes() int64 { return memory.Of(d.ids) }

// end stops putting routes off, and returns those that were.
func (d *deferral) end() []int32 {
	ids := d.ids
	d.reset(false)
	return ids
}

// mayBreakBound reports whether the routes put off could lead to a path that is
// cheaper than the weight allows for. A cutoff spoils the proof as inconsistency does.
func (d *deferral) mayBreakBound(cut reasons) bool {
	return len(d.ids) > 0 && (!d.consistent || cut != 0)
}

// isConsistent reports whether an estimate falls by no more than the cost of an edge,
// give or take rounding.
func isConsistent[C Cost](before, cost, after C) bool {
	const roundings = 4
	allowed, _ := num.Add(cost, after)
	return before <= allowed || float64(before-allowed) <= roundings*num.Epsilon[C]()*float64(before)
}

// checkConsistency tests the heuristic on the edges of a slot that has been expanded.
func (b *bestFirst[N, C]) checkConsistency(from int32, edges []Edge[int32, C]) {
	estimates := b.records.estimates
	for _, e := range edges {
		if b.records.reached(e.To) && !isConsistent(estimates[from], e.Cost, estimates[e.To]) {
			b.deferral.consistent = false
		}
	}
}

// postponesReopening is called when a slot that has been expanded gets a cheaper route.
// It reports whether expanding the slot again can wait.
func (b *bestFirst[N, C]) postponesReopening(slot int32, previous state) bool {
	b.records.stale = true
	if !b.deferral.active {
		return false
	}
	record := b.records.at(slot)
	if record.round != b.deferral.round {
		record.round = b.deferral.round
		return false
	}
	record.state = postponed
	if previous != postponed {
		b.deferral.ids = append(b.deferral.ids, slot)
	}
	return true
}

// reopenToFindAPath is called when the open list is empty. If a limit cut a route off
// that a cheaper one might have completed, it reopens the slots put off and reports true.
func (b *bestFirst[N, C]) reopenToFindAPath() bool {
	if len(b.deferral.ids) == 0 || b.cutoffs.happened == 0 {
		return false
	}
	b.reopen(1)
	return true
}

// reopenToKeepTheBound is called at a goal. If the path to it might cost more than the
// weight allows, it readies the search that settles the matter, and reports true.
//
// The goal is queued at its cost divided by the weight. Once it comes first again, no
// path costs less than that. The open slots rank after it, and so can stay as they are.
func (b *bestFirst[N, C]) reopenToKeepTheBound() bool {
	if !b.deferral.mayBreakBound(b.cutoffs.happened) {
		return false
	}
	goal := b.records.at(b.current)
	b.open.push(b.current, num.Key(float64(goal.cost())/b.ranking.inflation), 0)
	goal.state = open
	b.current = none
	b.reopen(1)
	return true
}

// reopen queues the slots that were put off, and goes on with a new inflation.
func (b *bestFirst[N, C]) reopen(inflation float64) {
	b.ranking.inflation = inflation
	for _, slot := range b.deferral.end() {
		b.requeue(slot)
	}
}

// requeue opens a slot that has a route already.
func (b *bestFirst[N, C]) requeue(slot int32) {
	record := b.records.at(slot)
	record.state = open
	estimate := b.records.estimates[slot]
	b.open.push(slot, b.ranking.key(record.cost(), estimate), num.ShortKey(estimate))
}
