package subgoal

import (
	"context"
	"image"
	"strconv"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

type result = search.Result[image.Point, float64]

// Find returns a cheapest path, with every cell on it. Its errors are those of
// [grid.Grid.Find]. In its Stats, Expanded counts the subgoals whose labels were read, and
// Generated the entries of those labels.
func (x *Index) Find(ctx context.Context, start, goal image.Point) (search.Result[image.Point, float64], error) {
	switch {
	case !x.isBuilt():
		return result{}, errNotBuilt
	case !x.serves(ctx, start, goal):
		return x.grid.Find(ctx, start, goal)
	case x.subgoals.isClear(start, goal):
		return x.subgoals.draw(start, nil, goal), nil
	}
	q := x.borrow()
	defer x.queries.Put(q)
	m, found := q.meet(start, goal)
	if !found {
		return result{Stats: q.stats()}, search.ErrNoPath
	}
	res := x.subgoals.draw(start, q.route(m.hub), goal)
	res.Stats = q.stats()
	return res, nil
}

// FindQuery is [Index.Find] for any query, and suits [search.Batch]. One with more than a
// start, a goal, MaxExpanded and MaxMemory cannot use the index, and goes to
// [grid.Grid.FindQuery]. MaxExpanded bounds the labels that Find's Stats count, and MaxMemory
// only a search by the grid.
func (x *Index) FindQuery(ctx context.Context, q search.Query[image.Point, float64]) (search.Result[image.Point, float64], error) {
	switch {
	case !x.isBuilt():
		return result{}, errNotBuilt
	case x.Fallback() != nil || !plain.Is(x.grid, &q, plain.Basic):
		return x.grid.FindQuery(ctx, q)
	}
	res, err := x.Find(ctx, q.Starts[0], q.Goals[0])
	if q.MaxExpanded > 0 && res.Stats.Expanded > q.MaxExpanded {
		res = result{Stats: search.Stats{Expanded: q.MaxExpanded}}
		err = budget.Exceeded(budget.Expanded, strconv.Itoa(q.MaxExpanded))
	}
	return res, err
}

// Cost returns the cost of a cheapest path, without the work of listing its cells. It adds the
// steps in another order than [Index.Find] does, so the two may differ by rounding. Unless x
// falls back, it allocates nothing.
func (x *Index) Cost(ctx context.Context, start, goal image.Point) (float64, error) {
	if !x.serves(ctx, start, goal) {
		res, err := x.Find(ctx, start, goal)
		return res.Cost, err
	}
	if x.subgoals.isClear(start, goal) {
		return x.subgoals.metric.cost(start, goal), nil
	}
	q := x.borrow()
	defer x.queries.Put(q)
	m, found := q.meet(start, goal)
	if !found {
		return 0, search.ErrNoPath
	}
	return m.cost, nil
}

// serves reports whether the labels are to answer a query. Faults and trivial cases are left
// to the grid, so that they get its answers.
func (x *Index) serves(ctx context.Context, start, goal image.Point) bool {
	return x.Fallback() == nil && ctx.Err() == nil &&
		start != goal && x.subgoals.hasMoves(start) && x.subgoals.hasMoves(goal)
}

func (x *Index) borrow() *query {
	if q, pooled := x.queries.Get().(*query); pooled {
		return q
	}
	return newQuery(x.subgoals, x.labels)
}
