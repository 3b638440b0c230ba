package search

import (
	"math/bits"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/sparse"
)

// A state is how far a best-first search has got with a node.
type state uint8

const (
	unseen     state = iota
	pruned           // its estimate is +Inf, so no path leads on from it
	overBudget       // by its estimate, its route cannot keep to MaxCost or beat the best path of Anytime
	open             // it waits to be expanded
	closed           // it has been expanded or is about to be; a label may also have been discarded
	postponed        // its route is put off, as the search may never need it; see deferral
)

// wasClosed reports whether a slot in this state has been closed since it was last open.
func (s state) wasClosed() bool { return s >= closed }

// A record is the best route so far to one slot. The zero record is unseen.
type record[C Cost] struct {
	// inverted is the num.Key of the route's cost, with its bits flipped. Zero thus stands
	// for the dearest cost of all, and a fresh array needs no filling.
	inverted uint64
	parent   int32
	state    state
	round    uint8 // the last round of ARA* that reopened it
}

func (r *record[C]) cost() C { return num.FromKey[C](^r.inverted) }

func (r *record[C]) isDearerThan(cost C) bool { return ^num.Key(cost) > r.inverted }

func (r *record[C]) set(cost C, parent int32) {
	r.inverted = ^num.Key(cost)
	r.parent = parent
}

// prune marks a slot so that no route improves on it.
func (r *record[C]) prune() {
	r.set(0, none)
	r.state = pruned
}

// records holds what a best-first search knows of each slot.
type records[C Cost] struct {
	sparse.Array[record[C]]
	estimates []C // valid for the slots that are not unseen, if the search is informed
	estimated int // how many are valid
	steps     steps[C]
	// stale is whether a closed node has found a cheaper route. The costs recorded
	// beyond it may then be too high.
	stale bool
}

func (rs *records[C]) reset(slots int, keepSteps bool) {
	rs.Reset()
	rs.Reserve(slots)
	rs.estimated = 0
	rs.steps.reset(keepSteps)
	rs.stale = false
}

func (rs *records[C]) bytes() int64 {
	const estimateBytes = 8
	return rs.Bytes() + int64(rs.estimated)*estimateBytes + rs.steps.bySlot.Bytes()
}

func (rs *records[C]) at(slot int32) *record[C]  { return &rs.Items[slot] }
func (rs *records[C]) parentOf(slot int32) int32 { return rs.Items[slot].parent }

func (rs *records[C]) reached(slot int32) bool {
	return int(slot) < len(rs.Items) && rs.Items[slot].state != unseen && rs.Items[slot].state != overBudget
}

func (rs *records[C]) setEstimate(slot int32, estimate C) {
	if int(slot) >= len(rs.estimates) {
		rs.estimates = sparse.Lengthen(rs.estimates, cap(rs.Items))
	}
	rs.estimates[slot] = estimate
	rs.estimated++
}

// batchSize is how many edges sift takes: one for each bit of its result.
const batchSize = 64

// sift returns a bit for each edge, from a node reached at base, that leads somewhere
// more cheaply than before. It does not check the costs, but returns the greatest num.Key
// among them, which is huge if any is negative, NaN or infinite.
//
// Most edges improve nothing, so this is the hottest loop of UCS and A*. It has no
// calls, no stores, and no branch that depends on the data.
func sift[C Cost](records []record[C], edges []Edge[int32, C], base C) (improving, dearest uint64) {
	for i := len(edges) - 1; i >= 0; i-- {
		e := edges[i]
		_, improves := bits.Sub64(records[e.To].inverted, ^num.Key(base+e.Cost), 0)
		improving, _ = bits.Add64(improving, improving, improves)
		dearest = max(dearest, num.Key(e.Cost))
	}
	return improving, dearest
}

// oneIf compiles to no branch.
func oneIf(condition bool) uint64 {
	if condition {
		return 1
	}
	return 0
}
