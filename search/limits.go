package search

import (
	"fmt"
	"math"

	"github.com/pathfinder/pathfinder/internal/num"
)

const (
	// pollStride is how many edges may be generated between two checks of memory.
	pollStride = 128
	// maxSlots leaves room below 2³¹ for the edges of one more expansion.
	maxSlots = math.MaxInt32 - 1<<26
)

// due reports whether the next expansion must pass through admit. The context
// is asked every time, since one call of a graph may take long.
func (r *run[N, C]) due() bool {
	return r.attentive || r.stats.Generated >= r.pollAt || r.stats.Expanded >= r.meter.MaxExpanded
}

// admit checks the limits before id is expanded, and tells the observer.
func (r *run[N, C]) admit(f *frontier[N, C], id int32) error {
	err := r.poll()
	if err == nil && r.query.Observer != nil {
		r.query.Observer(f.visit(id))
	}
	return err
}

// poll checks the limits that pause a run, and so leave it fit to resume.
func (r *run[N, C]) poll() error {
	measuring := r.stats.Generated >= r.pollAt
	if measuring {
		r.stats.PeakMemory = max(r.stats.PeakMemory, r.bytes())
		if max(r.table.Len(), len(r.forward.labels.all)) > maxSlots {
			return fmt.Errorf("%w: memory for %d nodes, the most that a search can number", ErrLimit, maxSlots)
		}
	}
	if r.attentive {
		r.table.GrowAhead(r.meter.Ctx)
	}
	if err := r.meter.Check(r.stats.Expanded, r.stats.PeakMemory); err != nil {
		r.paused = true
		return err
	}
	if measuring {
		r.pollAt = r.stats.Generated + pollStride
	}
	return nil
}

func (r *run[N, C]) bytes() int64 {
	n := r.table.Bytes() + r.forward.bytes() + r.dive.bytes() + r.head.bytes
	if r.algorithm.isBidirectional() {
		n += r.backward.bytes()
	}
	return n
}

// exhausted says why f has run out of nodes: because there is no path, or
// because it dropped a route that might have led to one.
func (r *run[N, C]) exhausted(f *frontier[N, C]) error {
	// Stopping at a limit is the point of a sweep; only overflow is news there.
	if r.algorithm == sweep {
		f.dropped &= byOverflow
	}
	hidden := f.dropped != 0
	if hidden && !r.dive.forgetful {
		var err error
		if hidden, err = r.anyHidden(f); err != nil {
			return err
		}
	}
	if r.drained = true; !hidden {
		return ErrNoPath
	}
	switch {
	case f.dropped&byDepth != 0:
		return fmt.Errorf("%w: a depth of %d (MaxDepth)", ErrLimit, f.maxDepth)
	case f.dropped&byCost != 0:
		return fmt.Errorf("%w: a cost of %v (MaxCost)", ErrLimit, f.maxCost)
	default:
		return ErrOverflow
	}
}

// anyHidden reports whether a start or an edge lies outside the nodes that f has
// reached. If not, the dropped routes led nowhere new.
func (r *run[N, C]) anyHidden(f *frontier[N, C]) (bool, error) {
	reached := &f.records
	if f.labelled {
		reached = &f.labels.heads
	}
	for _, start := range r.starts {
		if f == &r.forward && reached.At(start).state == unseen {
			return true, nil
		}
	}
	for slot := range reached.Backward() {
		if reached.At(slot).state <= pruned || f.labelled && f.informed && num.IsInf(*f.estimates.At(slot)) {
			continue
		}
		if err := r.meter.Ctx.Err(); err != nil {
			r.paused = true
			return false, err
		}
		if f.informed && r.isGoalSlot(slot) { // overestimated, and so dropped
			return true, nil
		}
		edges, err := f.space.edges(slot)
		if err != nil {
			return false, err
		}
		for _, e := range edges {
			if reached.Reserve(int(e.To) + 1); !num.IsInf(e.Cost) && reached.At(e.To).state == unseen {
				return true, nil
			}
		}
	}
	return false, nil
}
