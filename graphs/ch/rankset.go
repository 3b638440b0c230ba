package ch

import "math/bits"

// A rankSet is a priority queue of ranks, for a search that only ever adds ranks above
// the one that it last took. It is a bitmap, with a second one to skip its empty words.
type rankSet struct {
	words   []uint64 // a bit for each rank
	summary []uint64 // a bit for each of words that is not 0
	cursor  int      // summary is 0 before this
}

func newRankSet(ranks int32) rankSet {
	return rankSet{words: make([]uint64, ranks>>6+1), summary: make([]uint64, ranks>>12+1)}
}

func (s *rankSet) add(rank int32) {
	s.words[rank>>6] |= 1 << (rank & 63)
	s.summary[rank>>12] |= 1 << (rank >> 6 & 63)
}

// takeLowest removes the lowest rank and returns it. If the set is empty it returns none,
// and any rank may then be added.
func (s *rankSet) takeLowest() int32 {
	for ; s.cursor < len(s.summary); s.cursor++ {
		summary := s.summary[s.cursor]
		if summary == 0 {
			continue
		}
		i := s.cursor<<6 + bits.TrailingZeros64(summary)
		word := s.words[i]
		rank := i<<6 + bits.TrailingZeros64(word)
		word &= word - 1
		if word == 0 {
			summary &= summary - 1
		}
		s.words[i] = word
		s.summary[s.cursor] = summary
		return int32(rank)
	}
	s.cursor = 0
	return none
}
