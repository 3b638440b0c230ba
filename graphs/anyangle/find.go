package anyangle

import (
	"context"
	"errors"
	"fmt"

	"github.com/pathfinder/pathfinder/search"
)

// Find returns a shortest path from start to goal. Its Path holds the two ends and
// the corners at which it bends, and its Cost is the length. Stats count corners.
//
// It is A* over the visibility graph of the walls' corners (Lozano-Pérez and Wesley,
// 1979), cut down to the edges that keep a path taut (Oh and Leong, 2017). It finds
// a corner's edges on first need, in time linear in the area that the corner sees.
// The search then takes O(e log e) for e edges, and a line of sight at each corner.
//
// It returns search.ErrBadNode for an end that is in a wall or off the map,
// search.ErrNoPath if there is no path, and the context's error if that ends.
func (m *Map) Find(ctx context.Context, start, goal Point) (search.Result[Point, float64], error) {
	c, err := m.current()
	if err != nil {
		return result{}, err
	}
	if err := ctx.Err(); err != nil {
		return result{}, err
	}
	from, err := c.locate(start)
	if err != nil {
		return result{}, fmt.Errorf("%w: start %v: %w", search.ErrBadNode, start, err)
	}
	to, err := c.locate(goal)
	if err != nil {
		return result{}, fmt.Errorf("%w: goal %v: %w", search.ErrBadNode, goal, err)
	}

	// Two ends on a shore may be joined both by land and by water.
	var best result
	for i := range c.spaces {
		res, err := m.findIn(ctx, c.spaces[i], from[i], to[i])
		if err != nil && !errors.Is(err, search.ErrNoPath) {
			return res, err
		}
		res.Stats = addStats(best.Stats, res.Stats)
		best.Stats = res.Stats
		if err == nil && (best.Path == nil || res.Cost < best.Cost) {
			best = res
		}
	}
	if best.Path == nil {
		return best, search.ErrNoPath
	}
	return best, nil
}

// findIn is Find in one medium.
func (m *Map) findIn(ctx context.Context, s *space, start, goal end) (result, error) {
	switch {
	case start.exits == 0 || goal.exits == 0 || m.grid.Separated(start.openCell(), goal.openCell()):
		return result{}, search.ErrNoPath
	case s.sees(start, goal):
		return resultOf([]Point{start.Point, goal.Point}), nil
	}
	engine, ok := m.engines.Get().(*aStar)
	if !ok {
		engine = new(aStar)
	}
	res, err := engine.run(ctx, s, start, goal)
	m.engines.Put(engine)
	return res, err
}

func addStats(a, b search.Stats) search.Stats {
	return search.Stats{
		Expanded:   a.Expanded + b.Expanded,
		Generated:  a.Generated + b.Generated,
		Stored:     a.Stored + b.Stored,
		PeakMemory: max(a.PeakMemory, b.PeakMemory),
	}
}
