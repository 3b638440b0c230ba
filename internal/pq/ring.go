package pq

import "math/bits"

const (
	ringBits = 13
	ringSize = 1 << ringBits
)

// A ring holds items, unsorted, in the buckets that follow the current one. Buckets
// are numbered without end, and share the ring's lists modulo its size.
type ring struct {
	current uint64 // the bucket last emptied, or lastBucket until the ring is opened
	count   int    // of its items
	lists   *lists // nil until the ring is first opened
	cells   []cell
	free    int32 // the first of the cells that are not in use
}

// lists has a fixed size, so that indexing it needs no checks.
type lists struct {
	heads  [ringSize]int32       // the first cell of each list, or endOfList
	filled [ringSize / 64]uint64 // a bit for each list that has items
}

// A cell is an item in a list. Its key is in halves so that it needs no padding.
type cell struct {
	keyLow  uint32
	keyHigh uint32
	tie     uint32
	value   int32
	next    int32
}

func (c *cell) key() uint64 { return uint64(c.keyLow) | uint64(c.keyHigh)<<32 }

// endOfList is the index of a cell that is never used.
const endOfList = 0

// reset empties the ring and closes it, so that it reaches no bucket.
func (r *ring) reset() {
	if r.count > 0 {
		for w, word := range &r.lists.filled {
			for ; word != 0; word &= word - 1 {
				r.lists.heads[w*64+bits.TrailingZeros64(word)] = endOfList
			}
		}
		clear(r.lists.filled[:])
	}
	r.current = lastBucket
	r.count = 0
	r.cells = r.cells[:0]
	r.free = endOfList
}

func (r *ring) isOpen() bool { return len(r.cells) > 0 }

// open makes a ring that is closed ready for items.
func (r *ring) open() {
	if r.lists == nil {
		r.lists = new(lists)
	}
	r.cells = append(r.cells, cell{})
}

// reaches reports whether the ring can hold an item of a bucket.
func (r *ring) reaches(bucket uint64) bool { return bucket-r.current-1 < ringSize-1 }

// makeRoom sees to it that a cell is free. It adds many at once, so that the test for
// one is easy for the processor to predict.
func (r *ring) makeRoom() {
	const batch = 64
	if r.free != endOfList {
		return
	}
	first := len(r.cells)
	r.cells = append(r.cells, make([]cell, batch)...)
	for i := range r.cells[first:][:batch-1] {
		r.cells[first+i].next = int32(first + i + 1)
	}
	r.free = int32(first)
}

// fill puts an item in a free cell, links that cell in front of a list, and returns it.
func (r *ring) fill(it Item[int32], list int32) (index int32) {
	index = r.free
	c := &r.cells[index]
	r.free = c.next
	c.keyLow = uint32(it.Key)
	c.keyHigh = uint32(it.Key >> 32)
	c.tie = it.Tie
	c.value = it.Value
	c.next = list
	r.count++
	return index
}

// release frees a cell that is detached, and returns its item and the cell after it.
func (r *ring) release(index int32) (it Item[int32], next int32) {
	c := &r.cells[index]
	next = c.next
	c.next = r.free
	r.free = index
	r.count--
	return Item[int32]{Key: c.key(), Tie: c.tie, Value: c.value}, next
}

// head returns the first cell of a bucket's list.
func (l *lists) head(bucket uint64) int32 { return l.heads[bucket%ringSize] }

// attach gives a bucket a list that is not empty.
func (l *lists) attach(bucket uint64, head int32) {
	l.heads[bucket%ringSize] = head
	l.filled[bucket%ringSize/64] |= 1 << (bucket % 64)
}

// detach empties a bucket and returns its list, whose cells the caller must release.
func (l *lists) detach(bucket uint64) (head int32) {
	head = l.heads[bucket%ringSize]
	l.heads[bucket%ringSize] = endOfList
	l.filled[bucket%ringSize/64] &^= 1 << (bucket % 64)
	return head
}

// filledAfter returns the next bucket that has items. There must be one.
func (l *lists) filledAfter(bucket uint64) uint64 {
	for bucket++; ; bucket = (bucket | 63) + 1 {
		if word := l.filled[bucket%ringSize/64] >> (bucket % 64); word != 0 {
			return bucket + uint64(bits.TrailingZeros64(word))
		}
	}
}

// detachAll empties the buckets into one list. It reverses each bucket's items, so that
// pushing them again keeps their order.
func (r *ring) detachAll() (head int32) {
	for w, word := range &r.lists.filled {
		for ; word != 0; word &= word - 1 {
			index := r.lists.detach(uint64(w*64 + bits.TrailingZeros64(word)))
			for index != endOfList {
				next := r.cells[index].next
				r.cells[index].next = head
				head = index
				index = next
			}
		}
	}
	return head
}
