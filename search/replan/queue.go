package replan

import (
	"context"
	"fmt"
	"math/bits"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/search"
)

// A queue ranks open slots by their cost to the goal plus an estimate from the start.
//
// A move brings no slot nearer to the start than by the cost of that move. So the queue keeps
// its old keys, which stay lower bounds, and adds that cost to the new ones.
type queue[N comparable, C search.Cost] struct {
	pq.Heap[int32] // may hold several entries for a slot, and some for slots no longer open

	start  N // the node that new estimates are from
	offset C // the cost of the moves since the queue was reset; kₘ in the paper

	estimates uint32           // how many were made since then
	samples   [33]sample[N, C] // samples[i] is one of the last 2ⁱ⁺¹ of those
	pruned    bool             // whether one was +Inf, which kept a slot out of the queue
}

// A sample is an estimate that is kept to tell whether the heuristic has changed.
type sample[N comparable, C search.Cost] struct {
	from, to N
	estimate C
}

// reset empties the queue, and keeps its memory.
func (q *queue[N, C]) reset(start N) {
	q.Reset()
	*q = queue[N, C]{Heap: q.Heap, start: start}
}

// estimate returns the heuristic's cost from the start to n, which is not negative.
func (q *queue[N, C]) estimate(h search.Heuristic[N, C], n N) (C, error) {
	estimate := h(q.start, n)
	if num.IsNaN(estimate) {
		return 0, fmt.Errorf("%w: the estimate from %v to %v is NaN", search.ErrBadCost, q.start, n)
	}
	q.estimates++
	q.samples[bits.TrailingZeros32(q.estimates)] = sample[N, C]{from: q.start, to: n, estimate: estimate}
	return max(estimate, 0), nil
}

// key returns the priority of a route: the least goes first. The sum saturates.
func (q *queue[N, C]) key(cost, estimate C) uint64 {
	total, _ := num.Add(cost, estimate)
	total, _ = num.Add(total, q.offset)
	return num.Key(total)
}

// add queues a slot, unless its estimate says that the start cannot reach it. Among equal
// keys, the slot nearest to the start goes first.
func (q *queue[N, C]) add(slot int32, cost, estimate C) {
	if num.IsInf(estimate) {
		q.pruned = true
		return
	}
	q.Push(pq.Item[int32]{Key: q.key(cost, estimate), Tie: num.ShortKey(estimate), Value: slot})
}

// resolves reports whether keys can tell apart the routes that cost about this much. A large
// offset makes them saturate, or rounds their differences away.
func (q *queue[N, C]) resolves(cost C) bool {
	_, fits := num.Add(cost, q.offset)
	return fits && q.offset <= cost
}

// follow adapts the queue to a new start or a changed graph. It returns false if the slots
// have to be ranked anew, or if that is the quicker way.
func (q *queue[N, C]) follow(ctx context.Context, v *view[N, C], start N) bool {
	const smallQueue = 64
	if q.Len() < smallQueue || q.pruned {
		return false
	}
	for _, s := range q.samples[:bits.Len32(q.estimates)] {
		if v.heuristic(s.from, s.to) != s.estimate {
			return false
		}
	}
	if start == q.start || v.heuristic == nil {
		q.start = start
		return true
	}
	// The paper takes the estimate of the move, which is too little if h is inconsistent.
	// This search for its true cost gives up before it takes as long as ranking would.
	s := search.New(v.edgesOnly)
	defer s.Release()
	move, err := s.AStar(ctx, search.Query[N, C]{Starts: []N{q.start}, Goals: []N{start}, Heuristic: v.heuristic, MaxExpanded: q.Len() / 8})
	offset, fits := num.Add(q.offset, move.Cost)
	if err != nil || !fits {
		return false
	}
	q.start = start
	q.offset = offset
	return true
}
