package gridsearch

import (
	"fmt"
	"math"
	"strconv"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/internal/world"
	"github.com/pathfinder/pathfinder/search"
)

// dijkstra is the engine of a Field: Dijkstra's algorithm along canonical paths (Sturtevant and Rabin, 2016),
// outward from the targets. It goes against the way that units walk, so a step costs what the cell that it
// leaves does, and it takes links from end to start.
//
// Where a canonical path can only go straight on, the search writes a whole run of cells
// without queueing them. A cheaper route may overwrite those later.
type dijkstra struct {
	view    world.View
	query   *query // whose Starts are the targets
	monitor *monitor

	band
	arrivals arrivals
	horizon  float64 // every cost up to this one is final
	open     frontier
	work     int // the expansions since start

	skipsBadTargets bool
	queued          int // how many of the targets have been queued
	badEnd          badEnd

	// These follow from the query and the prices.
	maxCost        float64
	bucketsPerCost float64 // 0 if the queue is sorted

	// These follow from the floor of the cell that is being expanded.
	floor     *world.Floor
	canonical bool // whether canonical paths suffice, away from junctions and other terrain
}

// A mark is the direction in which the search entered a cell, and two flags. That is Nowhere at a target, and
// at the start of a link.
type mark uint8

const (
	isExpanded mark = 1 << 7 // the cell's present cost has been passed on
	isOnFringe mark = 1 << 6 // a repair needs it passed on by every move
)

func (m mark) entered() terrain.Direction { return terrain.Direction(m &^ (isExpanded | isOnFringe)) }

// avoidedCost stands for the cost of an avoided cell, as no route improves on it.
const avoidedCost = -1

func (e *dijkstra) hasRoute(number int32) bool {
	return e.has(number) && *e.cost(number) <= math.MaxFloat64
}

func (e *dijkstra) isFinal(number int32) bool {
	return e.has(number) && *e.cost(number) != avoidedCost && *e.cost(number) <= e.horizon
}

// aim takes a query that is well formed, or nil, and hides every route.
func (e *dijkstra) aim(v world.View, q *query, m *monitor, skipBadTargets bool) {
	e.view = v
	e.query = q
	e.monitor = m
	e.skipsBadTargets = skipBadTargets
	e.hide()
}

// hide takes no route as final.
func (e *dijkstra) hide() { e.horizon = avoidedCost }

// start forgets every route.
func (e *dijkstra) start() {
	e.empty(e.view.Len(), e.monitor.meter.MaxMemory)
	clear(e.arrivals)
	e.work = 0
	e.reopen()
}

// reopen keeps the routes but takes none as final, and empties the queue. The targets will be queued again.
func (e *dijkstra) reopen() {
	e.hide()
	e.maxCost = math.MaxFloat64
	if limit := e.query.MaxCost; limit != nil {
		e.maxCost = min(*limit, math.MaxFloat64)
	}
	e.bucketsPerCost = bucketsPerCost(&e.view.Prices, e.query)
	e.open.reset(e.bucketsPerCost == 0)
	e.queued = 0
	if len(e.view.Floors) > 0 {
		e.enter(e.view.Floors[0])
	}
}

func (e *dijkstra) enter(f *world.Floor) {
	e.floor = f
	e.canonical = e.mayRun() && (f.Prices.ClearlyOrdered() || f.Moves.Rule == terrain.Never)
}

func (e *dijkstra) mayRun() bool { return e.bucketsPerCost > 0 && e.query.Avoid == nil }

// setUp queues the targets, and updates the tables. If the context interrupts it, it can be called again.
func (e *dijkstra) setUp() error {
	meter := &e.monitor.meter
	for e.queued < len(e.query.Starts) {
		if err := e.queueTarget(e.query.Starts[e.queued], e.query.startCost(e.queued)); err != nil {
			return err
		}
		e.queued++
	}
	if e.mayRun() {
		_ = e.view.UpdateJumps(meter.Ctx) // Poll tells if that fails
	}
	return meter.Poll()
}

func (e *dijkstra) queueTarget(target world.Cell, cost float64) error {
	isBad := e.badEnd.rejects(e.view, "start", target, e.query.Avoid)
	if isBad && !e.skipsBadTargets {
		return &e.badEnd
	}
	if err := e.monitor.meter.Poll(); err != nil {
		return err
	}
	if isBad || cost > e.maxCost {
		return nil
	}
	number := e.view.Number(world.PlaceOf(target))
	if err := e.coverFar(number); err != nil {
		return err
	}
	if cost < *e.cost(number) {
		e.improve(number, cost, terrain.Nowhere)
		delete(e.arrivals, number)
	}
	return nil
}

