package replan

import (
	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/search"
)

// An engine is D* Lite: A* from the goal toward the agent, whose tree of routes stays valid
// when the agent moves, and is repaired when edges change.
//
// It departs from the paper in withdrawing all the routes that have become dearer before the
// search goes on, and not as the queue comes to them. A cycle of free edges can then never
// vouch for its own stale costs, and rounding cannot leave one behind. See repair.go.
//
// Every step leaves the engine able to go on, so an error loses no work.
type engine[N comparable, C search.Cost] struct {
	space space[N, C]
	tree  tree[C]
	queue queue[N, C]

	start, goal int32 // none before the first search
	outdated    bool  // whether the queue has yet to follow a move or a change
	reused      bool  // whether the tree has outlived a move or a change
	effort      int   // expansions since the last move or change

	changed  []N     // nodes reported by the caller, and not yet looked up
	suspects []int32 // slots whose routes may no longer hold
	orphans  []int32 // slots without a route, which a successor may be able to give them

	path []step[N, C] // a cheapest one, as far as it has been traced
}

func newEngine[N comparable, C search.Cost](v view[N, C]) *engine[N, C] {
	e := &engine[N, C]{start: none, goal: none}
	e.space.view = v
	e.tree.records.Initial = new(record[C])
	return e
}

func (e *engine[N, C]) bytes() int64 {
	const entryBytes = 16
	return e.space.table.Bytes() + e.tree.bytes() + entryBytes*int64(e.queue.Len()) + slotBytes*int64(len(e.suspects)+len(e.orphans))
}

// find returns a cheapest path.
func (e *engine[N, C]) find(m *monitor, start, goal N) (search.Result[N, C], error) {
	if err := e.setEnds(start, goal); err != nil {
		return search.Result[N, C]{}, err
	}
	if !e.advanceAlongPath() {
		if err := e.search(m); err != nil {
			return search.Result[N, C]{}, err
		}
	}
	return e.trace(m)
}

// setEnds checks the start and the goal, either of which a change may have blocked.
func (e *engine[N, C]) setEnds(start, goal N) error {
	startSlot, err := e.space.end("start", start)
	if err != nil {
		return err
	}
	goalSlot, err := e.space.end("goal", goal)
	if err != nil {
		return err
	}
	e.tree.records.Reserve(e.space.size())
	if e.goal == none {
		e.goal = goalSlot
		e.tree.reopen(goalSlot, none, 0)
		e.queue.reset(e.space.node(startSlot))
	} else if startSlot != e.start {
		e.outdate()
	}
	e.start = startSlot
	return nil
}

// outdate notes a move or a change.
func (e *engine[N, C]) outdate() {
	e.outdated = true
	e.reused = true
	e.effort = 0
}

// search gives the start a cheapest route.
func (e *engine[N, C]) search(m *monitor) error {
	if e.start == e.goal {
		return nil
	}
	if err := e.repair(m); err != nil {
		return err
	}
	if e.outdated {
		isMostlyStale := e.queue.Len() > 4*e.tree.size
		if isMostlyStale || !e.queue.follow(m.meter.Ctx, &e.space.view, e.space.node(e.start)) {
			e.resetQueue()
		}
		e.outdated = false
	}
	if err := e.settleStart(m); err != nil {
		return err
	}
	switch {
	case e.tree.at(e.start).hasRoute():
		return nil
	case e.tree.hasOverflow() && !e.isCutOff():
		return search.ErrOverflow
	}
	return search.ErrNoPath
}

// patience is how many expansions are made before the graph is asked whether there is a path
// at all. After an edit, its answer can take longer than most repairs.
const patience = 2048

// settleStart is the loop of A*. It expands open slots until none can lead to a cheaper route
// from the start.
func (e *engine[N, C]) settleStart(m *monitor) error {
	// This is 0, unless the heuristic ignores its second node. That then does no harm.
	ownEstimate, err := e.estimate(e.start)
	if err != nil {
		return err
	}
	for {
		if err := e.rank(m); err != nil {
			return err
		}
		if e.queue.Len() == 0 {
			return nil
		}
		start := e.tree.at(e.start)
		if start.hasRoute() && e.queue.Min().Key >= e.queue.key(start.cost, ownEstimate) {
			if e.queue.resolves(start.cost) {
				return nil
			}
			e.resetQueue()
			continue
		}
		best := e.queue.Pop()
		if err := e.take(m, best); err != nil {
			e.queue.Push(best)
			return err
		}
	}
}

// take expands the slot of a queue entry if it is still open, or queues it again if its key
// has risen since.
func (e *engine[N, C]) take(m *monitor, entry pq.Item[int32]) error {
	if err := m.meter.Ctx.Err(); err != nil {
		return err
	}
	slot := entry.Value
	r := e.tree.at(slot)
	if r.state != open {
		return nil
	}
	estimate, err := e.estimate(slot)
	if err != nil {
		return err
	}
	if e.queue.key(r.cost, estimate) > entry.Key {
		e.queue.add(slot, r.cost, estimate)
		return nil
	}
	if e.effort == patience && e.isCutOff() {
		return search.ErrNoPath
	}
	return e.expand(m, slot)
}

// expand offers the route of an open slot to its predecessors, and closes it.
func (e *engine[N, C]) expand(m *monitor, slot int32) error {
	edges, err := e.visit(m, backward, slot)
	if err != nil {
		return err
	}
	e.effort++
	r := e.tree.at(slot)
	r.state = closed
	for _, edge := range edges {
		// Most edges improve nothing, and this test spares them the call.
		if before := e.tree.at(edge.To); !before.hasRoute() || r.cost+edge.Cost < before.cost {
			e.tree.relax(edge.To, slot, edge.Cost)
		}
	}
	return nil
}

// visit lists the edges of a slot as one expansion, if the limits allow that.
func (e *engine[N, C]) visit(m *monitor, d direction, slot int32) ([]search.Edge[int32, C], error) {
	e.space.table.GrowAhead(m.meter.Ctx)
	if err := m.meter.Check(m.stats.Expanded, e.bytes()); err != nil {
		return nil, err
	}
	edges, err := e.edges(d, slot)
	if err != nil {
		return nil, err
	}
	m.stats.Expanded++
	m.stats.Generated += len(edges)
	return edges, nil
}

// edges lists the edges of a slot, and makes room for the records of their ends.
func (e *engine[N, C]) edges(d direction, slot int32) ([]search.Edge[int32, C], error) {
	edges, err := e.space.edges(d, slot)
	e.tree.records.Reserve(e.space.table.Len())
	return edges, err
}

// resetQueue has every open slot ranked anew.
func (e *engine[N, C]) resetQueue() {
	e.queue.reset(e.space.node(e.start))
	e.tree.unrankAll()
}

// rank queues the unranked slots.
func (e *engine[N, C]) rank(m *monitor) error {
	for last := len(e.tree.unranked) - 1; last >= 0; last-- {
		slot := e.tree.unranked[last]
		estimate, err := e.estimate(slot)
		if err != nil {
			return err
		}
		e.queue.add(slot, e.tree.at(slot).cost, estimate)
		e.tree.unranked = e.tree.unranked[:last]
		if err := m.meter.Ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (e *engine[N, C]) estimate(slot int32) (C, error) {
	if e.space.heuristic == nil {
		return 0, nil
	}
	return e.queue.estimate(e.space.heuristic, e.space.node(slot))
}

// isCutOff reports whether the graph knows that the start has no path.
func (e *engine[N, C]) isCutOff() bool {
	return e.space.separator != nil && e.space.separator.Separated(e.space.node(e.start), e.space.node(e.goal))
}
