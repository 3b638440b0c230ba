package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/internal/parallel"
)

// Batch answers queries on all cores, and returns a result and an error for each,
// in order. It calls find from several goroutines at once: pass the FindQuery
// method of a ready-made graph, or a function that makes a [Searcher] of its own
// and releases it.
func Batch[N comparable, C Cost](
	ctx context.Context, queries []Query[N, C], find func(context.Context, Query[N, C]) (Result[N, C], error),
) ([]Result[N, C], []error) {
	results, errs := make([]Result[N, C], len(queries)), make([]error, len(queries))
	parallel.For(len(queries), func(i int) {
		if errs[i] = ctx.Err(); errs[i] == nil {
			results[i], errs[i] = find(ctx, queries[i])
		}
	})
	return results, errs
}

// A Distance is the cost of a cheapest path, if there is one.
type Distance[C Cost] struct {
	Cost  C
	Found bool
}

// CostTable returns the distance from starts[i] to goals[j] as table[i][j]. It
// runs one UCS per start, on all cores, each until it has settled every goal.
func CostTable[N comparable, C Cost](ctx context.Context, g Graph[N, C], starts, goals []N) ([][]Distance[C], error) {
	table, errs := make([][]Distance[C], len(starts)), make([]error, len(starts))
	parallel.For(len(starts), func(i int) {
		r := borrow[N, C]()
		table[i], errs[i] = r.distances(ctx, g, starts[i:i+1], goals)
		r.release()
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return table, nil
}

func (r *run[N, C]) distances(ctx context.Context, g Graph[N, C], start, goals []N) ([]Distance[C], error) {
	if err := r.start(g, sweep, &Query[N, C]{Starts: start}, head[C]{}); err != nil {
		return nil, err
	}
	own := trusted(g)
	separator, _ := own.(Separator[N, C])
	for _, goal := range goals {
		slot, err := r.findEnd(own, &goal)
		if err != nil {
			return nil, fmt.Errorf("%w: goal %v: %w", ErrBadNode, goal, err)
		}
		if r.goals = append(r.goals, slot); separator == nil || !separator.Separated(r.ends[0], goal) {
			r.sorted = append(r.sorted, slot)
		}
	}
	slices.Sort(r.sorted)
	r.sorted = slices.Compact(r.sorted)
	left := len(r.sorted)
	err := r.sweep(ctx, func(slot int32) bool {
		if r.isGoalSlot(slot) {
			left--
		}
		return left == 0
	})
	row := make([]Distance[C], len(goals))
	for j, slot := range r.goals {
		if rec := r.forward.recordOf(slot); rec != nil {
			row[j] = Distance[C]{rec.cost, true}
		}
	}
	return row, err
}
