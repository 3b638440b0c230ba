package grid

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// AStar finds a cheapest path with an A* made for grids: integer costs, a ring of
// buckets for a queue (Dial, 1969), and only the moves that a canonical path needs
// (Sturtevant and Rabin, 2016). It takes O(1) time per expansion, and 8 pooled bytes
// per cell.
//
// With a [search.Query.Weight] above 1 it expands no cell twice, and its path costs at
// most Weight times the cheapest. [Grid.FindQuery] lists the queries that it leaves to
// the generic A*.
func (g *Grid) AStar(ctx context.Context, q search.Query[image.Point, float64]) (search.Result[image.Point, float64], error) {
	return g.findBy(ctx, &q, byAStar)
}

// aStar is the engine of A*.
//
// It takes the cells of a bucket in no order of cost. So it expands a cell again if a
// cheaper route turns up, and finishes the goal's bucket before it stops.
type aStar struct {
	problem *problem
	monitor *monitor
	order   order

	records []record // by cell
	touched []int32  // the cells whose records are not zero
	open    frontier[spot]

	// These follow from the problem and the order.
	avoid        func(image.Point) bool
	moves        *moveTable // those to try from a cell
	needsDetours bool       // whether there may be more to try
	final        record     // isClosed if no cell may be reopened, or else 0
	maxTotal     units      // the sum of cost and estimate beyond which a cell is not queued
	plainTotal   units      // the sum below which drain may queue a cell itself; 0 unless there is one goal

	goal    int32 // the cheapest goal that has left the queue, or noCell
	began   int   // the count of expansions when this engine started
	leftOut bool  // whether any route has been too dear to queue
}

// An order says how A* queues its cells.
type order struct {
	sorted bool    // whether exactly, in a heap, and not in buckets
	weight float64 // of the estimates, if above 1, which needs sorted
}

const (
	// noCell is a corner of the border.
	noCell = 0

	// bucketBits makes a bucket about a sixteenth of the cheapest step wide, so that it
	// rarely holds two routes to one cell.
	bucketBits = 26
)

// errThrashing means that costs too close for the buckets to tell apart are making
// an engine expand cells over and over.
var errThrashing = errors.New("thrashing")

func isThrashing(expanded, stored int) bool { return expanded > 2*stored+1000 }

// A record holds, from the top, the cost of the best route to a cell so far, three flags,
// and the direction in which that route enters the cell. It is 0 for a cell not yet seen.
type record uint64

const (
	enteredMask record = 0x0f
	isClosed    record = 1 << 4
	isGoal      record = 1 << 5
	isAvoided   record = 1 << 6 // goes with a cost of 0, which no route improves on
	costShift          = 7

	// unreached is the record of a cell that has been seen, but has no route yet.
	unreached record = math.MaxUint64 >> costShift << costShift
)

func (r record) cost() units        { return units(r >> costShift) }
func (r record) entered() direction { return direction(r & enteredMask) }
func (r record) hasRoute() bool     { return r&isAvoided == 0 && r < unreached }

func (a *aStar) start(p *problem, m *monitor, o order) {
	a.problem = p
	a.monitor = m
	a.order = o
	a.goal = noCell
	a.leftOut = false
	a.began = m.stats.Expanded
	a.open.reset(o.sorted)
	a.clearRecords()
	a.specialise()

	for _, goal := range p.goals.spots {
		cell := p.grid.cellOf(goal)
		a.records[cell] = a.see(cell, goal) | isGoal
	}
	for _, s := range p.starts {
		cell := p.grid.cellOf(s.at)
		if old := a.see(cell, s.at); p.costAt(s) < old.cost() {
			a.records[cell] = record(p.costAt(s))<<costShift | old&isGoal | record(nowhere)
			a.queue(s.at, p.costAt(s))
		}
	}
}

// specialise settles the choices that are the same for every cell.
func (a *aStar) specialise() {
	p := a.problem
	g := p.grid
	a.avoid = p.query.Avoid
	a.final = 0
	if a.order.weight > 1 {
		a.final = isClosed
	}

	// Canonical moves reach every cell only if each is expanded at its least cost.
	a.moves = &g.moves.onward
	a.needsDetours = false
	if g.prices.ordered() && a.final == 0 {
		a.moves = &g.moves.canonical
		a.needsDetours = g.rims > 0 || a.avoid != nil
	}

	// Closest wants every cell within MaxCost, whether or not it can lead to a goal.
	a.maxTotal = p.maxCost
	if p.query.Closest {
		a.maxTotal = math.MaxUint64
	}
	a.plainTotal = 0
	if len(p.goals.spots) == 1 {
		a.plainTotal = p.maxCost
	}
}

func (a *aStar) clearRecords() {
	if len(a.touched) > len(a.records)/8 { // one sweep is then quicker than so many scattered writes
		clear(a.records)
	} else {
		for _, cell := range a.touched {
			a.records[cell] = 0
		}
	}
	a.touched = a.touched[:0]
	if n := a.problem.grid.cellCount(); len(a.records) < n {
		a.records = make([]record, n)
	}
}

// see returns the record of a cell. If that is new, it first asks whether to avoid it.
func (a *aStar) see(cell int32, at spot) record {
	r := a.records[cell]
	if r != 0 {
		return r
	}
	r = unreached
	if a.avoid != nil && a.avoid(at.point()) {
		r = isAvoided
	}
	a.records[cell] = r
	a.touched = append(a.touched, cell)
	return r
}

