package navmesh

import (
	"cmp"
	"iter"
	"slices"
)

// zOrder yields the indexes of some points in the order of a Z curve, with equal points together.
// It sorts a part of the curve at a time, so that it can soon be stopped.
func zOrder(points []Point, bounds box) iter.Seq[uint32] {
	const cellBits, partBits = 16, 6
	var parts [1 << partBits][]uint64 // a key is a cell, and then an index
	for i, p := range points {
		column, row := bounds.cell(p, 1<<cellBits)
		key := (dilate(row)<<1|dilate(column))<<32 | uint64(i)
		part := key >> (64 - partBits)
		parts[part] = append(parts[part], key)
	}
	compare := func(a, b uint64) int {
		if a>>32 != b>>32 {
			return cmp.Compare(a, b)
		}
		p, q := points[uint32(a)], points[uint32(b)]
		return cmp.Or(cmp.Compare(p.X, q.X), cmp.Compare(p.Y, q.Y))
	}
	return func(yield func(uint32) bool) {
		for _, keys := range parts {
			slices.SortFunc(keys, compare)
			for _, key := range keys {
				if !yield(uint32(key)) {
					return
				}
			}
		}
	}
}

// dilate puts a 0 before each of the 16 bits of a number.
func dilate(n int) uint64 {
	x := uint64(n)
	x = (x | x<<8) & 0x00ff00ff
	x = (x | x<<4) & 0x0f0f0f0f
	x = (x | x<<2) & 0x33333333
	return (x | x<<1) & 0x55555555
}
