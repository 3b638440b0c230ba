package hex

import (
	"context"
	"slices"

	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// Find returns a cheapest path, by A* with [Map.Estimate]. Across even ground it follows [Map.AppendLine].
func (m *Map) Find(ctx context.Context, start, goal Cell) (search.Result[Cell, float64], error) {
	return m.FindQuery(ctx, plain.Between[Cell, float64](start, goal))
}

// FindQuery is [Map.Find] for any query. With Reprice, IsGoal, FIFO or an Observer, the path is left as A* finds it.
func (m *Map) FindQuery(ctx context.Context, q search.Query[Cell, float64]) (search.Result[Cell, float64], error) {
	res, err := plain.AStar(ctx, m, q)
	if err == nil && plain.FeaturesOf(&q)&(plain.Reprice|plain.IsGoal|plain.FIFO|plain.Observer) == 0 {
		m.straighten(res.Path, q.Avoid)
		m.findEdges(res.Path, res.Edges)
	}
	return res, err
}

// straighten puts straight lines in place of parts of a path, where every step then costs what it did. For a path
// of n cells it takes O(n log n).
func (m *Map) straighten(path []Cell, avoid func(Cell) bool) {
	for len(path) > 2 {
		// Find a far cell that a line reaches, by doubling the stride and then bisecting.
		reached, missed := 1, len(path)
		for reached+1 < missed {
			probe := (reached + missed) / 2
			if missed == len(path) {
				probe = min(2*reached, len(path)-1)
			}
			if m.lineFits(path[:probe+1], avoid) {
				reached = probe
			} else {
				missed = probe
			}
		}
		if reached > 2 { // two steps are as straight as can be
			m.AppendLine(path[:0], path[0], path[reached])
		}
		path = path[reached:]
	}
}

// lineFits reports whether the line between the ends of a path can take its place.
func (m *Map) lineFits(path []Cell, avoid func(Cell) bool) bool {
	l := m.lineBetween(path[0], path[len(path)-1])
	if l.steps != len(path)-1 {
		return false
	}
	for i := 1; i < l.steps; i++ {
		if c := m.cellOn(l, i); m.Cost(c) != m.Cost(path[i]) || avoid != nil && avoid(c) {
			return false
		}
	}
	return true
}

// findEdges fills edges, which may be empty, with the index of each step among the edges of the cell that it leaves.
func (m *Map) findEdges(path []Cell, edges []int) {
	var scratch [len(directions)]edge
	for i := range edges {
		edges[i] = slices.IndexFunc(m.AppendEdges(scratch[:0], path[i]), func(e edge) bool { return e.To == path[i+1] })
	}
}