func (a *aStar) advance() error {
	defer a.measure()
	for {
		switch {
		case a.drain():
			if err := a.check(); err != nil {
				return err
			}
		case a.goal != noCell:
			return nil
		case !a.open.refill():
			return a.verdict()
		}
	}
}

// drain expands the cells of the current bucket. It stops early if a check is due, and
// reports whether it did.
func (a *aStar) drain() (due bool) {
	g := a.problem.grid
	goals := &a.problem.goals
	stats := &a.monitor.stats
	for a.open.ready() {
		at := a.open.first()
		cell := g.cellOf(at)
		r := a.records[cell]
		nearsEnd := r&isGoal != 0 || a.goal != noCell
		if r&isClosed != 0 || nearsEnd && !a.isWorthExpanding(cell, at, r) {
			a.open.drop()
			continue
		}
		if a.monitor.due() {
			return true
		}
		a.open.drop()
		a.records[cell] = r | isClosed
		stats.Expanded++

		moves := a.moves[r.entered()][g.masks[cell]]
		if a.needsDetours {
			moves |= a.detours(cell, at, r.entered())
		}
		for ; moves != 0; moves &= moves - 1 {
			d := firstOf(moves)
			next := cell + g.offsets[d]
			to := at.moved(d, 1)
			cost := r.cost() + g.unitsInto(next)[sortOf(d)]
			stats.Generated++

			// This is see, which is too large to be inlined.
			old := a.records[next]
			if old == 0 {
				a.touched = append(a.touched, next)
				if a.avoid != nil && a.avoid(to.point()) {
					a.records[next] = isAvoided
					continue
				}
			} else if cost >= old.cost() || old&a.final != 0 {
				continue
			}
			a.records[next] = record(cost)<<costShift | old&isGoal | record(d)

			// This is the common case of queue.
			total := cost + goals.estimateOnly(to)
			if key := total >> bucketBits; total < a.plainTotal && a.open.isNear(key) {
				a.open.pushNear(key, to)
			} else {
				a.queue(to, cost)
			}
		}
	}
	return false
}

// isWorthExpanding notes a goal that comes first in the queue. From then on, a cell is worth
// expanding only if it could lead to a goal more cheaply.
func (a *aStar) isWorthExpanding(cell int32, at spot, r record) bool {
	if a.goal != noCell && r.cost()+a.problem.goals.estimate(at) >= a.records[a.goal].cost() {
		return false
	}
	if r&isGoal != 0 {
		a.goal = cell
		return false
	}
	return true
}

func (a *aStar) check() error {
	const stride = 256
	a.measure()
	if !a.order.sorted && isThrashing(a.monitor.stats.Expanded-a.began, len(a.touched)) {
		return errThrashing
	}
	return a.monitor.check(stride)
}

func (a *aStar) measure() {
	const bytesPerCell = 8 + 4 + 12 // its record, and its places in touched and in the queue
	a.monitor.measure(len(a.touched), bytesPerCell)
}

// detours returns the moves that terrain and Avoid add to the canonical ones from a cell
// that was entered in direction d.
func (a *aStar) detours(cell int32, at spot, d direction) uint8 {
	g := a.problem.grid
	mask := g.masks[cell]
	irregular := g.unlikeAt(cell)
	if a.avoid != nil {
		for bypasses := g.moves.bypasses[d] & mask; bypasses != 0; bypasses &= bypasses - 1 {
			b := firstOf(bypasses)
			bypass := cell + g.offsets[b]
			if a.records[bypass] == 0 {
				a.see(bypass, at.moved(b, 1))
			}
			irregular |= when(uint8(a.records[bypass]&isAvoided), 1<<b)
		}
	}
	return g.moves.detours[d][irregular] & mask
}

// queue opens a cell, unless a limit on cost rules it out.
func (a *aStar) queue(at spot, cost units) {
	estimate := a.problem.goals.estimate(at)
	total := cost + estimate
	switch {
	case cost > a.problem.maxCost || total > a.maxTotal:
		a.leftOut = true
	case a.order.weight > 1:
		// The conversion of the product forbids a fused multiply-add.
		a.open.push(math.Float64bits(float64(cost)+float64(a.order.weight*float64(estimate))), at)
	case a.order.sorted:
		a.open.push(total, at)
	default:
		a.open.push(total>>bucketBits, at)
	}
}

// verdict says why the queue has run out. A cell with a route that was never closed was
// too dear to queue.
func (a *aStar) verdict() error {
	if !a.leftOut {
		return search.ErrNoPath
	}
	for _, cell := range slices.Backward(a.touched) { // the dearest were reached last
		if r := a.records[cell]; r.hasRoute() && r&isClosed == 0 {
			return errTooDear
		}
	}
	return search.ErrNoPath
}

func (a *aStar) found() int32 { return a.goal }
func (a *aStar) reached() int { return len(a.touched) }

func (a *aStar) candidate(i int) (c candidate, ok bool) {
	cell := a.touched[i]
	r := a.records[cell]
	return candidate{id: cell, at: a.problem.grid.spotAt(cell), cost: r.cost()}, r.hasRoute()
}

func (a *aStar) retrace(cell int32, path *route) {
	g := a.problem.grid
	for d := a.records[cell].entered(); d != nowhere; d = a.records[cell].entered() {
		path.prepend(leg{direction: d, steps: 1})
		cell -= g.offsets[d]
	}
	path.start = g.spotAt(cell)
}
