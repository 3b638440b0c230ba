package pq

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestHeapAgreesWithSorting(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	order := func(a, b Item[int]) int { return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Tie, b.Tie)) }
	var h Heap[int]
	for round := range 300 {
		var held []Item[int]
		h.Reset()
		for i := 0; i < 300 || len(held) > 0; i++ {
			if i < 300 && (len(held) == 0 || rng.IntN(100) < 45+round%30) {
				it := Item[int]{Key: rng.Uint64N(20) << (round % 60), Tie: rng.Uint32N(3) << (round % 31), Value: i}
				h.Push(it)
				held = append(held, it)
				continue
			}
			least, got := h.Min(), h.Pop()
			at := slices.Index(held, got)
			if at < 0 || least != got || order(got, slices.MinFunc(held, order)) != 0 || h.Len() != len(held)-1 {
				t.Fatalf("popped %v after Min gave %v, of %v", got, least, held)
			}
			held = slices.Delete(held, at, at+1)
		}
	}
}

func TestWarmHeapDoesNotAllocate(t *testing.T) {
	var h Heap[int32]
	if n := testing.AllocsPerRun(5, func() {
		for i := range uint64(1000) {
			h.Push(Item[int32]{Key: i * i % 101})
		}
		for h.Len() > 0 {
			h.Pop()
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
