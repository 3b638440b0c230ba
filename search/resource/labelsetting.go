package resource

import (
	"fmt"
	"math"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/search"
)

// A node is what the engine knows of a slot.
type node struct {
	estimate num.Wide
	kept     int32 // the list of settled routes, with which later ones are compared
	isGoal   bool
}

// These ties come after all that tieOf gives.
const (
	finishTie   = math.MaxUint32 - 1 // a route finishes only when nothing more can beat it
	overflowTie = math.MaxUint32     // one that is too dear for its type is an error, unless it is beaten
)

// An engine is a label-setting search. Routes leave its queue in order of cost plus estimate, as in A*.
// One that is not beaten by then is settled, and extended. Routes are compared only with settled ones, and
// not with each other while they wait (Hernández et al., 2023).
type engine struct {
	space  space
	costs  num.Arithmetic
	wanted question

	tree
	nodes        []node // by slot
	keptAtFinish int32  // a list like that of a node
	queue        pq.Calendar
	settled      []int32 // the routes of the last priority to leave the queue, less those dealt with
	path         []stop  // a buffer

	meter      budget.Meter
	stats      search.Stats
	untilCheck int // how many more steps may be followed before memory is measured
}

// newEngine is not inlined, so that no importer compiles what an engine holds.
//
//go:noinline
func newEngine(s space, dominates dominance, costs num.Arithmetic) solver {
	return &engine{space: s, costs: costs, tree: tree{dominates: dominates}}
}

func (e *engine) reset(wanted question, meter budget.Meter) {
	e.wanted = wanted
	e.routes = e.routes[:0]
	e.nodes = e.nodes[:0]
	e.keptAtFinish = none
	if e.costs.IsFloat() {
		e.queue.ResetForFloats()
	} else {
		e.queue.Reset()
	}
	e.settled = e.settled[:0]
	e.meter = meter
	e.stats = search.Stats{}
	e.untilCheck = 0
}

func (e *engine) next() ([]stop, search.Stats, error) {
	id, err := e.advance()
	e.path = e.trace(e.path, id)
	e.measure()
	return e.path, e.stats, err
}

// advance returns the next route that is wanted, or none and why.
func (e *engine) advance() (int32, error) {
	if err := e.meter.Poll(); err != nil {
		return none, err
	}
	if len(e.nodes) == 0 {
		if err := e.begin(); err != nil {
			return none, err
		}
	}
	for {
		if len(e.settled) == 0 {
			if err := e.settleNext(); err != nil {
				return none, err
			}
		}
		last := len(e.settled) - 1
		id := e.settled[last]
		e.settled = e.settled[:last]
		switch r := &e.routes[id]; {
		case r.next == beaten:
			continue
		case r.slot == finish:
			return r.parent, nil
		case e.nodes[r.slot].isGoal && e.wanted != unbeaten:
			return id, nil
		case e.nodes[r.slot].isGoal: // it may finish here, and may also go on
			e.push(route{cost: r.cost, parent: id, slot: finish}, id, r.cost, finishTie)
		}
		if err := e.expand(e.stopOf(id)); err != nil {
			return none, err
		}
	}
}

// begin queues the route that has not left the start.
func (e *engine) begin() error {
	if err := e.discover(0); err != nil {
		return err
	}
	if estimate := e.nodes[0].estimate; !e.costs.IsInf(estimate) {
		e.push(route{parent: none}, 0, estimate, 0)
	}
	return nil
}

// push queues a new route, which takes the label of an id.
func (e *engine) push(r route, labelID int32, priority num.Wide, tie uint32) {
	id := e.nextID()
	e.space.copyLabel(id, labelID)
	e.add(r)
	e.queue.Push(pq.Item[int32]{Key: uint64(priority), Tie: tie, Value: id})
}

// settleNext settles all the routes of the least priority that has any worth keeping. None is extended
// before that, or the order of ties would decide whether beaten routes multiply. Where cost alone decides
// they cannot, so it settles just one.
func (e *engine) settleNext() error {
	for i := 0; e.queue.Len() > 0; i++ {
		if err := e.meter.PollInLoop(i); err != nil {
			return err
		}
		item := e.queue.Pop()
		id := item.Value
		kept := &e.keptAtFinish
		if slot := e.routes[id].slot; slot != finish {
			kept = &e.nodes[slot].kept
		}
		if !e.beats(*kept, e.routes[id].cost, id) {
			if item.Tie == overflowTie {
				return search.ErrOverflow
			}
			e.keep(kept, id)
			e.settled = append(e.settled, id)
		}
		if len(e.settled) > 0 && (e.wanted == byCostAlone || !e.queue.HasTie(item)) {
			return nil
		}
	}
	return search.ErrNoPath
}

