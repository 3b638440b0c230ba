// Package sparse is a flat array that is cheap to reuse when little of it was written.
package sparse

import "reflect"

const (
	// pageBytes is the least memory that writing to a fresh array takes.
	pageBytes = 4096
	// An array is cleared whole once more than one item in 2^sparseShift is claimed, as that is quicker.
	sparseShift = 4
	// Beyond doublingLimit items, an array grows by an eighth so as to waste less.
	doublingLimit = 1 << 21
)

// An Array holds zeros wherever it has not been claimed. A fresh one takes no
// memory until it is written, so a short search of a huge graph stays cheap.
// The zero Array has room for nothing.
type Array[T any] struct {
	// Items may be read anywhere, and written where claimed.
	Items []T

	claimed int64
	log     []int32 // the indexes claimed, unless there are too many
}

// Reserve makes the indexes below n valid.
func (a *Array[T]) Reserve(n int) {
	if n > len(a.Items) {
		a.extend(n)
	}
}

func (a *Array[T]) extend(n int) { a.Items = Lengthen(a.Items, n) }

// Lengthen returns items with length n. Unlike append, it does not write to the new part
// of an array, which therefore takes no memory until it is used.
func Lengthen[T any](items []T, n int) []T {
	if n <= cap(items) {
		return items[:n]
	}
	return grow(items, n)
}

func grow[T any](items []T, n int) []T {
	growth := min(cap(items), doublingLimit)
	growth = max(growth, cap(items)/8)
	grown := make([]T, n, max(n, cap(items)+growth))
	copy(grown, items)
	return grown
}

// Claim must be called for an item before its first write.
func (a *Array[T]) Claim(i int32) {
	a.claimed++
	if a.claimed <= int64(len(a.Items)>>sparseShift) {
		a.log = append(a.log, i)
	}
}

// Set claims and writes item i, of n that are valid afterwards.
func (a *Array[T]) Set(n int, i int32, item T) {
	a.Reserve(n)
	a.Claim(i)
	a.Items[i] = item
}

// At returns item i, even if that is beyond Items.
func (a *Array[T]) At(i int32) (item T) {
	if int(i) < len(a.Items) {
		return a.Items[i]
	}
	return item
}

// ClaimIf is Claim if isFirst, and returns how many items it has claimed. Once many are claimed,
// it has no branch on that.
func (a *Array[T]) ClaimIf(i int32, isFirst bool) (count int) {
	if isFirst {
		count = 1
	}
	a.claimed += int64(count)
	if a.claimed <= int64(len(a.Items)>>sparseShift) && isFirst {
		a.log = append(a.log, i)
	}
	return count
}

// Bytes returns the memory of the items claimed since the last Reset, in whole pages.
func (a *Array[T]) Bytes() int64 {
	if a.claimed == 0 {
		return 0
	}
	items := min(a.claimed, int64(len(a.Items)))
	bytes := items * int64(reflect.TypeFor[T]().Size())
	return (bytes + pageBytes - 1) / pageBytes * pageBytes
}

// Reset empties the array and keeps its memory. Its time is proportional to the
// number of claims.
func (a *Array[T]) Reset() {
	if int64(len(a.log)) == a.claimed {
		var zero T
		for _, i := range a.log {
			a.Items[i] = zero
		}
	} else {
		clear(a.Items)
	}
	a.Items = a.Items[:0]
	a.claimed = 0
	a.log = a.log[:0]
}
