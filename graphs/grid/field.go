package grid

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// A Field is a flow field, also known as a Dijkstra map: for every cell, the cost of going
// to the best of some targets, and the first step. One Field guides any number of units.
//
// It takes 13 bytes a cell, which it reuses: once warm, building it again allocates
// nothing. Any number of goroutines may read it, while none builds it.
//
// An edit of the grid empties the Field, so that it never leads into a new wall.
// [Field.Err] then says that it must be built again.
type Field struct {
	grid    *Grid
	monitor monitor
	err     error // of the last call

	costs   []float64 // by cell; +Inf if it is not touched
	ways    []way     // by cell
	touched []int32
	open    frontier

	bucketsPerCost float64 // 0 if the queue is sorted
	maxCost        float64
	avoid          func(image.Point) bool
	reprice        func(from, to image.Point, cost float64) (float64, bool)
	badEnd         badEnd
}

// A way is the direction of a cell's first step, or nowhere at a target, and a flag.
type way uint8

// isSettled marks a cell whose cost and direction are final.
const isSettled way = 1 << 7

// avoidedCost stands for the cost of an avoided cell, as no route improves on it.
const avoidedCost = -1

// fieldFeatures are those that a Field supports, or has no use for.
const fieldFeatures = plain.Basic | plain.ManyStarts | plain.NoGoals | plain.StartCosts | plain.MaxCost |
	plain.Avoid | plain.Reprice | plain.Heuristic | plain.Weight | plain.FIFO | plain.Closest | plain.RecordEdges

var errNotBuilt = fmt.Errorf("%w: the Field has not been built", search.ErrBadQuery)

// NewField returns an empty Field for g.
func (g *Grid) NewField() *Field { return &Field{grid: g} }

// Build works the field out, by Dijkstra's algorithm with a ring of buckets (Dial, 1969),
// in time linear in the cells that it reaches. Its costs are exactly those of a
// [search.Searcher.Tree] of the reverse graph.
//
// The Starts of q are the targets. StartCosts adds a cost to arriving at each, so that a
// target that is worth less draws units only from nearby. MaxCost bounds the field, and
// Avoid and Reprice apply to steps as a unit takes them. A query with Goals, IsGoal,
// MaxDepth or an Observer gets [search.ErrBadQuery].
//
// If MaxExpanded or the context stops it, [Field.Resume] can go on. Meanwhile the cells
// nearest to the targets already have their final answers, and the others none. An error
// that names a bad target is valid until the next call.
func (f *Field) Build(ctx context.Context, q search.Query[image.Point, float64]) error {
	if err := f.monitor.checkIdle(f.grid); err != nil {
		return err
	}
	f.monitor.begin(ctx, f.grid, &q)
	defer f.monitor.leave()
	f.grid.update()

	f.clear()
	f.err = errNotBuilt // in case a callback panics
	if err := f.checkQuery(ctx, &q); err != nil {
		f.err = err
		return err
	}
	f.start(&q)
	f.err = f.advance()
	return f.Err()
}

// Resume goes on with a paused build for at most maxExpanded more cells, of which 0 is no
// limit. If the grid has been edited, it returns [search.ErrChanged]. With nothing to resume
// it returns [search.ErrBadQuery].
func (f *Field) Resume(ctx context.Context, maxExpanded int) error {
	if err := f.monitor.resume(ctx, f.grid, maxExpanded); err != nil {
		return err
	}
	defer f.monitor.leave()
	f.err = f.advance()
	return f.Err()
}

// Paused reports whether the build stopped where [Field.Resume] can go on.
func (f *Field) Paused() bool { return f.monitor.paused }

// Err returns nil if the field is complete and up to date. It returns [search.ErrChanged]
// if the grid has been edited since Build, and otherwise the error that stopped the build.
func (f *Field) Err() error {
	switch {
	case f.costs == nil:
		return errNotBuilt
	case f.monitor.revision != f.grid.revision:
		return search.ErrChanged
	}
	return f.err
}

// Cost returns the cost of going from p to the best target, counting that target's entry of
// StartCosts. It is +Inf if the field has no way from p.
func (f *Field) Cost(p image.Point) float64 {
	if f.wayAt(p)&isSettled == 0 {
		return math.Inf(1)
	}
	return f.costs[f.grid.cell(p)]
}

// Next returns the cell to step to from p. It returns p and false on arrival, or if the
// field has no way from p.
func (f *Field) Next(p image.Point) (image.Point, bool) {
	w := f.wayAt(p)
	d := direction(w &^ isSettled)
	if w&isSettled == 0 || d == nowhere {
		return p, false
	}
	return spotOf(p).moved(d, 1).point(), true
}

// wayAt returns the way from p, which is not settled if the field is out of date.
func (f *Field) wayAt(p image.Point) way {
	if f.costs == nil || !f.grid.contains(p) || f.monitor.revision != f.grid.revision {
		return 0
	}
	return f.ways[f.grid.cell(p)]
}

func (f *Field) clear() {
	if f.costs == nil {
		f.costs = make([]float64, f.grid.cellCount())
		f.ways = make([]way, len(f.costs))
		f.touched = make([]int32, 0, f.grid.prices.open)
		for cell := range f.costs {
			f.costs[cell] = math.Inf(1)
		}
	}
	for _, cell := range f.touched {
		f.costs[cell] = math.Inf(1)
		f.ways[cell] = 0
	}
	f.touched = f.touched[:0]
}