// coverFar extends the band in stages to a cell that may be far from it.
func (e *dijkstra) coverFar(number int32) error {
	const cellsPerPoll = 1 << 17
	for e.size() > 0 && (number < e.first-cellsPerPoll || number-cellsPerPoll > e.last) {
		if !e.cover(min(max(number, e.first-cellsPerPoll), e.last+cellsPerPoll)) {
			return e.outOfMemory()
		}
		if err := e.monitor.meter.Poll(); err != nil {
			return err
		}
	}
	if !e.cover(number) {
		return e.outOfMemory()
	}
	return nil
}

func (e *dijkstra) outOfMemory() error {
	e.monitor.measure(e.size(), bandBytesPerCell)
	return budget.Exceeded(budget.Memory, strconv.FormatInt(e.monitor.meter.MaxMemory, 10))
}

// bucketsPerCost makes a bucket a little narrower than the cheapest step or link. No cell can then
// improve another of its own bucket but by a free link, so their order hardly matters. It returns 0 if steps
// may be free, or so cheap that rounding could undo that.
func bucketsPerCost(p *world.Prices, q *query) float64 {
	const maxBuckets = 1 << 32
	dearestTarget := 0.0
	for _, cost := range q.StartCosts {
		if !num.IsInf(cost) {
			dearestTarget = max(dearestTarget, cost)
		}
	}
	buckets := 1.01 / min(float64(p.Scale), p.CheapestPaidLink)
	if q.Reprice == nil && (dearestTarget+p.BeyondAnyPath)*buckets < maxBuckets {
		return buckets
	}
	return 0
}

func (e *dijkstra) advance() error {
	if err := e.setUp(); err != nil {
		return err
	}
	began := e.monitor.stats.Expanded
	err := e.drain()
	e.work = min(e.work+e.monitor.stats.Expanded-began, e.view.Len())
	return err
}

func (e *dijkstra) drain() error {
	for e.open.ready() || e.open.refill() {
		number := e.open.first()
		m := *e.mark(number)
		if m&isExpanded != 0 {
			e.open.drop()
			continue
		}
		if e.monitor.due() {
			e.raiseHorizon(*e.cost(number))
			if err := e.check(); err != nil {
				return err
			}
		}
		if !e.floor.Has(number) {
			e.enter(e.view.FloorOf(number))
		}
		f := e.floor
		if reach := f.Stride + 1; !e.cover(number-reach) || !e.cover(number+reach) {
			return e.outOfMemory()
		}
		e.open.drop()
		e.monitor.stats.Expanded++
		*e.mark(number) = m&^isOnFringe | isExpanded
		if cell := number - f.First; e.canonical && m&isOnFringe == 0 && f.UnlikeAt(cell) == 0 && !f.IsJunction(cell) {
			if !e.expandCanonically(number, m.entered()) {
				return e.outOfMemory()
			}
		} else if err := e.expand(number); err != nil {
			return err
		}
	}
	e.horizon = math.MaxFloat64
	return nil
}

// raiseHorizon takes the cost of the cell that is next in turn.
func (e *dijkstra) raiseHorizon(cost float64) {
	if e.view.Prices.HasFreeLink() && e.bucketsPerCost > 0 {
		cost -= float64(e.view.Prices.Scale) // which is in an earlier bucket
	}
	e.horizon = max(e.horizon, cost)
}

func (e *dijkstra) check() error {
	const stride = 4096
	e.monitor.measure(e.size(), bandBytesPerCell)
	return e.monitor.check(stride)
}

// expand tries every move from a cell, and every link into it.
func (e *dijkstra) expand(number int32) error {
	f := e.floor
	cell := number - f.First
	steps := &f.TileAt(cell).Steps
	for moves := f.MovesFor(cell, e.view.Keys); moves != 0; moves &= moves - 1 {
		d := terrain.FirstOf(moves)
		next := number + f.Offsets[d]
		step := steps[terrain.SortOf(d)]
		if e.query.Reprice != nil {
			var err error
			if step, err = e.repriced(next, number, step); err != nil {
				return err
			}
		}
		if cost := *e.cost(number) + step; cost < *e.cost(next) {
			e.improve(next, cost, d)
		}
	}
	for _, l := range f.ArrivalsAt(cell) {
		if err := e.takeLink(l, number); err != nil {
			return err
		}
	}
	return nil
}

