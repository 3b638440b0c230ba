package searchtest

import (
	"context"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/optional"
	"github.com/pathfinder/pathfinder/search"
)

// treeTo returns the cheapest paths to the goals within the sample. The whole graph can only have
// cheaper ones, so an estimate above one of these is too high.
func (c *checker[N, C]) treeTo(goals ...N) *search.Tree[N, C] {
	reverse := map[N][]search.Edge[N, C]{}
	for _, n := range c.nodes {
		for _, e := range c.edges[n] {
			reverse[e.To] = append(reverse[e.To], search.Edge[N, C]{To: n, Cost: e.Cost})
		}
	}
	// An error leaves a smaller tree, which proves less but nothing false.
	tree, _ := search.New(search.FromMap(reverse)).Tree(context.Background(), search.Query[N, C]{Starts: goals})
	return tree
}

func (c *checker[N, C]) checkEstimates(q *search.Query[N, C]) {
	if q.Estimate != nil {
		goals := slices.Clone(q.Goals)
		for _, n := range c.nodes {
			if q.IsGoal != nil && q.IsGoal(n) {
				goals = append(goals, n)
			}
		}
		c.checkEstimate(q.Estimate, goals...)
		return
	}
	h := q.Heuristic
	if estimator, ok := believed[search.Estimator[N, C]](c.graph, optional.Estimate); ok && h == nil {
		h = estimator.Estimate
	}
	goals := q.Goals
	if q.Heuristic == nil || len(goals) == 0 { // otherwise it may be made for those goals alone
		goals = slices.Concat(goals, c.targets())
	}
	if h != nil {
		for _, goal := range goals {
			c.checkEstimate(func(n N) C { return h(n, goal) }, goal)
		}
	}
}

// exceeds reports whether a is above b by more than the rounding of a long sum.
func exceeds[C search.Cost](a, b C) bool {
	return a > b && (!num.IsFloat[C]() || float64(a) > float64(b)*(1+math.Pow(num.Epsilon[C](), 0.7)))
}

func (c *checker[N, C]) checkEstimate(estimate func(N) C, goals ...N) {
	tree := c.treeTo(goals...)
	for v := range tree.All() {
		if h := estimate(v.Node); exceeds(h, v.Cost) {
			res, _ := tree.PathTo(v.Node)
			slices.Reverse(res.Path)
			c.faultf("inadmissible", "the estimate for %v is %v, but the path %v costs %v", v.Node, h, res.Path, v.Cost)
			break
		}
	}
	for _, n := range c.nodes {
		h := estimate(n)
		if num.IsNaN(h) {
			c.faultf("estimates", "%w: the estimate for %v toward %v is NaN", search.ErrBadCost, n, goals)
		}
		for _, e := range c.edges[n] {
			next := max(estimate(e.To), 0)
			if bound, fits := num.Add(e.Cost, next); fits && exceeds(h, bound) && !c.opts.AllowInconsistent {
				c.faultf("inconsistent", "toward %v, the estimate falls from %v at %v to %v at %v, over an edge of cost %v",
					goals[:min(len(goals), 3)], h, n, next, e.To, e.Cost)
			}
		}
	}
}
