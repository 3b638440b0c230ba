package engine

import (
	"cmp"
	"math"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/pq"
)

// An order says which open route a search expands next. With g its cost and h its estimate,
// that is the one of least:
type order uint8

const (
	byCost          order = iota // g, as in UCS
	byTotal                      // g + h, as in A*
	byInflatedTotal              // g + inflation·h, as in weighted A*
	byEstimate                   // h, as in greedy search
	byDepth                      // number of edges, as in BFS
)

// isExact reports whether a search in this order finds a cheapest path.
func (o order) isExact() bool { return o == byCost || o == byTotal }

// spoiledBy returns the cutoff after which one route to each node no longer keeps the promise of
// an order. Greedy and weighted search promise less, so they have none.
func (o order) spoiledBy() reasons {
	switch {
	case o.isExact():
		return tooDeep
	case o == byDepth:
		return tooDear
	}
	return 0
}

// A ranking is an order, with what it needs to know.
type ranking struct {
	order        order
	informed     bool // whether to ask for estimates
	seeksClosest bool // whether to rank nodes for Query.Closest too

	// Query.Weight acts through one of these two. A scale is applied to each estimate
	// as it is made, in the type of the costs. An inflation is applied to the key alone,
	// which is then a float64, so that the search can lower it later as far as 1.
	scale     float64
	inflation float64

	maxTotal Cost // the cost plus estimate beyond which a route cannot keep to MaxCost
}

// rankBy returns the ranking of the problem in an order that takes no weight.
func (t *task) rankBy(o order) ranking {
	informed := t.problem.IsGuided && (o == byTotal || o == byEstimate)
	return ranking{order: o, informed: informed, seeksClosest: t.problem.Closest, scale: 1, maxTotal: t.Max}
}

// rankAsAStar returns the ranking of A* under the problem's Weight.
func (t *task) rankAsAStar() ranking {
	if !t.problem.IsGuided {
		return t.rankBy(byCost)
	}
	r := t.rankBy(byTotal)
	r.maxTotal = t.maxTotal()
	if weight := cmp.Or(t.problem.Weight, 1); weight > 1 && !t.problem.FIFO {
		r.order = byInflatedTotal
		r.inflation = weight
	} else {
		r.scale = weight
	}
	return r
}

// maxTotal returns the sum of cost and estimate beyond which a route is not worth
// following. Closest wants such routes too, and a Weight above 1 inflates the sum.
func (t *task) maxTotal() Cost {
	if p := t.problem; p.LimitsCost && p.Weight <= 1 && !p.Closest {
		return t.WithSlack(p.MaxCost)
	}
	return t.Max
}

// key returns the priority of a route, given its cost plus its estimate too. The least goes first.
func (r *ranking) key(costs *num.Arithmetic, cost, estimate, total Cost) uint64 {
	switch r.order {
	case byTotal:
		return uint64(total)
	case byEstimate:
		return uint64(estimate)
	case byInflatedTotal:
		// Rounding to an integer type would break the bound. The conversion of the
		// product forbids a fused multiply-add.
		return math.Float64bits(costs.Float(cost) + float64(r.inflation*costs.Float(estimate)))
	}
	return uint64(cost)
}

// resetList empties an open list for the keys of a ranking. As a method, it would lead a Run to a generic type.
func resetList(list *pq.Open, r *ranking, t *task) {
	hasFloatKeys := r.order == byInflatedTotal || r.order != byDepth && t.IsFloat()
	list.Clear(hasFloatKeys, t.problem.FIFO || r.order == byDepth)
}

// An entry of an open list is an id and its priority.
type entry = pq.Item[int32]
