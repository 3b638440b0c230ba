// Package paged is a large array of which only the parts in use take memory.
// It grows without copying, and resets in time proportional to those parts.
package paged

import (
	"iter"
	"reflect"
	"slices"
)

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
	clean   []bool // whether owned[i] is known to hold only *Initial
	bytes   int64  // of one page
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

// A View reads an Array from a local variable, which a tight loop can keep in registers.
type View[T any] []*[size]T

// View returns a View, which is valid until a is next written.
func (a *Array[T]) View() View[T] { return a.pages }

// At is Array.At.
func (v View[T]) At(i int32) *T { return &v[uint32(i)>>shift][uint8(i)] }

// Touch returns element i for writing.
func (a *Array[T]) Touch(i int32) *T {
	page := a.pages[uint32(i)>>shift]
	if page == a.blank {
		page = a.claim(i >> shift)
	}
	return &page[uint8(i)]
}

// Untouched reports whether element i needs Touch. Unlike Touch, it is inlined.
func (a *Array[T]) Untouched(i int32) bool { return a.pages[uint32(i)>>shift] == a.blank }

// Set writes element i, making room for it if need be.
func (a *Array[T]) Set(i int32, v T) {
	a.Reserve(int(i) + 1)
	*a.Touch(i) = v
}

func (a *Array[T]) claim(number int32) *[size]T {
	i := len(a.touched)
	if i == len(a.owned) {
		a.owned, a.clean = append(a.owned, new([size]T)), append(a.clean, false)
	}
	if a.Initial != nil && !a.clean[i] {
		*a.owned[i] = *a.blank
	}
	a.pages[number], a.clean[i], a.touched = a.owned[i], false, append(a.touched, number)
	return a.owned[i]
}

// Undo is Reset for a caller that can list every index it wrote. If they are few, restoring them is
// quicker than initialising their pages again.
func (a *Array[T]) Undo(written []int32) {
	if len(written) < size/4*len(a.touched) {
		for _, i := range written {
			*a.At(i) = *a.Initial
		}
		for i := range a.touched {
			a.clean[i] = true
		}
	}
	a.Reset()
}

// Backward yields every index of the touched pages, the latest page first.
func (a *Array[T]) Backward() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for _, number := range slices.Backward(a.touched) {
			for i := int32(size - 1); i >= 0; i-- {
				if !yield(number<<shift | i) {
					return
				}
			}
		}
	}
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
