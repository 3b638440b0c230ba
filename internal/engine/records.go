package engine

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

// A record is the best route so far to one slot. The zero record is unseen.
type record struct {
	// inverted is the route's cost with its bits flipped. Zero thus stands for the dearest
	// cost of all, and a fresh array needs no filling.
	inverted Cost
	parent   int32
	state    state
	round    uint8 // the last round of ARA* that reopened it
}

func (r *record) cost() Cost { return ^r.inverted }

// close closes an open record, and reports whether it was. A node whose route improved was queued
// again, so its older entries find it closed.
func (r *record) close() bool {
	if r.state != open {
		return false
	}
	r.state = closed
	return true
}

// records holds what a best-first search knows of each slot. It is a forest, in which a
// route's id is its slot.
type records struct {
	sparse.Array[record]
	estimates []Cost // valid for the slots that are not unseen, if the search is informed
	estimated int    // how many are valid
	steps     steps
	// stale is whether a closed node has found a cheaper route. The costs recorded
	// beyond it may then be too high.
	stale bool
}

func (rs *records) reset(slots int, keepSteps bool) {
	rs.Reset()
	rs.Reserve(slots)
	rs.estimated = 0
	rs.steps.reset(keepSteps)
	rs.stale = false
}

func (rs *records) bytes() int64 {
	const estimateBytes = 8
	return rs.Bytes() + int64(rs.estimated)*estimateBytes + rs.steps.bySlot.Bytes()
}

func (rs *records) at(slot int32) *record { return &rs.Items[slot] }

func (rs *records) reached(slot int32) bool {
	return int(slot) < len(rs.Items) && rs.Items[slot].state != unseen && rs.Items[slot].state != overBudget
}

func (rs *records) route(slot int32) route {
	r := rs.steps.routeTo(slot)
	r.total = rs.at(slot).cost()
	r.parent = rs.at(slot).parent
	return r
}

func (rs *records) setEstimate(slot int32, estimate Cost) {
	if int(slot) >= len(rs.estimates) {
		rs.growEstimates()
	}
	rs.estimates[slot] = estimate
	rs.estimated++
}

// growEstimates is a call so that setEstimate can be inlined.
//
//go:noinline
func (rs *records) growEstimates() { rs.estimates = sparse.Lengthen(rs.estimates, cap(rs.Items)) }

// A native type stands for a cost type in the hottest loops, which are compiled once for each of
// these. Any integer that is not negative adds like a uint64.
type native interface{ uint64 | float32 | float64 }

// batchSize is how many edges sift takes: one for each bit of its result.
const batchSize = 64

// sift returns a bit for each edge, from a node reached at base, that leads somewhere more cheaply
// than before. It does not check the costs, but returns the greatest, which is huge if any is
// negative, NaN or infinite.
//
// Most edges improve nothing, so this is the hottest loop of A*. It has no calls, no stores, and no
// branch that depends on the data.
func sift[T native](records []record, edges []Edge, base T) (improving uint64, dearest Cost) {
	for i := len(edges) - 1; i >= 0; i-- {
		e := edges[i]
		isCheaper := records[e.To].isDearer(num.Widen(base + num.Narrow[T](e.Cost)))
		improving, _ = bits.Add64(improving, improving, isCheaper)
		dearest = max(dearest, e.Cost)
	}
	return improving, dearest
}

// isDearer returns 1 if r costs more than given, and otherwise 0. It compiles to no branch.
func (r *record) isDearer(cost Cost) uint64 {
	_, borrow := bits.Sub64(uint64(r.inverted), uint64(^cost), 0)
	return borrow
}

// oneIf compiles to no branch.
func oneIf(condition bool) uint64 {
	if condition {
		return 1
	}
	return 0
}
