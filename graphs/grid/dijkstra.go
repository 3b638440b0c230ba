package grid

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// dijkstra is the engine of a Field: Dijkstra's algorithm, outward from the targets. It goes
// against the way that units walk, so a step costs what the cell that it leaves does.
//
// Where a canonical path can only go straight on, the search writes a whole run of cells
// without queueing them. A cheaper route may overwrite those later.
type dijkstra struct {
	grid    *Grid
	monitor *monitor

	band
	horizon float64 // every cost up to this one is final
	open    frontier[int32]

	targets []target // of the query
	queued  int      // how many of those have been queued
	badEnd  badEnd

	// These follow from the query.
	maxCost        float64
	avoid          func(image.Point) bool
	reprice        func(from, to image.Point, cost float64) (float64, bool)
	bucketsPerCost float64 // 0 if the queue is sorted
	canonical      bool    // whether canonical paths suffice, away from other terrain
}

// A target is a cell that a field leads to, and the cost of arriving there.
type target struct {
	at   image.Point
	cost float64
}

// A mark is the direction in which the search entered a cell, or nowhere at a target, and a flag.
type mark uint8

// isExpanded marks a cell whose present cost has been passed on.
const isExpanded mark = 1 << 7

func (m mark) entered() direction { return direction(m &^ isExpanded) }

// avoidedCost stands for the cost of an avoided cell, as no route improves on it.
const avoidedCost = -1

func (e *dijkstra) isFinal(cell int32) bool {
	return e.has(cell) && *e.cost(cell) != avoidedCost && *e.cost(cell) <= e.horizon
}

// clear hides every route, as none is final any more.
func (e *dijkstra) clear(g *Grid) {
	e.grid = g
	e.horizon = avoidedCost
}

// start takes a query that is well formed.
func (e *dijkstra) start(q *query, m *monitor) {
	g := e.grid
	e.monitor = m
	e.avoid = q.Avoid
	e.reprice = q.Reprice
	e.maxCost = math.MaxFloat64
	if q.MaxCost != nil {
		e.maxCost = min(*q.MaxCost, math.MaxFloat64)
	}
	e.bucketsPerCost = bucketsPerCost(&g.prices, q)
	e.canonical = e.bucketsPerCost > 0 && q.Avoid == nil && (g.prices.borderline == 0 || g.moves.rule == Never)

	e.empty(g.cellCount(), m.meter.MaxMemory)
	e.open.reset(e.bucketsPerCost == 0)
	e.queued = 0
	e.targets = slices.Grow(e.targets[:0], len(q.Starts))
	for i, at := range q.Starts {
		e.targets = append(e.targets, target{at: at, cost: startCost(q, i)})
	}
}

// setUp queues the targets, and updates the tables. If the context interrupts it, it can be called again.
func (e *dijkstra) setUp() error {
	meter := &e.monitor.meter
	for e.queued < len(e.targets) {
		if err := e.queueTarget(e.targets[e.queued]); err != nil {
			return err
		}
		e.queued++
	}
	if e.canonical {
		_ = e.grid.updateJumps(meter.Ctx) // Poll tells if that fails
	}
	return meter.Poll()
}

func (e *dijkstra) queueTarget(t target) error {
	if e.badEnd.rejects(e.grid, "start", t.at, e.avoid) {
		return &e.badEnd
	}
	if err := e.monitor.meter.Poll(); err != nil {
		return err
	}
	if t.cost > e.maxCost {
		return nil
	}
	// The band is extended in stages, as the target may be far from the others.
	const cellsPerPoll = 1 << 17
	cell := e.grid.cell(t.at)
	for e.size() > 0 && (cell < e.first-cellsPerPoll || cell-cellsPerPoll > e.last) {
		if !e.cover(min(max(cell, e.first-cellsPerPoll), e.last+cellsPerPoll)) {
			return e.outOfMemory()
		}
		if err := e.monitor.meter.Poll(); err != nil {
			return err
		}
	}
	if !e.cover(cell) {
		return e.outOfMemory()
	}
	if t.cost < *e.cost(cell) {
		e.improve(cell, t.cost, nowhere)
	}
	return nil
}

func (e *dijkstra) outOfMemory() error {
	e.monitor.measure(e.size(), bandBytesPerCell)
	return budget.Exceeded(budget.Memory, strconv.FormatInt(e.monitor.meter.MaxMemory, 10))
}

// bucketsPerCost makes a bucket a little narrower than the cheapest step. No cell can then
// improve another of its own bucket, so their order does not matter. It returns 0 if steps
// may be free, or so cheap that rounding could undo that.
func bucketsPerCost(p *prices, q *query) float64 {
	const maxBuckets = 1 << 32
	dearestTarget := 0.0
	for _, cost := range q.StartCosts {
		if !num.IsInf(cost) {
			dearestTarget = max(dearestTarget, cost)
		}
	}
	buckets := 1.01 / p.cheapest()
	if q.Reprice == nil && (dearestTarget+p.beyondAnyPath())*buckets < maxBuckets {
		return buckets
	}
	return 0
}

