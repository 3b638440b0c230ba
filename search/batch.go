package search

import (
	"context"

	"github.com/pathfinder/pathfinder/internal/parallel"
)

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
