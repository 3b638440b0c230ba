package pq

import (
	"math"
	"math/bits"
	"slices"
)

const (
	minRingBits, maxRingBits = 8, 16
	firstTuning              = 48 // pushes; a smaller search never needs the ring
	maxInsertionSort         = 24
)

// A Calendar gives out items in the order of a [Heap], but in O(1) on average when keys mostly
// rise as they do in a search (after Brown, 1988). At worst it is a heap.
//
// An item a little ahead of the last one popped waits unsorted in a ring of buckets, whose width
// follows the keys. The next bucket is sorted into a stack when its turn comes. Whatever fits
// neither goes to the heap. Call Reset before use.
type Calendar struct {
	stack []Item[int32] // least last, and all before the ring's items
	heap  Heap[int32]

	heads   []int32  // of each bucket's list, or 0
	filled  []uint64 // a bit per bucket that has items
	shift   uint     // from a key to its bucket
	current uint64   // the ring holds the span buckets after this one
	span    uint64
	inRing  int

	// The lists are of indexes from 1 into these, as is the list of free ones.
	items []Item[int32]
	next  []int32
	free  int32

	last        uint64 // the key last popped
	untilTuning int
	pushed      int // up to the next tuning
	counts      []int32
}

// Reset empties the queue and keeps its memory.
func (q *Calendar) Reset() {
	q.unlink()
	q.heap.Reset()
	q.stack, q.items, q.next = q.stack[:0], append(q.items[:0], Item[int32]{}), append(q.next[:0], 0)
	q.heads, q.filled = q.heads[:0], q.filled[:0]
	q.shift, q.current, q.span, q.free, q.last = 0, math.MaxUint64, 0, 0, 0
	q.untilTuning, q.pushed = firstTuning, firstTuning
}

// Len returns the number of items.
func (q *Calendar) Len() int { return len(q.stack) + q.inRing + q.heap.Len() }

// Bytes returns the memory in use since the last Reset.
func (q *Calendar) Bytes() int64 {
	return 16*int64(len(q.stack)+q.heap.Len()) + 20*int64(len(q.items)) + 4*int64(len(q.heads))
}

func less(a, b Item[int32]) bool { return before(a.Key, a.Tie, b.Key, b.Tie) != 0 }

// Push adds an item.
func (q *Calendar) Push(it Item[int32]) {
	if q.untilTuning--; q.untilTuning == 0 {
		q.tune()
	}
	switch bucket, top := it.Key>>(q.shift%64), len(q.stack)-1; {
	case q.reaches(bucket):
		i := q.free
		if i == 0 {
			i = int32(len(q.items))
			q.items, q.next = append(q.items, it), append(q.next, 0)
		}
		q.items[i], q.free = it, q.next[i]
		q.link(i, bucket)
	case top < 0 && bucket <= q.current, top >= 0 && !less(q.stack[top], it):
		q.stack = append(q.stack, it)
	default:
		q.heap.Push(it)
	}
}

func (q *Calendar) reaches(bucket uint64) bool {
	return bucket > q.current && bucket-q.current <= q.span
}

func (q *Calendar) link(i int32, bucket uint64) {
	b := bucket & q.span
	q.next[i], q.heads[b] = q.heads[b], i
	q.filled[b/64] |= 1 << (b % 64)
	q.inRing++
}

// Pop removes the least item of a queue that is not empty.
func (q *Calendar) Pop() (it Item[int32]) {
	if len(q.stack) == 0 && q.inRing > 0 {
		bucket, limit := q.nextFilled(), uint64(math.MaxUint64)
		if q.heap.Len() > 0 {
			limit = q.heap.items[0].Key >> (q.shift % 64)
		}
		if i := q.heads[bucket&q.span]; bucket < limit && q.next[i] == 0 { // alone, as most are
			q.release(bucket, i, 1)
			q.last = q.items[i].Key
			return q.items[i]
		} else if bucket <= limit {
			q.take(bucket)
		}
	}
	if top := len(q.stack) - 1; top >= 0 && (q.heap.Len() == 0 || !less(q.heap.items[0], q.stack[top])) {
		it, q.stack = q.stack[top], q.stack[:top]
	} else {
		it = q.heap.Pop()
		q.current = max(q.current, it.Key>>(q.shift%64))
	}
	q.last = it.Key
	return it
}

func (q *Calendar) nextFilled() uint64 {
	for bucket := q.current + 1; ; bucket = (bucket | 63) + 1 {
		if word := q.filled[bucket&q.span/64] >> (bucket % 64); word != 0 {
			return bucket + uint64(bits.TrailingZeros64(word))
		}
	}
}

