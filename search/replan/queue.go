package replan

import (
	"math/bits"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/pq"
)

// A queue ranks open slots by their cost to the goal plus an estimate from the start.
//
// A move brings no slot nearer to the start than by the cost of that move. So the queue keeps
// its old keys, which stay lower bounds, and adds that cost to the new ones.
type queue struct {
	pq.Heap[int32] // may hold several entries for a slot, and some for slots no longer open

	costs num.Arithmetic

	start  int32    // the slot that new estimates are from
	offset num.Wide // the cost of the moves since the queue was reset; kₘ in the paper

	estimates uint32     // how many were made since then
	samples   [33]sample // samples[i] is one of the last 2ⁱ⁺¹ of those
	pruned    bool       // whether one was +Inf, which kept a slot out of the queue
}

// A sample is an estimate that is kept to tell whether the heuristic has changed.
type sample struct {
	from, to int32
	estimate num.Wide
}

// reset empties the queue, and keeps its memory.
func (q *queue) reset(start int32) {
	q.Reset()
	*q = queue{Heap: q.Heap, costs: q.costs, start: start}
}

// remember counts an estimate from the start, and keeps it as a sample.
func (q *queue) remember(to int32, estimate num.Wide) {
	q.estimates++
	q.samples[bits.TrailingZeros32(q.estimates)] = sample{from: q.start, to: to, estimate: estimate}
}

// key returns the priority of a route: the least goes first. The sum saturates.
func (q *queue) key(cost, estimate num.Wide) uint64 {
	total, _ := q.costs.Add(cost, estimate)
	total, _ = q.costs.Add(total, q.offset)
	return uint64(total)
}

// add queues a slot, unless its estimate says that the start cannot reach it. Among equal
// keys, the slot nearest to the start goes first.
func (q *queue) add(slot int32, cost, estimate num.Wide) {
	if q.costs.IsInf(estimate) {
		q.pruned = true
		return
	}
	q.Push(pq.Item[int32]{Key: q.key(cost, estimate), Tie: q.costs.ShortKey(estimate), Value: slot})
}

// resolves reports whether keys can tell apart the routes that cost about this much. A large
// offset makes them saturate, or rounds their differences away.
func (q *queue) resolves(cost num.Wide) bool {
	_, fits := q.costs.Add(cost, q.offset)
	return fits && q.offset <= cost
}

// isWorthKeeping reports whether the keys can serve after a move or a change, and the slots
// are too many for ranking them anew to be quicker.
func (q *queue) isWorthKeeping(s space) bool {
	const smallQueue = 64
	if q.Len() < smallQueue || q.pruned {
		return false
	}
	for _, old := range q.samples[:bits.Len32(q.estimates)] {
		if s.estimate(old.from, old.to) != old.estimate {
			return false
		}
	}
	return true
}
