package wordladder

import "slices"

// lists holds numbered lists of int32s, all in one array.
type lists struct {
	starts []int32 // list i is items[starts[i]:starts[i+1]]
	items  []int32
}

// newLists returns n lists, with each items[i] in the list owners[i], in the order given.
// It is a counting sort.
func newLists(n int, owners, items []int32) lists {
	l := lists{starts: make([]int32, n+1), items: make([]int32, len(items))}
	for _, owner := range owners {
		l.starts[owner]++
	}
	for i := range n {
		l.starts[i+1] += l.starts[i]
	}
	// Each start is now its list's end. Filling from the back moves it to its place.
	for i, owner := range slices.Backward(owners) {
		l.starts[owner]--
		l.items[l.starts[owner]] = items[i]
	}
	return l
}

func (l lists) at(i int32) []int32 { return l.items[l.starts[i]:l.starts[i+1]] }