// takeLink offers the start of a link the route from its end.
func (e *dijkstra) takeLink(l *world.Link, end int32) error {
	if l == nil || !e.view.CanTake(l) { // a callback may have removed it meanwhile
		return nil
	}
	start, step := e.view.Number(l.From), l.Cost
	if e.query.Reprice != nil {
		var err error
		if step, err = e.repriced(start, end, step); err != nil {
			return err
		}
	}
	cost := *e.cost(end) + step
	if cost > e.maxCost {
		return nil
	}
	if !e.cover(start) {
		return e.outOfMemory()
	}
	if cost < *e.cost(start) {
		e.improve(start, cost, terrain.Nowhere)
		e.arrivals.set(start, l)
	}
	return nil
}

// repriced returns what Reprice makes of a step, which is +Inf if it blocks it.
func (e *dijkstra) repriced(fromNumber, toNumber int32, cost float64) (float64, error) {
	from, to := e.cellAt(fromNumber), e.cellAt(toNumber)
	cost, open := e.query.Reprice(from, to, cost)
	switch {
	case !open:
		return math.Inf(1), nil
	case num.IsBad(cost):
		isFlat := e.view.IsFlat()
		return 0, fmt.Errorf("%w: the edge from %s to %s costs %v", search.ErrBadCost, nameOf(from, isFlat), nameOf(to, isFlat), cost)
	}
	return cost, nil
}

func (e *dijkstra) cellAt(number int32) world.Cell {
	if f := e.floor; f.Has(number) { // as nearly all are
		return f.PlaceAt(number - f.First).Cell()
	}
	return e.view.PlaceAt(number).Cell()
}

// expandCanonically tries the canonical moves from a cell whose neighbours all cost as it does.
// It reports whether the band had room.
func (e *dijkstra) expandCanonically(number int32, entered terrain.Direction) bool {
	g := e.floor.Map
	cell := number - e.floor.First
	steps := &g.Prices.Least
	if !g.Prices.Uniform {
		steps = &g.TileAt(cell).Steps
	}
	moves := g.Moves.Canonical[entered][g.Masks[cell]]
	for sweeps := moves & g.Moves.Sweeps; sweeps != 0; sweeps &= sweeps - 1 {
		d := terrain.FirstOf(sweeps)
		if next, cost := number+g.Offsets[d], *e.cost(number)+steps[terrain.SortOf(d)]; cost < *e.cost(next) {
			e.improve(next, cost, d)
		}
	}
	for runs := moves &^ g.Moves.Sweeps; runs != 0; runs &= runs - 1 {
		d := terrain.FirstOf(runs)
		if !e.run(number, d, g.Offsets[d], g.Jumps.ShortLength(cell, d), steps[terrain.StraightStep]) {
			return false
		}
	}
	return true
}

// run goes straight on from a cell for as long as that improves the costs, up to a length, and queues the
// cell at which the run ends. Each one before that counts as an expansion. It reports
// whether the band had room.
func (e *dijkstra) run(number int32, d terrain.Direction, offset int32, length int, step float64) bool {
	length = min(length, 1+e.monitor.untilDue())
	if !e.has(number + int32(length)*offset) { // the band need not grow far beyond MaxCost
		length = int(min(float64(length), (e.maxCost-*e.cost(number))/step+2))
		if !e.cover(number + int32(length)*offset) {
			return false
		}
	}

	costs, marks := e.costs, e.marks
	i := number - e.origin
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
func (e *dijkstra) improve(number int32, cost float64, entered terrain.Direction) {
	if cost > e.maxCost {
		return
	}
	if avoid := e.query.Avoid; avoid != nil && math.IsInf(*e.cost(number), 1) && avoid(e.cellAt(number)) {
		*e.cost(number) = avoidedCost
		return
	}
	*e.cost(number) = cost
	*e.mark(number) = mark(entered)

	key := uint64(int64(cost * e.bucketsPerCost))
	switch {
	case e.open.isNear(key):
		e.open.pushNear(key, number)
	case e.bucketsPerCost == 0:
		e.open.push(math.Float64bits(cost), number)
	default:
		e.open.push(key, number)
	}
}

// requeue queues a cell of a repair's fringe, if it still has its route.
func (e *dijkstra) requeue(number int32) {
	if e.hasRoute(number) {
		e.improve(number, *e.cost(number), e.mark(number).entered())
		*e.mark(number) |= isOnFringe
	}
}
