package grid

import (
	"context"
	"errors"
	"math"
	"sort"

	"github.com/pathfinder/pathfinder/internal/budget"
)

// This file holds what a Finder does for Query.Closest alone.

// searchInStages advances the current engine. Between stages it reads the engine's records, so that few
// are left to read when a context ends, and looks further for stand-ins if it still lacks them.
func (f *Finder) searchInStages() error {
	const estimatesPerStage = 1 << 17
	p, m := &f.problem, &f.monitor
	for f.closest.verdict == nil {
		m.stageEnd = min(budget.After(m.stats.Expanded, estimatesPerStage/len(p.goalPoints)), p.lookAgainAt)
		err := f.engine().advance()
		m.stageEnd = math.MaxInt
		if !errors.Is(err, errStageOver) {
			return err
		}
		f.closest.catchUp(p, f.engine(), math.MaxInt)
		if m.stats.Expanded < p.lookAgainAt {
			continue
		}
		if err := f.try(func(ctx context.Context) error { return p.findStandIns(ctx, m.stats.Expanded) }); err != nil {
			return err
		}
		if p.hasStandIns() {
			f.startAStar(f.aStar.order)
		}
	}
	return f.closest.verdict
}

// findClosest reads the records of an engine that has stopped with an error. If that is for good it reads
// them all, as routes have improved since any earlier stage, and the context can pause that.
func (f *Finder) findClosest(stop error) error {
	const recordsPerPoll = 1 << 12
	if f.Paused() {
		if f.closest.verdict == nil {
			f.closest.catchUp(&f.problem, f.engine(), math.MaxInt)
		}
		return stop
	}
	f.closest.beginLastPass(stop)
	for !f.closest.catchUp(&f.problem, f.engine(), recordsPerPoll) {
		if err := f.monitor.meter.Poll(); err != nil {
			return err
		}
	}
	return stop
}

func (f *Finder) closestPath() result {
	if f.closest.found {
		return f.pathTo(f.closest.best.id)
	}
	f.route.reset()
	f.route.start = f.problem.starts[0].at
	return f.writeRoute(f.problem.paidAt(f.route.start))
}

// pathBeforeSetUp returns what Closest gives a query that is paused in its set-up: its first start of any use.
func (f *Finder) pathBeforeSetUp() result {
	p := &f.problem
	if !p.query.Closest || !f.Paused() || len(p.startCosts) > 0 && len(p.startCosts) != len(p.startPoints) {
		return result{}
	}
	for i, at := range p.startPoints {
		if paid := startCost(&p.query, i); f.grid.isOpen(at) && !p.exceedsMaxCost(paid) && !math.IsInf(paid, 1) {
			f.route.reset()
			f.route.start = spotOf(at)
			return f.writeRoute(paid)
		}
	}
	return result{}
}

// within returns the part of a path that costs at most limit.
func within(limit float64, res result) result {
	cells := sort.Search(len(res.Costs), func(i int) bool { return res.Costs[i] > limit })
	if cells == 0 {
		return result{Stats: res.Stats}
	}
	res.Path = res.Path[:cells]
	res.Costs = res.Costs[:cells]
	res.Cost = res.Costs[cells-1]
	res.Edges = res.Edges[:min(len(res.Edges), cells-1)]
	return res
}
