package ch

import (
	"math"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/search"
)

const none int32 = -1

// A query is the pooled memory of the two upward searches.
type query[C search.Cost] struct {
	upward     *[2]side[C]
	labels     [][2]label[C] // by rank and direction
	stamp      uint32
	heaps      [2]pq.Heap[int32]
	stats      search.Stats
	overflowed bool    // whether a route was dropped as too dear for C
	limit      C       // routes dearer than this are of no use
	arcs, rest []int32 // scratch for unpacking
}

type label[C search.Cost] struct {
	cost   C
	parent int32
	stamp  uint32
}

func (h *Hierarchy[N, C]) borrow() *query[C] {
	q, ok := h.searches.Get().(*query[C])
	if !ok {
		q = &query[C]{upward: &h.upward, labels: make([][2]label[C], len(h.rank))}
	}
	if q.stamp++; q.stamp == math.MaxUint32 {
		clear(q.labels)
		q.stamp = 1
	}
	q.heaps[forward].Reset()
	q.heaps[backward].Reset()
	q.stats, q.overflowed, q.limit = search.Stats{}, false, num.Max[C]()
	return q
}

func (q *query[C]) begin(direction int, rank int32) {
	q.labels[rank][direction] = label[C]{0, none, q.stamp}
	q.heaps[direction].Push(pq.Item[int32]{Value: rank})
	q.stats.Stored++
}

func (q *query[C]) bytes() int64 {
	const labelAndItemBytes = 32
	return labelAndItemBytes * int64(q.stats.Stored)
}

// settle takes the nearest rank off a heap that is not empty. It returns none for a stale entry,
// and for a rank that a higher one reaches more cheaply, as no cheapest path climbs through it
// ("stall on demand").
func (q *query[C]) settle(direction int) (rank int32, cost C) {
	direction &= 1
	it := q.heaps[direction].Pop()
	if cost = q.labels[it.Value][direction].cost; it.Key != num.Key(cost) {
		return none, 0
	}
	for _, l := range q.upward[1-direction].at(it.Value) {
		if above := &q.labels[l.rank][direction]; above.stamp == q.stamp {
			if via := above.cost + l.cost; via < cost && via >= l.cost {
				return none, 0
			}
		}
	}
	return it.Value, cost
}

func (q *query[C]) expand(direction int, rank int32, base C) {
	direction &= 1
	links := q.upward[direction].at(rank)
	q.stats.Expanded++
	q.stats.Generated += len(links)
	for _, l := range links {
		cost, to := base+l.cost, &q.labels[l.rank][direction]
		if cost < base || cost > q.limit {
			q.overflowed = true // which matters only while there is no path, and so no other limit
			continue
		}
		if to.stamp != q.stamp {
			q.stats.Stored++
		} else if cost >= to.cost {
			continue
		}
		*to = label[C]{cost, rank, q.stamp}
		q.heaps[direction].Push(pq.Item[int32]{Key: num.Key(cost), Value: l.rank})
	}
}
