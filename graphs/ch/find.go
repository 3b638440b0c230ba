package ch

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// supported is what a query can ask for and still use the shortcuts.
const supported = plain.Basic | plain.ManyStarts | plain.ManyGoals | plain.StartCosts | plain.MaxCost | plain.RecordEdges

// Find returns a cheapest path.
func (h *Hierarchy[N, C]) Find(ctx context.Context, start, goal N) (search.Result[N, C], error) {
	return h.FindQuery(ctx, plain.Between[N, C](start, goal))
}

// FindQuery is [Hierarchy.Find] for any query. The shortcuts serve any number of Starts and
// Goals, StartCosts, RecordEdges, MaxCost, MaxExpanded and MaxMemory. A query that asks for
// more, such as Avoid, goes to plain search. That is far slower, but uses the same costs,
// and never takes an edge that was closed by customizing.
//
// Result.Edges counts among the edges of the original graph, so its EdgeIDs method applies.
// MaxCost gives search.ErrLimit only if a dearer path exists, or may.
//
// MaxCost does not shorten a query. With floating-point costs, a path is cheapest up to rounding. After
// [Topology.Customize], plain search does without the graph's heuristic, which was made for other costs.
func (h *Hierarchy[N, C]) FindQuery(ctx context.Context, q search.Query[N, C]) (search.Result[N, C], error) {
	if !isMade(h) {
		return search.Result[N, C]{}, errUnmade
	}
	if !plain.FeaturesOf(&q).Only(supported) {
		return findPlainly(ctx, h, &q)
	}
	f := h.router.newFinder(ctx, q.MaxExpanded, q.MaxMemory)
	res, err := find(ctx, h, f, &q)
	res.Stats = f.work()
	f.release()
	if errors.Is(err, errUndecided) {
		return findPlainly(ctx, h, &q)
	}
	return res, err
}

// find answers a supported query.
func find[N comparable, C search.Cost](ctx context.Context, h *Hierarchy[N, C], f finder, q *search.Query[N, C]) (res search.Result[N, C], err error) {
	g := h.source.graph
	if err := addEnds(ctx, g, f, q); err != nil {
		return res, err
	}
	r, err := f.cheapest()
	if err != nil {
		if err := ctx.Err(); err != nil {
			return res, err
		}
		if len(q.Starts) == 1 && len(q.Goals) == 1 && g.Separated(q.Starts[0], q.Goals[0]) {
			return res, search.ErrNoPath // even if a limit stopped the search
		}
		return res, err
	}
	found := resultOf(h.source, r, q.RecordEdges)
	err = h.router.checkCost(num.Widen(found.Cost), limitOf(q.MaxCost))
	if errors.Is(err, errTooDear) {
		err = budget.Exceeded(budget.Cost, fmt.Sprint(*q.MaxCost+0)) // adding 0 turns -0 into 0
	}
	if err != nil {
		return res, err
	}
	return found, nil
}

// addEnds gives a finder the starts and goals of a query.
func addEnds[N comparable, C search.Cost](ctx context.Context, g *adjacency.Graph[N, C], f finder, q *search.Query[N, C]) error {
	for i, start := range q.Starts {
		node, err := nodeOf(g, start, "start")
		if err != nil {
			return err
		}
		if err := budget.PollAt(ctx, i); err != nil {
			return err
		}
		var paid C
		if len(q.StartCosts) > 0 {
			paid = q.StartCosts[i]
		}
		f.addStart(node, num.Widen(paid))
	}
	for i, goal := range q.Goals {
		node, err := nodeOf(g, goal, "goal")
		if err != nil {
			return err
		}
		if err := budget.PollAt(ctx, i); err != nil {
			return err
		}
		f.addGoal(node)
	}
	return nil
}

// limitOf returns a query's MaxCost, or else a limit that no cost is over.
func limitOf[C search.Cost](maxCost *C) num.Wide {
	if maxCost == nil {
		return math.MaxUint64
	}
	return num.Widen(*maxCost + 0) // adding 0 turns -0 into 0
}
