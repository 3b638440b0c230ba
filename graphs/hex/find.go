package hex

import (
	"context"
	"math"
	"slices"
	"sort"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// Find returns a cheapest path, by A* with [Map.Estimate]. Across even ground it runs straight.
//
// A Map keeps no record of its regions, so it finds that a goal is walled in only by searching all in reach.
func (m *Map) Find(ctx context.Context, start, goal Cell) (search.Result[Cell, float64], error) {
	return m.FindQuery(ctx, plain.Between[Cell, float64](start, goal))
}

// FindQuery is [Map.Find] for any query. With Weight, FIFO or an Observer, the path is left as A* finds it.
func (m *Map) FindQuery(ctx context.Context, q search.Query[Cell, float64]) (search.Result[Cell, float64], error) {
	res, err := plain.AStar(ctx, m, q)
	if err != nil || plain.FeaturesOf(&q)&(plain.Weight|plain.FIFO|plain.Observer) != 0 {
		return res, err
	}
	s := straightener{m: m, query: &q, meter: budget.Meter{Ctx: ctx}}
	if err := s.straighten(res.Path, res.Costs); err != nil {
		return search.Result[Cell, float64]{Stats: res.Stats}, err
	}
	m.findEdges(res.Path, res.Edges)
	return res, nil
}

// A straightener puts straight lines in place of parts of a cheapest path, where every step then costs what it did.
type straightener struct {
	m     *Map
	query *query
	meter budget.Meter
	err   error // of the context
}

// straighten takes the longest line that it finds from the start, and goes on from its end.
func (s *straightener) straighten(path []Cell, costs []float64) error {
	const straightEnough = 2 // steps
	for i := 0; len(path) > straightEnough+1 && s.err == nil; i++ {
		s.err = s.meter.PollInLoop(i)

		// A line has no more steps than its ends are apart. Even so, one may fit where a shorter one does not.
		steps := sort.Search(len(path), func(i int) bool { return s.m.Distance(path[0], path[i]) < i }) - 1
		for steps > straightEnough && !s.lineFits(path[:steps+1], costs) {
			steps = steps * 3 / 4
		}
		if steps > straightEnough {
			s.m.AppendLine(path[:0], path[0], path[steps])
		}
		path, costs = path[steps:], costs[steps:]
	}
	return s.err
}

// lineFits reports whether the line between the ends of a path can take its place. None of its steps may be free,
// as it could then cross another part of the path.
func (s *straightener) lineFits(path []Cell, costs []float64) bool {
	l := s.m.lineBetween(path[0], path[len(path)-1])
	from := path[0]
	for i := 1; i <= l.steps && s.err == nil; i++ {
		to := s.m.cellOn(l, i)
		if costs[i] == costs[i-1] || costs[i-1]+s.stepCost(from, to) != costs[i] {
			return false
		}
		s.err = s.meter.PollInLoop(i)
		from = to
	}
	return s.err == nil
}

// stepCost returns the cost of a step under the query, which is +Inf if that does not allow it.
func (s *straightener) stepCost(from, to Cell) float64 {
	cost, isOpen := s.m.Cost(to), true
	if isWall(cost) || s.query.Avoid != nil && s.query.Avoid(to) {
		return math.Inf(1)
	}
	if s.query.Reprice != nil {
		cost, isOpen = s.query.Reprice(from, to, cost)
	}
	if !isOpen {
		return math.Inf(1)
	}
	return cost
}

// findEdges fills edges, which may be empty, with the index of each step among the edges of the cell that it leaves.
func (m *Map) findEdges(path []Cell, edges []int) {
	var scratch [len(directions)]edge
	for i := range edges {
		edges[i] = slices.IndexFunc(m.AppendEdges(scratch[:0], path[i]), func(e edge) bool { return e.To == path[i+1] })
	}
}
