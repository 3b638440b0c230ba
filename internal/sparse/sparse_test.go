package sparse_test

import (
	"math/rand/v2"
	"testing"

	"github.com/pathfinder/pathfinder/internal/sparse"
)

func TestArrayAgreesWithAMap(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var a sparse.Array[int]
	for range 300 {
		a.Reset()
		want, size := map[int32]int{}, 1+rng.IntN(2000)
		for range rng.IntN(200) {
			size += rng.IntN(40)
			i := rng.Int32N(int32(size))
			if got := a.At(i); got != want[i] {
				t.Fatalf("At(%d) is %d, want %d", i, got, want[i])
			}
			if rng.IntN(2) == 0 {
				a.Set(size, i, want[i]+1)
			} else {
				a.Reserve(size)
				a.ClaimIf(i, want[i] == 0)
				a.Items[i]++
			}
			want[i]++
		}
		for i, got := range a.Items {
			if got != want[int32(i)] {
				t.Fatalf("item %d is %d, want %d", i, got, want[int32(i)])
			}
		}
	}
}
