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
	groups     lists // by word, the groups that it is in
	members    lists // by group, its words
	components unionfind.Sets
}

// newIndex takes time and memory linear in the letters of the words.
func newIndex(words *intern.Table[string], edits bool) index {
	byLength := map[int]*sameLength{}
	for number := range int32(words.Len()) {
		word := words.Key(number)
		length := utf8.RuneCountInString(word)
		if byLength[length] == nil {
			byLength[length] = &sameLength{length: length}
		}
		byLength[length].add(number, word)
	}

	b := indexBuilder{components: unionfind.New(words.Len())}
	for _, length := range slices.Sorted(maps.Keys(byLength)) {
		var shorter *sameLength
		if edits {
			shorter = byLength[length-1]
		}
		b.addGroups(byLength[length], shorter)
	}
	return index{
		groups:     newLists(words.Len(), b.words, b.groups),
		members:    newLists(int(b.groupCount), b.groups, b.words),
		components: b.components,
	}
}

// sameLength holds the words of one length.
type sameLength struct {
	length  int
	numbers []int32 // in the dictionary
	letters []rune  // of one word after another
}

func (s *sameLength) add(number int32, word string) {
	s.numbers = append(s.numbers, number)
	for _, r := range word {
		s.letters = append(s.letters, r)
	}
}

func (s *sameLength) count() int32 { return int32(len(s.numbers)) }

func (s *sameLength) word(i int32) []rune { return s.letters[int(i)*s.length:][:s.length] }

// An indexBuilder collects the groups.
type indexBuilder struct {
	words, groups []int32 // words[i] is a member of groups[i]
	groupCount    int32
	components    unionfind.Sets

	// The patterns that have their gap at the current position.
	patterns      patternTable
	patternGroups []int32 // the group of each, or noGroup while only one word fits it
}

const noGroup = -1

// addGroups adds the groups among words, and those that they share with shorter, which may be nil.
func (b *indexBuilder) addGroups(words, shorter *sameLength) {
	var shorterWords patternTable
	if shorter != nil {
		shorterWords.addWhole(shorter)
	}
	hashes := make([]uint64, words.count()) // of each word less the letter at gap
	for i := range words.count() {
		hashes[i] = hashWord(words.word(i)[1:])
	}

	for gap := range words.length {
		b.patterns.reset(words)
		b.patternGroups = b.patternGroups[:0]
		for i := range words.count() {
			word := words.word(i)
			if gap > 0 {
				// The gap has moved right, so another letter comes just before it.
				hashes[i] -= hashLetter(gap-1, word[gap])
				hashes[i] += hashLetter(gap-1, word[gap-1])
			}
			p := pattern{word: word, gap: gap, hash: hashes[i]}
			b.addSubstitution(p, i)

			// Deleting either of two equal letters gives the same word.
			isRepeat := gap > 0 && word[gap] == word[gap-1]
			if shorter == nil || isRepeat {
				continue
			}
			if match, _, ok := shorterWords.find(p); ok {
				group := b.newGroup(words.numbers[i])
				b.join(group, words.numbers[i], shorter.numbers[match])
			}
		}
	}
}

// addSubstitution puts the ith word of its length in the group of the earlier ones that fit p.
func (b *indexBuilder) addSubstitution(p pattern, i int32) {
	match, key, ok := b.patterns.find(p)
	if !ok {
		b.patterns.add(key, i)
		b.patternGroups = append(b.patternGroups, noGroup)
		return
	}
	numbers := b.patterns.words.numbers
	first := numbers[b.patterns.examples[match]]
	if b.patternGroups[match] == noGroup {
		b.patternGroups[match] = b.newGroup(first)
	}
	b.join(b.patternGroups[match], first, numbers[i])
}

// newGroup returns a new group of one word.
func (b *indexBuilder) newGroup(word int32) int32 {
	group := b.groupCount
	b.groupCount++
	b.words = append(b.words, word)
	b.groups = append(b.groups, group)
	return group
}

// join adds word to a group that has member.
func (b *indexBuilder) join(group, member, word int32) {
	b.words = append(b.words, word)
	b.groups = append(b.groups, group)
	b.components.Union(member, word)
}
