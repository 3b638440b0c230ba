package gridsearch

import (
	"math"
	"math/bits"

	"github.com/pathfinder/pathfinder/internal/pq"
)

const ringSize = 1024

// A frontier is a queue of cells that gives out the least key first, for a search whose
// keys are small numbers that never fall. Those a little ahead wait in a ring of buckets,
// each last in, first out, in O(1) (Dial, 1969). The rest wait in a heap.
//
// A frontier that is reset as sorted uses the heap alone, and takes any keys.
type frontier struct {
	current uint64 // the key of the bucket that is being emptied
	span    uint64 // the ring holds the keys that are less than this much above current

	heads   [ringSize]int32       // of each bucket's list, or 0
	filled  [ringSize / 64]uint64 // a bit for each bucket that may hold something
	entries []entry               // the lists, of indexes from 1
	free    int32                 // the head of the list of unused entries

	heap pq.Heap[int32]
}

type entry struct {
	value int32
	next  int32
}

func (f *frontier) reset(sorted bool) {
	for w, word := range &f.filled {
		for ; word != 0; word &= word - 1 {
			f.heads[w*64+bits.TrailingZeros64(word)] = 0
		}
	}
	clear(f.filled[:])
	f.entries = append(f.entries[:0], entry{})
	f.free = 0
	f.heap.Reset()
	f.current = 0
	f.span = ringSize
	if sorted {
		f.span = 0
	}
}

func (f *frontier) push(key uint64, value int32) {
	if f.isNear(key) {
		f.pushNear(key, value)
	} else {
		f.heap.Push(pq.Item[int32]{Key: key, Value: value})
	}
}

// isNear reports whether a key belongs in the ring. Unlike push, it and pushNear are inlined.
func (f *frontier) isNear(key uint64) bool { return key-f.current < f.span }

func (f *frontier) pushNear(key uint64, value int32) {
	key %= ringSize
	i := f.free
	if i == 0 {
		i = int32(len(f.entries))
		f.entries = append(f.entries, entry{})
	}
	f.free = f.entries[i].next
	f.entries[i] = entry{value, f.heads[key]}
	f.heads[key] = i
	f.filled[key/64] |= 1 << (key % 64)
}

// ready reports whether the current bucket holds a cell, as first and drop need.
func (f *frontier) ready() bool { return f.heads[f.current%ringSize] != 0 }

// first returns the cell that is next in turn.
func (f *frontier) first() int32 { return f.entries[f.heads[f.current%ringSize]].value }

// drop removes that cell.
func (f *frontier) drop() {
	head := &f.heads[f.current%ringSize]
	i := *head
	e := &f.entries[i]
	*head = e.next
	e.next = f.free
	f.free = i
}

// refill moves on from an empty bucket to the next, and reports whether there is one.
func (f *frontier) refill() bool {
	if f.span == 0 {
		return f.refillSorted()
	}
	next := f.nextFilled()
	if f.heap.Len() > 0 {
		// Rounding can put a key just below the current one.
		next = min(next, max(f.heap.Min().Key, f.current))
	}
	if next == math.MaxUint64 {
		return false
	}
	f.current = next
	for f.heap.Len() > 0 && f.heap.Min().Key <= next {
		f.push(next, f.heap.Pop().Value)
	}
	return true
}

// refillSorted puts the least cell of the heap in a bucket of its own.
func (f *frontier) refillSorted() bool {
	if f.heap.Len() == 0 {
		return false
	}
	f.entries = append(f.entries[:1], entry{value: f.heap.Pop().Value})
	f.heads[0] = 1
	f.filled[0] = 1
	return true
}

// nextFilled returns the key of the first bucket after the current one that holds
// something, or the largest key if none does.
func (f *frontier) nextFilled() uint64 {
	f.filled[f.current%ringSize/64] &^= 1 << (f.current % 64)
	for key := f.current; key < f.current+ringSize; key = (key | 63) + 1 {
		if rest := f.filled[key%ringSize/64] >> (key % 64); rest != 0 {
			return key + uint64(bits.TrailingZeros64(rest))
		}
	}
	return math.MaxUint64
}
