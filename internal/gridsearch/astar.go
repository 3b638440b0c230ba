package gridsearch

import (
	"errors"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/internal/world"
	"github.com/pathfinder/pathfinder/search"
)

// aStar is the engine of A*. It tries only the moves that a canonical path needs (Sturtevant and Rabin, 2016),
// and takes O(1) time for each expansion.
//
// It takes the cells of a bucket in no order of cost. So it expands a cell again if a
// cheaper route turns up, and finishes the goal's bucket before it stops.
type aStar struct {
	problem *problem
	monitor *monitor
	order   order

	records  []record // by number
	touched  []int32  // the numbers whose records are not zero
	arrivals arrivals
	open     frontier

	// These follow from the problem and the order.
	avoid      func(world.Cell) bool
	canonical  bool   // whether canonical moves, with their detours, suffice
	final      record // isClosed if no cell may be reopened, or else 0
	maxTotal   units  // the sum of cost and estimate beyond which a cell is not queued
	plainTotal units  // the sum below which drain may queue a cell itself; 0 unless there is one goal and no link

	// These follow from the floor of the cell that is being expanded.
	floor         *world.Floor
	guide         *guide
	moves         *terrain.MoveTable // those to try from a cell
	hasExceptions bool               // whether amend may change them

	goal    int32 // the cheapest goal that has left the queue, or noCell
	began   int   // the count of expansions when this engine started
	leftOut bool  // whether any route has been too dear to queue
}

// arrivals gives, by number, the link by which the best route enters a cell. It holds only for a cell that is
// entered from Nowhere, and a start has none.
type arrivals map[int32]*world.Link

func (a *arrivals) set(number int32, l *world.Link) {
	if *a == nil {
		*a = arrivals{}
	}
	(*a)[number] = l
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

func (r record) cost() units                { return units(r >> costShift) }
func (r record) entered() terrain.Direction { return terrain.Direction(r & enteredMask) }
func (r record) hasRoute() bool             { return r&isAvoided == 0 && r < unreached }

func (a *aStar) start(p *problem, m *monitor, o order) {
	a.problem = p
	a.monitor = m
	a.order = o
	a.goal = noCell
	a.leftOut = false
	a.began = m.stats.Expanded
	a.open.reset(o.sorted)
	a.clearRecords()
	clear(a.arrivals)
	a.specialise()

	for floor := range p.guides.byFloor {
		for _, at := range p.guides.byFloor[floor].spots {
			goal := world.Place{Spot: at, Floor: int32(floor)}
			number := p.view.Number(goal)
			a.records[number] = a.see(number, goal) | isGoal
		}
	}
	for _, s := range p.starts {
		a.offerPlace(s.at, p.costAt(s))
	}
}

func (a *aStar) release() {
	a.avoid = nil
	a.floor = nil
	clear(a.arrivals)
}

// specialise settles the choices that are the same for every cell.
func (a *aStar) specialise() {
	p := a.problem
	a.avoid = p.query.Avoid
	a.final = 0
	if a.order.weight > 1 {
		a.final = isClosed
	}

	// Canonical moves reach every cell only if each is expanded at its least cost.
	a.canonical = p.view.Prices.Ordered && a.final == 0

	// Closest wants every cell within MaxCost, whether or not it can lead to a goal.
	a.maxTotal = p.maxCost
	if p.query.Closest {
		a.maxTotal = math.MaxUint64
	}
	a.plainTotal = 0
	if p.guides.goalCount == 1 && p.view.IsFlat() {
		a.plainTotal = p.maxCost
	}
	a.enter(0)
}

func (a *aStar) enter(floor int32) {
	a.floor = a.problem.view.Floors[floor]
	a.guide = &a.problem.guides.byFloor[floor]
	a.moves = &a.floor.Moves.Onward
	a.hasExceptions = !a.problem.view.IsFlat()
	if a.canonical {
		a.moves = &a.floor.Moves.Canonical
		a.hasExceptions = a.hasExceptions || a.floor.HasRims() || a.avoid != nil
	}
}

func (a *aStar) clearRecords() {
	if len(a.touched) > len(a.records)/8 { // one sweep is then quicker than so many scattered writes
		clear(a.records)
	} else {
		for _, number := range a.touched {
			a.records[number] = 0
		}
	}
	a.touched = a.touched[:0]
	if n := a.problem.view.Len(); len(a.records) < n {
		a.records = make([]record, n)
	}
}

// see returns the record of a cell. If that is new, it first asks whether to avoid it.
func (a *aStar) see(number int32, at world.Place) record {
	r := a.records[number]
	if r != 0 {
		return r
	}
	r = unreached
	if a.avoid != nil && a.avoid(at.Cell()) {
		r = isAvoided
	}
	a.records[number] = r
	a.touched = append(a.touched, number)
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
		case a.open.ready(): // on another floor
		case a.goal != noCell:
			return nil
		case !a.open.refill():
			return a.verdict()
		}
	}
}

