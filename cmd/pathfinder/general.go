package main

import (
	"context"

	"github.com/pathfinder/pathfinder/search"
)

// This file adapts the algorithms of package search to finders.

// method returns the way to run a method of search.Searcher.
func method[N comparable, C search.Cost](
	run func(*search.Searcher[N, C], context.Context, search.Query[N, C]) (search.Result[N, C], error),
) func(*solver[N, C]) finder[N, C] {
	return func(s *solver[N, C]) finder[N, C] {
		return func(ctx context.Context, q search.Query[N, C]) (search.Result[N, C], error) {
			searcher := search.New(s.problem.graph)
			defer searcher.Release()
			return run(searcher, ctx, q)
		}
	}
}

func bidirectional[N comparable, C search.Cost](s *solver[N, C]) finder[N, C] {
	switch {
	case s.problem.query.IsGoal != nil:
		return nil
	case s.problem.unweighted:
		return method((*search.Searcher[N, C]).BidirectionalBFS)(s)
	}
	return method((*search.Searcher[N, C]).BidirectionalUCS)(s)
}

func beam[N comparable, C search.Cost](s *solver[N, C]) finder[N, C] {
	return func(ctx context.Context, q search.Query[N, C]) (search.Result[N, C], error) {
		searcher := search.New(s.problem.graph)
		defer searcher.Release()
		return searcher.Beam(ctx, q, s.flags.width)
	}
}

// anytime answers with its best path. Being stopped is a failure only if it has none yet.
func anytime[N comparable, C search.Cost](s *solver[N, C]) finder[N, C] {
	return func(ctx context.Context, q search.Query[N, C]) (search.Result[N, C], error) {
		expanded := countExpansions(&q)
		var best search.Result[N, C]
		for res, err := range search.New(s.problem.graph).Anytime(ctx, q) {
			switch {
			case err == nil:
				best = res
				s.narrate("Found a path of cost %s after %d expansions.", formatCost(res.Cost), res.Stats.Expanded)
			case best.Path != nil && statusOf(err) == stopped:
				best.LowerBound = res.LowerBound
				best.Stats = res.Stats
				s.narrate("The path may not be the cheapest: %s.", explain(err))
				return best, nil
			default:
				return res, err
			}
		}
		best.LowerBound = best.Cost
		best.Stats.Expanded = *expanded // with the last rounds, which found nothing cheaper
		return best, nil
	}
}

// countExpansions makes q count its expansions, for an algorithm that does not report them all.
func countExpansions[N comparable, C search.Cost](q *search.Query[N, C]) *int {
	count := new(int)
	observer := q.Observer
	q.Observer = func(v search.Visit[N, C]) {
		*count++
		if observer != nil {
			observer(v)
		}
	}
	return count
}
