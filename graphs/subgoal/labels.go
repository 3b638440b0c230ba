package subgoal

import (
	"cmp"
	"slices"
)

// An entry of a subgoal's label is its cheapest way to one hub.
type entry struct {
	cost float64
	hub  int32 // its rank, where 0 is the most important
	next int32 // the next subgoal on the way, whose label has this hub too; none at the hub
}

const bytesPerEntry = 16

// A label is sorted by hub.
type label []entry

// find returns the index of a hub's entry, and whether there is one.
func (l label) find(hub int32) (int, bool) {
	return slices.BinarySearchFunc(l, hub, func(e entry, hub int32) int { return cmp.Compare(e.hub, hub) })
}

// findNear returns the index of a hub that the label has, looking outward from a guess.
func (l label) findNear(hub int32, guess int) int {
	i := min(guess, len(l)-1)
	for l[i].hub < hub {
		i++
	}
	for l[i].hub > hub {
		i--
	}
	return i
}

// labels has the label of each subgoal. The labels of two subgoals that a path joins share a
// hub on a cheapest such path.
type labels struct {
	first   []int32 // the label of subgoal i is entries[first[i]:first[i+1]]
	entries []entry
}

func (l *labels) of(subgoal int32) label { return l.entries[l.first[subgoal]:l.first[subgoal+1]] }

// appendWay appends the subgoals on the way from one to a hub of its label, both included.
func (l *labels) appendWay(dst []int32, from, hub int32) []int32 {
	// Neighbours have much the same labels, so each index is a good guess at the next.
	i, _ := l.of(from).find(hub)
	for from != none {
		dst = append(dst, from)
		own := l.of(from)
		i = own.findNear(hub, i)
		from = own[i].next
	}
	return dst
}
