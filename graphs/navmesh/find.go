package navmesh

import (
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

type (
	query  = search.Query[Point, float64]
	result = search.Result[Point, float64]
)

// Find returns a shortest path from start to goal: its ends, and the corners at which it bends.
//
// An end that is not walkable gives [search.ErrBadNode]; [Mesh.NearestOpen] finds one that is. A goal
// on another island gives [search.ErrNoPath] at once.
func (m *Mesh) Find(ctx context.Context, start, goal Point) (search.Result[Point, float64], error) {
	return m.FindQuery(ctx, query{Starts: []Point{start}, Goals: []Point{goal}})
}

// FindQuery is [Mesh.Find] from any of some starts to any of some goals, under MaxCost, MaxExpanded
// and MaxMemory. It refuses any other setting that could change the answer.
//
// Stats counts corners. Its memory leaves out what the mesh remembers, which is at most 64 MiB.
func (m *Mesh) FindQuery(ctx context.Context, q search.Query[Point, float64]) (search.Result[Point, float64], error) {
	const supported = plain.Basic | plain.ManyStarts | plain.ManyGoals | plain.MaxCost
	switch features := plain.FeaturesOf(&q); {
	case len(q.Starts) == 0 || len(q.Goals) == 0:
		return result{}, fmt.Errorf("%w: a mesh needs Starts and Goals", search.ErrBadQuery)
	case !features.IsWellFormed():
		return result{}, fmt.Errorf("%w: a limit or another setting is out of range", search.ErrBadQuery)
	case !features.Only(supported):
		return result{}, fmt.Errorf("%w: a mesh takes only Starts, Goals, MaxCost, MaxExpanded and MaxMemory", search.ErrBadQuery)
	}
	if !m.isBuilt() {
		return result{}, fmt.Errorf("%w: the mesh has not been built", search.ErrBadQuery)
	}
	a, _ := m.engines.Get().(*aStar)
	if a == nil {
		a = newAStar(m)
	}
	defer m.engines.Put(a)
	res, err := a.find(ctx, &q)
	res.Stats = a.stats
	return res, err
}

// resultOf returns the result for a path, less the points at which that stays put or runs straight on.
func resultOf(points []Point) result {
	path := make([]Point, 0, len(points))
	for _, p := range points {
		switch n := len(path); {
		case n > 0 && path[n-1] == p:
		case n > 1 && orientation(path[n-2], path[n-1], p) == 0:
			path[n-1] = p
		default:
			path = append(path, p)
		}
	}
	costs := make([]float64, len(path))
	for i := 1; i < len(path); i++ {
		costs[i] = costs[i-1] + distance(path[i-1], path[i])
	}
	return result{Path: path, Costs: costs, Cost: costs[len(costs)-1]}
}
