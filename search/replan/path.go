package replan

import (
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// A step is one node of a path.
type step struct {
	slot int32
	cost num.Wide // of the edge that leads to it
}

// advanceAlongPath drops the steps that come before the start, and reports whether any are
// left. The rest of a cheapest path is a cheapest path, so that needs no search.
func (e *engine) advanceAlongPath() bool {
	i := slices.IndexFunc(e.path, func(s step) bool { return s.slot == e.start })
	if i < 0 {
		e.path = e.path[:0]
		return false
	}
	e.path = e.path[i:]
	return true
}

// trace extends the path along the start's route until it reaches the goal. It reports whether
// that took any new step.
func (e *engine) trace(m *monitor) (isNew bool, err error) {
	known := len(e.path)
	if known == 0 {
		e.path = append(e.path, step{slot: e.start})
	}
	for slot := e.path[len(e.path)-1].slot; slot != e.goal; {
		if err := m.meter.Ctx.Err(); err != nil {
			return false, err
		}
		next, err := e.stepFrom(m, slot)
		if err != nil {
			return false, err
		}
		e.path = append(e.path, next)
		slot = next.slot
	}
	return len(e.path) > known, nil
}

// stepFrom returns the first step of a slot's route, as the graph has it now. If that is not
// as the tree has it, the planner was not told of some change, and the error is ErrChanged.
func (e *engine) stepFrom(m *monitor, slot int32) (step, error) {
	edges, err := e.edges(m, forward, slot)
	if err != nil {
		return step{}, err
	}
	r := e.tree.at(slot)
	next := step{slot: r.next}
	exists := false
	for _, edge := range edges {
		if edge.to == r.next && (!exists || e.costs.Less(edge.cost, next.cost)) {
			next.cost = edge.cost
			exists = true
		}
	}
	after := e.tree.at(r.next)
	cost, fits := e.costs.Add(after.cost, next.cost)
	isCycle := len(e.path) >= e.tree.size
	if !exists || !after.hasRoute() || !fits || cost > r.cost || isCycle {
		return step{}, fmt.Errorf("%w: the graph and its reverse disagree on the edge from %v to %v",
			search.ErrChanged, e.space.name(slot), e.space.name(r.next))
	}
	return next, nil
}
