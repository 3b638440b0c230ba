package engine

import (
	"math"

	"github.com/pathfinder/pathfinder/internal/memory"
)

// weighted is the engine of weighted A* (Pohl, 1970), whose path costs at most its inflation
// times the cheapest.
//
// It often finds a cheaper route to a node that it has closed, and reopening each such node
// can take far more work than plain A*. With a consistent heuristic the bound holds without any
// reopening (Likhachev, Gordon and Thrun, 2003), and that proof needs consistency only on the
// edges that the search expands. So those are checked. If one fails, the routes put off are
// searched as by plain A*, until none is left that could break the bound (Thayer and Ruml, 2008).
type weighted struct{ *bestFirst }

func (w weighted) advance() error {
	for {
		found, err := w.seekGoal()
		switch {
		case err != nil:
			return err
		case found && !w.deferral.mayBreakBound(w.cutoffs.happened):
			return nil
		case found:
			// Once the goal comes first again, no path costs less than its key. The open
			// slots rank after it, and so can stay as they are.
			w.open.Queue(w.current, w.ranking.deflate(&w.task, w.costOf(w.current)), 0)
			w.records.at(w.current).state = open
			w.current = none
		case len(w.deferral.ids) == 0 || w.cutoffs.happened == 0:
			return w.cutoffs.verdict(&w.records)
		}
		// The routes put off may break the bound, or complete one that a limit cut off.
		w.ranking.inflation = 1
		for _, slot := range w.deferral.end() {
			w.requeue(slot)
		}
	}
}

// deflate returns the key below which a route could show a path of this cost to break the bound.
func (r *ranking) deflate(t *task, cost Cost) uint64 {
	return math.Float64bits(t.Float(cost) / r.inflation)
}

// A deferral holds the routes that a search has put off because it may never need them.
type deferral struct {
	active     bool  // whether routes are being put off
	consistent bool  // whether, while active, the heuristic has been consistent on every edge
	round      uint8 // of ARA*; each after the first may reopen a node once
	ids        []int32
}

func (d *deferral) reset(active bool) {
	*d = deferral{active: active, consistent: active, ids: d.ids[:0]}
}

func (d *deferral) bytes() int64 { return memory.Of(d.ids) }

// end stops putting routes off, and returns those that were.
func (d *deferral) end() []int32 {
	ids := d.ids
	d.reset(false)
	return ids
}

// postpones is called when a slot that has been expanded gets a cheaper route. It reports
// whether expanding the slot again can wait.
func (d *deferral) postpones(slot int32, r *record) bool {
	if !d.active {
		return false
	}
	if r.round != d.round {
		r.round = d.round
		return false
	}
	if r.state != postponed {
		r.state = postponed
		d.ids = append(d.ids, slot)
	}
	return true
}

// mayBreakBound reports whether the routes put off could lead to a path that is
// cheaper than the weight allows for. A cutoff spoils the proof as inconsistency does.
func (d *deferral) mayBreakBound(cut reasons) bool {
	return len(d.ids) > 0 && (!d.consistent || cut != 0)
}
