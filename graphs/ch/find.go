package ch

import (
	"context"
	"errors"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// supported is what a query can ask for and still use the shortcuts.
const supported = plain.Basic | plain.ManyStarts | plain.ManyGoals | plain.StartCosts | plain.MaxCost | plain.RecordEdges

// errUndecided says that only plain search can give a query its answer, or its exact error.
var errUndecided = errors.New("the hierarchy cannot decide")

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
func (h *Hierarchy[N, C]) FindQuery(ctx context.Context, q search.Query[N, C]) (search.Result[N, C], error) {
	if !h.isMade() {
		return search.Result[N, C]{}, errUnmade
	}
	if !plain.FeaturesOf(&q).Only(supported) {
		return h.findPlainly(ctx, q)
	}
	s := h.router.borrow(budget.New(ctx, q.MaxExpanded, q.MaxMemory))
	res, err := h.find(s, &q)
	res.Stats = s.work()
	h.router.release(s)
	if errors.Is(err, errUndecided) {
		return h.findPlainly(ctx, q)
	}
	return res, err
}

// find answers a supported query, and leaves the path in s.route.
func (h *Hierarchy[N, C]) find(s *workspace[C], q *search.Query[N, C]) (res search.Result[N, C], err error) {
	dearestStart, err := h.beginAtEnds(s, q)
	if err != nil {
		return res, err
	}
	err = s.findBest()
	if s.meeting == none {
		return res, h.whyNoPath(s, q, err, dearestStart)
	}
	if err != nil {
		return res, err
	}
	if !h.router.traceBest(s) {
		return res, errUndecided
	}
	found := h.source.result(&s.route, q.RecordEdges)
	if err := h.router.checkCost(found.Cost, q.MaxCost); err != nil {
		return res, err
	}
	return found, nil
}

// whyNoPath returns the error for a search that ended with no path, perhaps because it was stopped.
func (h *Hierarchy[N, C]) whyNoPath(s *workspace[C], q *search.Query[N, C], stopped error, dearestStart weight) error {
	if err := s.meter.Ctx.Err(); err != nil {
		return err
	}
	switch {
	case len(q.Starts) == 1 && len(q.Goals) == 1 && h.source.graph.Separated(q.Starts[0], q.Goals[0]):
		return search.ErrNoPath
	case stopped != nil:
		return stopped
	case h.router.mayLoseRoutes(dearestStart):
		return errUndecided
	}
	return search.ErrNoPath
}

// beginAtEnds gives a search the starts and goals of a query. It returns the most that is
// already paid at a start.
func (h *Hierarchy[N, C]) beginAtEnds(s *workspace[C], q *search.Query[N, C]) (dearest weight, err error) {
	for i, start := range q.Starts {
		rank, err := h.rankOf(start, "start")
		if err != nil {
			return 0, err
		}
		if err := poll(s.meter.Ctx, i); err != nil {
			return 0, err
		}
		var paid C
		if len(q.StartCosts) > 0 {
			paid = q.StartCosts[i]
		}
		if !num.IsInf(paid) {
			s.begin(rank, forward, weightOf(paid))
			dearest = max(dearest, weightOf(paid))
		}
	}
	for i, goal := range q.Goals {
		rank, err := h.rankOf(goal, "goal")
		if err != nil {
			return 0, err
		}
		if err := poll(s.meter.Ctx, i); err != nil {
			return 0, err
		}
		s.begin(rank, backward, 0)
	}
	return dearest, nil
}
