// Package intern numbers comparable keys 0, 1, 2, … in order of first sight.
package intern

import (
	"context"
	"iter"
	"math"
	"reflect"
	"slices"

	"github.com/pathfinder/pathfinder/internal/paged"
)

const (
	minLevel   = 8
	cacheLevel = 16 // indexes from this size up are bound by cache misses, not by probing
	keptLevel  = 20 // an outgrown index beyond this size is not worth keeping
)

// A cell of the index is empty unless ref, less the table's base, is a key's
// number. Raising the base therefore empties every cell at once.
type cell struct{ hash, ref uint32 }

// A Table is a hash table with linear probing (Knuth, TAOCP 6.4). Operations
// take O(1) on average. The zero Table is empty. Len, Key and Find may be
// called concurrently. The caller must stop before 2³¹ keys.
type Table[K comparable] struct {
	hasher[K]
	keys     paged.Array[K]
	keyBytes int64
	strings  bool  // whether keys are strings
	text     int64 // the sum of their lengths
	count    int32
	base     uint32
	sink     uint32 // keeps the compiler from dropping the load in Prefetch

	cells  []cell // levels[level]
	level  uint8
	growAt int32
	levels [33][]cell // levels[i] has 2ⁱ cells; kept so that a warm table regrows for free
}

// Len returns the number of keys.
func (t *Table[K]) Len() int { return int(t.count) }

// Key returns the key with the given number.
func (t *Table[K]) Key(number int32) K { return *t.keys.At(number) }

// All yields the keys in order.
func (t *Table[K]) All() iter.Seq[K] {
	return func(yield func(K) bool) {
		for number := range t.count {
			if !yield(t.Key(number)) {
				return
			}
		}
	}
}

// BytesPerKey is the memory that a key takes, with an index of average fullness.
func (t *Table[K]) BytesPerKey() int64 { return int64(reflect.TypeFor[K]().Size()) + 16 }

// Bytes returns the memory that the keys take, with their text if they are strings.
// It does not depend on what the table held before the last Reset.
func (t *Table[K]) Bytes() int64 { return int64(t.count)*t.keyBytes + t.text }

// Add returns the number of *key, giving it the next one if it is new.
func (t *Table[K]) Add(key *K) int32 {
	t.Reserve(1)
	return t.AddHashed(key, t.Hash(key))
}

// Reserve makes room for n more keys. It must come before Hash, Prefetch and AddHashed.
func (t *Table[K]) Reserve(n int) {
	if n > int(t.growAt-t.count) {
		t.grow(n)
	}
}

// Prefetch starts to load the cell for a hash. Calling it for several keys before adding
// any lets their cache misses overlap.
func (t *Table[K]) Prefetch(hash uint32) { t.sink = t.cells[t.home(hash)].ref }

// AddHashed is Add for a key whose hash is known.
func (t *Table[K]) AddHashed(key *K, hash uint32) int32 {
	cells, base := t.cells, t.base
	for i := t.home(hash); ; i = (i + 1) & uint32(len(cells)-1) {
		c := &cells[i]
		if c.ref < base {
			number := t.count
			t.count++
			*c = cell{hash, base + uint32(number)}
			if t.strings {
				t.text += length(key)
			}
			if uint8(number) == 0 {
				t.keys.Set(number, *key)
			} else {
				*t.keys.At(number) = *key
			}
			return number
		}
		if number := int32(c.ref - base); c.hash == hash && *t.keys.At(number) == *key {
			return number
		}
	}
}

// Find returns the number of key, if it has one.
func (t *Table[K]) Find(key K) (number int32, ok bool) {
	if t.count == 0 {
		return 0, false
	}
	hash := t.Hash(&key)
	for i := t.home(hash); t.cells[i].ref >= t.base; i = t.next(i) {
		if number := int32(t.cells[i].ref - t.base); t.cells[i].hash == hash && *t.keys.At(number) == key {
			return number, true
		}
	}
	return 0, false
}

func length[K comparable](key *K) int64 { return int64(reflect.ValueOf(key).Elem().Len()) }

