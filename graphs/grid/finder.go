package grid

import (
	"cmp"
	"context"
	"errors"
	"image"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/search"
)

// A Finder answers queries as [Grid.FindQuery] does, in memory that it keeps, and can
// pause a search and resume it. Once that memory has grown to suit the queries, the grid's
// own engines allocate nothing. For that, a Finder reuses the slices of its result, and
// the error that names a bad start or goal: both are valid until its next call.
//
// A Finder takes up to 12 bytes a cell. It belongs to one goroutine, and runs one query
// at a time: a call from one of its own callbacks gets [search.ErrBadQuery].
type Finder struct {
	grid    *Grid
	problem problem
	monitor monitor

	wanted     method
	method     method // the engine that has the query now
	jps        jps
	aStar      aStar
	generic    generic
	closest    closest
	isRetrying bool // whether the context has interrupted a step that must begin again

	pair   [2]image.Point // for Find
	route  route
	result result // whose memory is reused
}

// An engine is one of the grid's own two searches.
type engine interface {
	// advance searches until it finds a goal, runs out of cells, or the monitor stops it.
	advance() error
	// found returns the id of that goal.
	found() int32
	// reached returns the number of records, and candidate the cell of one, if it has a route.
	reached() int
	candidate(i int) (c candidate, ok bool)
	// retrace puts the route to a cell in an empty path.
	retrace(id int32, path *route)
}

// errTooDear means that an engine has run out of cells, having left out some for their cost.
var errTooDear = errors.New("too dear")

// NewFinder returns a Finder for g, which may be edited between its queries.
func (g *Grid) NewFinder() *Finder { return &Finder{grid: g} }

// Find is [Finder.FindQuery] from one start to one goal.
func (f *Finder) Find(ctx context.Context, start, goal image.Point) (search.Result[image.Point, float64], error) {
	f.pair = [2]image.Point{start, goal}
	return f.findBy(ctx, &query{Starts: f.pair[:1], Goals: f.pair[1:]}, byTheMap)
}

// FindQuery begins a search, and abandons any that is paused. If MaxExpanded or the
// context stops it, [Finder.Resume] can go on. The caller may reuse the slices of q at once.
func (f *Finder) FindQuery(ctx context.Context, q search.Query[image.Point, float64]) (search.Result[image.Point, float64], error) {
	return f.findBy(ctx, &q, byTheMap)
}

// Resume goes on with a paused search for at most maxExpanded more expansions, of which 0
// is no limit. The final result is that of an uninterrupted search.
//
// If the grid has been edited, it ends the search with [search.ErrChanged]. With no search
// to resume it returns [search.ErrBadQuery].
func (f *Finder) Resume(ctx context.Context, maxExpanded int) (search.Result[image.Point, float64], error) {
	if err := f.monitor.resume(ctx, f.grid, maxExpanded); err != nil {
		return result{Stats: f.monitor.stats}, err
	}
	defer f.monitor.leave()
	return f.advance()
}

// Paused reports whether the last search stopped where [Finder.Resume] can go on.
func (f *Finder) Paused() bool { return f.monitor.meter.Paused }

func (f *Finder) findBy(ctx context.Context, q *query, wanted method) (result, error) {
	g := f.grid
	if err := f.monitor.checkIdle(g); err != nil {
		return result{}, err
	}
	f.monitor.begin(ctx, g, q)
	defer f.monitor.leave()
	f.problem.reset(g, q)
	f.wanted = wanted
	f.method = undecided
	f.isRetrying = false
	return f.advance()
}

// setUp brings the tables that the query needs up to date, and starts an engine. If the context interrupts
// it, it can be called again.
func (f *Finder) setUp() error {
	g, p, meter := f.grid, &f.problem, &f.monitor.meter
	g.updatePrices()
	if g.updateRegions(meter.Ctx) != nil {
		return meter.Poll()
	}
	method := g.choose(&p.query, f.wanted)
	if method != byGeneric {
		if err := f.try(p.setUp); err != nil {
			return err
		}
	}
	switch goals := len(p.goals.spots); {
	case method == byGeneric, len(p.starts) == 0:
		f.startGeneric()
	case goals == 0 && !p.query.Closest:
		f.method = byNoSearch
	case method == byJumps && goals > 0 && goals <= fewGoals:
		if g.updateJumps(meter.Ctx) != nil {
			return meter.Poll()
		}
		f.startJPS()
	default:
		f.startAStar(order{sorted: p.query.Weight > 1, weight: p.query.Weight})
	}
	return nil
}

