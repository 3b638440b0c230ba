package wordladder

import (
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/unionfind"
)

// An index puts words in groups whose members are all one step apart: those that
// fit a pattern such as "c_t", or a word and one that is a letter shorter. It
// lists groups rather than edges, which grow as the square of a group.
type index struct {
	groups     lists // of each word
	members    lists // of each group
	components unionfind.Sets
}

// lists holds a list of numbers for each of the numbers from 0.
type lists struct{ first, items []int32 }

func (l lists) at(i int32) []int32 { return l.items[l.first[i]:l.first[i+1]] }

// A membership puts a word in a group.
type membership struct{ word, group int32 }

// collect sorts memberships into n lists, keeping their order.
func collect(n int, all []membership, split func(membership) (list, item int32)) lists {
	l := lists{make([]int32, n+2), make([]int32, len(all))}
	for _, m := range all {
		list, _ := split(m)
		l.first[list+2]++
	}
	for i := range n {
		l.first[i+2] += l.first[i+1]
	}
	for _, m := range all {
		list, item := split(m)
		l.items[l.first[list+1]] = item
		l.first[list+1]++
	}
	return l
}

func newIndex(words *intern.Table[string], edits bool) index {
	shelves := map[int]*shelf{}
	for number := range int32(words.Len()) {
		word := words.Key(number)
		length := utf8.RuneCountInString(word)
		if shelves[length] == nil {
			shelves[length] = &shelf{length: length}
		}
		shelves[length].add(number, word)
	}
	b := indexer{components: unionfind.New(words.Len())}
	for _, length := range slices.Sorted(maps.Keys(shelves)) {
		var shorter *shelf
		if edits {
			shorter = shelves[length-1]
		}
		b.group(shelves[length], shorter)
	}
	return index{
		groups:     collect(words.Len(), b.all, func(m membership) (int32, int32) { return m.word, m.group }),
		members:    collect(int(b.groups), b.all, func(m membership) (int32, int32) { return m.group, m.word }),
		components: b.components,
	}
}

// A shelf holds the words of one length.
type shelf struct {
	length  int
	numbers []int32
	letters []rune
}

func (s *shelf) add(number int32, word string) {
	s.numbers = append(s.numbers, number)
	for _, r := range word {
		s.letters = append(s.letters, r)
	}
}

func (s *shelf) word(i int32) []rune { return s.letters[int(i)*s.length:][:s.length] }

// A word's hash is the sum of a term per letter, so that the hash of the word less
// one letter follows in O(1) from that of the word less the letter before.
func term(position int, letter rune) uint64 {
	x := (uint64(position)<<21 | uint64(letter)) * 0x9e3779b97f4a7c15
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return x ^ x>>32
}

func hash(word []rune) (sum uint64) {
	for i, r := range word {
		sum += term(i, r)
	}
	return sum
}

// classes numbers words by a hash. Words whose hashes collide by chance are kept
// apart by trying the next hash.
type classes struct {
	hashes intern.Table[uint64]
	first  []int32 // the first word of each class
}

// find returns the class of the word with hash h for which same is true of its
// first word. If there is none, it returns false and a hash to add it under.
func (c *classes) find(h uint64, same func(first int32) bool) (class int32, free uint64, ok bool) {
	for ; ; h++ {
		if class, ok = c.hashes.Find(h); !ok || same(c.first[class]) {
			return class, h, ok
		}
	}
}

func (c *classes) add(free uint64, word int32) {
	c.hashes.Add(&free)
	c.first = append(c.first, word)
}

type indexer struct {
	all        []membership
	groups     int32
	components unionfind.Sets
	patterns   classes
}

func (b *indexer) newGroup(word int32) int32 {
	b.all = append(b.all, membership{word, b.groups})
	b.groups++
	return b.groups - 1
}

func (b *indexer) join(group, founder, word int32) {
	b.all = append(b.all, membership{word, group})
	b.components.Union(founder, word)
}

// group makes the groups of a shelf, and those that it shares with a shorter one.
func (b *indexer) group(s, shorter *shelf) {
	var stems classes
	for i := int32(0); shorter != nil && int(i) < len(shorter.numbers); i++ {
		_, free, _ := stems.find(hash(shorter.word(i)), func(int32) bool { return false })
		stems.add(free, i)
	}
	hashes := make([]uint64, len(s.numbers)) // of each word less the letter at gap
	for i := range hashes {
		hashes[i] = hash(s.word(int32(i))[1:])
	}
	var groupOf []int32 // by pattern, or -1 while it has one word
	for gap := range s.length {
		b.patterns.hashes.Reset()
		b.patterns.first, groupOf = b.patterns.first[:0], groupOf[:0]
		for i := range int32(len(s.numbers)) {
			word := s.word(i)
			if gap > 0 {
				hashes[i] += term(gap-1, word[gap-1]) - term(gap-1, word[gap])
			}
			fits := func(other []rune, skip int) bool {
				return slices.Equal(other[:gap], word[:gap]) && slices.Equal(other[gap+skip:], word[gap+1:])
			}
			if pattern, free, ok := b.patterns.find(hashes[i], func(j int32) bool { return fits(s.word(j), 1) }); ok {
				founder := s.numbers[b.patterns.first[pattern]]
				if groupOf[pattern] < 0 {
					groupOf[pattern] = b.newGroup(founder)
				}
				b.join(groupOf[pattern], founder, s.numbers[i])
			} else {
				b.patterns.add(free, i)
				groupOf = append(groupOf, -1)
			}
			if gap > 0 && word[gap] == word[gap-1] { // deleting either gives the same word
				continue
			}
			if stem, _, ok := stems.find(hashes[i], func(j int32) bool { return fits(shorter.word(j), 0) }); ok {
				b.join(b.newGroup(s.numbers[i]), s.numbers[i], shorter.numbers[stem])
			}
		}
	}
}
