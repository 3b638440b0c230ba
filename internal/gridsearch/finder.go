package gridsearch

import (
	"context"

	"github.com/pathfinder/pathfinder/search"
)

// A Finder is grid.Finder for any Front. It is an interface so that the types of a public package lead to
// no generic code, which every package that imports that one would compile again.
type Finder[N comparable] interface {
	Find(ctx context.Context, start, goal N, skipBadGoals bool) (search.Result[N, float64], error)
	FindQuery(ctx context.Context, q search.Query[N, float64], skipBadGoals bool) (search.Result[N, float64], error)
	Resume(ctx context.Context, maxExpanded int) (search.Result[N, float64], error)
	Paused() bool
}

// NewFinder returns a Finder for a front.
func NewFinder[N comparable](front Front[N]) Finder[N] { return newFinder(front) }

type finder[N comparable] struct {
	translator[N]
	dispatcher dispatcher

	searcher      *search.Searcher[N, float64] // nil until a query needs the generic engine
	searcherBegan bool                         // whether it has been given the current query
	statsBefore   search.Stats                 // of the other engines, when it was

	pair [2]N // for Find
	path []N  // memory for results
}

func newFinder[N comparable](front Front[N]) *finder[N] {
	f := new(finder[N])
	f.init(front)
	return f
}

func (f *finder[N]) Paused() bool { return f.dispatcher.paused() }

func (f *finder[N]) Find(ctx context.Context, start, goal N, skipBadGoals bool) (search.Result[N, float64], error) {
	f.pair = [2]N{start, goal}
	return f.findBy(ctx, &search.Query[N, float64]{Starts: f.pair[:1], Goals: f.pair[1:]}, ByTheMap, skipBadGoals)
}

func (f *finder[N]) FindQuery(ctx context.Context, q search.Query[N, float64], skipBadGoals bool) (search.Result[N, float64], error) {
	return f.findBy(ctx, &q, ByTheMap, skipBadGoals)
}

func (f *finder[N]) findBy(ctx context.Context, q *search.Query[N, float64], wanted Method, skipBadGoals bool) (search.Result[N, float64], error) {
	m := &f.dispatcher.monitor
	if err := m.checkIdle(); err != nil {
		return search.Result[N, float64]{}, err
	}
	view, inCells := f.front.View(), f.translate(q)
	m.begin(ctx, view.World, inCells)
	defer m.leave()
	f.searcherBegan = false
	f.dispatcher.start(view, inCells, wanted, skipBadGoals)
	return f.advance()
}

func (f *finder[N]) Resume(ctx context.Context, maxExpanded int) (search.Result[N, float64], error) {
	m := &f.dispatcher.monitor
	if err := m.resume(ctx, f.front.View().World, maxExpanded); err != nil {
		return search.Result[N, float64]{Stats: m.stats}, err
	}
	defer m.leave()
	return f.advance()
}

func (f *finder[N]) advance() (search.Result[N, float64], error) {
	a, err := f.dispatcher.advance()
	if f.dispatcher.method == byGeneric {
		return f.advanceGeneric()
	}
	res := search.Result[N, float64]{Stats: f.dispatcher.monitor.stats}
	if len(a.costs) > 0 {
		res.Path = f.nodesOf(&f.dispatcher.route)[:len(a.costs)]
		res.Costs = a.costs
		res.Cost = a.cost()
		res.Edges = a.edges
	}
	return res, err
}

func (f *finder[N]) nodesOf(r *route) []N {
	f.path = resize(f.path, r.steps+1)
	f.path[0] = f.front.NodeOf(r.start.Cell())
	rest := f.path[1:]
	for i := len(r.stretches) - 1; i >= 0; i-- {
		s := &r.stretches[i]
		if s.link != nil {
			rest[0] = f.front.NodeOf(s.link.To.Cell())
		} else {
			f.front.FillLine(rest[:s.Steps], s.from.Cell(), spot{}.Moved(s.Direction, 1).Point())
		}
		rest = rest[s.Steps:]
	}
	return f.path
}

// advanceGeneric gives the generic engine what is left of the current call's expansions.
func (f *finder[N]) advanceGeneric() (res search.Result[N, float64], err error) {
	m := &f.dispatcher.monitor
	maxExpanded := m.slice
	if maxExpanded > 0 {
		maxExpanded = m.expansionsLeft()
		if maxExpanded == 0 {
			return search.Result[N, float64]{Stats: m.stats}, m.check(0)
		}
	}
	if f.searcher == nil {
		f.searcher = search.New(f.front.Graph())
	}
	if f.searcherBegan {
		res, err = f.searcher.Resume(m.meter.Ctx, maxExpanded)
	} else {
		f.searcherBegan = true
		f.statsBefore = m.stats
		q := f.forGenericEngine()
		q.MaxExpanded = maxExpanded
		res, err = f.searcher.AStar(m.meter.Ctx, q)
	}
	res.Stats.Expanded += f.statsBefore.Expanded
	res.Stats.Generated += f.statsBefore.Generated
	res.Stats.Stored = max(res.Stats.Stored, f.statsBefore.Stored)
	res.Stats.PeakMemory = max(res.Stats.PeakMemory, f.statsBefore.PeakMemory)
	m.stats = res.Stats
	m.meter.Paused = f.searcher.Paused()
	return res, err
}
