package grid

import (
	"context"
	"errors"
	"fmt"
	"image"
	"sync"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

type (
	query  = search.Query[image.Point, float64]
	result = search.Result[image.Point, float64]
)

// Find returns a cheapest path, by whichever of [Grid.JPS] and [Grid.AStar] suits
// the map.
func (g *Grid) Find(ctx context.Context, start, goal image.Point) (search.Result[image.Point, float64], error) {
	return g.FindQuery(ctx, plain.Between[image.Point, float64](start, goal))
}

// FindQuery is [Grid.Find] for any query.
func (g *Grid) FindQuery(ctx context.Context, q search.Query[image.Point, float64]) (search.Result[image.Point, float64], error) {
	if g.CanJump() && !g.cluttered() {
		return g.JPS(ctx, q)
	}
	return g.AStar(ctx, q)
}

// cluttered reports whether jumps are too short to pay for their queue. Game maps, rooms and mazes
// have under 0.3 corners a cell, and randomly strewn maps over 0.4. With four moves far fewer are
// enough if they hide no traps, as among the shelves of a warehouse: A* then heads straight for the goal.
func (g *Grid) cluttered() bool {
	if g.palette.rules.Diagonal == Never && g.nooks < g.corners/32 {
		return g.corners > g.palette.open()/16
	}
	return g.corners > g.palette.open()/3
}

// AStar finds a cheapest path with an A* made for grids: integer costs, a ring of
// buckets for a queue (Dial, 1969), and on uniform maps only canonical moves
// (Sturtevant and Rabin, 2016). It takes O(1) time per expansion, and 8 pooled bytes
// per cell that are not cleared between queries.
//
// The default costs are compared exactly; others are rounded to 30 bits or more.
// A query with more than a start, a goal, MaxExpanded and MaxMemory goes to the
// generic A*, as does a map whose step costs differ more than a thousandfold.
func (g *Grid) AStar(ctx context.Context, q search.Query[image.Point, float64]) (search.Result[image.Point, float64], error) {
	if g.palette.fixed.usable && plain.Is(g, &q, plain.Basic) {
		if res, err := g.run(ctx, &q, (*scratch).aStar); !errors.Is(err, errThrashing) {
			return res, err
		}
	}
	return plain.AStar(ctx, g, q)
}

// CanJump reports whether [Grid.JPS] applies: all open cells cost the same, and a
// diagonal step, if there are any, costs from one to two straight ones.
func (g *Grid) CanJump() bool { return g.palette.canonical }

// JPS finds a cheapest path by jump point search (Harabor and Grastien, 2011), which
// queues only the cells where a path may have to turn. It scans 64 cells at a time,
// and does not queue the turns off a diagonal (2014). Its worst case is that of A*.
// It works under every diagonal rule, and returns every cell of the path: see
// [Waypoints]. Stats and an Observer see jump points only.
//
// It returns search.ErrBadQuery unless [Grid.CanJump]. Other queries than those of
// [Grid.AStar], with or without an Observer, go to the generic A*.
func (g *Grid) JPS(ctx context.Context, q search.Query[image.Point, float64]) (search.Result[image.Point, float64], error) {
	switch {
	case !g.CanJump():
		return result{}, fmt.Errorf("%w: jump point search needs a grid of uniform cost", search.ErrBadQuery)
	case plain.Is(g, &q, plain.Basic|plain.Observer):
		return g.run(ctx, &q, (*scratch).jps)
	}
	return plain.AStar(ctx, g, q)
}

// A spot is a cell's coordinates, counting the border.
type spot struct{ x, y int32 }

func spotOf(p image.Point) spot   { return spot{int32(p.X + 1), int32(p.Y + 1)} }
func (s spot) point() image.Point { return image.Pt(int(s.x-1), int(s.y-1)) }

// scratch is the memory of one specialised search, pooled between all grids.
type scratch struct {
	task
	// A cell's word counts only if its low stampBits are the current stamp. The
	// rest is each loop's own.
	cells []uint64
	stamp uint64

	ring  ring
	jumps jumps
	trail []direction // the moves of the path, last first
}

// A task is the part of a scratch that belongs to one query.
type task struct {
	*Grid
	start, goal spot
	meter       budget.Meter
	observer    func(search.Visit[image.Point, float64])
	visits      []search.Visit[image.Point, float64] // for the observer, by jump point
	stats       search.Stats
	arrived     bool // whether A* has taken the goal from its queue
}

const (
	stampBits = 15
	stampMask = 1<<stampBits - 1
)

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// run calls a loop, which leaves the path in the trail.
func (g *Grid) run(ctx context.Context, q *query, loop func(*scratch) error) (result, error) {
	s := scratches.Get().(*scratch)
	s.task = task{Grid: g, start: spotOf(q.Starts[0]), goal: spotOf(q.Goals[0]), observer: q.Observer}
	s.meter = budget.New(ctx, q.MaxExpanded, q.MaxMemory)
	if len(s.cells) < len(g.kinds) {
		s.cells = make([]uint64, len(g.kinds))
	}
	if s.stamp++; s.stamp > stampMask {
		clear(s.cells)
		s.stamp = 1
	}
	s.trail = s.trail[:0]

	var res result
	err := loop(s)
	if err == nil {
		res = s.follow()
	}
	res.Stats, s.task = s.stats, task{}
	scratches.Put(s)
	return res, err
}

// follow turns the trail into a path, priced as the generic engines would.
func (s *scratch) follow() result {
	n := len(s.trail)
	res := result{Path: make([]image.Point, n+1), Costs: make([]float64, n+1)}
	p, cost := s.start.point(), 0.0
	i := s.cell(p)
	res.Path[0] = p
	for k := 1; k <= n; k++ {
		d := s.trail[n-k] % 8
		p.X, p.Y, i = p.X+int(stepX[d]), p.Y+int(stepY[d]), i+s.offsets[d]
		cost += s.palette.steps[s.kinds[i]][d/4]
		res.Path[k], res.Costs[k] = p, cost
	}
	res.Cost = cost
	return res
}
