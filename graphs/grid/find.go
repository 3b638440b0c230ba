package grid

import (
	"context"
	"fmt"
	"image"

	"github.com/pathfinder/pathfinder/internal/gridsearch"
	"github.com/pathfinder/pathfinder/internal/world"
	"github.com/pathfinder/pathfinder/search"
)

var finders gridsearch.Pool[image.Point]

// Find returns a cheapest path, by jump point search or by [Grid.AStar], whichever suits
// the map. It jumps across the uniform parts of a map that has other terrain too.
//
// The default costs are compared exactly; others are rounded to 30 bits or more.
func (g *Grid) Find(ctx context.Context, start, goal image.Point) (search.Result[image.Point, float64], error) {
	return finders.Find(ctx, (*front)(g), start, goal)
}

// FindQuery is [Grid.Find] for any query, with the costs and errors of [search.Searcher.AStar]. Under a
// limit, though, a query with no path at all may get either ErrLimit or ErrNoPath.
//
// The grid's own engines take any number of Starts and Goals, StartCosts, Weight, Avoid,
// Closest, RecordEdges, MaxCost, MaxExpanded and MaxMemory. Avoid rules out jumping.
// These go to the generic A*, which is many times slower:
//
//   - IsGoal, Heuristic, Estimate, Reprice, MaxDepth and FIFO;
//   - an Observer, unless a search with no other option jumps on a uniform map;
//   - a map with a free step, or whose steps differ more than a millionfold in cost.
//
// The grid's own engines ask Avoid about a cell once, and about the starts and goals again beforehand.
// It does not forbid a diagonal step past an avoided cell. Closest with a MaxCost searches every cell in
// range if the nearest one is out of range, and sometimes if no goal can be reached.
//
// A search reserves an array for the whole map, of which MaxMemory counts only the part that it writes.
func (g *Grid) FindQuery(ctx context.Context, q search.Query[image.Point, float64]) (search.Result[image.Point, float64], error) {
	return finders.FindQuery(ctx, (*front)(g), &q, gridsearch.ByTheMap)
}

// AStar finds a cheapest path with an A* made for grids: integer costs, a ring of
// buckets for a queue (Dial, 1969), and only the moves that a canonical path needs
// (Sturtevant and Rabin, 2016). It takes O(1) time per expansion, and 8 pooled bytes
// per cell.
//
// With a [search.Query.Weight] above 1 it expands no cell twice, and its path costs at
// most Weight times the cheapest. [Grid.FindQuery] lists the queries that it leaves to
// the generic A*.
func (g *Grid) AStar(ctx context.Context, q search.Query[image.Point, float64]) (search.Result[image.Point, float64], error) {
	return finders.FindQuery(ctx, (*front)(g), &q, gridsearch.ByAStar)
}

// CanJump reports whether [Grid.JPS] applies: all open cells cost the same, and a
// diagonal step, if there are any, costs from one to two straight ones. On a map with
// other terrain too, [Grid.Find] still jumps across the uniform parts.
func (g *Grid) CanJump() bool {
	g.cells.UpdatePrices()
	prices := &g.cells.Prices
	return prices.Uniform && prices.Ordered() && prices.FitsUnits
}

// JPS finds a cheapest path by jump point search (Harabor and Grastien, 2011), which
// queues only the cells where a path may have to turn. It looks straight scans up in a
// table, and does not queue the turns off a diagonal (2014). Its worst case is that of A*.
// It works under every diagonal rule, and returns every cell of the path: see
// [Waypoints]. Stats and an Observer see jump points only. It has no use for a Weight.
//
// It returns search.ErrBadQuery unless [Grid.CanJump]. [Grid.FindQuery] lists the queries
// that it leaves to A*.
func (g *Grid) JPS(ctx context.Context, q search.Query[image.Point, float64]) (search.Result[image.Point, float64], error) {
	if !g.CanJump() {
		return search.Result[image.Point, float64]{}, fmt.Errorf("%w: jump point search needs a grid of uniform cost", search.ErrBadQuery)
	}
	return finders.FindQuery(ctx, (*front)(g), &q, gridsearch.ByJumps)
}

// A front is a Grid as the engines see it.
type front Grid

func (f *front) View() world.View                          { return world.View{World: &f.world} }
func (f *front) Graph() search.Graph[image.Point, float64] { return (*Grid)(f) }
func (f *front) CellOf(p image.Point) world.Cell           { return world.Cell{At: p} }
func (f *front) NodeOf(c world.Cell) image.Point           { return c.At }

func (f *front) FillLine(dst []image.Point, from world.Cell, step image.Point) {
	for i := range dst {
		from.At = from.At.Add(step)
		dst[i] = from.At
	}
}

func (f *front) Asking(avoid *func(image.Point) bool) func(world.Cell) bool {
	return func(c world.Cell) bool { return (*avoid)(c.At) }
}
