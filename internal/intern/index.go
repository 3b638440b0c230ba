package intern

import (
	"context"
	"math"
	"reflect"
)

const (
	minLevel   = 8
	cacheLevel = 16 // indexes from this size up are bound by cache misses, not by probing
	keptLevel  = 20 // an outgrown index beyond this size is not worth keeping

	pollStride = 1 << 12 // how many cells or keys are moved between two looks at a context
)

// A cell is empty unless ref, less the index's base, is a key's number. Raising the base
// therefore empties every cell at once.
type cell struct{ hash, ref uint32 }

// An Index is the part of a [Table] that is the same for every type of key. It leads from
// hashes to numbers.
type Index struct {
	hasher
	keyBytes int64 // the memory that a key takes, with its cells at average fullness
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
func (x *Index) Len() int { return int(x.count) }

// BytesPerKey returns the memory that a key takes. It is 0 until there has been one.
func (x *Index) BytesPerKey() int64 { return x.keyBytes }

// Bytes returns the memory that the keys take, with their text if they are strings.
// It does not depend on what the table held before it was last reset.
func (x *Index) Bytes() int64 { return int64(x.count)*x.keyBytes + x.text }

// Prefetch starts to load the cell for a hash. Calling it for several keys before adding
// any lets their cache misses overlap.
func (x *Index) Prefetch(hash uint32) { x.sink = x.cells[x.home(hash)].ref }

func (x *Index) home(hash uint32) uint32 { return hash >> ((32 - x.level) & 31) }
func (x *Index) next(i uint32) uint32    { return (i + 1) & uint32(len(x.cells)-1) }
func (x *Index) isFilled(i uint32) bool  { return x.cells[i].ref >= x.base }
func (x *Index) numberIn(i uint32) int32 { return int32(x.cells[i].ref - x.base) }

// place puts c in the first empty cell from its home on.
func (x *Index) place(c cell) {
	i := x.home(c.hash)
	for x.isFilled(i) {
		i = x.next(i)
	}
	x.cells[i] = c
}

// removeLast takes back the last number, whose key has the given hash.
func (x *Index) removeLast(hash uint32) {
	x.count--
	i := x.home(hash)
	for x.numberIn(i) != x.count {
		i = x.next(i)
	}
	x.cells[i] = cell{}
	// The cells after the gap may have probed past it.
	for i = x.next(i); x.isFilled(i); i = x.next(i) {
		c := x.cells[i]
		x.cells[i] = cell{}
		x.place(c)
	}
}

func (x *Index) renumber(ctx context.Context, numbers []int32) error {
	for i, c := range x.cells {
		if i%pollStride == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if c.ref >= x.base {
			x.cells[i].ref = x.base + uint32(numbers[c.ref-x.base])
		}
	}
	return nil
}

// GrowAhead grows a large index that is nearly full, unless ctx ends first. Left to Add, that would
// take up to a second, and could not be stopped.
func (x *Index) GrowAhead(ctx context.Context) {
	if x.level > keptLevel && x.count > x.growAt-1<<16 {
		x.growUnless(ctx, x.level+1)
	}
}

// learn readies a new index for the keys to which keyPointer points.
func (x *Index) learn(keyPointer reflect.Type) {
	const cellBytes = 16 // at average fullness
	key := keyPointer.Elem()
	x.hasher = newHasher(key)
	x.keyBytes = int64(key.Size()) + cellBytes
	x.strings = key.Kind() == reflect.String
}

// Reserve makes room for n more keys.
func (x *Index) Reserve(n int) {
	if n > int(x.growAt-x.count) {
		x.grow(n)
	}
}

// grow moves to the least level that has room for n more keys.
func (x *Index) grow(n int) {
	x.base = max(x.base, 1)
	level := max(x.level+1, minLevel)
	for n > int(capacity(level)-x.count) {
		level++
	}
	x.growUnless(context.Background(), level)
}

// growUnless moves to a higher level, unless ctx ends first.
func (x *Index) growUnless(ctx context.Context, level uint8) {
	old, oldLevel := x.cells, x.level
	x.use(level)
	for i, c := range old {
		if i%pollStride == 0 && ctx.Err() != nil {
			x.levels[x.level] = nil
			x.use(oldLevel)
			return
		}
		if c.ref >= x.base {
			x.place(c)
		}
	}
	if oldLevel > keptLevel {
		x.levels[oldLevel] = nil
	} else {
		clear(old) // after a Truncate, raising the base might not empty these
	}
}

func (x *Index) use(level uint8) {
	if x.levels[level] == nil {
		x.levels[level] = make([]cell, 1<<level)
	}
	x.cells = x.levels[level]
	x.level = level
	x.growAt = capacity(level)
}

func capacity(level uint8) int32 {
	if level < cacheLevel {
		return 3 << (level - 3)
	}
	return int32(min(int64(3)<<(level-2), math.MaxInt32))
}

// reset empties the index and keeps its memory.
func (x *Index) reset() {
	if x.count == 0 {
		return
	}
	x.base += uint32(x.count)
	if x.base > 1<<31 {
		for _, cells := range x.levels {
			clear(cells)
		}
		x.base = 1
	}
	// Expect the next use to be like this one: a small index stays in cache.
	level := uint8(minLevel)
	for level < x.level && (capacity(level) <= x.count || x.levels[level] == nil) {
		level++
	}
	x.use(level)
	x.count = 0
	x.text = 0
}
