package search

import (
	"cmp"
	"context"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/sparse"
)

// IDAStar finds a cheapest path in little memory if h is admissible. A nil h is
// the graph's own heuristic, or zero. See [Searcher.IDAStar].
func IDAStar[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N, h Heuristic[N, C]) (Result[N, C], error) {
	return once(ctx, g, idaStar[N, C]{}, start, goal, Query[N, C]{Heuristic: h})
}

// IDAStar finds a cheapest path if the heuristic is admissible, by depth-first
// searches with a growing bound on cost plus estimate (Korf, 1985). It needs
// O(b·d) memory beyond its table, and makes one round per distinct total, so it
// suits puzzles with few distinct costs. If it is stopped, [Result.LowerBound] is the
// bound that it had reached.
func (s *Searcher[N, C]) IDAStar(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, idaStar[N, C]{}, &q)
}

type idaStar[N comparable, C Cost] struct{}

func (idaStar[N, C]) findsCheapest() bool { return true }

func (idaStar[N, C]) start(t task[N, C]) (engine[N, C], error) {
	d := spareEngine[costDeepening[N, C]](t.spares)
	d.reset(t, true, false, boundedTable(t))
	d.estimates.Reset()
	d.weight = cmp.Or(t.problem.query.Weight, 1)
	d.maxTotal = maxTotal(t.problem)
	d.beginRoundTo(0)
	return d, nil
}

// costDeepening is the engine of IDA*.
type costDeepening[N comparable, C Cost] struct {
	stack[N, C]
	estimates sparse.Array[C] // weighted, for the slots that the table has reached
	weight    float64
	maxTotal  C

	bound     C    // on cost plus estimate, in this round
	exceeded  bool // whether any route has gone over it
	nextBound C    // the least total of those that have
}

func (d *costDeepening[N, C]) beginRoundTo(bound C) {
	d.bound = bound
	d.exceeded = false
	d.nextBound = num.Max[C]()
	d.beginRound()
}

func (d *costDeepening[N, C]) advance() error {
	for {
		c, ok, err := d.next()
		switch {
		case err != nil:
			return err
		case ok:
			if atGoal, err := d.try(c); atGoal || err != nil {
				return err
			}
		case d.widenIfNeeded():
			d.beginRoundTo(0)
		case d.exceeded:
			d.beginRoundTo(d.nextBound)
		default:
			return d.cutoffs.verdict(&d.table)
		}
	}
}

// try enters a candidate if it is within this round's bound, and reports whether that
// reached a goal.
func (d *costDeepening[N, C]) try(c candidate[C]) (atGoal bool, err error) {
	estimate, err := d.estimate(c.slot)
	if err != nil {
		return false, err
	}
	total, _ := num.Add(c.cost, estimate)
	switch {
	case num.IsInf(estimate):
		d.table.prune(c.slot)
	case total > d.maxTotal:
		d.cutoffs.note(c.slot, tooDear)
	case total > d.bound:
		d.exceeded = true
		d.nextBound = min(d.nextBound, total)
	default:
		d.remember(c.slot, estimate)
		atGoal, err = d.enterEstimated(c, estimate)
		d.unexpanded = !atGoal && !d.cutoffs.atMaxDepth(c.slot, int(c.depth))
	}
	return atGoal, err
}

// enterEstimated is enter, with no second call of the heuristic for Query.Closest.
func (d *costDeepening[N, C]) enterEstimated(c candidate[C], estimate C) (atGoal bool, err error) {
	if !d.problem.guide.sound {
		return d.enter(c)
	}
	return d.push(c, estimate), nil
}

// estimate returns the weighted estimate for a slot.
func (d *costDeepening[N, C]) estimate(slot int32) (C, error) {
	switch {
	case !d.problem.guide.sound:
		return 0, nil
	case d.table.reached(slot):
		return d.estimates.Items[slot], nil
	}
	h, err := d.problem.guide.estimate(d.space.node(slot))
	return weigh(h, d.weight), err
}

// remember keeps the estimate for a slot that is about to enter the table.
func (d *costDeepening[N, C]) remember(slot int32, estimate C) {
	if d.problem.guide.sound && !d.table.reached(slot) {
		d.estimates.Reserve(d.space.size())
		d.estimates.Claim(slot)
		d.estimates.Items[slot] = estimate
	}
}

// provenBound returns this round's bound, as the last round tried every total below it.
// A Weight above 1 has inflated those totals by at most that factor.
func (d *costDeepening[N, C]) provenBound() C {
	if d.weight > 1 {
		return num.FromFloat[C](float64(d.bound) / d.weight)
	}
	return d.bound
}

func (d *costDeepening[N, C]) bytes() int64 { return d.stack.bytes() + d.estimates.Bytes() }
