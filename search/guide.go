package search

import (
	"fmt"

	"github.com/pathfinder/pathfinder/internal/num"
)

// A guide turns whichever heuristic a query has into one estimate per node.
type guide[N comparable, C Cost] struct {
	// At most one of these three is set.
	direct func(N) C
	given  Heuristic[N, C]
	own    Estimator[N, C]

	goals []N
	// sound is whether a search may be ordered by the estimates. If not, they can
	// still rank nodes for Query.Closest.
	sound bool
}

func newGuide[N comparable, C Cost](t *traits[N, C], q *Query[N, C]) guide[N, C] {
	switch {
	case q.Estimate != nil:
		return guide[N, C]{direct: q.Estimate, sound: true}
	case len(q.Goals) == 0:
		return guide[N, C]{}
	case q.Heuristic != nil:
		return guide[N, C]{given: q.Heuristic, goals: q.Goals, sound: true}
	}
	// The graph knows nothing of the query's other goals or new costs.
	sound := t.estimator != nil && q.IsGoal == nil && q.Reprice == nil
	return guide[N, C]{own: t.ranker, goals: q.Goals, sound: sound}
}

// estimate returns the estimate for n, which is not negative.
func (g *guide[N, C]) estimate(n N) (C, error) {
	var h C
	switch {
	case g.own != nil:
		h = g.own.Estimate(n, g.goals[0])
		for _, goal := range g.goals[1:] {
			h = min(h, g.own.Estimate(n, goal))
		}
	case g.given != nil:
		h = g.given(n, g.goals[0])
		for _, goal := range g.goals[1:] {
			h = min(h, g.given(n, goal))
		}
	case g.direct != nil:
		h = g.direct(n)
	}
	switch {
	case h > 0:
		return h, nil
	case h <= 0:
		return 0, nil
	}
	return 0, fmt.Errorf("%w: the estimate for %v is NaN", ErrBadCost, n)
}

// weigh multiplies an estimate by a weight. One that is finite stays so.
func weigh[C Cost](h C, weight float64) C {
	if weight == 1 || num.IsInf(h) {
		return h
	}
	return min(num.FromFloat[C](weight*float64(h)), num.Max[C]())
}
