package engine

import (
	"context"
	"errors"
	"slices"
)

// This file holds the uses of UCS that go on past the first node at which it stops.

// sweep runs UCS for a query that has no goal, so that it stops at every node. It hands settle each
// route, and whether it is the first to its slot, until that returns false or an error.
func (r *Run) sweep(ctx context.Context, needsDepths bool, settle func(routes forest, id int32, first bool) (more bool, err error)) error {
	if err := r.prepare(ctx, sweeping); err != nil {
		return err
	}
	order := r.task.rankBy(byCost)
	order.seeksClosest = false
	ucs := startRanked(r.task, order, needsDepths)
	r.use(ucs)
	for {
		if err := ucs.advance(); err != nil {
			return unlessExhausted(ucs, err)
		}
		id, first := ucs.goal()
		if more, err := settle(ucs, id, first); !more || err != nil {
			return err
		}
	}
}

// unlessExhausted returns an engine's error, unless that only says that it has reached all that it can.
func unlessExhausted(e ranked, err error) error {
	if e.isExhausted() && errors.Is(err, ErrNoPath) {
		return nil
	}
	return err
}

// Within yields every node in reach, in order of cost, until yield returns false.
func (r *Run) Within(ctx context.Context, yield func(Visit) bool) error {
	return r.sweep(ctx, true, func(routes forest, id int32, first bool) (bool, error) {
		if first && !yield(visitOf(routes, id)) {
			return false, nil
		}
		return true, r.checkUnchanged()
	})
}

// A Distance is the cost of a cheapest path, if there is one.
type Distance struct {
	Cost  Cost
	Found bool
}

// Distances tells found the cost from the one start to each goal that it can reach. After an error
// those costs are void.
func (r *Run) Distances(ctx context.Context, found func(goal int, cost Cost)) error {
	p := &r.problem
	kind := seeking
	if p.Goals == 0 {
		kind = sweeping
	}
	if err := r.prepare(ctx, kind); err != nil {
		return err
	}
	ucs := startBestFirst(r.task, r.task.rankBy(byCost), p.starts, false)
	r.use(ucs)
	var err error
	for unsettled := p.countReachableGoals(); unsettled > 0 && err == nil; unsettled-- {
		err = aStar{ucs}.advance()
	}
	for goal, slot := range p.goals {
		if ucs.records.reached(slot) {
			found(goal, ucs.costOf(slot))
		}
	}
	return unlessExhausted(ucs, err)
}

// countReachableGoals returns how many different goals the graph does not rule out
// from the first start.
func (p *problem) countReachableGoals() int {
	slots := make([]int32, 0, len(p.goals))
	for goal, slot := range p.goals {
		if !p.IsSeparator || !p.front.Separated(0, p.Starts+goal) {
			slots = append(slots, slot)
		}
	}
	slices.Sort(slots)
	return len(slices.Compact(slots))
}