// try runs a step that must begin again if the context interrupts it. So that a search is sure to end,
// only the first try can be interrupted.
func (f *Finder) try(step func(ctx context.Context) error) error {
	ctx := f.monitor.meter.Ctx
	if f.isRetrying {
		ctx = context.Background()
	}
	err := step(ctx)
	f.isRetrying = err != nil && errors.Is(err, ctx.Err())
	f.monitor.meter.Paused = f.isRetrying
	return err
}

func (f *Finder) startJPS() {
	f.method = byJumps
	f.closest = closest{}
	f.jps.start(&f.problem, &f.monitor)
}

func (f *Finder) startAStar(o order) {
	f.method = byAStar
	f.closest = closest{}
	f.aStar.start(&f.problem, &f.monitor, o)
}

func (f *Finder) startGeneric() {
	f.method = byGeneric
	f.generic.start(f.grid, f.monitor.stats)
}

// advance runs the current engine, and any that must take over from it.
func (f *Finder) advance() (result, error) {
	if f.method == undecided {
		if err := f.setUp(); err != nil {
			return f.pathBeforeSetUp(), err
		}
	}
	for f.method != byGeneric {
		err := f.monitor.meter.Poll()
		if f.method == byNoSearch {
			return result{}, cmp.Or(err, search.ErrNoPath)
		}
		if err == nil && f.problem.query.Closest {
			err = f.searchInStages()
		} else if err == nil {
			err = f.engine().advance()
		}
		if f.handsOver(err) {
			continue
		}
		res, err := f.answer(err)
		if !f.problem.exceedsMaxCost(res.Cost) || len(res.Path) == 0 {
			return res, err
		}
		// The path is so near the limit that the order of its sum may decide. A pause must not
		// change the search, so its path is just cut short.
		if f.Paused() {
			return within(f.problem.queryCost, res), err
		}
		f.startGeneric()
	}
	return f.advanceGeneric()
}

func (f *Finder) engine() engine {
	if f.method == byJumps {
		return &f.jps
	}
	return &f.aStar
}

// handsOver starts another engine if the current one has stopped with an error that does
// not settle the query, and reports whether it did.
func (f *Finder) handsOver(err error) bool {
	p := &f.problem
	switch {
	case errors.Is(err, errThrashing):
		f.startAStar(order{sorted: true})
	case !errors.Is(err, errTooDear):
		return false
	case !p.limitsCost: // the path is beyond the range of units
		f.startGeneric()
	case f.method == byJumps && p.query.Closest: // the closest cell need not be a jump point
		f.startAStar(order{})
	case f.method == byAStar && f.aStar.order.weight > 1: // a cheaper path may keep to the limit
		f.startAStar(order{})
	default:
		return false
	}
	return true
}

// answer returns the result and the error for a search that an engine has stopped with err.
func (f *Finder) answer(err error) (result, error) {
	p := &f.problem
	res := result{}
	switch {
	case err == nil:
		res = f.pathTo(f.engine().found())
	case p.query.Closest:
		err = f.findClosest(err)
		res = f.closestPath()
	}
	res.Stats = f.monitor.stats

	switch {
	case f.grid.revision != f.monitor.revision: // by a callback
		f.monitor.meter.Paused = false
		return result{Stats: res.Stats}, search.ErrChanged
	case errors.Is(err, errTooDear), err == nil && p.cutOff && p.limitsCost:
		return res, f.monitor.limits.get(budget.Cost, p.queryCost)
	case errors.Is(err, search.ErrNoPath), err == nil && p.cutOff:
		return res, p.noPath()
	}
	return res, err
}

func (f *Finder) pathTo(id int32) result {
	f.route.reset()
	f.engine().retrace(id, &f.route)
	return f.writeRoute(f.problem.paidAt(f.route.start))
}

func (f *Finder) writeRoute(paid float64) result {
	f.route.writePath(&f.grid.terrain, paid, &f.result)
	res := f.result
	res.Edges = nil
	if f.problem.query.RecordEdges {
		f.result.Edges = f.route.edges(&f.grid.terrain, f.result.Edges)
		res.Edges = f.result.Edges
	}
	return res
}

// advanceGeneric gives the generic engine what is left of the current call's expansions.
func (f *Finder) advanceGeneric() (result, error) {
	m := &f.monitor
	maxExpanded := m.slice
	if maxExpanded > 0 {
		maxExpanded = m.expansionsLeft()
		if maxExpanded == 0 {
			return result{Stats: m.stats}, m.check(0)
		}
	}
	res, err := f.generic.advance(m.meter.Ctx, f.problem.query, maxExpanded)
	m.stats = res.Stats
	m.meter.Paused = f.generic.searcher.Paused()
	return res, err
}