// drain expands the cells of the current bucket, until it comes to one on another floor. It also stops if
// a check is due, and reports whether it did.
func (a *aStar) drain() (due bool) {
	stats := &a.monitor.stats
	g, first := a.floor.Map, a.floor.First
	records := a.records[first:][:len(g.Masks)]
	for a.open.ready() {
		cell := a.open.first() - first
		if uint(cell) >= uint(len(records)) {
			a.enter(a.problem.view.FloorOf(first + cell).Index)
			return false
		}
		r := records[cell]
		nearsEnd := r&isGoal != 0 || a.goal != noCell
		if r&isClosed != 0 || nearsEnd && !a.isWorthExpanding(cell, r) {
			a.open.drop()
			continue
		}
		if a.monitor.due() {
			return true
		}
		a.open.drop()
		records[cell] = r | isClosed
		stats.Expanded++

		moves := a.moves[r.entered()][g.Masks[cell]]
		if a.hasExceptions {
			moves = a.amend(moves, cell, r)
		}
		for ; moves != 0; moves &= moves - 1 {
			d := terrain.FirstOf(moves)
			next := cell + g.Offsets[d]
			cost := r.cost() + g.UnitsInto(next)[terrain.SortOf(d)]
			stats.Generated++

			// This is see, which is too large to be inlined.
			known := &records[next]
			old := *known
			if old == 0 {
				a.touched = append(a.touched, first+next)
				if a.avoid != nil && a.avoid(a.floor.PlaceAt(next).Cell()) {
					*known = isAvoided
					continue
				}
			} else if cost >= old.cost() || old&a.final != 0 {
				continue
			}
			*known = record(cost)<<costShift | old&isGoal | record(d)

			// This is the common case of queue.
			total := cost + a.guide.direct(g.SpotAt(next))
			if key := total >> bucketBits; total < a.plainTotal && a.open.isNear(key) {
				a.open.pushNear(key, first+next)
			} else {
				a.queue(first+next, a.floor.PlaceAt(next), cost)
			}
		}
	}
	return false
}

// amend returns the moves to try from a cell, given the usual ones. At a junction it takes the links too.
func (a *aStar) amend(moves uint8, cell int32, r record) uint8 {
	switch {
	case a.floor.IsJunction(cell):
		a.takeLinks(cell, r.cost())
		return a.floor.MovesFor(cell, a.problem.view.Keys)
	case a.canonical:
		return moves | a.detours(cell, r.entered())
	}
	return moves
}

// takeLinks offers the ends of the links from a junction.
func (a *aStar) takeLinks(cell int32, cost units) {
	v := a.problem.view
	for _, l := range a.floor.ExitsAt(cell) {
		// Avoid may have removed a link meanwhile.
		if l != nil && v.CanTake(l) && a.offerPlace(l.To, cost+v.Prices.UnitsOf(l)) {
			a.monitor.stats.Generated++
			a.arrivals.set(v.Number(l.To), l)
		}
	}
}

