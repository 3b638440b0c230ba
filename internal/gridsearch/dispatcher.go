package gridsearch

import (
	"cmp"
	"context"
	"errors"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/world"
	"github.com/pathfinder/pathfinder/search"
)

// A dispatcher gives a query to one of the two engines, and to the other if that cannot settle it.
type dispatcher struct {
	problem problem
	monitor monitor

	wanted     Method
	method     Method // the engine that has the query now
	jps        jps
	aStar      aStar
	closest    closest
	isRetrying bool // whether the context has interrupted a step that must begin again

	route  route  // of the last answer
	memory answer // which that reuses
}

// A Method is a choice of engine.
type Method uint8

// These can be asked for. A query that one cannot answer goes to the next best.
const (
	ByTheMap Method = iota // whichever suits it
	ByJumps
	ByAStar

	byGeneric
	byNoSearch // as the regions show that there is no path
	undecided  // as set-up is not complete
)

// An answer goes with a route, of which it may cover only the beginning. It is empty if there is no path.
type answer struct {
	costs []float64 // at each cell
	edges []int     // if the query asks for them
}

func (a answer) cost() float64 { return a.costs[len(a.costs)-1] }

// An engine is one of the two searches for a path.
type engine interface {
	// advance searches until it finds a goal, runs out of cells, or the monitor stops it.
	advance() error
	// found returns the id of that goal.
	found() int32
	// reached returns the number of records, and candidate the cell of one, if it has a route.
	reached() int
	candidate(i int) (c candidate, ok bool)
	// retrace puts the route to a cell in path.
	retrace(id int32, path *route)
}

// errTooDear means that an engine has run out of cells, having left out some for their cost.
var errTooDear = errors.New("too dear")

func (d *dispatcher) paused() bool { return d.monitor.meter.Paused }

// start takes a query, which it keeps and may change, once the monitor has begun it.
func (d *dispatcher) start(v world.View, q *query, wanted Method, skipsBadGoals bool) {
	d.problem.view = v
	d.problem.revision = d.monitor.revision
	d.problem.query = q
	d.wanted = wanted
	d.method = undecided
	d.isRetrying = false
	if skipsBadGoals && !q.Closest && len(q.Goals) > 0 {
		d.problem.dropBadGoals()
		if len(q.Goals) == 0 && q.features&plain.IsGoal == 0 {
			d.method = byNoSearch
		}
	}
}

// release drops every reference to the caller's values.
func (d *dispatcher) release() {
	d.memory = answer{}
	d.monitor.meter.Ctx = nil
	d.route.release()
	d.jps.release()
	d.aStar.release()
	d.problem.release()
}

// ownFeatures are those that the engines support.
const ownFeatures = plain.Basic | plain.ManyStarts | plain.ManyGoals | plain.StartCosts | plain.Weight |
	plain.MaxCost | plain.Avoid | plain.Closest | plain.RecordEdges

// choose returns the engine for the query: the one wanted, or the next best that can answer it.
func (d *dispatcher) choose() Method {
	v, q := d.problem.view, d.problem.query
	if !v.Prices.FitsUnits {
		return byGeneric
	}
	jumps := v.Prices.Ordered && (d.wanted == ByJumps || d.wanted == ByTheMap && !v.Prices.Cluttered)
	switch features := q.features; {
	case jumps && features.Only(plain.Basic|plain.Observer) && v.IsFlat() && v.Floors[0].Prices.Uniform:
		return ByJumps
	case !features.Only(ownFeatures):
		return byGeneric
	case jumps && q.Avoid == nil:
		return ByJumps
	}
	return ByAStar
}

// isRepricedOnly reports whether Reprice is what sends a query to the generic engine. That one then ignores the
// regions, though they still hold.
func (p *problem) isRepricedOnly() bool {
	return p.query.Reprice != nil && p.view.Prices.FitsUnits && p.query.features.Only(ownFeatures&^plain.Closest|plain.Reprice|plain.Heuristic)
}

// setUp brings the tables that the query needs up to date, and starts an engine. If the context interrupts
// it, it can be called again.
func (d *dispatcher) setUp() error {
	p, meter := &d.problem, &d.monitor.meter
	if p.view.CatchUp(meter.Ctx) != nil || p.view.UpdateRegions(meter.Ctx) != nil {
		return meter.Poll()
	}
	method := d.choose()
	if method == byGeneric && !p.isRepricedOnly() {
		d.method = byGeneric
		return nil
	}
	if err := d.try(p.setUp); err != nil {
		return err
	}
	switch {
	case len(p.starts) > 0 && p.guides.goalCount == 0 && !p.query.Closest:
		d.method = byNoSearch
	case method == byGeneric, len(p.starts) == 0:
		d.method = byGeneric
	case method == ByJumps && p.guides.goalCount > 0:
		if p.view.UpdateJumps(meter.Ctx) != nil {
			return meter.Poll()
		}
		d.startJPS()
	default:
		d.startAStar(order{sorted: p.query.Weight > 1, weight: p.query.Weight})
	}
	return nil
}

