package search

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"github.com/pathfinder/pathfinder/internal/num"
)

// Anytime yields a first path soon, and then ever cheaper ones. If it ends with no error
// and the heuristic is admissible, the last is a cheapest path. Each Result has a
// LowerBound, so Cost / LowerBound says how far from optimal it can be.
//
// It is ARA* (Likhachev, Gordon and Thrun, 2003): rounds of weighted A* with a falling
// weight, each of which goes on from the work of the last. [Query.Weight] is the first
// weight, 3 by default, and the first path costs at most that times the cheapest. A
// MaxDepth that binds makes each round begin afresh.
//
// MaxExpanded, MaxMemory and Stats cover all the rounds so far. If there is no path, or a
// limit or the context stops the search, the error is the last thing yielded, with the
// best LowerBound yet. It is [ErrChanged] after an edit of an [Editable] graph.
func (s *Searcher[N, C]) Anytime(ctx context.Context, q Query[N, C]) iter.Seq2[Result[N, C], error] {
	return func(yield func(Result[N, C], error) bool) {
		a := anytime[N, C]{run: borrow[N, C]()}
		defer a.run.release()
		err := a.run.prepare(ctx, s.graph, &q, false)
		if err == nil {
			err = a.improve(yield)
		}
		if err != nil {
			yield(a.failure(err))
		}
	}
}

// anytime is the state of ARA* between its rounds.
type anytime[N comparable, C Cost] struct {
	run    *run[N, C]
	engine ranked[N, C]
	// reusable is the engine, unless MaxDepth has called for one that cannot be reweighed.
	reusable *bestFirst[N, C]

	round  uint8
	weight float64     // of this round
	best   Distance[C] // the cost of the last path yielded
	bound  C           // no path costs less
}

const (
	defaultFirstWeight = 3
	// The last round has a weight of 1. It comes when the weight would fall below
	// leastWeight, or after maxRounds others.
	leastWeight = 1.05
	maxRounds   = 16
)

