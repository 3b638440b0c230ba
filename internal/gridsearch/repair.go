package gridsearch

import (
	"errors"
	"image"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/internal/world"
)

// A repair readies a field's engine to go on after edits (as in Ramalingam and Reps, 1996). It discards each
// route that has become dearer or impossible, and all that lead into those, unless another is as cheap. It then
// queues the fringe: the cells that keep their routes, and are in an edited area or next to one that has lost its own.
type repair struct {
	engine    *dijkstra
	revisions []uint64 // by floor, up to which its edits have been listed

	edited    [][]image.Rectangle // by floor, those yet to be checked
	discarded []int32             // the numbers whose neighbours are yet to be looked at
	fringe    []int32             // those yet to be queued
	allowance int                 // how many more cells it may look at
}

// errTooDamaged means that building the field again is quicker than repairing it.
var errTooDamaged = errors.New("too damaged")

// reset leaves nothing to repair in an engine that has just started.
func (r *repair) reset(e *dijkstra) {
	r.engine = e
	r.revisions = r.revisions[:0]
	r.edited = slices.Grow(r.edited[:0], len(e.view.Floors))[:len(e.view.Floors)]
	for i, f := range e.view.Floors {
		r.revisions = append(r.revisions, f.Revision())
		r.edited[i] = r.edited[i][:0]
	}
	r.discarded = r.discarded[:0]
	r.fringe = r.fringe[:0]
}

// start lists the edits. The engine, or an earlier repair, may be part of the way through its work.
func (r *repair) start(e *dijkstra) {
	// Discarding a route takes about ten times as long as building one, so giving up wastes a quarter of a build.
	const share, least = 40, 256
	r.allowance = min(e.work, e.view.Prices.Open)/share + least
	for i, f := range e.view.Floors {
		r.edited[i] = f.Edits.AppendSince(r.edited[i], r.revisions[i])
		r.revisions[i] = f.Revision()
	}
	for ; e.open.ready() || e.open.refill(); e.open.drop() {
		if m := e.mark(e.open.first()); *m&isExpanded == 0 {
			*m |= isExpanded | isOnFringe
			r.fringe = append(r.fringe, e.open.first())
		}
	}
	e.reopen()
}

// advance counts only the discarded routes as expansions. The rest of its work is in proportion to the edits or
// to the queue, and a field in slices would never finish if that could take up a whole slice.
func (r *repair) advance() error {
	m := r.engine.monitor
	for i := range r.edited {
		for len(r.edited[i]) > 0 {
			if r.allowance < 0 {
				return errTooDamaged
			}
			if err := m.meter.Poll(); err != nil {
				return err
			}
			r.inspect(r.engine.view.Floors[i], pop(&r.edited[i]))
		}
	}
	for len(r.discarded) > 0 {
		if err := r.check(); err != nil {
			return err
		}
		r.spread(pop(&r.discarded))
	}
	for len(r.fringe) > 0 {
		if err := m.meter.PollInLoop(len(r.fringe)); err != nil {
			return err
		}
		r.engine.requeue(pop(&r.fringe))
	}
	return nil
}

func pop[T int32 | image.Rectangle](stack *[]T) T {
	top := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return top
}

func (r *repair) check() error {
	switch {
	case r.allowance < 0:
		return errTooDamaged
	case r.engine.monitor.due():
		return r.engine.check()
	}
	return nil
}

// inspect sorts the cells in and around an edited area into those that lose their routes and the fringe.
func (r *repair) inspect(f *world.Floor, area image.Rectangle) {
	e := r.engine
	area = f.Around(area)
	r.allowance -= area.Dx() * area.Dy()
	for p := range terrain.PointsIn(area) {
		cell := f.Cell(p)
		r.keepLinkEnds(f, cell)
		switch {
		case !e.hasRoute(f.First + cell):
		case r.firstStepHolds(f, p):
			r.keep(f.First + cell)
		default:
			r.reroute(f, f.First+cell)
		}
	}
}

// firstStepHolds reports whether the route from a point can still begin as it does, at no greater cost.
func (r *repair) firstStepHolds(f *world.Floor, p image.Point) bool {
	e := r.engine
	cell := f.Cell(p)
	d := e.mark(f.First + cell).entered()
	if d == terrain.Nowhere {
		if l := e.arrivals[f.First+cell]; l != nil {
			return e.view.CanTake(l)
		}
		return e.view.IsOpen(world.Cell{Floor: int(f.Index), At: p})
	}
	next := cell - f.Offsets[d]
	cost := *e.cost(f.First + next) + f.TileAt(next).Steps[terrain.SortOf(d)]
	return f.MovesFor(next, e.view.Keys)&(1<<d) != 0 && cost <= *e.cost(f.First + cell)
}

// spread replaces or discards the routes that lead into a cell that has lost its own, and keeps its other neighbours.
func (r *repair) spread(number int32) {
	e := r.engine
	r.allowance--
	e.monitor.stats.Expanded++
	if !e.floor.Has(number) {
		e.enter(e.view.FloorOf(number))
	}
	f := e.floor
	for d, offset := range &f.Offsets {
		switch neighbour := number + offset; {
		case !e.hasRoute(neighbour):
		case int(e.mark(neighbour).entered()) == d:
			r.reroute(f, neighbour)
		default:
			r.keep(neighbour)
		}
	}
	if !f.IsJunction(number - f.First) {
		return
	}
	r.keepLinkEnds(f, number-f.First)
	for _, l := range f.ArrivalsAt(number - f.First) {
		from := e.view.Number(l.From)
		beginsWithLink := e.hasRoute(from) && e.mark(from).entered() == terrain.Nowhere && e.arrivals[from] == l
		if beginsWithLink {
			r.discard(from)
		}
	}
}

// reroute gives a cell whose route is lost another first step at the same cost, or else discards it. That spares all
// the routes that lead into it. If the new route is lost in turn, the cell comes here again.
func (r *repair) reroute(f *world.Floor, number int32) {
	e := r.engine
	cell, cost := number-f.First, *e.cost(number)
	for moves := f.MovesFor(cell, e.view.Keys); moves != 0; moves &= moves - 1 {
		d := terrain.FirstOf(moves)
		next := number + f.Offsets[d]
		if !e.has(next) || *e.cost(next) >= cost { // so that no route is a loop
			continue
		}
		if *e.cost(next)+f.TileAt(cell + f.Offsets[d]).Steps[terrain.SortOf(d)] <= cost {
			m := e.mark(number)
			*m = *m&(isExpanded|isOnFringe) | mark(terrain.Opposite(d))
			r.keep(number)
			r.allowance--
			return
		}
	}
	r.discard(number)
}

// keepLinkEnds adds to the fringe the cells to which the links from a cell lead.
func (r *repair) keepLinkEnds(f *world.Floor, cell int32) {
	for _, l := range f.ExitsAt(cell) {
		if to := r.engine.view.Number(l.To); r.engine.hasRoute(to) {
			r.keep(to)
		}
	}
}

// keep adds a cell to the fringe. If it is discarded later, it is not queued.
func (r *repair) keep(number int32) {
	if m := r.engine.mark(number); *m&isOnFringe == 0 {
		*m |= isOnFringe
		r.fringe = append(r.fringe, number)
	}
}

func (r *repair) discard(number int32) {
	*r.engine.cost(number) = math.Inf(1)
	r.discarded = append(r.discarded, number)
}
