package pq

import "math"

// A Calendar gives out items in the order of a [Heap], but in O(1) on average when keys
// mostly rise, as they do in a search (after Brown, 1988). At worst it is a heap.
//
// An item a little ahead of the last one popped waits unsorted in a ring of buckets,
// whose width follows the keys. When a bucket's turn comes it is sorted into a stack.
// Whatever fits neither goes to the heap. Call Reset or ResetForFloats before use.
type Calendar struct {
	ring  ring
	stack []Item[int32] // least last, and all before the ring's items
	heap  Heap[int32]
	scale scale

	heapBucket uint64 // that of the heap's least item, or noBucket
	lastKey    uint64 // of the item last popped

	// A detour is an item that does not get a bucket to itself. Many detours suggest that
	// the buckets have the wrong width, so the queue counts them to know when to tune.
	untilTuning int // the detours left before the next tuning
	tuningGap   int // the least number of detours between tunings

	counts []int32 // a buffer for sorting
}

// noBucket is after every bucket.
const noBucket = math.MaxUint64

// Reset empties the queue and keeps its memory.
func (q *Calendar) Reset() {
	q.ring.reset()
	q.stack = q.stack[:0]
	q.heap.Reset()
	q.scale = scale{}
	q.heapBucket = noBucket
	q.lastKey = 0
	q.untilTuning = firstTuning
	q.tuningGap = firstTuning
}

// ResetForFloats is Reset for keys that are the bits of float64s, none of them negative.
// The order is the same, but buckets of one width in those numbers need less tuning.
func (q *Calendar) ResetForFloats() {
	q.Reset()
	q.scale.floats = true
}

// Len returns the number of items.
func (q *Calendar) Len() int { return len(q.stack) + q.ring.count + q.heap.Len() }

// Bytes returns the memory in use since the last Reset.
func (q *Calendar) Bytes() int64 {
	const itemBytes, cellBytes, headBytes = 16, 20, 4
	cells := int64(len(q.ring.cells))
	return itemBytes*int64(len(q.stack)+q.heap.Len()) + cellBytes*cells + headBytes*min(cells, ringSize)
}

func less(a, b Item[int32]) bool { return before(a.Key, a.Tie, b.Key, b.Tie) != 0 }

// Push adds an item.
func (q *Calendar) Push(it Item[int32]) {
	bucket := q.scale.bucket(it.Key)
	if !q.ring.reaches(bucket) || q.ring.free == endOfList {
		q.pushSlowly(it, bucket)
		return
	}
	lists := q.ring.lists
	lists.attach(bucket, q.ring.fill(it, lists.head(bucket)))
}

// pushSlowly is Push when the ring has no free cell, or does not reach the bucket. It is
// a function of its own so that Push need not save its registers for the calls here.
func (q *Calendar) pushSlowly(it Item[int32], bucket uint64) {
	top := len(q.stack) - 1
	switch {
	case q.ring.reaches(bucket):
		q.ring.makeRoom()
		lists := q.ring.lists
		lists.attach(bucket, q.ring.fill(it, lists.head(bucket)))
		return
	case top < 0 && bucket <= q.ring.current, top >= 0 && !less(q.stack[top], it):
		q.stack = append(q.stack, it)
	default:
		q.heap.Push(it)
		q.heapBucket = min(q.heapBucket, bucket)
	}
	q.untilTuning--
	if q.untilTuning <= 0 {
		q.tune()
	}
}

// Pop removes the least item of a queue that is not empty.
func (q *Calendar) Pop() Item[int32] {
	if len(q.stack) == 0 && q.ring.count > 0 {
		lists := q.ring.lists
		if bucket := lists.filledAfter(q.ring.current); bucket <= q.heapBucket {
			q.ring.current = bucket
			it, next := q.ring.release(lists.detach(bucket))
			if next == endOfList && bucket < q.heapBucket { // most items have a bucket to themselves
				q.lastKey = it.Key
				return it
			}
			q.fillStack(it, next)
		}
	}
	top := len(q.stack) - 1
	if top < 0 || q.heapBucket <= q.ring.current && less(q.heap.Min(), q.stack[top]) {
		return q.popHeap()
	}
	it := q.stack[top]
	q.stack = q.stack[:top]
	q.lastKey = it.Key
	return it
}

