package ch

import (
	"math"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/search"
)

// A witness search looks for paths that make a shortcut needless.
type witness[C search.Cost] struct {
	marks []mark[C]
	stamp uint32
	heap  pq.Heap[int32]
	work  int64 // edges looked at, by the whole build
}

type mark[C search.Cost] struct {
	cost            C
	reached, wanted uint32 // stamps
}

// found reports whether the last search reached node at no more than cost.
func (w *witness[C]) found(node int32, cost C) bool {
	return w.marks[node].reached == w.stamp && w.marks[node].cost <= cost
}

// search runs UCS from in.node toward the ends of outs, around the node between them. It goes no
// further than the dearest of those for which it has no witness yet, and looks at about effort edges
// at most: a witness that is missed costs only a needless shortcut.
func (w *witness[C]) search(graph [][]neighbour[C], avoid int32, in neighbour[C], outs []neighbour[C], effort int64) {
	if w.stamp++; w.stamp == math.MaxUint32 {
		clear(w.marks)
		w.stamp = 1
	}
	for _, out := range outs {
		w.marks[out.node].wanted = w.stamp
	}
	w.marks[in.node].cost, w.marks[in.node].reached = 0, w.stamp
	w.marks[avoid].cost, w.marks[avoid].reached = 0, w.stamp // so that nothing improves on it
	w.heap.Reset()
	w.heap.Push(pq.Item[int32]{Value: in.node})

	limit, open := w.limit(in, outs)
	for stop := w.work + effort; open && w.heap.Len() > 0 && w.work < stop; {
		it := w.heap.Pop()
		base, hit := w.marks[it.Value].cost, false
		if base > limit {
			return
		} else if it.Key != num.Key(base) {
			continue
		}
		w.work += int64(len(graph[it.Value]))
		for _, n := range graph[it.Value] {
			cost, m := base+n.cost, &w.marks[n.node]
			if cost < base || cost > limit || m.reached == w.stamp && cost >= m.cost {
				continue
			}
			m.cost, m.reached, hit = cost, w.stamp, hit || m.wanted == w.stamp
			w.heap.Push(pq.Item[int32]{Key: num.Key(cost), Value: n.node})
		}
		if hit {
			limit, open = w.limit(in, outs)
		}
	}
}

// limit returns the cost of the dearest shortcut that still lacks a witness, if any does.
func (w *witness[C]) limit(in neighbour[C], outs []neighbour[C]) (limit C, open bool) {
	w.work += int64(len(outs))
	for _, out := range outs {
		if cost, _ := num.Add(in.cost, out.cost); !w.found(out.node, cost) && cost >= limit {
			limit, open = cost, true
		}
	}
	return limit, open
}
