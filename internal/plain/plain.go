// Package plain tells the queries that a specialised loop can answer from those
// that it must leave to the generic engines.
package plain

import (
	"context"

	"github.com/pathfinder/pathfinder/search"
)

// Between returns the query from start to goal, in one allocation.
func Between[N comparable, C search.Cost](start, goal N) search.Query[N, C] {
	ends := []N{start, goal}
	return search.Query[N, C]{Starts: ends[:1], Goals: ends[1:]}
}

// Is reports whether q asks for a path from one valid node of g to another that g
// does not rule out, with no features but those supported. Faults and trivial cases
// thus get the generic engines' own answers.
func Is[N comparable, C search.Cost](g interface {
	search.Validator[N, C]
	search.Separator[N, C]
}, q *search.Query[N, C], supported Features) bool {
	if !FeaturesOf(q).Only(supported &^ (ManyStarts | ManyGoals | NoGoals)) {
		return false
	}
	start, goal := q.Starts[0], q.Goals[0]
	return start != goal && g.Validate(start) == nil && g.Validate(goal) == nil && !g.Separated(start, goal)
}

// AStar answers q with the generic A*, in pooled memory.
func AStar[N comparable, C search.Cost](ctx context.Context, g search.Graph[N, C], q search.Query[N, C]) (search.Result[N, C], error) {
	s := search.New(g)
	defer s.Release()
	return s.AStar(ctx, q)
}
