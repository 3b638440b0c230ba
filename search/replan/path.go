package replan

import (
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// A step is one node of a path.
type step[N comparable, C search.Cost] struct {
	node N
	slot int32
	cost C // of the edge that leads to it
}

// advanceAlongPath drops the steps that come before the start, and reports whether any are
// left. The rest of a cheapest path is a cheapest path, so that needs no search.
func (e *engine[N, C]) advanceAlongPath() bool {
	i := slices.IndexFunc(e.path, func(s step[N, C]) bool { return s.slot == e.start })
	if i < 0 {
		e.path = e.path[:0]
		return false
	}
	e.path = e.path[i:]
	return true
}

// trace follows the start's route to the goal, and returns it.
func (e *engine[N, C]) trace(m *monitor) (search.Result[N, C], error) {
	if len(e.path) == 0 {
		e.path = append(e.path, step[N, C]{node: e.space.node(e.start), slot: e.start})
	}
	for slot := e.path[len(e.path)-1].slot; slot != e.goal; {
		if err := m.meter.Ctx.Err(); err != nil {
			return search.Result[N, C]{}, err
		}
		next, err := e.stepFrom(slot)
		if err != nil {
			return search.Result[N, C]{}, err
		}
		e.path = append(e.path, next)
		slot = next.slot
	}
	return addUp(e.path)
}

// stepFrom returns the first step of a slot's route, as the graph has it now. If that is not
// as the tree has it, the planner was not told of some change, and the error is ErrChanged.
func (e *engine[N, C]) stepFrom(slot int32) (step[N, C], error) {
	edges, err := e.edges(forward, slot)
	if err != nil {
		return step[N, C]{}, err
	}
	r := e.tree.at(slot)
	next := step[N, C]{node: e.space.node(r.next), slot: r.next}
	exists := false
	for _, edge := range edges {
		if edge.To == r.next && (!exists || edge.Cost < next.cost) {
			next.cost = edge.Cost
			exists = true
		}
	}
	after := e.tree.at(r.next)
	cost, fits := num.Add(after.cost, next.cost)
	isCycle := len(e.path) >= e.tree.size
	if !exists || !after.hasRoute() || !fits || cost > r.cost || isCycle {
		return step[N, C]{}, fmt.Errorf("%w: the graph and its reverse disagree on the edge from %v to %v",
			search.ErrChanged, e.space.node(slot), next.node)
	}
	return next, nil
}

// addUp sums the costs of a path from its start, as a forward search would.
func addUp[N comparable, C search.Cost](path []step[N, C]) (search.Result[N, C], error) {
	res := search.Result[N, C]{Path: make([]N, len(path)), Costs: make([]C, len(path))}
	res.Path[0] = path[0].node
	for i := 1; i < len(path); i++ {
		total, fits := num.Add(res.Cost, path[i].cost)
		if !fits {
			return search.Result[N, C]{}, fmt.Errorf("%w: at %v", search.ErrOverflow, path[i].node)
		}
		res.Path[i] = path[i].node
		res.Costs[i] = total
		res.Cost = total
	}
	return res, nil
}