// offerPlace opens a start or the end of a link, and reports whether this is the best route to it yet.
func (a *aStar) offerPlace(p world.Place, cost units) bool {
	if a.problem.guides.byFloor[p.Floor].leadsNowhere() {
		return false
	}
	number := a.problem.view.Number(p)
	old := a.see(number, p)
	if cost >= old.cost() || old&a.final != 0 {
		return false
	}
	a.records[number] = record(cost)<<costShift | old&isGoal | record(terrain.Nowhere)
	a.queue(number, p, cost)
	return true
}

// isWorthExpanding notes a goal that comes first in the queue. From then on, a cell is worth
// expanding only if it could lead to a goal more cheaply.
func (a *aStar) isWorthExpanding(cell int32, r record) bool {
	if a.goal != noCell && r.cost()+a.guide.estimate(a.floor.SpotAt(cell)) >= a.records[a.goal].cost() {
		return false
	}
	if r&isGoal != 0 {
		a.goal = a.floor.First + cell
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
	const bytesPerCell = 8 + 4 + 8 // its record, and its places in touched and in the queue
	a.monitor.measure(len(a.touched), bytesPerCell)
}

// detours returns the moves that terrain and Avoid add to the canonical ones from a cell
// that was entered in direction d.
func (a *aStar) detours(cell int32, d terrain.Direction) uint8 {
	g := a.floor
	mask := g.Masks[cell]
	irregular := g.UnlikeAt(cell)
	if a.avoid != nil {
		for bypasses := g.Moves.Bypasses[d] & mask; bypasses != 0; bypasses &= bypasses - 1 {
			b := terrain.FirstOf(bypasses)
			bypass := cell + g.Offsets[b]
			r := a.records[g.First+bypass]
			if r == 0 {
				r = a.see(g.First+bypass, g.PlaceAt(bypass))
			}
			irregular |= terrain.When(uint8(r&isAvoided), 1<<b)
		}
	}
	return g.Moves.Detours[d][irregular] & mask
}

// queue opens a cell, unless a limit on cost rules it out.
func (a *aStar) queue(number int32, at world.Place, cost units) {
	estimate := a.problem.guides.estimate(at)
	total := cost + estimate
	switch {
	case cost > a.problem.maxCost || total > a.maxTotal:
		a.leftOut = true
	case a.order.weight > 1:
		// The conversion of the product forbids a fused multiply-add.
		a.open.push(math.Float64bits(float64(cost)+float64(a.order.weight*float64(estimate))), number)
	case a.order.sorted:
		a.open.push(total, number)
	default:
		a.open.push(total>>bucketBits, number)
	}
}

// verdict says why the queue has run out. A cell with a route that was never closed was
// too dear to queue.
func (a *aStar) verdict() error {
	if !a.leftOut {
		return search.ErrNoPath
	}
	for _, number := range slices.Backward(a.touched) { // the dearest were reached last
		if r := a.records[number]; r.hasRoute() && r&isClosed == 0 {
			return errTooDear
		}
	}
	return search.ErrNoPath
}

func (a *aStar) found() int32 { return a.goal }
func (a *aStar) reached() int { return len(a.touched) }

func (a *aStar) candidate(i int) (c candidate, ok bool) {
	number := a.touched[i]
	r := a.records[number]
	return candidate{id: number, at: a.problem.view.PlaceAt(number), cost: r.cost()}, r.hasRoute()
}

func (a *aStar) retrace(number int32, path *route) {
	w := a.problem.view.World
	path.reset(w.PlaceAt(number))
	for {
		if d := a.records[number].entered(); d != terrain.Nowhere {
			path.prepend(terrain.Leg{Direction: d, Steps: 1})
		} else if l := a.arrivals[number]; l != nil {
			path.prependLink(l)
		} else {
			return
		}
		number = w.Number(path.start)
	}
}