// expand follows all the steps from a stop.
func (e *engine) expand(from stop) error {
	if err := e.meter.Check(e.stats.Expanded, e.stats.PeakMemory); err != nil {
		return err
	}
	e.stats.Expanded++
	steps := e.space.extend(from, e.nextID())
	for {
		if err := e.follow(from, steps); err != nil {
			return err
		}
		e.stats.Generated += len(steps)
		e.untilCheck -= len(steps)
		if e.untilCheck <= 0 {
			if err := e.checkLimits(); err != nil {
				return err
			}
		}
		if len(steps) < batchSize {
			return nil
		}
		steps = e.space.nextBatch(e.nextID())
	}
}

// follow queues a route for each step of a batch that is of use.
func (e *engine) follow(from stop, steps []step) error {
	firstID := e.nextID()
	for i, step := range steps {
		if e.costs.IsBad(step.cost) {
			return e.badStep(from, step)
		}
		if int(step.slot) == len(e.nodes) {
			if err := e.discover(step.slot); err != nil {
				return err
			}
		}
		to := &e.nodes[step.slot]
		labelID := firstID + int32(i)
		total, fits := e.costs.Add(from.cost, step.cost)
		if e.beats(to.kept, total, labelID) || e.costs.IsInf(step.cost) || e.costs.IsInf(to.estimate) {
			continue
		}
		priority, _ := e.costs.Add(total, to.estimate)
		tie := e.tieOf(total, to.estimate)
		if !fits {
			tie = overflowTie
		}
		e.push(route{cost: total, parent: from.id, slot: step.slot}, labelID, priority, tie)
	}
	return nil
}

// tieOf orders the routes of one priority. The cheaper goes first, as it may beat the dearer. Where cost
// alone decides there is nothing to gain by that, so the one nearer to the goal does, as in A*.
func (e *engine) tieOf(cost, estimate num.Wide) uint32 {
	if e.wanted == byCostAlone {
		return e.costs.ShortKey(estimate)
	}
	return e.costs.ShortKey(cost)
}

func (e *engine) badStep(from stop, s step) error {
	return fmt.Errorf("%w: the step from %s to %s costs %s",
		search.ErrBadCost, e.space.name(from.slot), e.space.name(s.slot), e.space.amount(s.cost))
}

// discover adds the node of a new slot.
func (e *engine) discover(slot int32) error {
	if err := e.meter.Poll(); err != nil { // as an estimate may take long
		return err
	}
	isGoal, estimate := e.space.judge(slot)
	if e.costs.IsNaN(estimate) {
		return fmt.Errorf("%w: the estimate for %s is NaN", search.ErrBadCost, e.space.name(slot))
	}
	if !e.costs.Less(0, estimate) {
		estimate = 0
	}
	e.nodes = append(e.nodes, node{estimate: estimate, kept: none, isGoal: isGoal})
	return nil
}

// maxIDs leaves room for as many routes again to finish before the next check.
const maxIDs = math.MaxInt32/2 - 2*batchSize

// checkLimits returns why the search may not follow more steps, or nil.
func (e *engine) checkLimits() error {
	e.untilCheck = batchSize
	e.measure()
	if max(len(e.routes), len(e.nodes)) > maxIDs {
		return fmt.Errorf("%w, as a search can hold only %d routes", budget.Exceeded(budget.Memory, fmt.Sprint(e.stats.PeakMemory)), maxIDs)
	}
	if err := e.meter.CheckMemory(e.stats.PeakMemory); err != nil {
		return err
	}
	return e.meter.Poll()
}

// measure brings the counts of what is stored up to date.
func (e *engine) measure() {
	bytes := e.space.grow(e.meter.Ctx) + memory.Of(e.routes) + memory.Of(e.nodes) + memory.Of(e.settled) + e.queue.Bytes()
	e.stats.PeakMemory = max(e.stats.PeakMemory, bytes)
	e.stats.Stored = len(e.routes)
}
