// Package unionfind keeps disjoint sets of the numbers 0 … n-1.
package unionfind

// Sets unites by size and never compresses paths, so that Find, in O(log n), only
// reads and may be called concurrently. An element is its parent, or for a root
// its set's size, negated.
type Sets []int32

// New returns n sets of one.
func New(n int) Sets {
	s := make(Sets, 0, n)
	s.Reset(n)
	return s
}

// Reset makes n sets of one in the same memory.
func (s *Sets) Reset(n int) {
	*s = (*s)[:0]
	for range n {
		s.Add()
	}
}

// Add makes a set of the next number, and returns it.
func (s *Sets) Add() int32 {
	*s = append(*s, -1)
	return int32(len(*s) - 1)
}

// Find returns the number that stands for the set of i.
func (s Sets) Find(i int32) int32 {
	for s[i] >= 0 {
		i = s[i]
	}
	return i
}

// Union joins the sets of i and j.
func (s Sets) Union(i, j int32) {
	i, j = s.Find(i), s.Find(j)
	if i == j {
		return
	}
	if s[i] > s[j] {
		i, j = j, i
	}
	s[i] += s[j]
	s[j] = i
}
