package engine

import (
	"cmp"

	"github.com/pathfinder/pathfinder/internal/sparse"
)

// IDAStar is depth-first search to a growing bound on cost plus estimate.
var IDAStar = &Algorithm{start: startIDAStar, findsCheapest: true}

func startIDAStar(t task) (engine, error) {
	tableSize, err := t.boundedTable()
	if err != nil {
		return nil, err
	}
	d := spareEngine[costDeepening](t.spares)
	d.reset(t, measures{cost: true}, tableSize)
	d.estimates.Reset()
	d.weight = cmp.Or(t.problem.Weight, 1)
	d.ceiling = t.maxTotal()
	d.beginRoundTo(0)
	return d, nil
}

// costDeepening is the engine of IDA* (Korf, 1985). Each round raises its bound to the least total
// that went over the last, so with admissible estimates the first path that it finds is a cheapest one.
type costDeepening struct {
	stack
	estimates sparse.Array[Cost] // weighted, for the slots that the table has reached
	weight    float64
	ceiling   Cost // the total beyond which a route cannot keep to MaxCost

	bound     Cost // on cost plus estimate, in this round
	exceeded  bool // whether any route has gone over it
	nextBound Cost // the least total of those that have
}

func (d *costDeepening) beginRoundTo(bound Cost) {
	d.bound = bound
	d.exceeded = false
	d.nextBound = d.Max
	d.beginRound()
}

func (d *costDeepening) advance() error {
	for {
		switch atGoal, err := d.finishRound(d.try); {
		case atGoal || err != nil:
			return err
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
func (d *costDeepening) try(c candidate) (atGoal bool, err error) {
	var estimate Cost
	switch {
	case !d.problem.IsGuided:
	case d.table.reached(c.slot):
		estimate = d.estimates.Items[c.slot]
	default:
		estimate, err = d.estimate(c.slot, d.weight)
	}
	total, _ := d.Add(c.cost, estimate)
	switch {
	case err != nil:
	case d.IsInf(estimate):
		d.table.prune(c.slot)
	case total > d.ceiling:
		d.cutoffs.note(c.slot, tooDear)
	case total > d.bound:
		d.exceeded = true
		d.nextBound = min(d.nextBound, total)
	default:
		atGoal, err = d.enterEstimated(c, estimate)
		d.unexpanded = !atGoal && !d.cutoffs.atMaxDepth(c.slot, int(c.depth))
	}
	return atGoal, err
}

// enterEstimated is enter, and keeps the estimate so that the heuristic is not asked again.
func (d *costDeepening) enterEstimated(c candidate, estimate Cost) (atGoal bool, err error) {
	if !d.problem.IsGuided {
		return d.enter(c)
	}
	if !d.table.reached(c.slot) {
		d.estimates.Set(d.space.size(), c.slot, estimate)
	}
	return d.push(c, estimate), nil
}

// provenBound returns this round's bound, as the last round tried every total below it.
// A Weight above 1 has inflated those totals by at most that factor.
func (d *costDeepening) provenBound() Cost {
	if d.weight > 1 {
		return d.FromFloat(d.Float(d.bound) / d.weight)
	}
	return d.bound
}

func (d *costDeepening) bytes() int64 { return d.stack.bytes() + d.estimates.Bytes() }
