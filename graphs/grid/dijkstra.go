package grid

import (
	"fmt"
	"image"
	"math"
	"slices"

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

	costs       []float64 // by cell; +Inf if there is no route yet
	marks       []mark    // by cell, where there is a route
	first, last int32     // no cell outside this range has a route
	horizon     float64   // every cost up to this one is final
	open        frontier[int32]

	// These follow from the query.
	maxCost        float64
	avoid          func(image.Point) bool
	reprice        func(from, to image.Point, cost float64) (float64, bool)
	bucketsPerCost float64 // 0 if the queue is sorted
	canonical      bool    // whether canonical paths suffice, away from other terrain
}

// A mark is the direction in which the search entered a cell, or nowhere at a target, and a flag.
type mark uint8

// isExpanded marks a cell whose present cost has been passed on.
const isExpanded mark = 1 << 7

func (m mark) entered() direction { return direction(m &^ isExpanded) }

// avoidedCost stands for the cost of an avoided cell, as no route improves on it.
const avoidedCost = -1

func (e *dijkstra) isFinal(cell int32) bool {
	return e.costs[cell] != avoidedCost && e.costs[cell] <= e.horizon
}

// clear forgets every route.
func (e *dijkstra) clear(g *Grid) {
	if e.grid == nil {
		e.grid = g
		e.costs = make([]float64, g.cellCount())
		e.marks = make([]mark, g.cellCount())
		e.last = int32(g.cellCount()) - 1
	}
	for cell := e.first; cell <= e.last; {
		cell += int32(copy(e.costs[cell:e.last+1], infinities))
	}
	e.first = math.MaxInt32
	e.last = 0
	e.horizon = avoidedCost
}

// infinities is for filling memory at the speed of copy.
var infinities = slices.Repeat([]float64{math.Inf(1)}, 256)

// start queues the targets of a query that has been checked.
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
	if e.canonical {
		g.updateJumps()
	}

	e.open.reset(e.bucketsPerCost == 0)
	for i, target := range q.Starts {
		if cell, cost := g.cell(target), startCost(q, i); cost < e.costs[cell] {
			e.improve(cell, cost, nowhere)
		}
	}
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
	if err := e.monitor.meter.Poll(); err != nil {
		return err
	}
	for e.open.ready() || e.open.refill() {
		cell := e.open.first()
		if e.marks[cell]&isExpanded != 0 {
			e.open.drop()
			continue
		}
		if e.monitor.due() {
			e.horizon = max(e.horizon, e.costs[cell])
			if err := e.check(); err != nil {
				return err
			}
		}
		e.open.drop()
		e.monitor.stats.Expanded++
		e.marks[cell] |= isExpanded
		if e.canonical && e.grid.unlikeAt(cell) == 0 {
			e.expandCanonically(cell)
		} else if err := e.expand(cell); err != nil {
			return err
		}
	}
	e.horizon = math.MaxFloat64
	return nil
}

func (e *dijkstra) check() error {
	const stride = 4096
	const bytesPerCell = 8 + 1 // its cost and its mark
	e.monitor.measure(int(e.last-e.first)+1, bytesPerCell)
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
		if cost := e.costs[cell] + step; cost < e.costs[next] {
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
func (e *dijkstra) expandCanonically(cell int32) {
	g := e.grid
	steps := &g.prices.least
	if !g.prices.uniform {
		steps = &g.tileAt(cell).steps
	}
	moves := g.moves.canonical[e.marks[cell].entered()][g.masks[cell]]
	for sweeps := moves & g.moves.sweeps; sweeps != 0; sweeps &= sweeps - 1 {
		d := firstOf(sweeps)
		if next, cost := cell+g.offsets[d], e.costs[cell]+steps[sortOf(d)]; cost < e.costs[next] {
			e.improve(next, cost, d)
		}
	}
	for runs := moves &^ g.moves.sweeps; runs != 0; runs &= runs - 1 {
		e.run(cell, firstOf(runs), steps[straightStep])
	}
}

// run goes straight on from a cell for as long as that improves the costs, and queues the
// cell at which the run ends. Each one before that counts as an expansion.
func (e *dijkstra) run(cell int32, d direction, step float64) {
	length := min(int(e.grid.jumps.run(cell, d)&runLength), 1+e.monitor.untilDue())
	offset := e.grid.offsets[d%4]
	e.cover(cell + int32(length)*offset)

	costs, marks := e.costs, e.marks
	cost := costs[cell] + step
	cell += offset
	passed := 0
	for ; passed < length-1 && cost < costs[cell] && cost <= e.maxCost; passed++ {
		costs[cell] = cost
		marks[cell] = mark(d) | isExpanded
		cost += step
		cell += offset
	}
	e.monitor.stats.Expanded += passed
	if cost < costs[cell] {
		e.improve(cell, cost, d)
	}
}

// cover extends the range of cells that may have routes.
func (e *dijkstra) cover(cell int32) {
	e.first = min(e.first, cell)
	e.last = max(e.last, cell)
}

// improve gives a cell a lower cost and queues it, unless the query rules that out.
func (e *dijkstra) improve(cell int32, cost float64, entered direction) {
	if cost > e.maxCost {
		return
	}
	e.cover(cell)
	if e.avoid != nil && math.IsInf(e.costs[cell], 1) && e.avoid(e.grid.Node(cell)) {
		e.costs[cell] = avoidedCost
		return
	}
	e.costs[cell] = cost
	e.marks[cell] = mark(entered)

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
