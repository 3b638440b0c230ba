package wordladder

import (
	"slices"

	"github.com/pathfinder/pathfinder/internal/intern"
)

// A pattern is a word with a gap in place of one letter. It is never made into a string,
// as the n patterns of a word of n letters would then take O(n²) time and memory.
type pattern struct {
	word []rune
	gap  int
	hash uint64 // of the word less that letter
}

// fits reports whether other is the pattern with one letter in its gap, or with none.
func (p pattern) fits(other []rune) bool {
	before, after := p.word[:p.gap], p.word[p.gap+1:]
	prefix, suffix := other[:len(before)], other[len(other)-len(after):]
	return slices.Equal(prefix, before) && slices.Equal(suffix, after)
}

// hashWord sums a hash of each letter and its position. When a pattern's gap moves one
// place, only one term changes, so the new hash takes O(1).
func hashWord(word []rune) uint64 {
	var sum uint64
	for position, letter := range word {
		sum += hashLetter(position, letter)
	}
	return sum
}

func hashLetter(position int, letter rune) uint64 {
	const runeBits = 21
	x := uint64(position)<<runeBits | uint64(letter)
	x *= 0x9e3779b97f4a7c15
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return x ^ x>>32
}

// A patternTable numbers patterns from 0, and keeps for each a word that fits it. A
// pattern's key is its hash, or the next free number if another's hash is the same.
type patternTable struct {
	words    *sameLength
	keys     intern.Table[uint64]
	examples []int32 // indexes in words
}

// reset empties the table, for patterns of the given words.
func (t *patternTable) reset(words *sameLength) {
	t.words = words
	intern.Reset(&t.keys)
	t.examples = t.examples[:0]
}

// find returns the number of the entry whose word fits p. If there is none, it returns
// false and the key to add p under.
func (t *patternTable) find(p pattern) (number int32, key uint64, ok bool) {
	for key = p.hash; ; key++ {
		number, ok = t.keys.Find(key)
		if !ok || p.fits(t.words.word(t.examples[number])) {
			return number, key, ok
		}
	}
}

func (t *patternTable) add(key uint64, example int32) {
	t.keys.Add(&key)
	t.examples = append(t.examples, example)
}

// addWhole fills an empty table with whole words, to be found by the patterns of words that
// are a letter longer. Each word's number is then its index.
func (t *patternTable) addWhole(words *sameLength) {
	t.words = words
	for i := range words.count() {
		key := hashWord(words.word(i))
		for t.has(key) {
			key++
		}
		t.add(key, i)
	}
}

func (t *patternTable) has(key uint64) bool {
	_, ok := t.keys.Find(key)
	return ok
}