// improve runs the rounds, and yields each path that is cheaper than the one before.
func (a *anytime[N, C]) improve(yield func(Result[N, C], error) bool) error {
	if err := a.begin(); err != nil {
		return err
	}
	for {
		res, err := a.finishRound()
		if err != nil {
			return err
		}
		isCheaper := !a.best.Found || res.Cost < a.best.Cost
		if isCheaper {
			a.best = Distance[C]{Cost: res.Cost, Found: true}
		}
		err = a.beginRound() // before the yield, as it raises the bound
		if isCheaper {
			res.LowerBound = a.bound
			res.Stats = a.run.stats()
			if !yield(res, nil) {
				return nil
			}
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
func (a *anytime[N, C]) begin() error {
	p := &a.run.problem
	if p.startAtGoal(false) == none && p.isRuledOut() {
		return ErrNoPath
	}
	a.weight = max(cmp.Or(p.query.Weight, defaultFirstWeight), 1)
	if !p.guide.sound {
		a.weight = 1
	}
	order := a.ranking()
	if isBetterUnguided(p) {
		a.weight = 1
		order = byCost(p)
	}
	a.reusable = startBestFirst(a.run.task(), order, p.starts, p.needsSteps() || p.limitsDepth())
	a.use(a.reusable)
	return nil
}

func (a *anytime[N, C]) use(e ranked[N, C]) {
	a.engine = e
	a.run.engine = e
}

// ranking returns the order of this round.
func (a *anytime[N, C]) ranking() ranking[C] {
	r := byCostAndEstimate(&a.run.problem)
	r.scale = 1
	r.inflation = 0
	if a.weight > 1 {
		r.inflation = a.weight
	}
	return r
}

// finishRound returns the path that this round ends with.
func (a *anytime[N, C]) finishRound() (res Result[N, C], err error) {
	err = a.engine.advance()
	if err == nil {
		res, err = a.engine.path()
	} else if a.wantsClosest() {
		res, _ = a.engine.closestPath() // it too must keep to MaxDepth
	}
	// A route grows deeper unnoticed when a node on it gets a cheaper one that is put off.
	isTooDeep := errors.Is(err, errDepthBinds) || len(res.Path)-1 > a.run.problem.maxDepth
	if a.reusable != nil && isTooDeep {
		a.reusable = nil
		a.restart()
		return a.finishRound()
	}
	return res, err
}

// restart begins this round from the starts, with an engine that keeps to MaxDepth.
func (a *anytime[N, C]) restart() {
	a.run.monitor.stats = a.run.stats()
	a.run.spares.inUse = 0
	a.use(startLabelSetting(a.run.task(), a.ranking(), false))
}

// beginRound raises the bound by what the last round has proved, and readies the next.
func (a *anytime[N, C]) beginRound() error {
	if a.weight == 1 {
		a.bound = a.best.Cost
		return nil
	}
	if a.reusable == nil {
		a.raiseBound(num.FromFloat[C](float64(a.best.Cost) / a.weight))
		a.lowerWeight()
		a.restart()
		return nil
	}
	unfinished, least, err := a.reusable.takeUnfinished(a.best.Cost)
	if err != nil {
		return err
	}
	a.raiseBound(least)
	a.lowerWeight()
	return a.reusable.reweigh(unfinished, a.ranking(), a.round, a.best.Cost)
}

func (a *anytime[N, C]) raiseBound(bound C) { a.bound = min(max(a.bound, bound), a.best.Cost) }

// lowerWeight sets the weight of the next round. The best path is proved to cost at most
// some factor times the cheapest, and the new weight is half way from that factor to 1.
func (a *anytime[N, C]) lowerWeight() {
	factor := a.weight
	if a.bound > 0 {
		factor = min(factor, float64(a.best.Cost)/float64(a.bound))
	}
	a.round++
	a.weight = (factor + 1) / 2
	if a.weight < leastWeight || a.round == maxRounds {
		a.weight = 1
	}
}

// wantsClosest reports whether an error must come with the path for Query.Closest.
func (a *anytime[N, C]) wantsClosest() bool { return a.run.problem.query.Closest && !a.best.Found }

// failure returns what to yield with an error.
func (a *anytime[N, C]) failure(err error) (Result[N, C], error) {
	var res Result[N, C]
	if a.engine != nil && a.wantsClosest() {
		res, err = a.run.closestAfter(err)
	}
	res.LowerBound = a.bound
	res.Stats = a.run.stats()
	return res, err
}

// takeUnfinished empties the open list, and returns the slots that were open or put off and
// may lead to a path cheaper than ceiling. If there is such a path, one of them lies on it, so
// it costs at least the least total of their costs and estimates, which is returned too.
func (b *bestFirst[N, C]) takeUnfinished(ceiling C) (slots []int32, least C, err error) {
	candidates := b.deferral.end()
	for i := 0; b.open.Len() > 0; i++ {
		if err := b.monitor.pollInLoop(i); err != nil {
			return nil, 0, err
		}
		if slot := b.open.Pop().Value; b.records.at(slot).state == open {
			b.records.at(slot).state = postponed // so that its other entries are passed over
			candidates = append(candidates, slot)
		}
	}
	least = ceiling
	slots = candidates[:0]
	for _, slot := range candidates {
		record := b.records.at(slot)
		total := b.ranking.total(record.cost(), b.records.estimates[slot])
		if total < ceiling {
			least = min(least, total)
			slots = append(slots, slot)
		} else {
			record.state = overBudget
		}
	}
	return slots, least, nil
}

// reweigh begins a round of ARA* from the slots that the last left unfinished. The goal that
// it reached is queued at the cost to beat, so the round ends there if it finds no cheaper way.
func (b *bestFirst[N, C]) reweigh(unfinished []int32, r ranking[C], round uint8, toBeat C) error {
	b.ranking = r
	b.open.reset(r.hasFloatKeys(), b.open.fifo)
	b.deferral.reset(r.inflation != 0)
	b.deferral.round = round

	b.records.at(b.current).state = open
	b.open.push(b.current, r.key(toBeat, 0), 0)
	b.current = none
	for i, slot := range unfinished {
		if err := b.monitor.pollInLoop(i); err != nil {
			return err
		}
		b.requeue(slot)
	}
	return nil
}
