package pq_test

import (
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/internal/pq"
)

func TestOpenBreaksTies(t *testing.T) {
	var open pq.Open
	for isFIFO, want := range map[bool][]int32{false: {3, 1, 2, 0, 1}, true: {3, 0, 2, 1}} {
		open.Clear(false, isFIFO)
		open.Queue(1, 5, 8)
		open.Queue(0, 5, 7)
		open.Queue(2, 5, 6)
		open.Queue(1, 5, 5)
		open.Queue(3, 4, 9)
		var got []int32
		for open.Len() > 0 {
			if item := open.Pop(); open.IsCurrent(item) {
				got = append(got, item.Value)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("FIFO %v: the order is %v, want %v", isFIFO, got, want)
		}
	}
}