func (t *Table[K]) home(hash uint32) uint32 { return hash >> ((32 - t.level) & 31) }
func (t *Table[K]) next(i uint32) uint32    { return (i + 1) & uint32(len(t.cells)-1) }

// Renumber gives each key a new number, which numbers lists by the old one.
func (t *Table[K]) Renumber(numbers []int32) {
	for old, key := range slices.Collect(t.All()) {
		*t.keys.At(numbers[old]) = key
	}
	for i, c := range t.cells {
		if c.ref >= t.base {
			t.cells[i].ref = t.base + uint32(numbers[c.ref-t.base])
		}
	}
}

// Truncate forgets all but the first n keys.
func (t *Table[K]) Truncate(n int) {
	for int(t.count) > n {
		t.count--
		key := t.keys.At(t.count)
		i := t.home(t.Hash(key))
		for t.cells[i].ref != t.base+uint32(t.count) {
			i = t.next(i)
		}
		if t.strings {
			t.text -= length(key)
		}
		*key = *new(K)
		t.cells[i] = cell{}
		// The cells after the gap may have probed past it.
		for i = t.next(i); t.cells[i].ref >= t.base; i = t.next(i) {
			c := t.cells[i]
			t.cells[i] = cell{}
			t.place(c)
		}
	}
}

func (t *Table[K]) place(c cell) {
	i := t.home(c.hash)
	for t.cells[i].ref >= t.base {
		i = t.next(i)
	}
	t.cells[i] = c
}

// GrowAhead grows a large table that is nearly full, unless ctx ends first. Left to Add, that would
// take up to a second, and could not be stopped.
func (t *Table[K]) GrowAhead(ctx context.Context) {
	if t.level > keptLevel && t.count > t.growAt-1<<16 {
		t.growUnless(ctx, t.level+1)
	}
}

// grow moves to the least level that has room for n more keys.
func (t *Table[K]) grow(n int) {
	level := max(t.level+1, minLevel)
	for n > int(capacity(level)-t.count) {
		level++
	}
	t.growUnless(context.Background(), level)
}

// growUnless moves the keys to the index of a higher level, unless ctx ends first.
func (t *Table[K]) growUnless(ctx context.Context, level uint8) {
	if t.base == 0 {
		t.hasher = newHasher[K]()
		t.keyBytes = t.BytesPerKey()
		t.base = 1
		t.strings = reflect.TypeFor[K]().Kind() == reflect.String
	}
	old, oldLevel := t.cells, t.level
	t.use(level)
	for i, c := range old {
		if i%(1<<12) == 0 && ctx.Err() != nil {
			t.levels[t.level] = nil
			t.use(oldLevel)
			return
		}
		if c.ref >= t.base {
			t.place(c)
		}
	}
	if oldLevel > keptLevel {
		t.levels[oldLevel] = nil
	} else {
		clear(old) // after a Truncate, raising the base might not empty these
	}
}

func (t *Table[K]) use(level uint8) {
	if t.levels[level] == nil {
		t.levels[level] = make([]cell, 1<<level)
	}
	t.cells = t.levels[level]
	t.level = level
	t.growAt = capacity(level)
}

func capacity(level uint8) int32 {
	if level < cacheLevel {
		return 3 << (level - 3)
	}
	return int32(min(int64(3)<<(level-2), math.MaxInt32))
}

// Reset empties the table, keeping its memory but nothing that keys point to.
func (t *Table[K]) Reset() {
	if t.count == 0 {
		return
	}
	if !t.plain {
		for i := range t.count {
			*t.keys.At(i) = *new(K)
		}
	}
	t.keys.Reset()
	t.base += uint32(t.count)
	if t.base > 1<<31 {
		for _, cells := range t.levels {
			clear(cells)
		}
		t.base = 1
	}
	// Expect the next use to be like this one: a small index stays in cache.
	level := uint8(minLevel)
	for level < t.level && (capacity(level) <= t.count || t.levels[level] == nil) {
		level++
	}
	t.use(level)
	t.count = 0
	t.text = 0
}
