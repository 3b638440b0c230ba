package paged_test

import (
	"math/rand/v2"
	"testing"

	"github.com/pathfinder/pathfinder/internal/paged"
)

func TestArrayAgreesWithAMapAcrossResets(t *testing.T) {
	const length, initial = 5000, -1
	rng := rand.New(rand.NewPCG(1, 1))
	a := paged.Array[int]{Initial: new(initial)}
	a.Reserve(length)
	for round := range 20 {
		written := map[int32]int{}
		for value := range round {
			i := rng.Int32N(length)
			a.Set(i, value)
			written[i] = value
		}
		for i := range int32(length) {
			want, ok := written[i]
			if !ok {
				want = initial
			}
			if got := *a.At(i); got != want {
				t.Fatalf("round %d: element %d is %d, want %d", round, i, got, want)
			}
		}
		a.Reset()
		if a.Bytes() != 0 {
			t.Fatalf("%d bytes after Reset", a.Bytes())
		}
	}
}
