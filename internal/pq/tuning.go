package pq

import (
	"math"
	"math/bits"
	"slices"
)

// A scale sorts keys into buckets of one width, in order.
type scale struct {
	widthBits int // a bucket is 2^widthBits wide; below 0 only for floats
	// bias is 0 for integer keys. For floats it is 2^52 widths, so that adding it
	// rounds a key to a whole number of widths and leaves that in the low bits.
	bias   float64
	floats bool // whether keys are the bits of float64s
}

// lastBucket takes every key beyond it, which keeps the ring's arithmetic from wrapping.
const lastBucket = 1 << 63

func (s *scale) bucket(key uint64) uint64 {
	if s.floats {
		return math.Float64bits(math.Float64frombits(key) + s.bias)
	}
	return min(key>>(s.widthBits&63), lastBucket)
}

// gapBits returns how many bits the gap from one key up to another takes.
func (s *scale) gapBits(from, to uint64) int {
	if !s.floats {
		return bits.Len64(to - from)
	}
	_, exponent := math.Frexp(math.Float64frombits(to) - math.Float64frombits(from))
	return exponent
}

// withWidth returns the scale whose buckets are as near 2^widthBits wide as can be.
func (s *scale) withWidth(widthBits int) scale {
	if !s.floats {
		return scale{widthBits: max(widthBits, 0)}
	}
	const fractionBits = 52
	return scale{widthBits: widthBits, bias: math.Ldexp(1, widthBits+fractionBits), floats: true}
}

const (
	firstTuning  = 24 // detours; a smaller search never needs the ring
	maxTuningGap = 1 << 12
)

// tune fits the ring across a few times the range that most items lie in. It is called
// after ever more detours, so that it adds O(1) to each.
func (q *Calendar) tune() {
	q.untilTuning = q.tuningGap + q.Len()
	q.tuningGap = min(2*q.tuningGap, maxTuningGap)

	rangeBits, known := q.sampleRange()
	if !known {
		return
	}
	const spareBits = 2
	fitting := q.scale.withWidth(rangeBits + spareBits - ringBits)
	// Moving every item is worth it only if the width is far off.
	offBy := q.scale.widthBits - fitting.widthBits
	if !q.ring.isOpen() || offBy < -1 || offBy > 1 {
		q.rescale(fitting)
	}
}

// sampleRange returns the bits of the range, ahead of the last key popped, that holds
// three quarters of a sample of the items.
func (q *Calendar) sampleRange() (rangeBits int, known bool) {
	const samples = 16
	gaps := make([]int, 0, samples+2)
	sample := func(key uint64) {
		// A free cell keeps its old key, so this test also leaves out most of those.
		if key > q.lastKey {
			gaps = append(gaps, q.scale.gapBits(q.lastKey, key))
		}
	}
	stride := (len(q.ring.cells)+q.heap.Len())/samples + 1
	for i := 0; i < len(q.ring.cells); i += stride {
		sample(q.ring.cells[i].key())
	}
	for i := 0; i < q.heap.Len(); i += stride {
		sample(q.heap.items[i].Key)
	}
	if len(gaps) == 0 {
		return 0, false
	}
	slices.Sort(gaps)
	return gaps[len(gaps)*3/4], true
}

// rescale gives the ring a new scale, and moves the items to their new buckets.
func (q *Calendar) rescale(to scale) {
	q.scale = to
	q.ring.current = to.bucket(q.lastKey)
	if q.ring.isOpen() {
		q.refillRing()
	} else {
		q.openRing()
	}
	q.noteHeapBucket()
}

// refillRing moves the items of the ring to their buckets under a new scale.
func (q *Calendar) refillRing() {
	if len(q.stack) > 0 {
		q.ring.current = max(q.ring.current, q.scale.bucket(q.stack[0].Key))
	}
	for index := q.ring.detachAll(); index != endOfList; {
		var it Item[int32]
		it, index = q.ring.release(index)
		q.place(it)
	}
}

// openRing moves the items that came before the first tuning to the ring.
func (q *Calendar) openRing() {
	q.ring.open()
	waiting := append(q.stack, q.heap.items...) //nolint:gocritic // the stack is only a buffer here
	q.stack = waiting[:0]
	q.heap.Reset()
	for _, it := range waiting {
		q.place(it)
	}
}

// place puts an item in the ring if that reaches it, and otherwise in the heap.
func (q *Calendar) place(it Item[int32]) {
	if q.ring.reaches(q.scale.bucket(it.Key)) {
		q.ring.makeRoom()
		q.Push(it)
	} else {
		q.heap.Push(it)
	}
}
