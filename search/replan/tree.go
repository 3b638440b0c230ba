package replan

import (
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/paged"
)

// none stands for no slot.
const none int32 = -1

const slotBytes = 4

// A state is how far the search has got with a node.
type state uint8

const (
	unreached  state = iota
	overflowed       // the only known routes cost more than the type can hold
	open             // its route has not been offered to its predecessors; "overconsistent" in the paper
	closed           // its route has been offered to them
)

// A record is the best known route from one slot to the goal.
type record struct {
	cost     num.Wide
	next     int32 // the slot that the route goes to first
	state    state
	onFringe bool // whether the slot is in tree.fringe
	suspect  bool // whether the slot is in engine.suspects
}

func (r *record) hasRoute() bool { return r.state >= open }

// A tree holds routes that lead to the goal. No route costs less than that of its next slot.
type tree struct {
	costs    num.Arithmetic
	records  paged.Array[record]
	size     int     // how many slots have a route
	fringe   []int32 // every open or overflowed slot, and some that no longer are
	unranked []int32 // the open slots whose present cost is not yet in the engine's queue
}

func (t *tree) at(slot int32) *record { return t.records.At(slot) }

func (t *tree) bytes() int64 {
	return t.records.Bytes() + slotBytes*int64(len(t.fringe)+len(t.unranked))
}

// relax gives a slot the route through an edge to next, if that is its best so far.
func (t *tree) relax(slot, next int32, edgeCost num.Wide) {
	cost, fits := t.costs.Add(t.at(next).cost, edgeCost)
	r := t.at(slot)
	switch {
	case fits && (!r.hasRoute() || cost < r.cost):
		t.reopen(slot, next, cost)
	case !fits && r.state == unreached && !t.costs.IsInf(edgeCost):
		r = t.addToFringe(slot)
		r.next = next
		r.state = overflowed
	}
}

// reopen gives a slot a cheaper route than it had.
func (t *tree) reopen(slot, next int32, cost num.Wide) {
	r := t.addToFringe(slot)
	if !r.hasRoute() {
		t.size++
	}
	r.cost = cost
	r.next = next
	r.state = open
	t.unranked = append(t.unranked, slot)
}

// addToFringe lists a slot on the fringe, and returns its record for writing.
func (t *tree) addToFringe(slot int32) *record {
	r := t.records.Touch(slot)
	if !r.onFringe {
		r.onFringe = true
		t.fringe = append(t.fringe, slot)
	}
	return r
}

// forget takes away the route of a slot.
func (t *tree) forget(r *record) {
	if r.hasRoute() {
		t.size--
	}
	r.state = unreached
}

// unrankAll lists every open slot as unranked, and tidies the fringe.
func (t *tree) unrankAll() {
	t.unranked = t.unranked[:0]
	kept := t.fringe[:0]
	for _, slot := range t.fringe {
		switch r := t.at(slot); r.state {
		case open:
			t.unranked = append(t.unranked, slot)
			kept = append(kept, slot)
		case overflowed:
			kept = append(kept, slot)
		default:
			r.onFringe = false
		}
	}
	t.fringe = kept
}

// hasOverflow reports whether some slot lacks a route only because its cost does not fit.
func (t *tree) hasOverflow() bool {
	return slices.ContainsFunc(t.fringe, func(slot int32) bool { return t.at(slot).state == overflowed })
}
