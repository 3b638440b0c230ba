package gridsearch

import (
	"context"
	"errors"
	"math"
	"sort"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/world"
)

// This file holds what a dispatcher does for Query.Closest alone.

// recordsPerStage returns how many records can be read in about a millisecond. Each takes an estimate for each goal.
func (d *dispatcher) recordsPerStage() int {
	const estimatesPerStage = 1 << 17
	return max(estimatesPerStage/len(d.problem.query.Goals), 1)
}

// searchInStages advances the current engine. Between stages it reads the engine's records, so that few
// are left to read when a context ends, and looks further for stand-ins if it still lacks them.
func (d *dispatcher) searchInStages() error {
	p, m := &d.problem, &d.monitor
	for d.closest.verdict == nil {
		m.stageEnd = min(budget.After(m.stats.Expanded, d.recordsPerStage()), p.lookAgainAt)
		err := d.engine().advance()
		m.stageEnd = math.MaxInt
		if !errors.Is(err, errStageOver) {
			return err
		}
		d.closest.catchUp(p, d.engine(), math.MaxInt)
		if m.stats.Expanded < p.lookAgainAt {
			continue
		}
		if err := d.try(func(ctx context.Context) error { return p.findStandIns(ctx, m.stats.Expanded) }); err != nil {
			return err
		}
		if p.hasStandIns() {
			d.startAStar(d.aStar.order)
		}
	}
	return d.closest.verdict
}

// findClosest reads the records of an engine that has stopped with an error. If that is for good it reads
// them all, as routes have improved since any earlier stage, and the context can pause that.
func (d *dispatcher) findClosest(stop error) error {
	if d.paused() {
		if d.closest.verdict == nil {
			d.closest.catchUp(&d.problem, d.engine(), math.MaxInt)
		}
		return stop
	}
	d.closest.beginLastPass(stop)
	for !d.closest.catchUp(&d.problem, d.engine(), d.recordsPerStage()) {
		if err := d.monitor.meter.Poll(); err != nil {
			return err
		}
	}
	return stop
}

func (d *dispatcher) closestPath() answer {
	if d.closest.found {
		return d.pathTo(d.closest.best.id)
	}
	d.route.reset(d.problem.starts[0].at)
	return d.priceRoute(d.problem.paidAt(d.route.start))
}

// pathBeforeSetUp returns what Closest gives a query that is paused in its set-up: its first start of any use.
func (d *dispatcher) pathBeforeSetUp() answer {
	p, q := &d.problem, d.problem.query
	if !q.Closest || !d.paused() || len(q.StartCosts) > 0 && len(q.StartCosts) != len(q.Starts) {
		return answer{}
	}
	for i, at := range q.Starts {
		if paid := q.startCost(i); p.view.IsOpen(at) && !p.exceedsMaxCost(paid) && !math.IsInf(paid, 1) {
			d.route.reset(world.PlaceOf(at))
			return d.priceRoute(paid)
		}
	}
	return answer{}
}

// within returns the part of a path that costs at most limit.
func within(limit float64, a answer) answer {
	cells := sort.Search(len(a.costs), func(i int) bool { return a.costs[i] > limit })
	if cells == 0 {
		return answer{}
	}
	return answer{costs: a.costs[:cells], edges: a.edges[:min(len(a.edges), cells-1)]}
}