// take moves a bucket to the empty stack.
func (q *Calendar) take(bucket uint64) {
	i, stack := q.heads[bucket&q.span], q.stack
	for {
		it, at := q.items[i], len(stack)
		stack = append(stack, it)
		for ; at > 0 && len(stack) <= maxInsertionSort && less(stack[at-1], it); at-- {
			stack[at] = stack[at-1]
		}
		stack[at] = it
		if q.next[i] == 0 {
			break
		}
		i = q.next[i]
	}
	q.release(bucket, i, len(stack))
	if q.stack = stack; len(stack) > maxInsertionSort {
		q.sortLarge()
	}
}

// release frees a bucket's list of n items, which ends at tail, and makes the bucket the current one.
func (q *Calendar) release(bucket uint64, tail int32, n int) {
	b := bucket & q.span
	q.next[tail], q.free, q.heads[b] = q.free, q.heads[b], 0
	q.filled[b/64] &^= 1 << (b % 64)
	q.current, q.inRing = bucket, q.inRing-n
}

// sortLarge sorts the stack by counting if only the ties differ, and by little, as with small
// integer costs. Otherwise it leaves that to the heap.
func (q *Calendar) sortLarge() {
	stack := q.stack
	least, most, sorted, oneKey := stack[0].Tie, stack[0].Tie, true, true
	for i := 1; i < len(stack); i++ {
		least, most = min(least, stack[i].Tie), max(most, stack[i].Tie)
		sorted, oneKey = sorted && !less(stack[i-1], stack[i]), oneKey && stack[i].Key == stack[0].Key
	}
	switch {
	case sorted:
	case oneKey && uint64(most-least) < 8*uint64(len(stack)):
		q.counts = append(q.counts[:0], make([]int32, most-least+2)...)
		for _, it := range stack {
			q.counts[most-it.Tie+1]++
		}
		for i := 1; i < len(q.counts); i++ {
			q.counts[i] += q.counts[i-1]
		}
		n := len(stack)
		stack = append(stack, stack...) // a copy to sort from
		for _, it := range stack[n:] {
			stack[q.counts[most-it.Tie]] = it
			q.counts[most-it.Tie]++
		}
		q.stack = stack[:n]
	default:
		for _, it := range stack {
			q.heap.Push(it)
		}
		q.stack = stack[:0]
	}
}

// tune fits the ring to the items: a few buckets for each, across about twice the range that most
// lie in. It is called ever more rarely, so that it costs O(1) a push.
func (q *Calendar) tune() {
	q.untilTuning = min(q.pushed/2, 1<<12) + 2*q.Len()
	q.pushed += min(q.untilTuning, 1<<13-q.pushed)

	widths := make([]int, 0, 64)
	for _, items := range [][]Item[int32]{q.items, q.heap.items} {
		for i := 0; i < len(items); i += (len(q.items)+len(q.heap.items))/32 + 1 {
			if items[i].Key > q.last { // which also passes over the free ones
				widths = append(widths, bits.Len64(items[i].Key-q.last))
			}
		}
	}
	if len(widths) == 0 {
		return
	}
	slices.Sort(widths)
	ringBits := min(max(bits.Len(uint(q.Len()))+3, minRingBits), maxRingBits)
	shift := uint(max(widths[len(widths)*3/4]+1-ringBits, 0))
	if shift == q.shift && 1<<ringBits <= len(q.heads) {
		return
	}

	list := q.unlink()
	q.heads, q.filled = slices.Grow(q.heads[:0], 1<<ringBits)[:1<<ringBits], slices.Grow(q.filled[:0], 1<<ringBits/64)[:1<<ringBits/64]
	q.shift, q.span, q.current = shift, 1<<ringBits-1, q.last>>shift
	if len(q.stack) > 0 {
		q.current = max(q.current, q.stack[0].Key>>shift)
	}
	for list != 0 {
		i := list
		if list = q.next[i]; q.reaches(q.items[i].Key >> shift) {
			q.link(i, q.items[i].Key>>shift)
		} else {
			q.heap.Push(q.items[i])
			q.items[i].Key, q.next[i], q.free = 0, q.free, i
		}
	}
}

// unlink empties the ring into one list, in the reverse order, so that linking it again restores that.
func (q *Calendar) unlink() (list int32) {
	for w, word := range q.filled {
		for ; word != 0; word &= word - 1 {
			head := &q.heads[w*64+bits.TrailingZeros64(word)]
			for *head != 0 {
				i := *head
				*head, q.next[i], list = q.next[i], list, i
			}
		}
	}
	clear(q.filled)
	q.inRing = 0
	return list
}
