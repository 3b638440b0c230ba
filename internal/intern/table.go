// Package intern numbers comparable keys 0, 1, 2, … in order of first sight.
package intern

import (
	"context"
	"iter"
	"reflect"
)

// A page holds so many keys that a uint8 indexes it with no check.
const pageBits = 8

// A Table is a hash table with linear probing (Knuth, TAOCP 6.4). Operations
// take O(1) on average. The zero Table is empty. Len, Key and Find may be
// called concurrently. The caller must stop before 2³¹ keys.
//
// Every package that names a Table compiles its methods again, so whatever needs no key is
// left to the Index, and what few callers need is a function.
type Table[K comparable] struct {
	Index Index
	pages []*[1 << pageBits]K // the keys by number; pages let them grow without being copied
}

// Len returns the number of keys.
func (t *Table[K]) Len() int { return int(t.Index.count) }

// Key returns the key with the given number.
func (t *Table[K]) Key(number int32) K { return *t.at(number) }

func (t *Table[K]) at(number int32) *K { return &t.pages[uint32(number)>>pageBits][uint8(number)] }

// Add returns the number of *key, giving it the next one if it is new.
func (t *Table[K]) Add(key *K) int32 {
	t.Reserve(1)
	return t.AddHashed(key, Hash(&t.Index, key))
}

// Reserve makes room for n more keys. It must come before [Hash], [Index.Prefetch] and AddHashed.
func (t *Table[K]) Reserve(n int) {
	if t.Index.keyBytes == 0 {
		t.Index.learn(reflect.TypeOf((*K)(nil)))
	}
	t.Index.Reserve(n)
}

// AddHashed is Add for a key whose hash is known.
func (t *Table[K]) AddHashed(key *K, hash uint32) int32 {
	x := &t.Index
	cells, base := x.cells, x.base
	i := x.home(hash)
	for ; cells[i].ref >= base; i = (i + 1) & uint32(len(cells)-1) {
		if number := int32(cells[i].ref - base); cells[i].hash == hash && *t.at(number) == *key {
			return number
		}
	}
	number := x.count
	x.count++
	cells[i] = cell{hash, base + uint32(number)}
	if int(number>>pageBits) == len(t.pages) {
		t.pages = append(t.pages, new([1 << pageBits]K))
	}
	stored := t.at(number)
	*stored = *key
	if x.strings {
		x.text += length(reflect.ValueOf(stored))
	}
	return number
}

// Find returns the number of key, if it has one.
func (t *Table[K]) Find(key K) (number int32, ok bool) {
	x := &t.Index
	if x.count == 0 {
		return 0, false
	}
	hash := Hash(x, &key)
	for i := x.home(hash); x.isFilled(i); i = x.next(i) {
		if x.cells[i].hash == hash && *t.at(x.numberIn(i)) == key {
			return x.numberIn(i), true
		}
	}
	return 0, false
}

// All yields the keys of t in order.
func All[K comparable](t *Table[K]) iter.Seq[K] {
	return func(yield func(K) bool) {
		for number := range t.Index.count {
			if !yield(t.Key(number)) {
				return
			}
		}
	}
}

// Truncate makes t forget all but its first n keys.
func Truncate[K comparable](t *Table[K], n int) {
	var zero K
	for x := &t.Index; x.Len() > n; {
		key := t.at(x.count - 1)
		x.removeLast(Hash(x, key))
		if x.strings {
			x.text -= length(reflect.ValueOf(key))
		}
		*key = zero
	}
}

// Reset empties t, and keeps its memory but nothing that keys point to.
func Reset[K comparable](t *Table[K]) {
	var zero K
	for number := int32(0); !t.Index.plain && number < t.Index.count; number++ {
		*t.at(number) = zero
	}
	t.Index.reset()
}

// Renumber gives each key of t a new number, which numbers lists by the old one. If ctx ends
// first, t is of no further use.
func Renumber[K comparable](ctx context.Context, t *Table[K], numbers []int32) error {
	moved := make([]*[1 << pageBits]K, len(t.pages))
	for old, number := range numbers {
		if old%pollStride == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		page := &moved[number>>pageBits]
		if *page == nil {
			*page = new([1 << pageBits]K)
		}
		(*page)[uint8(number)] = t.Key(int32(old))
	}
	t.pages = moved[:(len(numbers)+1<<pageBits-1)>>pageBits]
	return t.Index.renumber(ctx, numbers)
}

// length returns the length of the string that key points to.
func length(key reflect.Value) int64 { return int64(key.Elem().Len()) }
