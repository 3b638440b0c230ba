package roads

import (
	"context"
	"math/bits"
	"math/rand/v2"
)

// An entry is a segment and its middle.
type entry struct {
	middle  dot
	segment int32
}

// segmentOrder returns the segments in an order for an index, in O(n log n) as a rule.
func (y *layout) segmentOrder(ctx context.Context) ([]int32, error) {
	v := y.view()
	entries := make([]entry, 0, len(y.places)-int(y.roadCount()))
	for i := range int32(len(y.places)) {
		if y.isSegment(i) {
			a, b := v.dotOf(&y.points[i]), v.dotOf(&y.points[i+1])
			entries = append(entries, entry{middle: dot{(a.x + b.x) / 2, (a.y + b.y) / 2}, segment: i})
		}
	}
	if err := arrange(ctx, entries); err != nil {
		return nil, err
	}
	order := make([]int32, len(entries))
	for i, e := range entries {
		order[i] = e.segment
	}
	return order, nil
}

func (y *layout) isSegment(place int32) bool { return place != y.lastPlace(y.roadOf[place]) }

// arrange splits some entries across the longer side of their box, and then each part likewise.
// The first part has a power of 2 of them, as newIndex pairs its boxes from the left.
func arrange(ctx context.Context, entries []entry) error {
	if err := ctx.Err(); err != nil || len(entries) <= leafSize {
		return err
	}
	b := box{entries[0].middle, entries[0].middle}
	for _, e := range entries {
		b = b.union(box{e.middle, e.middle})
	}
	half := 1 << (bits.Len(uint(len(entries)-1)) - 1)
	moveLeast(entries, half, b.high.x-b.low.x > b.high.y-b.low.y)
	if err := arrange(ctx, entries[:half]); err != nil {
		return err
	}
	return arrange(ctx, entries[half:])
}

// moveLeast moves the k entries with the least x, or else y, to the front (Hoare, 1961).
func moveLeast(entries []entry, k int, byX bool) {
	key := func(i int) float64 {
		if byX {
			return entries[i].middle.x
		}
		return entries[i].middle.y
	}
	var random rand.PCG
	for low, high := 0, len(entries)-1; low < high; {
		pivot := key(low + int(random.Uint64()%uint64(high-low+1)))
		i, j := low, high
		for i <= j {
			for key(i) < pivot {
				i++
			}
			for key(j) > pivot {
				j--
			}
			if i <= j {
				entries[i], entries[j] = entries[j], entries[i]
				i, j = i+1, j-1
			}
		}
		if j < k {
			low = i
		}
		if k < i {
			high = j
		}
	}
}
