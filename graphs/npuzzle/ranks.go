package npuzzle

import (
	"iter"
	"math/bits"
)

// The tiles of a group are placed by the set of cells that they occupy, and by their order
// on those cells. This file numbers both from 0. In an order a tile is known by its label:
// the index of its home among those of the group.

// maxGroup is the most tiles in a group. The ranks of their orders must fit in a uint16.
const maxGroup = 8

// An order has the labels of the tiles, from the lowest cell to the highest.
type order [maxGroup]uint8

// choose holds the binomial coefficients.
var choose = func() (c [maxCells + 1][maxGroup + 1]uint32) {
	for n := range c {
		c[n][0] = 1
		for k := 1; k <= maxGroup && n > 0; k++ {
			c[n][k] = c[n-1][k-1] + c[n-1][k]
		}
	}
	return c
}()

func factorial(k int) int {
	product := 1
	for i := 2; i <= k; i++ {
		product *= i
	}
	return product
}

// allSets yields the rank and the mask of each set of k cells. Ranks follow the numerical
// order of the masks, so Gosper's hack leads from each to the next.
func allSets(cells, k int) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		set := uint64(1)<<k - 1
		for rank := range int(choose[cells][k]) {
			if !yield(rank, set) {
				return
			}
			lowest := set & -set
			carried := set + lowest
			changed := set ^ carried
			set = carried | changed>>(2+bits.TrailingZeros64(set))
		}
	}
}

// rankOrder returns the rank of some labels. It is 0 if they ascend.
func rankOrder(labels []uint8) uint16 {
	var rank uint16
	var seen uint8 // a bit for each label
	for i, label := range labels {
		greaterBefore := bits.OnesCount8(seen >> label)
		rank = rank*uint16(i+1) + uint16(greaterBefore)
		seen |= 1 << label
	}
	return rank
}

// allOrders returns the orders of k tiles, by rank.
func allOrders(k int) []order {
	orders := []order{{}}
	for label := range k {
		var longer []order
		for _, o := range orders {
			for at := range label + 1 {
				var inserted order
				copy(inserted[:], o[:at])
				inserted[at] = uint8(label)
				copy(inserted[at+1:], o[at:])
				longer = append(longer, inserted)
			}
		}
		orders = longer
	}
	byRank := make([]order, len(orders))
	for _, o := range orders {
		byRank[rankOrder(o[:k])] = o
	}
	return byRank
}

// A ranker has the tables that rank the placings of k tiles in O(1) as the tiles move.
type ranker struct {
	orders int // how many there are

	// The rank of a set, in colexicographic order, is a sum over the two halves of its mask.
	lowBits   uint8
	low, high []uint32

	// reordered has, for each i and j, a list by rank of what an order becomes when its
	// ith tile moves to be the jth.
	reordered []uint16
}

func newRanker(cells, k int) *ranker {
	lowBits := cells / 2
	r := &ranker{
		orders:  factorial(k),
		lowBits: uint8(lowBits),
		low:     make([]uint32, 1<<lowBits),
		high:    make([]uint32, 1<<(cells-lowBits)),
	}
	for half := range r.low {
		if bits.OnesCount(uint(half)) <= k {
			r.low[half] = partOfRank(uint64(half), 0)
		}
	}
	for half := range r.high {
		if below := k - bits.OnesCount(uint(half)); below >= 0 {
			r.high[half] = partOfRank(uint64(half)<<lowBits, below)
		}
	}

	r.fillReordered(k)
	return r
}

// fillReordered builds each move of a tile from a shorter one and a swap of neighbours.
func (r *ranker) fillReordered(k int) {
	r.reordered = make([]uint16, k*maxGroup*r.orders)
	for rank, o := range allOrders(k) {
		for i := range k {
			r.reorderings(i, i)[rank] = uint16(rank)
		}
		for i := range k - 1 {
			swapped := o
			swapped[i], swapped[i+1] = o[i+1], o[i]
			r.reorderings(i, i+1)[rank] = rankOrder(swapped[:k])
		}
	}
	for i := range k {
		for j := i + 1; j < k; j++ {
			for rank, partway := range r.reorderings(i, j-1) {
				after := r.reorder(partway, j-1, j)
				r.reorderings(i, j)[rank] = after
				r.reorderings(j, i)[after] = uint16(rank)
			}
		}
	}
}

// partOfRank returns what some cells add to the rank of a set, given how many of the set's
// other cells are below them.
func partOfRank(cells uint64, below int) uint32 {
	var sum uint32
	for ; cells != 0; cells &= cells - 1 {
		below++
		sum += choose[bits.TrailingZeros64(cells)][below]
	}
	return sum
}

func (r *ranker) rankSet(cells uint64) int {
	return int(r.low[cells&uint64(len(r.low)-1)] + r.high[cells>>(r.lowBits%fieldValues)])
}

// reorderings returns, by rank, what each order becomes when its ith tile moves to be the jth.
func (r *ranker) reorderings(i, j int) []uint16 {
	return r.reordered[(i*maxGroup+j)*r.orders:][:r.orders]
}

// reorder returns one item of reorderings.
func (r *ranker) reorder(rank uint16, i, j int) uint16 {
	return r.reordered[(i*maxGroup+j)*r.orders+int(rank)]
}

// countBelow returns how many cells of a set are below the one whose bit is given.
func countBelow(cells, bit uint64) int { return bits.OnesCount64(cells & (bit - 1)) }
