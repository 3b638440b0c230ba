package engine

import (
	"cmp"
	"context"
	"errors"
)

// Anytime yields ever cheaper paths, and last any error.
func Anytime(ctx context.Context, r *Run, yield func(Result, error) bool) {
	a := anytime{task: r.task, run: r}
	err := r.prepareToSeek(ctx)
	if err == nil {
		err = a.improve(yield)
	}
	if err == nil {
		return
	}
	res := Result{LowerBound: a.bound}
	if r.engine != nil && a.wantsClosest() {
		res.Path, err = r.closestAfter(err)
	}
	res.Stats = r.monitor.report()
	yield(res, err)
}

// anytime is ARA* (Likhachev, Gordon and Thrun, 2003): rounds of weighted A* with a falling
// weight, each of which goes on from the work of the last.
type anytime struct {
	task
	run *Run
	// reusable is the engine, unless MaxDepth has called for one that cannot be reweighed.
	reusable *bestFirst

	round  uint8
	weight float64  // of this round
	best   Distance // the cost of the last path yielded
	bound  Cost     // no path costs less
}

const (
	defaultFirstWeight = 3
	// The last round has a weight of 1. It comes when the weight would fall below
	// leastWeight, or after maxRounds others.
	leastWeight = 1.05
	maxRounds   = 16
)

// improve runs the rounds, and yields each path that is cheaper than the one before.
func (a *anytime) improve(yield func(Result, error) bool) error {
	a.begin()
	for {
		path, err := a.finishRound()
		if err != nil {
			return err
		}
		cost := path[len(path)-1].Total
		isCheaper := !a.best.Found || cost < a.best.Cost
		if isCheaper {
			a.best = Distance{Cost: cost, Found: true}
		}
		err = a.beginRound() // before the yield, as it raises the bound
		if isCheaper && !yield(Result{Path: path, Stats: a.monitor.report(), LowerBound: a.bound}, nil) {
			return nil
		}
		if a.bound >= a.best.Cost {
			return nil
		}
		if err := cmp.Or(a.run.checkUnchanged(), err); err != nil {
			return err
		}
	}
}

// begin starts the first round.
func (a *anytime) begin() {
	p := a.problem
	a.weight = max(cmp.Or(p.Weight, defaultFirstWeight), 1)
	order := a.ranking()
	if !p.IsGuided || a.isBetterUnguided() {
		a.weight = 1
		order = a.rankBy(byCost)
	}
	a.reusable = startBestFirst(a.task, order, p.starts, p.needsSteps() || p.LimitsDepth)
	a.run.use(weighted{a.reusable})
}

// ranking returns the order of this round.
func (a *anytime) ranking() ranking {
	r := a.rankBy(byTotal)
	r.maxTotal = a.maxTotal()
	if a.weight > 1 {
		r.order = byInflatedTotal
		r.inflation = a.weight
	}
	return r
}

// finishRound returns the path that this round ends with.
func (a *anytime) finishRound() (path []Step, err error) {
	err = a.run.engine.advance()
	if err == nil {
		path, err = a.run.engine.path()
	} else if a.wantsClosest() {
		path, _ = a.run.engine.closestPath() // it too must keep to MaxDepth
	}
	// A route grows deeper unnoticed when a node on it gets a cheaper one that is put off.
	isTooDeep := errors.Is(err, errDepthBinds) || len(path)-1 > a.problem.MaxDepth
	if a.reusable != nil && isTooDeep {
		a.reusable = nil
		a.restart()
		return a.finishRound()
	}
	return path, err
}

// restart begins this round from the starts, with an engine that keeps to MaxDepth.
func (a *anytime) restart() {
	a.monitor.stats = a.monitor.report()
	a.spares.inUse = 0
	a.run.use(startLabelSetting(a.task, a.ranking()))
}

// beginRound raises the bound by what the last round has proved, and readies the next.
func (a *anytime) beginRound() error {
	if a.weight == 1 {
		a.bound = a.best.Cost
		return nil
	}
	if a.reusable == nil {
		a.lowerWeight(a.FromFloat(a.Float(a.best.Cost) / a.weight))
		a.restart()
		return nil
	}
	unfinished, least, err := a.takeUnfinished()
	if err != nil {
		return err
	}
	a.lowerWeight(least)
	return a.reweigh(unfinished)
}

// lowerWeight is given a new bound, and sets the weight of the next round. The best path is proved
// to cost at most some factor times the cheapest, and the new weight is half way from that factor to 1.
func (a *anytime) lowerWeight(bound Cost) {
	a.bound = min(max(a.bound, bound), a.best.Cost)
	factor := a.weight
	if a.bound > 0 {
		factor = min(factor, a.Float(a.best.Cost)/a.Float(a.bound))
	}
	a.round++
	a.weight = (factor + 1) / 2
	if a.weight < leastWeight || a.round == maxRounds {
		a.weight = 1
	}
}

// takeUnfinished empties the open list, and returns the slots that were open or put off and
// may lead to a path cheaper than the best. If there is such a path, one of them lies on it, so
// it costs at least the least total of their costs and estimates, which is returned too.
func (a *anytime) takeUnfinished() (slots []int32, least Cost, err error) {
	b := a.reusable
	candidates := b.deferral.end()
	for i := 0; b.open.Len() > 0; i++ {
		if err := a.monitor.PollInLoop(i); err != nil {
			return nil, 0, err
		}
		if slot := b.open.Pop().Value; b.records.at(slot).state == open {
			b.records.at(slot).state = postponed // so that its other entries are passed over
			candidates = append(candidates, slot)
		}
	}
	least = a.best.Cost
	slots = candidates[:0]
	for _, slot := range candidates {
		if total := b.totalOf(slot); total < a.best.Cost {
			least = min(least, total)
			slots = append(slots, slot)
		} else {
			b.records.at(slot).state = overBudget
		}
	}
	return slots, least, nil
}

// reweigh begins a round from the slots that the last left unfinished. The goal that it reached
// is queued at the cost to beat, so the round ends there if it finds no cheaper way.
func (a *anytime) reweigh(unfinished []int32) error {
	b := a.reusable
	b.ranking = a.ranking()
	resetList(&b.open, &b.ranking, &a.task)
	b.deferral.reset(b.ranking.order == byInflatedTotal)
	b.deferral.round = a.round

	b.records.at(b.current).state = open
	b.open.Queue(b.current, b.ranking.key(&a.Arithmetic, a.best.Cost, 0, a.best.Cost), 0)
	b.current = none
	for i, slot := range unfinished {
		if err := a.monitor.PollInLoop(i); err != nil {
			return err
		}
		b.requeue(slot)
	}
	return nil
}

// wantsClosest reports whether an error must come with the path for Query.Closest.
func (a *anytime) wantsClosest() bool { return a.problem.Closest && !a.best.Found }
