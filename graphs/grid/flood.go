package grid

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// flood is the engine of a Field: Dijkstra's algorithm, outward from the targets. It goes
// against the way that units walk, so a step costs what the cell that it leaves does.
//
// Where a canonical path can only go straight on, the flood writes a whole run of cells
// without queueing them. A cheaper route may overwrite those later.
type flood struct {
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

// A mark is the direction in which the flood entered a cell, or nowhere at a target, and a flag.
type mark uint8

// isExpanded marks a cell whose present cost has been passed on.
const isExpanded mark = 1 << 7

func (m mark) entered() direction { return direction(m &^ isExpanded) }

// avoidedCost stands for the cost of an avoided cell, as no route improves on it.
const avoidedCost = -1

func (f *flood) isFinal(cell int32) bool {
	return f.costs[cell] != avoidedCost && f.costs[cell] <= f.horizon
}

// clear forgets every route.
func (f *flood) clear(g *Grid) {
	if f.grid == nil {
		f.grid = g
		f.costs = make([]float64, g.cellCount())
		f.marks = make([]mark, g.cellCount())
		f.last = int32(g.cellCount()) - 1
	}
	for cell := f.first; cell <= f.last; {
		cell += int32(copy(f.costs[cell:f.last+1], infinities))
	}
	f.first = math.MaxInt32
	f.last = 0
	f.horizon = avoidedCost
}

// infinities is for filling memory at the speed of copy.
var infinities = slices.Repeat([]float64{math.Inf(1)}, 256)

// start queues the targets of a query that has been checked.
func (f *flood) start(q *query, m *monitor) {
	g := f.grid
	f.monitor = m
	f.avoid = q.Avoid
	f.reprice = q.Reprice
	f.maxCost = math.MaxFloat64
	if q.MaxCost != nil {
		f.maxCost = min(*q.MaxCost, math.MaxFloat64)
	}
	f.bucketsPerCost = bucketsPerCost(&g.prices, q)
	f.canonical = f.bucketsPerCost > 0 && q.Avoid == nil && (g.prices.borderline == 0 || g.moves.rule == Never)
	if f.canonical {
		g.updateJumps()
	}

	f.open.reset(f.bucketsPerCost == 0)
	for i, target := range q.Starts {
		if cell, cost := g.cell(target), startCost(q, i); cost < f.costs[cell] {
			f.improve(cell, cost, nowhere)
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

func (f *flood) advance() error {
	if err := f.monitor.poll(); err != nil {
		return err
	}
	for f.open.ready() || f.open.refill() {
		cell := f.open.first()
		if f.marks[cell]&isExpanded != 0 {
			f.open.drop()
			continue
		}
		if f.monitor.due() {
			f.horizon = max(f.horizon, f.costs[cell])
			if err := f.check(); err != nil {
				return err
			}
		}
		f.open.drop()
		f.monitor.stats.Expanded++
		f.marks[cell] |= isExpanded
		if f.canonical && f.grid.unlikeAt(cell) == 0 {
			f.expandCanonically(cell)
		} else if err := f.expand(cell); err != nil {
			return err
		}
	}
	f.horizon = math.MaxFloat64
	return nil
}

func (f *flood) check() error {
	const stride = 4096
	const bytesPerCell = 8 + 1 // its cost and its mark
	f.monitor.measure(int(f.last-f.first)+1, bytesPerCell)
	return f.monitor.check(stride)
}

// expand tries every move from a cell.
func (f *flood) expand(cell int32) error {
	g := f.grid
	steps := &g.tileAt(cell).steps
	for moves := g.movesFrom(cell); moves != 0; moves &= moves - 1 {
		d := firstOf(moves)
		next := cell + g.offsets[d]
		step := steps[sortOf(d)]
		if f.reprice != nil {
			var err error
			if step, err = f.repriced(g.Node(next), g.Node(cell), step); err != nil {
				return err
			}
		}
		if cost := f.costs[cell] + step; cost < f.costs[next] {
			f.improve(next, cost, d)
		}
	}
	return nil
}

// repriced returns what Reprice makes of a step, which is +Inf if it blocks it.
func (f *flood) repriced(from, to image.Point, cost float64) (float64, error) {
	cost, open := f.reprice(from, to, cost)
	switch {
	case !open:
		return math.Inf(1), nil
	case num.IsBad(cost):
		return 0, fmt.Errorf("%w: the edge from %v to %v costs %v", search.ErrBadCost, from, to, cost)
	}
	return cost, nil
}

// expandCanonically tries the canonical moves from a cell whose neighbours all cost as it does.
func (f *flood) expandCanonically(cell int32) {
	g := f.grid
	steps := &g.prices.least
	if !g.prices.uniform {
		steps = &g.tileAt(cell).steps
	}
	moves := g.moves.canonical[f.marks[cell].entered()][g.masks[cell]]
	for sweeps := moves & g.moves.sweeps; sweeps != 0; sweeps &= sweeps - 1 {
		d := firstOf(sweeps)
		if next, cost := cell+g.offsets[d], f.costs[cell]+steps[sortOf(d)]; cost < f.costs[next] {
			f.improve(next, cost, d)
		}
	}
	for runs := moves &^ g.moves.sweeps; runs != 0; runs &= runs - 1 {
		f.run(cell, firstOf(runs), steps[straightStep])
	}
}

// run goes straight on from a cell for as long as that improves the costs, and queues the
// cell at which the run ends. Each one before that counts as an expansion.
func (f *flood) run(cell int32, d direction, step float64) {
	length := min(int(f.grid.jumps.run(cell, d)&runLength), 1+f.monitor.untilDue())
	offset := f.grid.offsets[d%4]
	f.cover(cell + int32(length)*offset)

	costs, marks := f.costs, f.marks
	cost := costs[cell] + step
	cell += offset
	passed := 0
	for ; passed < length-1 && cost < costs[cell] && cost <= f.maxCost; passed++ {
		costs[cell] = cost
		marks[cell] = mark(d) | isExpanded
		cost += step
		cell += offset
	}
	f.monitor.stats.Expanded += passed
	if cost < costs[cell] {
		f.improve(cell, cost, d)
	}
}

// cover extends the range of cells that may have routes.
func (f *flood) cover(cell int32) {
	f.first = min(f.first, cell)
	f.last = max(f.last, cell)
}

// improve gives a cell a lower cost and queues it, unless the query rules that out.
func (f *flood) improve(cell int32, cost float64, entered direction) {
	if cost > f.maxCost {
		return
	}
	f.cover(cell)
	if f.avoid != nil && math.IsInf(f.costs[cell], 1) && f.avoid(f.grid.Node(cell)) {
		f.costs[cell] = avoidedCost
		return
	}
	f.costs[cell] = cost
	f.marks[cell] = mark(entered)

	key := uint64(int64(cost * f.bucketsPerCost))
	switch {
	case f.open.isNear(key):
		f.open.pushNear(key, cell)
	case f.bucketsPerCost == 0:
		f.open.push(math.Float64bits(cost), cell)
	default:
		f.open.push(key, cell)
	}
}
