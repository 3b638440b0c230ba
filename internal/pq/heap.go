// Package pq holds the priority queues of the search engines.
//
// Priorities are packed into unsigned integers by the caller, so that one
// comparison serves every cost type and compiles to two subtractions.
package pq

import "math/bits"

// An Item is a value and its priority. The least Key leaves first, and among
// equal keys the least Tie. The order of items equal in both depends on the
// sequence of calls alone, never on their values.
type Item[V any] struct {
	Key   uint64
	Tie   uint32
	Value V
}

// before returns 1 if the first priority is the lesser, and otherwise 0.
func before(key uint64, tie uint32, otherKey uint64, otherTie uint32) uint64 {
	_, borrow := bits.Sub64(uint64(tie), uint64(otherTie), 0)
	_, borrow = bits.Sub64(key, otherKey, borrow)
	return borrow
}

// A Heap is a binary min-heap in one flat slice. The zero Heap is empty. It
// allocates only to grow, and may keep a copy of a value after popping it.
type Heap[V any] struct {
	items []Item[V]
	sink  uint64 // keeps the compiler from dropping the loads that prefetch
}

// cachedItems is about how many items stay in the nearest cache.
const cachedItems = 2048

// Len returns the number of items.
func (h *Heap[V]) Len() int { return len(h.items) }

// Reset empties the heap and keeps its memory.
func (h *Heap[V]) Reset() { h.items = h.items[:0] }

// Min returns the least item of a heap that is not empty, in O(1).
func (h *Heap[V]) Min() Item[V] { return h.items[0] }

// Push adds an item in O(log n), and O(1) on average.
func (h *Heap[V]) Push(it Item[V]) {
	h.items = append(h.items, it)
	rise(h.items, uint(len(h.items)-1), it)
}

// Pop removes the least item of a heap that is not empty, in O(log n).
//
// It works bottom-up (Wegener, 1993): the hole at the root sinks to a leaf with
// no branch on the data, and the last item rises from there, rarely far.
func (h *Heap[V]) Pop() Item[V] {
	items := h.items
	last := uint(len(items) - 1)
	least, moved := items[0], items[last]
	h.items = h.items[:last]

	hole, sink, large := uint(0), uint64(0), len(items) > cachedItems
	// The right child may be the moved item itself, which saves a special case
	// for a lone left child: rise puts it right either way.
	for right := uint(2); right < uint(len(items)); right = 2*hole + 2 {
		// With no branch to speculate past, nothing else would fetch the levels below.
		if ahead := 4*right - 1; large && ahead+7 < uint(len(items)) {
			sink += items[ahead].Key + items[ahead+4].Key + items[ahead+7].Key
		}
		l, r := &items[right-1], &items[right]
		child, _ := bits.Add64(uint64(right-1), 0, before(r.Key, r.Tie, l.Key, l.Tie))
		items[hole] = items[child]
		hole = uint(child)
	}
	h.sink = sink
	if hole != last {
		rise(items, hole, moved)
	}
	return least
}

// rise moves a hole up to where it belongs, and fills it.
func rise[V any](items []Item[V], hole uint, it Item[V]) {
	for hole > 0 {
		parent := &items[(hole-1)/2]
		if before(it.Key, it.Tie, parent.Key, parent.Tie) == 0 {
			break
		}
		items[hole] = *parent
		hole = (hole - 1) / 2
	}
	items[hole] = it
}
