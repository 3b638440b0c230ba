package engine

import (
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/sparse"
)

// An arrival is one visit of a depth-first search to a node.
type arrival struct {
	cost  Cost
	depth int32
	round int32 // from 1; 0 if there was no visit
}

// transpositions is the table in which a depth-first search remembers its best visit
// to each node, so as not to search from there again (Reinefeld and Marsland, 1994).
type transpositions struct {
	measures measures // a route that is better in one of these is worth another visit
	missed   measures // a route that was better in one of these was turned away
	round    int32

	best sparse.Array[arrival] // by slot
	// When both measures count, a node may have further visits that best does not beat.
	others     map[int32][]arrival
	otherCount int

	// size bounds the table. A slot from size up is remembered only while it is on the
	// current path, where it still catches a cycle.
	size int
}

func (t *transpositions) reset(m measures, size int) {
	t.best.Reset()
	*t = transpositions{measures: m, best: t.best, size: size}
}

func (t *transpositions) bytes() int64 {
	const bytesPerOther = 48
	return t.best.Bytes() + int64(t.otherCount)*bytesPerOther
}

func (t *transpositions) reached(slot int32) bool { return t.best.At(slot).round != 0 }

// isCovered reports whether an earlier visit to slot makes a new one useless.
func (t *transpositions) isCovered(slot int32, cost Cost, depth int32) bool {
	best := t.best.Items[slot]
	if best.round == 0 {
		return false
	}
	now := arrival{cost: cost, depth: depth, round: t.round}
	if t.covers(best, now) {
		t.missed.cost = t.missed.cost || cost < best.cost
		t.missed.depth = t.missed.depth || depth < best.depth
		return true
	}
	return t.others != nil && slices.ContainsFunc(t.others[slot], func(old arrival) bool {
		return t.covers(old, now)
	})
}

// covers reports whether one visit makes another useless. A visit in an earlier round
// does so only if it was strictly better, for then this round will make it too.
func (t *transpositions) covers(old, now arrival) bool {
	return !t.beats(now, old) && (t.beats(old, now) || old.round >= now.round)
}

func (t *transpositions) beats(a, b arrival) bool {
	return t.measures.beats(a.cost, a.depth, b.cost, b.depth)
}

// record notes a visit that is not covered, and reports whether the slot is new to the table.
func (t *transpositions) record(slot int32, cost Cost, depth int32) (isNew bool) {
	old := t.best.Items[slot]
	now := arrival{cost: cost, depth: depth, round: t.round}
	if old.round == 0 {
		t.best.Claim(slot)
	} else if t.measures.cost && t.measures.depth {
		t.keepOthers(slot, old, now)
	}
	t.best.Items[slot] = now
	return old.round == 0 && int(slot) < t.size
}

// keepOthers keeps the earlier visits to a slot that still beat the latest in some measure.
func (t *transpositions) keepOthers(slot int32, old, now arrival) {
	others := t.others[slot]
	t.otherCount -= len(others)
	if t.otherCount < t.size {
		others = append(others, old)
	}
	others = slices.DeleteFunc(others, func(a arrival) bool { return !t.beats(a, now) })
	t.otherCount += len(others)
	if t.others == nil {
		t.others = map[int32][]arrival{}
	}
	if len(others) > 0 {
		t.others[slot] = others
	} else {
		delete(t.others, slot)
	}
}

// prune marks a slot so that no visit improves on it.
func (t *transpositions) prune(slot int32) {
	if int(slot) < t.size {
		t.best.Claim(slot)
		t.best.Items[slot] = arrival{round: math.MaxInt32}
	}
}

// leave notes that a slot has left the current path.
func (t *transpositions) leave(slot int32) {
	if int(slot) >= t.size {
		t.best.Items[slot] = arrival{}
	}
}
