package grid

import "math/bits"

// A ring is a monotone bucket queue. Bucket numbers wrap around, so all that it
// holds must lie within one turn of the current bucket.
type ring struct {
	buckets [][]spot // each last in, first out
	filled  []uint64 // a bit per bucket that may hold something
}

// reset empties the ring and gives it size buckets, a multiple of 64.
func (r *ring) reset(size int) {
	for w, word := range r.filled {
		for ; word != 0; word &= word - 1 {
			b := w*64 + bits.TrailingZeros64(word)
			r.buckets[b] = r.buckets[b][:0]
		}
	}
	clear(r.filled)
	if size > cap(r.buckets) {
		r.buckets, r.filled = make([][]spot, size), make([]uint64, size/64)
	}
	r.buckets, r.filled = r.buckets[:size], r.filled[:size/64]
}

func (r *ring) push(bucket uint, s spot) {
	r.buckets[bucket] = append(r.buckets[bucket], s)
	r.filled[bucket/64] |= 1 << (bucket % 64)
}

// after returns the next bucket after an empty one that holds something.
func (r *ring) after(empty uint) (bucket uint, ok bool) {
	w := empty / 64
	r.filled[w] &^= 1 << (empty % 64)
	if rest := r.filled[w] >> (empty % 64); rest != 0 {
		return empty + uint(bits.TrailingZeros64(rest)), true
	}
	for range r.filled {
		if w = (w + 1) & uint(len(r.filled)-1); r.filled[w] != 0 {
			return w*64 + uint(bits.TrailingZeros64(r.filled[w])), true
		}
	}
	return 0, false
}
