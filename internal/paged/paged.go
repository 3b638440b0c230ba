// Package paged is a large array of which only the parts in use take memory.
// It grows without copying, and resets in time proportional to those parts.
package paged

import (
	"reflect"
	"slices"
)

// A page holds size elements, so that a uint8 indexes it with no check.
const (
	shift = 8
	size  = 1 << shift
)

// An Array is indexed by int32. The zero Array has room for nothing.
//
// An element that has not been written since the last Reset holds *Initial, which
// must be set before any other use. If that is nil, pages are reused uncleared.
type Array[T any] struct {
	Initial *T

	pages   []*[size]T // blank where untouched, so that reads need no test
	blank   *[size]T
	owned   []*[size]T // owned[i] serves as page touched[i]; the rest are spare
	touched []int32
	bytes   int64 // of one page
}

// Reserve makes the indexes below n valid.
func (a *Array[T]) Reserve(n int) {
	if (n-1)>>shift >= len(a.pages) {
		a.extend(n)
	}
}

func (a *Array[T]) extend(n int) {
	if a.blank == nil {
		a.blank = new([size]T)
		for i := 0; a.Initial != nil && i < size; i++ {
			a.blank[i] = *a.Initial
		}
		a.bytes = int64(reflect.TypeFor[[size]T]().Size())
	}
	missing := (n-1)>>shift + 1 - len(a.pages)
	a.pages = slices.Grow(a.pages, missing)
	for range missing {
		a.pages = append(a.pages, a.blank)
	}
}

// At returns element i. It may be written only if it has been touched.
func (a *Array[T]) At(i int32) *T { return &a.pages[uint32(i)>>shift][uint8(i)] }

// Touch returns element i for writing.
func (a *Array[T]) Touch(i int32) *T {
	page := a.pages[uint32(i)>>shift]
	if page == a.blank {
		page = a.claim(i >> shift)
	}
	return &page[uint8(i)]
}

// Set writes element i, making room for it if need be.
func (a *Array[T]) Set(i int32, v T) {
	a.Reserve(int(i) + 1)
	*a.Touch(i) = v
}

// claim gives an untouched page memory of its own.
func (a *Array[T]) claim(number int32) *[size]T {
	i := len(a.touched)
	if i == len(a.owned) {
		a.owned = append(a.owned, new([size]T))
	}
	if a.Initial != nil {
		*a.owned[i] = *a.blank
	}
	a.pages[number] = a.owned[i]
	a.touched = append(a.touched, number)
	return a.owned[i]
}

// Bytes returns the size of the pages touched since the last Reset.
func (a *Array[T]) Bytes() int64 { return int64(len(a.touched)) * a.bytes }

// Reset makes every page untouched, and keeps the memory.
func (a *Array[T]) Reset() {
	for _, number := range a.touched {
		a.pages[number] = a.blank
	}
	a.touched = a.touched[:0]
}
