package pq

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestCalendarAgreesWithHeap(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	// Each gives a key from the last one popped.
	patterns := []func(last uint64) uint64{
		func(last uint64) uint64 { return last + 1 },
		func(last uint64) uint64 { return last + rng.Uint64N(4) },
		func(last uint64) uint64 { return last + rng.Uint64N(2<<rng.IntN(30)) },
		func(last uint64) uint64 { return last + rng.Uint64N(1000) - min(last, 100) },
		func(last uint64) uint64 {
			return math.Float64bits(math.Float64frombits(last) + float64(rng.IntN(5))*math.Sqrt2)
		},
		func(last uint64) uint64 { return max(last, math.MaxUint64-rng.Uint64N(3000)) },
		func(uint64) uint64 { return rng.Uint64() },
	}
	var q Calendar
	for round := range 840 {
		var h Heap[int32]
		q.Reset()
		largest := uint64(math.MaxUint64)
		if round%3 == 0 {
			q.ResetForFloats()
			largest = math.Float64bits(math.Inf(1))
		}
		key, ties, last := patterns[round%len(patterns)], uint32(1)<<rng.IntN(12), uint64(0)
		held := map[int32]Item[int32]{}
		for i, pushes := int32(0), int32(10)<<rng.IntN(10); i < pushes || h.Len() > round%2*5; i++ {
			if rng.IntN(2000) == 0 {
				key = patterns[rng.IntN(len(patterns))]
			}
			if i < pushes && (h.Len() == 0 || rng.IntN(10) < 6) {
				held[i] = Item[int32]{min(key(last), largest), rng.Uint32N(ties), i}
				h.Push(held[i])
				q.Push(held[i])
				continue
			}
			got, want := q.Pop(), h.Pop()
			if got.Key != want.Key || got.Tie != want.Tie || held[got.Value] != got || q.Len() != h.Len() {
				t.Fatalf("round %d: popped %v, want %v", round, got, want)
			}
			if isTied := h.Len() > 0 && !less(want, h.Min()); q.HasTie(got) != isTied {
				t.Fatalf("round %d: HasTie(%v) is not %v", round, got, isTied)
			}
			delete(held, got.Value)
			last = got.Key
		}
	}
}
