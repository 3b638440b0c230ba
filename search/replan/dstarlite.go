package replan

import (
	"errors"
	"fmt"

	"github.com/pathfinder/pathfinder/internal/num"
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
type engine struct {
	space      space
	costs      num.Arithmetic
	hashed     bool  // whether listing edges can add slots
	informed   bool  // whether there is a heuristic
	tableBytes int64 // what the space's slots take

	tree  tree
	queue queue

	start, goal int32 // none before the first search
	outdated    bool  // whether the queue has yet to follow a move or a change
	reused      bool  // whether the tree has outlived a move or a change
	effort      int   // expansions since the last move or change

	suspects []int32 // slots whose routes may no longer hold
	orphans  []int32 // slots without a route, which a successor may be able to give them

	path []step // a cheapest one, as far as it has been traced
}

// newEngine is not inlined, as that would name the engine in the caller's package.
//
//go:noinline
func newEngine(s space, costs num.Arithmetic, hashed, informed bool) solver {
	e := &engine{space: s, costs: costs, hashed: hashed, informed: informed, start: none, goal: none}
	e.tree.costs = costs
	e.tree.records.Initial = new(record)
	e.queue.costs = costs
	return e
}

func (e *engine) bytes() int64 {
	const entryBytes = 16
	return e.tableBytes + e.tree.bytes() + entryBytes*int64(e.queue.Len()) + slotBytes*int64(len(e.suspects)+len(e.orphans))
}

func (e *engine) judge(err error) (spent, reused bool) {
	limit, isLimit := errors.AsType[*search.LimitError](err)
	isFull := isLimit && limit.Limit == search.LimitMemory
	return isFull || errors.Is(err, search.ErrChanged), e.reused
}

func (e *engine) find(m *monitor) (path []step, isNew bool, err error) {
	err = e.setEnds(m)
	if err == nil && !e.advanceAlongPath() {
		err = e.search(m)
	}
	if err == nil {
		isNew, err = e.trace(m)
	}
	m.stats.Stored = e.tree.size
	m.stats.PeakMemory = max(m.stats.PeakMemory, e.bytes())
	return e.path, isNew, err
}

// setEnds moves the start. The first call also opens the goal.
func (e *engine) setEnds(m *monitor) error {
	ends, err := e.space.ends()
	e.makeRoom(m)
	if err != nil {
		return err
	}
	start, goal := ends[0], ends[1]
	if e.goal == none {
		e.goal = goal
		e.tree.reopen(goal, none, 0)
		e.queue.reset(start)
	} else if start != e.start {
		e.outdate()
	}
	e.start = start
	return nil
}

// makeRoom gives a record to every slot so far.
func (e *engine) makeRoom(m *monitor) {
	slots, bytes := e.space.grow(m.meter.Ctx)
	e.tree.records.Reserve(slots)
	e.tableBytes = bytes
}

// outdate notes a move or a change.
func (e *engine) outdate() {
	e.outdated = true
	e.reused = true
	e.effort = 0
}

// search gives the start a cheapest route.
func (e *engine) search(m *monitor) error {
	if e.start == e.goal {
		return nil
	}
	if err := e.repair(m); err != nil {
		return err
	}
	if e.outdated {
		isMostlyStale := e.queue.Len() > 4*e.tree.size
		if isMostlyStale || !e.queue.isWorthKeeping(e.space) || !e.followMove(m) {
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
	case e.tree.hasOverflow() && !e.space.separated(e.start, e.goal):
		return search.ErrOverflow
	}
	return search.ErrNoPath
}

// patience is how many expansions are made before the graph is asked whether there is a path
// at all. After an edit, its answer can take longer than most repairs.
const patience = 2048

// settleStart is the loop of A*. It expands open slots until none can lead to a cheaper route
// from the start.
func (e *engine) settleStart(m *monitor) error {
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
func (e *engine) take(m *monitor, entry pq.Item[int32]) error {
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
	if e.effort == patience && e.space.separated(e.start, e.goal) {
		return search.ErrNoPath
	}
	return e.expand(m, slot)
}

// expand offers the route of an open slot to its predecessors, and closes it.
func (e *engine) expand(m *monitor, slot int32) error {
	edges, err := e.visit(m, backward, slot)
	if err != nil {
		return err
	}
	e.effort++
	r := e.tree.at(slot)
	r.state = closed
	for _, edge := range edges {
		// Most edges improve nothing, and this test spares them the call.
		if before := e.tree.at(edge.to); !before.hasRoute() || e.costs.Plus(r.cost, edge.cost) < before.cost {
			e.tree.relax(edge.to, slot, edge.cost)
		}
	}
	return nil
}

// visit lists the edges of a slot as one expansion, if the limits allow that.
func (e *engine) visit(m *monitor, d direction, slot int32) ([]edge, error) {
	if err := m.meter.Check(m.stats.Expanded, e.bytes()); err != nil {
		return nil, err
	}
	edges, err := e.edges(m, d, slot)
	if err != nil {
		return nil, err
	}
	m.stats.Expanded++
	m.stats.Generated += len(edges)
	return edges, nil
}

// edges lists the edges of a slot, makes room for the records of their ends, and checks that no
// cost is negative or NaN.
func (e *engine) edges(m *monitor, d direction, slot int32) ([]edge, error) {
	edges, err := e.space.edges(d, slot)
	if e.hashed {
		e.makeRoom(m)
	}
	for _, edge := range edges {
		if e.costs.IsBad(edge.cost) {
			from, to := e.space.name(slot), e.space.name(edge.to)
			if d == backward {
				from, to = to, from
			}
			return nil, fmt.Errorf("%w: the edge from %v to %v costs %v", search.ErrBadCost, from, to, e.space.price(edge.cost))
		}
	}
	return edges, err
}

// resetQueue has every open slot ranked anew.
func (e *engine) resetQueue() {
	e.queue.reset(e.start)
	e.tree.unrankAll()
}

// rank queues the unranked slots.
func (e *engine) rank(m *monitor) error {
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

// estimate returns the heuristic's cost from the start to a slot, which is not negative.
func (e *engine) estimate(slot int32) (num.Wide, error) {
	if !e.informed {
		return 0, nil
	}
	estimate := e.space.estimate(e.start, slot)
	if e.costs.IsNaN(estimate) {
		return 0, fmt.Errorf("%w: the estimate from %v to %v is NaN", search.ErrBadCost, e.space.name(e.start), e.space.name(slot))
	}
	e.queue.remember(slot, estimate)
	if e.costs.IsBad(estimate) {
		return 0, nil
	}
	return estimate, nil
}
