package search

import (
	"fmt"

	"github.com/pathfinder/pathfinder/internal/num"
)

// A guide turns whichever heuristic a query has into one estimate per node.
type guide[N comparable, C Cost] struct {
	direct  func(N) C
	given   Heuristic[N, C]
	own     Estimator[N, C]
	unsound bool // whether own may overestimate, and so can only rank nodes for Closest
	goals   []N
	weight  float64 // 0 for none
}

func newGuide[N comparable, C Cost](own Graph[N, C], q *Query[N, C]) guide[N, C] {
	g := guide[N, C]{direct: q.Estimate, goals: q.Goals}
	if len(q.Goals) == 0 {
		return g
	}
	if g.given = q.Heuristic; q.Estimate == nil && q.Heuristic == nil {
		g.own, _ = own.(Estimator[N, C])
		g.unsound = q.IsGoal != nil || q.Reprice != nil
	}
	return g
}

// exists reports whether there are estimates to search by.
func (g *guide[N, C]) exists() bool {
	return g.direct != nil || g.given != nil || g.own != nil && !g.unsound
}

// estimate returns the weighted estimate for n, which is not negative.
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
	case h > 0 && g.weight == 0:
		return h, nil
	case h > 0:
		return g.weigh(h), nil
	case h <= 0:
		return 0, nil
	}
	return 0, fmt.Errorf("%w: the estimate for %v is NaN", ErrBadCost, n)
}

func (g *guide[N, C]) weigh(h C) C {
	if num.IsInf(h) {
		return h
	}
	return min(num.FromFloat[C](g.weight*float64(h)), num.Max[C]())
}
