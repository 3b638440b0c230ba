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
			a.Reserve(size)
			i := rng.Int32N(int32(size))
			if want[i] == 0 {
				a.Claim(i)
			}
			want[i]++
			a.Items[i]++
		}
		for i, got := range a.Items {
			if got != want[int32(i)] {
				t.Fatalf("item %d is %d, want %d", i, got, want[int32(i)])
			}
		}
	}
}
