package engine

import (
	"context"
	"errors"
	"slices"
)

// This file holds the uses of UCS that go on past the first node at which it stops.

// startSweep starts UCS for a query that has no goal, so that it stops at every node.
func (r *Run) startSweep(ctx context.Context, needsDepths bool) (ranked, error) {
	if err := r.prepare(ctx, sweeping); err != nil {
		return nil, err
	}
	order := r.task.rankBy(byCost)
	order.seeksClosest = false
	ucs := startRanked(r.task, order, needsDepths)
	r.use(ucs)
	return ucs, nil
}

// sweep hands settle each route at which an engine stops, and whether it is the first to its slot.
// It goes on until that returns false or an error, or the engine has reached all that it can.
func sweep(e ranked, settle func(id int32, first bool) (more bool, err error)) error {
	for {
		if err := e.advance(); err != nil {
			if e.isExhausted() && errors.Is(err, ErrNoPath) {
				return nil
			}
			return err
		}
		if more, err := settle(e.goal()); !more || err != nil {
			return err
		}
	}
}

// Within yields every node in reach, in order of cost, until yield returns false.
func (r *Run) Within(ctx context.Context, yield func(Visit) bool) error {
	ucs, err := r.startSweep(ctx, true)
	if err != nil {
		return err
	}
	return sweep(ucs, func(id int32, first bool) (bool, error) {
		if first && !yield(visitOf(ucs, id)) {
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

// Distances tells found the cost from the one start to each goal that it can reach.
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
	if unsettled := p.countReachableGoals(); unsettled > 0 {
		err := sweep(ucs, func(int32, bool) (bool, error) {
			unsettled--
			return unsettled > 0, nil
		})
		if err != nil {
			return err
		}
	}
	for goal, slot := range p.goals {
		if ucs.records.reached(slot) {
			found(goal, ucs.costOf(slot))
		}
	}
	return nil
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
