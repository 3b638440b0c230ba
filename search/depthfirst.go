package search

import (
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
)

const (
	defaultTableSize = 1 << 20
	noBound          = math.MaxUint64
)

// A dive is the state of DFS, depth-limited search, iterative deepening and
// IDA*: one loop over an explicit stack, so that a path may be of any length.
//
// The records double as the transposition table (Reinefeld and Marsland, 1994).
// Slots from tableSize up are not in it: they last only while they are on the
// stack, where they still catch cycles.
type dive[C Cost] struct {
	frames []frame[C]
	routes []Edge[int32, C] // yet to be tried, the next one last, with their total costs

	tableSize       int
	byCost, byDepth bool   // the measures in which a better route is worth a second visit
	bound, next     uint64 // of this round and the next: a depth, or the num.Key of a total
	done            state  // of a slot that this round has finished with
	forgetful       bool   // whether any visit went unrecorded
}

// A frame is a node on the current path.
type frame[C Cost] struct {
	cost   C
	slot   int32
	slots  int32 // the size of the hash table before its expansion
	routes int   // the length of dive.routes before its expansion
}

func (d *dive[C]) bytes() int64 {
	const frameBytes, routeBytes = 24, 16
	return int64(len(d.frames))*frameBytes + int64(len(d.routes))*routeBytes
}

func (r *run[N, C]) startDive() {
	f, d := &r.forward, &r.dive
	d.byCost = r.algorithm == idaStar || f.costLimited
	d.byDepth = r.algorithm == iterativeDeepening || r.query.MaxDepth != nil

	d.done = closed

	const recordBytes = 24
	affordable := r.meter.MaxMemory / 2 / (r.table.BytesPerKey() + recordBytes)
	switch size := int64(r.query.TableSize); {
	case r.algorithm == depthFirst, r.algorithm == depthLimited && !d.byDepth, f.space.numbered != nil:
		d.tableSize = math.MaxInt
	case size == 0:
		d.tableSize = int(min(defaultTableSize, affordable))
	default:
		d.tableSize = int(min(max(size, 0), affordable))
	}
}

func (r *run[N, C]) depthFirst() error {
	f, d := &r.forward, &r.dive
	for {
		var err error
		switch top := len(d.frames) - 1; {
		case r.current != none:
			err = r.branch()
		case top >= 0 && len(d.routes) == d.frames[top].routes:
			r.retreat()
		case len(d.routes) > 0:
			route := d.routes[len(d.routes)-1]
			d.routes = d.routes[:len(d.routes)-1]
			if err = r.enter(route.To, route.Cost); r.end != none {
				return nil
			}
		case d.next == noBound:
			return r.exhausted(f)
		default:
			d.bound, d.next = d.next, noBound
			d.done++
			for _, slot := range slices.Backward(r.starts) {
				d.routes = append(d.routes, Edge[int32, C]{To: slot})
			}
		}
		if err != nil {
			return err
		}
	}
}

// enter extends the current path to slot, if that can lead anywhere new.
func (r *run[N, C]) enter(slot int32, cost C) error {
	f, d := &r.forward, &r.dive
	rec := record[C]{cost: cost, parent: int32(len(d.frames)), state: open}
	old := f.records.At(slot)
	seen := old.state != unseen
	if seen && r.covered(old, &rec) {
		return nil
	}
	if r.algorithm == idaStar {
		if within, err := r.withinBound(slot, cost, seen); !within {
			return err
		}
	}
	if int(slot) >= d.tableSize {
		d.forgetful = true
	} else if !seen {
		r.stats.Stored++
	}
	*f.records.Touch(slot) = rec
	d.frames = append(d.frames, frame[C]{cost, slot, int32(r.table.Len()), len(d.routes)})
	if r.query.Closest {
		if err := r.considerStack(); err != nil {
			return err
		}
	}

	switch depth := int(rec.parent); {
	case slot == r.goal || r.testsGoals && r.isGoal(slot):
		r.end = slot
	case depth >= f.maxDepth:
		f.drop(byDepth)
	case r.algorithm == iterativeDeepening && uint64(depth) == d.bound:
		d.next = d.bound + 1
	default:
		r.current = slot
	}
	return nil
}

// covered reports whether an earlier visit makes a new one useless. A strictly
// better route from an earlier round counts, as this round will take it too.
func (r *run[N, C]) covered(old, now *record[C]) bool {
	d := &r.dive
	better := d.byCost && now.cost < old.cost || d.byDepth && now.parent < old.parent
	worse := d.byCost && now.cost > old.cost || d.byDepth && now.parent > old.parent
	return old.state < closed || !better && (worse || old.state == d.done)
}

// withinBound reports whether this round of IDA* visits slot.
func (r *run[N, C]) withinBound(slot int32, cost C, seen bool) (within bool, err error) {
	f, d := &r.forward, &r.dive
	var h C
	if f.informed && seen {
		h = *f.estimates.At(slot)
	} else if f.informed {
		if h, err = f.firstEstimate(slot); err != nil {
			return false, err
		}
	}
	switch total, _ := num.Add(cost, h); {
	case num.IsInf(h):
		if int(slot) < d.tableSize { // so that it does not pass for a node that a limit hid
			f.records.Touch(slot).prune()
		}
	case total > f.maxTotal:
		f.drop(byCost)
	case num.Key(total) > d.bound:
		d.next = min(d.next, num.Key(total))
	default:
		return true, nil
	}
	return false, nil
}

// branch expands the node at the top of the stack.
func (r *run[N, C]) branch() error {
	f, d := &r.forward, &r.dive
	if r.due() {
		if err := r.admitStack(); err != nil {
			return err
		}
	}
	top := d.frames[len(d.frames)-1]
	r.current = none
	edges, err := f.expand(top.slot)
	if err != nil {
		return err
	}
	for _, e := range slices.Backward(edges) {
		cost, follow, err := f.step(top.slot, top.cost, e)
		if err != nil {
			return err
		}
		if follow {
			d.routes = append(d.routes, Edge[int32, C]{e.To, cost})
		}
	}
	return nil
}

// retreat takes the last node off the current path.
func (r *run[N, C]) retreat() {
	f, d := &r.forward, &r.dive
	top := d.pop()
	r.nearest.shared = min(r.nearest.shared, len(d.frames))
	if rec := f.records.At(top.slot); int(top.slot) < d.tableSize {
		rec.state = d.done
	} else {
		rec.state = unseen
	}
	r.table.Truncate(max(int(top.slots), d.tableSize))
}

func (d *dive[C]) pop() frame[C] {
	top := d.frames[len(d.frames)-1]
	d.frames = d.frames[:len(d.frames)-1]
	return top
}

// admitStack is admit for the node at the top of the stack.
func (r *run[N, C]) admitStack() error {
	if err := r.poll(); err != nil || r.query.Observer == nil {
		return err
	}
	f, frames := &r.forward, r.dive.frames
	depth := len(frames) - 1
	r.query.Observer(Visit[N, C]{
		Node:   f.node(frames[depth].slot),
		Parent: f.node(frames[max(depth-1, 0)].slot),
		Cost:   frames[depth].cost,
		Depth:  depth,
	})
	return nil
}