func (e *dijkstra) advance() error {
	if err := e.setUp(); err != nil {
		return err
	}
	reach := e.grid.stride + 1 // from a cell to its farthest neighbour
	for e.open.ready() || e.open.refill() {
		cell := e.open.first()
		if *e.mark(cell)&isExpanded != 0 {
			e.open.drop()
			continue
		}
		if e.monitor.due() {
			e.horizon = max(e.horizon, *e.cost(cell))
			if err := e.check(); err != nil {
				return err
			}
		}
		if !e.cover(cell-reach) || !e.cover(cell+reach) {
			return e.outOfMemory()
		}
		e.open.drop()
		e.monitor.stats.Expanded++
		*e.mark(cell) |= isExpanded
		if e.canonical && e.grid.unlikeAt(cell) == 0 {
			if !e.expandCanonically(cell) {
				return e.outOfMemory()
			}
		} else if err := e.expand(cell); err != nil {
			return err
		}
	}
	e.horizon = math.MaxFloat64
	return nil
}

func (e *dijkstra) check() error {
	const stride = 4096
	e.monitor.measure(e.size(), bandBytesPerCell)
	return e.monitor.check(stride)
}

// expand tries every move from a cell.
func (e *dijkstra) expand(cell int32) error {
	g := e.grid
	steps := &g.tileAt(cell).steps
	for moves := g.movesFrom(cell); moves != 0; moves &= moves - 1 {
		d := firstOf(moves)
		next := cell + g.offsets[d]
		step := steps[sortOf(d)]
		if e.reprice != nil {
			var err error
			if step, err = e.repriced(g.Node(next), g.Node(cell), step); err != nil {
				return err
			}
		}
		if cost := *e.cost(cell) + step; cost < *e.cost(next) {
			e.improve(next, cost, d)
		}
	}
	return nil
}

// repriced returns what Reprice makes of a step, which is +Inf if it blocks it.
func (e *dijkstra) repriced(from, to image.Point, cost float64) (float64, error) {
	cost, open := e.reprice(from, to, cost)
	switch {
	case !open:
		return math.Inf(1), nil
	case num.IsBad(cost):
		return 0, fmt.Errorf("%w: the edge from %v to %v costs %v", search.ErrBadCost, from, to, cost)
	}
	return cost, nil
}

// expandCanonically tries the canonical moves from a cell whose neighbours all cost as it does.
// It reports whether the band had room.
func (e *dijkstra) expandCanonically(cell int32) bool {
	g := e.grid
	steps := &g.prices.least
	if !g.prices.uniform {
		steps = &g.tileAt(cell).steps
	}
	moves := g.moves.canonical[e.mark(cell).entered()][g.masks[cell]]
	for sweeps := moves & g.moves.sweeps; sweeps != 0; sweeps &= sweeps - 1 {
		d := firstOf(sweeps)
		if next, cost := cell+g.offsets[d], *e.cost(cell)+steps[sortOf(d)]; cost < *e.cost(next) {
			e.improve(next, cost, d)
		}
	}
	for runs := moves &^ g.moves.sweeps; runs != 0; runs &= runs - 1 {
		if !e.run(cell, firstOf(runs), steps[straightStep]) {
			return false
		}
	}
	return true
}

// run goes straight on from a cell for as long as that improves the costs, and queues the
// cell at which the run ends. Each one before that counts as an expansion. It reports
// whether the band had room.
func (e *dijkstra) run(cell int32, d direction, step float64) bool {
	length := min(int(e.grid.jumps.run(cell, d)&runLength), 1+e.monitor.untilDue())
	offset := e.grid.offsets[d%4]
	if !e.has(cell + int32(length)*offset) { // the band need not grow far beyond MaxCost
		length = int(min(float64(length), (e.maxCost-*e.cost(cell))/step+2))
	}
	if !e.cover(cell + int32(length)*offset) {
		return false
	}

	costs, marks := e.costs, e.marks
	i := cell - e.origin
	cost := costs[i] + step
	i += offset
	passed := 0
	for ; passed < length-1 && cost < costs[i] && cost <= e.maxCost; passed++ {
		costs[i] = cost
		marks[i] = mark(d) | isExpanded
		cost += step
		i += offset
	}
	e.monitor.stats.Expanded += passed
	if cost < costs[i] {
		e.improve(e.origin+i, cost, d)
	}
	return true
}

// improve gives a cell a lower cost and queues it, unless the query rules that out.
func (e *dijkstra) improve(cell int32, cost float64, entered direction) {
	if cost > e.maxCost {
		return
	}
	if e.avoid != nil && math.IsInf(*e.cost(cell), 1) && e.avoid(e.grid.Node(cell)) {
		*e.cost(cell) = avoidedCost
		return
	}
	*e.cost(cell) = cost
	*e.mark(cell) = mark(entered)

	key := uint64(int64(cost * e.bucketsPerCost))
	switch {
	case e.open.isNear(key):
		e.open.pushNear(key, cell)
	case e.bucketsPerCost == 0:
		e.open.push(math.Float64bits(cost), cell)
	default:
		e.open.push(key, cell)
	}
}