// try runs a step that must begin again if the context interrupts it. So that a search is sure to end,
// only the first try can be interrupted.
func (d *dispatcher) try(step func(ctx context.Context) error) error {
	ctx := d.monitor.meter.Ctx
	if d.isRetrying {
		ctx = context.Background()
	}
	err := step(ctx)
	d.isRetrying = err != nil && errors.Is(err, ctx.Err())
	d.monitor.meter.Paused = d.isRetrying
	return err
}

func (d *dispatcher) startJPS() {
	d.method = ByJumps
	d.closest = closest{}
	d.jps.start(&d.problem, &d.monitor)
}

func (d *dispatcher) startAStar(o order) {
	d.method = ByAStar
	d.closest = closest{}
	d.aStar.start(&d.problem, &d.monitor, o)
}

// advance runs the current engine, and any that must take over from it. If that leaves the method byGeneric,
// the caller must run that one.
func (d *dispatcher) advance() (answer, error) {
	p := &d.problem
	if d.method == undecided {
		if err := d.setUp(); err != nil {
			return d.pathBeforeSetUp(), err
		}
	}
	for d.method != byGeneric {
		err := d.monitor.meter.Poll()
		if d.method == byNoSearch {
			return answer{}, cmp.Or(err, search.ErrNoPath)
		}
		if err == nil && p.query.Closest {
			err = d.searchInStages()
		} else if err == nil {
			err = d.engine().advance()
		}
		if p.isChanged() { // by a callback
			d.monitor.meter.Paused = false
			return answer{}, search.ErrChanged
		}
		if d.handsOver(err) {
			continue
		}
		a, err := d.answer(err)
		if len(a.costs) == 0 || !p.exceedsMaxCost(a.cost()) {
			return a, err
		}
		// The path is so near the limit that the order of its sum may decide. A pause must not
		// change the search, so its path is just cut short.
		if d.paused() {
			return within(*p.query.MaxCost, a), err
		}
		d.method = byGeneric
	}
	return answer{}, nil
}

func (d *dispatcher) engine() engine {
	if d.method == ByJumps {
		return &d.jps
	}
	return &d.aStar
}

// handsOver starts another engine if the current one has stopped with an error that does
// not settle the query, and reports whether it did.
func (d *dispatcher) handsOver(err error) bool {
	p := &d.problem
	switch {
	case errors.Is(err, errThrashing):
		d.startAStar(order{sorted: true})
	case !errors.Is(err, errTooDear):
		return false
	case !p.limitsCost: // the path is beyond the range of units
		d.method = byGeneric
	case d.method == ByJumps && p.query.Closest: // the closest cell need not be a jump point
		d.startAStar(order{})
	case d.method == ByAStar && d.aStar.order.weight > 1: // a cheaper path may keep to the limit
		d.startAStar(order{})
	default:
		return false
	}
	return true
}

// answer returns the answer and the error for a search that an engine has stopped with err.
func (d *dispatcher) answer(err error) (answer, error) {
	p := &d.problem
	var a answer
	switch {
	case err == nil:
		a = d.pathTo(d.engine().found())
	case p.query.Closest:
		err = d.findClosest(err)
		a = d.closestPath()
	}
	switch {
	case errors.Is(err, errTooDear), err == nil && p.cutOff && p.limitsCost && p.view.IsFlat():
		return a, d.monitor.limits.get(budget.Cost, *p.query.MaxCost)
	case errors.Is(err, search.ErrNoPath), err == nil && p.cutOff:
		return a, p.noPath()
	}
	return a, err
}

func (d *dispatcher) pathTo(id int32) answer {
	d.engine().retrace(id, &d.route)
	return d.priceRoute(d.problem.paidAt(d.route.start))
}

func (d *dispatcher) priceRoute(paid float64) answer {
	p := &d.problem
	d.memory.costs = d.route.costs(p.view.World, paid, d.memory.costs)
	if !p.query.RecordEdges {
		return answer{costs: d.memory.costs}
	}
	d.memory.edges = d.route.edges(p.view, d.memory.edges)
	return d.memory
}
