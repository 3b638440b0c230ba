package floors

import (
	"context"

	"github.com/pathfinder/pathfinder/internal/gridsearch"
	"github.com/pathfinder/pathfinder/search"
)

// Jump is FindQuery by jump point search wherever that applies, however cluttered the floors are.
func (m *Map) Jump(ctx context.Context, q search.Query[Cell, float64]) (search.Result[Cell, float64], error) {
	return finders.FindQuery(ctx, (*front)(m), &q, gridsearch.ByJumps)
}

// AStar is FindQuery by A*.
func (m *Map) AStar(ctx context.Context, q search.Query[Cell, float64]) (search.Result[Cell, float64], error) {
	return finders.FindQuery(ctx, (*front)(m), &q, gridsearch.ByAStar)
}
