// Package heuristic estimates the cost of reaching a goal, for A*, IDA* and
// greedy search.
//
// A* finds a cheapest path if its heuristic is admissible, that is, never above
// the true cost. Each comment here says when that holds. With an integer cost
// type, estimates round down and saturate, which keeps them admissible.
//
// The point heuristics fit any type shaped like image.Point with no type
// arguments, as in
//
//	search.AStar(ctx, g, start, goal, heuristic.Manhattan)
//
// and the forms ending in Func take an accessor for other types. All take O(1)
// time unless they say otherwise, and all are safe for concurrent use.
package heuristic

import (
	"slices"
	"unicode/utf8"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// Zero is always admissible, and makes A* the same as UCS.
func Zero[N comparable, C search.Cost](_, _ N) C { return 0 }

// Max returns the greatest of several estimates, which is admissible if they all
// are. It ignores any that are nil.
func Max[N comparable, C search.Cost](heuristics ...search.Heuristic[N, C]) search.Heuristic[N, C] {
	isNil := func(h search.Heuristic[N, C]) bool { return h == nil }
	heuristics = slices.DeleteFunc(slices.Clone(heuristics), isNil)
	return func(from, goal N) C {
		var greatest C
		for _, h := range heuristics {
			greatest = max(greatest, h(from, goal))
		}
		return greatest
	}
}

// Hamming counts the positions at which two words have different letters, or only
// one has a letter, in O(length). It is admissible if a step costs at least 1 and
// changes one letter, but not if a step can insert or delete one.
func Hamming[S ~string, C search.Cost](from, goal S) C {
	var differences uint64
	a, b := string(from), string(goal)
	for a != "" || b != "" {
		// Letters are compared as bytes, since all invalid ones decode to the same rune.
		_, sizeA := utf8.DecodeRuneInString(a)
		_, sizeB := utf8.DecodeRuneInString(b)
		if a[:sizeA] != b[:sizeB] {
			differences++
		}
		a, b = a[sizeA:], b[sizeB:]
	}
	return num.FromUint[C](differences)
}