// HasTie reports whether another item has the priority of the one that was just popped.
func (q *Calendar) HasTie(popped Item[int32]) bool {
	// That item's bucket has left the ring, so a tie is next in the stack or in the heap.
	top := len(q.stack) - 1
	if top >= 0 && !less(popped, q.stack[top]) {
		return true
	}
	return q.heap.Len() > 0 && !less(popped, q.heap.Min())
}

func (q *Calendar) popHeap() Item[int32] {
	it := q.heap.Pop()
	q.ring.current = max(q.ring.current, q.heapBucket)
	q.lastKey = it.Key
	q.noteHeapBucket()
	return it
}

func (q *Calendar) noteHeapBucket() {
	q.heapBucket = noBucket
	if q.heap.Len() > 0 {
		q.heapBucket = q.scale.bucket(q.heap.Min().Key)
	}
}

// maxInsertionSort is the most items that are sorted by insertion.
const maxInsertionSort = 24

// fillStack sorts an item, and the rest of its bucket from the next cell on, into the empty stack.
func (q *Calendar) fillStack(it Item[int32], next int32) {
	stack := append(q.stack, it) //nolint:gocritic // a local slice stays in registers
	if next != endOfList {
		// Most such buckets hold two items, which can be put in order with no branch.
		var second Item[int32]
		second, next = q.ring.release(next)
		stack = append(stack, second)
		swap := before(it.Key, it.Tie, second.Key, second.Tie) & 1
		pair := (*[2]Item[int32])(stack)
		pair[swap], pair[swap^1] = it, second
	}
	for next != endOfList {
		it, next = q.ring.release(next)
		at := len(stack)
		stack = append(stack, it)
		for ; at > 0 && len(stack) <= maxInsertionSort && less(stack[at-1], it); at-- {
			stack[at] = stack[at-1]
		}
		stack[at] = it
	}
	q.stack = stack
	q.untilTuning -= len(stack)
	if len(stack) > maxInsertionSort {
		q.sortLargeStack()
	}
}

// sortLargeStack sorts by counting if only the ties differ, and by little, as with small
// integer costs. Otherwise it leaves the work to the heap.
func (q *Calendar) sortLargeStack() {
	stack := q.stack
	leastTie, mostTie := stack[0].Tie, stack[0].Tie
	sorted, oneKey := true, true
	for i := 1; i < len(stack); i++ {
		leastTie = min(leastTie, stack[i].Tie)
		mostTie = max(mostTie, stack[i].Tie)
		sorted = sorted && !less(stack[i-1], stack[i])
		oneKey = oneKey && stack[i].Key == stack[0].Key
	}
	switch {
	case sorted:
	case oneKey && uint64(mostTie-leastTie) < 8*uint64(len(stack)):
		q.sortByCounting(leastTie, mostTie)
	default:
		for _, it := range stack {
			q.heap.Push(it)
		}
		q.stack = stack[:0]
		q.noteHeapBucket()
	}
}

// sortByCounting sorts the stack by its ties, the least last.
func (q *Calendar) sortByCounting(leastTie, mostTie uint32) {
	q.counts = append(q.counts[:0], make([]int32, mostTie-leastTie+2)...)
	places := q.counts // by mostTie-tie, where the next item with that tie goes
	for _, it := range q.stack {
		places[mostTie-it.Tie+1]++
	}
	for i := 1; i < len(places); i++ {
		places[i] += places[i-1]
	}
	n := len(q.stack)
	q.stack = append(q.stack, q.stack...)
	sorted, unsorted := q.stack[:n], q.stack[n:]
	for _, it := range unsorted {
		sorted[places[mostTie-it.Tie]] = it
		places[mostTie-it.Tie]++
	}
	q.stack = sorted
}
