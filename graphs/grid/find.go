package grid

import (
	"context"
	"image"
	"math/bits"
	"sync"

	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

type (
	query  = search.Query[image.Point, float64]
	result = search.Result[image.Point, float64]
)

// Find returns a cheapest path, by jump point search or by [Grid.AStar], whichever suits
// the map. It jumps across the uniform parts of a map that has other terrain too.
//
// The default costs are compared exactly; others are rounded to 30 bits or more.
func (g *Grid) Find(ctx context.Context, start, goal image.Point) (search.Result[image.Point, float64], error) {
	f := borrowFinder(g)
	res, err := f.Find(ctx, start, goal)
	return f.giveAway(res, err)
}

// FindQuery is [Grid.Find] for any query, with the costs and errors of [search.Searcher.AStar]. Under a
// limit, though, a query with no path at all may get either ErrLimit or ErrNoPath.
//
// The grid's own engines take any number of Starts and Goals, StartCosts, Weight, Avoid,
// Closest, RecordEdges, MaxCost, MaxExpanded and MaxMemory. Avoid, or more than 32 goals
// in reach, rules out jumping. These go to the generic A*, which is many times slower:
//
//   - IsGoal, Heuristic, Estimate, Reprice, MaxDepth and FIFO;
//   - an Observer, unless a search with no other option jumps on a uniform map;
//   - Closest with more than 32 Goals;
//   - a map with a free step, or whose steps differ more than a millionfold in cost.
func (g *Grid) FindQuery(ctx context.Context, q search.Query[image.Point, float64]) (search.Result[image.Point, float64], error) {
	return g.findBy(ctx, &q, byTheMap)
}

// A method is a choice of engine.
type method uint8

const (
	byTheMap method = iota // whichever suits it
	byJumps
	byAStar
	byGeneric
	byNoSearch // as the regions show that there is no path
	undecided  // as set-up is not complete
)

// ownFeatures are those that the grid's engines support.
const ownFeatures = plain.Basic | plain.ManyStarts | plain.ManyGoals | plain.StartCosts | plain.Weight |
	plain.MaxCost | plain.Avoid | plain.Closest | plain.RecordEdges

// choose returns the engine for a query: the one wanted, or the next best that can answer it.
func (g *Grid) choose(q *query, wanted method) method {
	if !g.prices.fitsUnits {
		return byGeneric
	}
	jumps := g.prices.ordered() && (wanted == byJumps || wanted == byTheMap && !g.cluttered())
	switch features := plain.FeaturesOf(q); {
	case jumps && g.prices.uniform && features.Only(plain.Basic|plain.Observer):
		return byJumps
	case !features.Only(ownFeatures), q.Closest && len(q.Goals) > fewGoals:
		return byGeneric
	case jumps && q.Avoid == nil:
		return byJumps
	}
	return byAStar
}

// cluttered reports whether jumps are too short to pay for their queue. Game maps, rooms
// and mazes have under 0.3 corners a cell, and randomly strewn maps over 0.4.
func (g *Grid) cluttered() bool {
	rule, open := g.moves.rule, g.prices.open
	stops := g.corners + g.rims
	switch {
	case rule == Never && g.innerCorners < g.corners/32:
		// With four moves and no traps, as in a warehouse, A* heads straight for the goal.
		return stops > open/16
	case (rule == Strict || rule == Loose) && g.innerCorners > open/4:
		// Walls this dense form corridors and dead ends, which jumps pass over.
		return g.rims > open/16
	}
	return stops > open/3
}

// findBy answers a query in pooled memory.
func (g *Grid) findBy(ctx context.Context, q *query, wanted method) (result, error) {
	f := borrowFinder(g)
	res, err := f.findBy(ctx, q, wanted)
	return f.giveAway(res, err)
}

// finders pools Finders by the size of their grids, so that searches of small grids do
// not keep the memory for a huge one alive.
var finders [bits.UintSize + 1]sync.Pool

func poolFor(g *Grid) *sync.Pool { return &finders[bits.Len(uint(g.cellCount()))] }

func borrowFinder(g *Grid) *Finder {
	f, ok := poolFor(g).Get().(*Finder)
	if !ok {
		f = new(Finder)
	}
	f.grid = g
	return f
}

// release returns a borrowed Finder to its pool, with no reference to the caller's values.
func (f *Finder) release() {
	pool := poolFor(f.grid)
	f.grid = nil
	f.result = result{}
	f.monitor.meter.Ctx = nil
	f.jps.grid = nil
	f.aStar.avoid = nil
	f.problem.release()
	f.generic.release()
	pool.Put(f)
}

// giveAway releases a borrowed Finder, and returns its answer for the caller to keep.
func (f *Finder) giveAway(res result, err error) (result, error) {
	if bad, ok := err.(*badEnd); ok { //nolint:errorlint // it is never wrapped
		err = new(*bad)
	}
	f.release()
	return res, err
}
