package search

import (
	"cmp"
	"math"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/internal/sparse"
)

// A ranking is the order in which a best-first search expands nodes.
type ranking[C Cost] struct {
	informed     bool // whether to ask for estimates
	greedy       bool // whether the estimate alone counts, and not the cost so far
	seeksClosest bool // whether to rank nodes for Query.Closest too

	// Query.Weight acts through one of these two. A scale is applied to each estimate
	// as it is made, in the type of the costs. An inflation is applied to the key alone,
	// which is then a float64, so that the search can lower it later as far as 1.
	scale     float64
	inflation float64 // 0 for none

	maxTotal C // the cost plus estimate beyond which a route cannot keep to MaxCost
	largest  C // the largest C, at which such a total saturates
}

// byCost is the ranking of UCS.
func byCost[N comparable, C Cost](p *problem[N, C]) ranking[C] {
	return ranking[C]{seeksClosest: p.query.Closest, scale: 1, maxTotal: num.Max[C](), largest: num.Max[C]()}
}

// byEstimate is the ranking of greedy search.
func byEstimate[N comparable, C Cost](p *problem[N, C]) ranking[C] {
	r := byCost(p)
	r.informed = p.guide.sound
	r.greedy = true
	return r
}

// byCostAndEstimate is the ranking of A*.
func byCostAndEstimate[N comparable, C Cost](p *problem[N, C]) ranking[C] {
	r := byCost(p)
	r.informed = p.guide.sound
	r.maxTotal = maxTotal(p)
	weight := cmp.Or(p.query.Weight, 1)
	if weight > 1 && r.informed && !p.query.FIFO {
		r.inflation = weight
	} else {
		r.scale = weight
	}
	return r
}

// maxTotal returns the sum of cost and estimate beyond which a route is not worth
// following. Closest wants such routes too, and a Weight above 1 inflates the sum.
func maxTotal[N comparable, C Cost](p *problem[N, C]) C {
	if !p.limitsCost() || p.query.Weight > 1 || p.query.Closest {
		return num.Max[C]()
	}
	return withSlack(p.maxCost)
}

// withSlack returns a little more than cost, so that rounding in an estimate cannot
// hide a path of that cost. Integers need none.
func withSlack[C Cost](cost C) C {
	slack := C(float64(cost) * math.Sqrt(num.Epsilon[C]()))
	total, _ := num.Add(cost, slack)
	return total
}

// key returns the priority of a route: the least goes first.
func (r *ranking[C]) key(cost, estimate C) uint64 {
	switch {
	case r.greedy:
		return num.Key(estimate)
	case r.inflation != 0:
		// Rounding to an integer type would break the bound. The conversion of the
		// product forbids a fused multiply-add.
		return num.Key(float64(cost) + float64(r.inflation*float64(estimate)))
	}
	return num.Key(r.total(cost, estimate))
}

// hasFloatKeys reports whether the keys are the bits of floating-point numbers.
func (r *ranking[C]) hasFloatKeys() bool { return num.IsFloat[C]() || r.inflation != 0 }

// total adds an estimate to a cost. Unlike num.Add, it is small enough to be inlined.
func (r *ranking[C]) total(cost, estimate C) C {
	total := cost + estimate
	if total < cost || total > r.largest {
		return r.largest
	}
	return total
}

// exceedsMaxCost reports whether the estimate shows that a route cannot keep to MaxCost.
func (r *ranking[C]) exceedsMaxCost(cost, estimate C) bool {
	return r.total(cost, estimate) > r.maxTotal
}

// An entry of the open list is an id and its priority.
type entry = pq.Item[int32]

// An openList is the priority queue of a best-first search. It holds ids, and may
// hold several entries for one.
type openList struct {
	pq.Calendar
	fifo    bool
	issued  uint32               // the last ticket
	tickets sparse.Array[uint32] // under FIFO, that of each id's latest entry
}

func (o *openList) reset(floatKeys, fifo bool) {
	if floatKeys {
		o.ResetForFloats()
	} else {
		o.Reset()
	}
	o.fifo = fifo
	o.issued = 0
	o.tickets.Reset()
}

func (o *openList) bytes() int64 { return o.Bytes() + o.tickets.Bytes() }

// push queues an id. Among equal keys the least tie goes first, or under FIFO the
// entry that was queued first.
func (o *openList) push(id int32, key uint64, tie uint32) {
	if o.fifo {
		tie = o.issueTicket(id)
	}
	o.Push(entry{Key: key, Tie: tie, Value: id})
}

func (o *openList) issueTicket(id int32) uint32 {
	o.tickets.Reserve(int(id) + 1)
	if o.tickets.Items[id] == 0 {
		o.tickets.Claim(id)
	}
	o.issued++
	o.tickets.Items[id] = o.issued
	return o.issued
}

// isCurrent reports whether an entry may stand for its id. Under FIFO, only the
// latest one does.
func (o *openList) isCurrent(e entry) bool {
	return !o.fifo || o.tickets.Items[e.Value] == e.Tie
}
