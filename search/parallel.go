package search

import (
	"context"

	"github.com/pathfinder/pathfinder/internal/engine"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/parallel"
)

// A Distance is the cost of a cheapest path, if there is one.
type Distance[C Cost] struct {
	Cost  C
	Found bool
}

// CostTable returns the distance from starts[i] to goals[j] as table[i][j]. It
// runs one UCS per start, on all cores, each until it has settled every goal.
// If the graph panics, so does CostTable, on the caller's goroutine.
func CostTable[N comparable, C Cost](ctx context.Context, g Graph[N, C], starts, goals []N) ([][]Distance[C], error) {
	table := make([][]Distance[C], len(starts))
	err := parallel.Try(len(starts), func(i int) error {
		table[i] = make([]Distance[C], len(goals))
		f := borrow[N, C]()
		f.pose(g, &Query[N, C]{Starts: starts[i : i+1], Goals: goals})
		err := f.run.Distances(ctx, func(j int, cost engine.Cost) {
			table[i][j] = Distance[C]{Cost: num.Narrow[C](cost), Found: true}
		})
		f.release()
		return err
	})
	if err != nil {
		return nil, err
	}
	return table, nil
}

// Batch answers queries on all cores, and returns a result and an error for each,
// in order. It calls find from several goroutines at once: pass the FindQuery
// method of a ready-made graph, or a function that makes a [Searcher] of its own
// and releases it. If find panics, so does Batch, on the caller's goroutine.
func Batch[N comparable, C Cost](
	ctx context.Context, queries []Query[N, C], find func(context.Context, Query[N, C]) (Result[N, C], error),
) ([]Result[N, C], []error) {
	results := make([]Result[N, C], len(queries))
	errs := make([]error, len(queries))
	parallel.For(len(queries), func(i int) {
		errs[i] = ctx.Err()
		if errs[i] == nil {
			results[i], errs[i] = find(ctx, queries[i])
		}
	})
	return results, errs
}