func (f *Field) checkQuery(ctx context.Context, q *query) error {
	if len(q.Goals) > 0 || q.IsGoal != nil || q.MaxDepth != nil || q.Observer != nil {
		return fmt.Errorf("%w: a Field heads for Starts, and takes no Goals, IsGoal, MaxDepth or Observer", search.ErrBadQuery)
	}
	if !plain.FeaturesOf(q).Only(fieldFeatures) {
		// The query is malformed, and the generic engine says how.
		_, err := search.New(f.grid).Tree(ctx, *q)
		return cmp.Or(err, search.ErrBadQuery)
	}
	for _, target := range q.Starts {
		if f.badEnd.rejects(f.grid, "start", target, q.Avoid) {
			return &f.badEnd
		}
	}
	return nil
}

// start queues the targets.
func (f *Field) start(q *query) {
	f.avoid = q.Avoid
	f.reprice = q.Reprice
	f.maxCost = math.MaxFloat64
	if q.MaxCost != nil {
		f.maxCost = min(*q.MaxCost, math.MaxFloat64)
	}
	f.chooseBuckets(q)
	f.open.reset(f.bucketsPerCost == 0)
	for i, target := range q.Starts {
		if cell, cost := f.grid.cell(target), startCost(q, i); cost < f.costs[cell] {
			f.improve(cell, spotOf(target), cost, nowhere)
		}
	}
}

// chooseBuckets makes a bucket a little narrower than the cheapest step. No cell can then
// improve another of its own bucket, so their order does not matter. If steps may be free,
// or so cheap that rounding could undo that, the queue is sorted instead.
func (f *Field) chooseBuckets(q *query) {
	const maxBuckets = 1 << 40
	prices := &f.grid.prices
	dearestTarget := 0.0
	for _, cost := range q.StartCosts {
		if !num.IsInf(cost) {
			dearestTarget = max(dearestTarget, cost)
		}
	}
	f.bucketsPerCost = 1.01 / prices.cheapest()
	fits := (dearestTarget+prices.beyondAnyPath())*f.bucketsPerCost < maxBuckets
	if !fits || q.Reprice != nil {
		f.bucketsPerCost = 0
	}
}

func (f *Field) advance() error {
	const stride = 1024
	const bytesPerCell = 8 + 1 + 4 // its cost, its way, and its place in touched
	m := &f.monitor
	if err := m.poll(); err != nil {
		return err
	}
	for f.open.ready() || f.open.refill() {
		at := f.open.first()
		cell := f.grid.cellOf(at)
		if f.ways[cell]&isSettled != 0 {
			f.open.drop()
			continue
		}
		if m.due() {
			m.measure(len(f.touched), bytesPerCell)
			if err := m.check(stride); err != nil {
				return err
			}
		}
		f.open.drop()
		m.stats.Expanded++
		if err := f.expand(cell, at); err != nil {
			return err
		}
	}
	return nil
}

// expand settles a cell, and offers it as the next step to its neighbours.
func (f *Field) expand(cell int32, at spot) error {
	g := f.grid
	moves := g.movesFrom(cell)
	f.ways[cell] |= isSettled
	if f.reprice != nil {
		return f.expandRepriced(cell, at, moves)
	}
	steps := &g.tileAt(cell).steps
	base := f.costs[cell]
	totals := [2]float64{base + steps[straightStep], base + steps[diagonalStep]}
	for ; moves != 0; moves &= moves - 1 {
		d := firstOf(moves)
		neighbour := cell + g.offsets[d]
		if cost := totals[sortOf(d)]; cost < f.costs[neighbour] {
			f.improve(neighbour, at.moved(d, 1), cost, opposite(d))
		}
	}
	return nil
}

// expandRepriced is the slow path of expand, which asks Reprice about each step.
func (f *Field) expandRepriced(cell int32, at spot, moves uint8) error {
	g := f.grid
	for ; moves != 0; moves &= moves - 1 {
		d := firstOf(moves)
		neighbour := cell + g.offsets[d]
		from := at.moved(d, 1)
		step, ok := f.reprice(from.point(), at.point(), g.tileAt(cell).steps[sortOf(d)])
		if ok && num.IsBad(step) {
			return fmt.Errorf("%w: the edge from %v to %v costs %v", search.ErrBadCost, from.point(), at.point(), step)
		}
		if cost := f.costs[cell] + step; ok && cost < f.costs[neighbour] {
			f.improve(neighbour, from, cost, opposite(d))
		}
	}
	return nil
}

// improve gives a cell a lower cost by way of a step in direction d, unless the query
// rules that out.
func (f *Field) improve(cell int32, at spot, cost float64, d direction) {
	if cost > f.maxCost {
		return
	}
	if f.costs[cell] > math.MaxFloat64 {
		f.touched = append(f.touched, cell)
		if f.avoid != nil && f.avoid(at.point()) {
			f.costs[cell] = avoidedCost
			return
		}
	}
	f.costs[cell] = cost
	f.ways[cell] = way(d)
	if f.bucketsPerCost == 0 {
		f.open.push(math.Float64bits(cost), at)
	} else {
		f.open.push(uint64(int64(cost*f.bucketsPerCost)), at)
	}
}
