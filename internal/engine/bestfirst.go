package engine

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/pq"
)

// Greedy is best-first search by the estimate alone (Doran and Michie, 1966).
var Greedy = &Algorithm{start: func(t task) (engine, error) { return startGuided(t, t.rankBy(byEstimate)), nil }}

// bestFirst is the engine of best-first search under any ranking and options, of which astar.go and
// ucs.go are the plain cases. It keeps the best route so far to each node, and always expands the open
// node that ranks first.
type bestFirst struct {
	task
	ranking ranking
	records records
	open    pq.Open
	cutoffs cutoffs

	unseeded []Edge   // the starts that are not yet open
	current  int32    // the slot that is closed but not yet expanded, or none
	deferral deferral // for weighted A*
	closest  closest

	stopsAtEach bool  // whether every node is as good as a goal
	waiting     int   // how many entries were open after the last expansion
	safeBelow   Cost  // two costs below this can be added with no check
	fetched     int32 // a load kept here is not optimised away, and so warms the cache
}

func startBestFirst(t task, r ranking, starts []Edge, keepSteps bool) *bestFirst {
	b := spareEngine[bestFirst](t.spares)
	b.task = t
	b.ranking = r
	b.records.reset(t.space.size(), keepSteps || r.order == byInflatedTotal)
	resetList(&b.open, &r, &t)
	b.cutoffs.reset(t, r.order == byEstimate)
	b.unseeded = starts
	b.current = none
	b.deferral.reset(r.order == byInflatedTotal)
	b.closest = closest{}
	b.stopsAtEach = t.problem.sweeps
	b.safeBelow = t.Half(t.problem.MaxCost)
	return b
}

func (b *bestFirst) advance() error {
	if found, err := b.seekGoal(); found || err != nil {
		return err
	}
	return b.cutoffs.verdict(&b.records)
}

// seekGoal expands the current slot and closes the next, until that is a goal. It reports false if it
// runs out of nodes.
func (b *bestFirst) seekGoal() (found bool, err error) {
	if err := b.openStarts(); err != nil {
		return false, err
	}
	for {
		if from := b.current; from != none {
			if b.monitor.due() {
				if err := b.monitor.admit(&b.records, from); err != nil {
					return false, err
				}
			}
			b.current = none
			var edges []Edge
			if rows := b.space.rows; rows != nil {
				edges = rows.Out(from)
			} else if edges, err = b.space.edges(from); err != nil {
				return false, err
			}
			b.monitor.count(len(edges))
			if err := b.expand(from, edges); err != nil {
				return false, err
			}
		}
		b.waiting = b.open.Len()
		for b.current == none {
			if b.open.Len() == 0 {
				return false, nil
			}
			if e := b.open.Pop(); b.open.IsCurrent(e) && b.records.at(e.Value).close() {
				b.current = e.Value
			}
		}
		if b.ranking.seeksClosest {
			if err := b.considerClosest(); err != nil {
				return false, err
			}
		}
		if b.stopsAtEach || b.problem.isGoal(b.current) {
			return true, nil
		}
	}
}

// openStarts puts the starts on the open list. Each is like an edge from nowhere.
func (b *bestFirst) openStarts() error {
	return b.cutoffs.takeStarts(&b.unseeded, func(start Edge) error { return b.relax(none, 0, start, start.Cost) })
}

// errDepthBinds stops an engine that keeps one route to each node when it comes to MaxDepth.
// Its caller begins again with one that keeps more.
var errDepthBinds = errors.New("MaxDepth has cut a route off")

// expand relaxes those edges of a slot that the limits allow.
func (b *bestFirst) expand(from int32, edges []Edge) error {
	if b.records.steps.kept && b.isAtMaxDepth(from) {
		return errDepthBinds
	}
	b.records.Reserve(b.space.size())
	base := b.costOf(from)
	for first := 0; first < len(edges); first += batchSize {
		if first > HugeExpansion && b.monitor.Ctx.Err() != nil {
			return b.monitor.Ctx.Err()
		}
		mask, badEdge := b.promising(from, edges[first:min(first+batchSize, len(edges))])
		for ; mask != 0; mask &= mask - 1 {
			index := first + bits.TrailingZeros64(mask)
			cost, _ := b.Add(base, edges[index].Cost)
			if err := b.relax(from, index, edges[index], cost); err != nil {
				return err
			}
		}
		if badEdge != nil {
			return badEdge
		}
	}
	if b.deferral.consistent {
		b.checkConsistency(from, edges)
	}
	return nil
}

// promising returns a bit for each edge that the search may take, less most of those that improve
// nothing. If any could have a bad cost, overflow or pass MaxCost, it checks each, and stops at a bad one.
func (b *bestFirst) promising(from int32, edges []Edge) (mask uint64, err error) {
	var dearest Cost
	base := b.costOf(from)
	if b.IsFloat() {
		// Adding float32s as float64s can only let an edge more through.
		mask, dearest = sift(b.records.Items, edges, num.Narrow[float64](base))
	} else {
		mask, dearest = sift(b.records.Items, edges, uint64(base))
	}
	if b.cutoffs.allows(base, dearest) {
		return mask, nil
	}
	mask = 0
	for i, e := range edges {
		_, ok, err := b.cutoffs.follow(from, base, e)
		if err != nil {
			return mask, err
		}
		mask |= oneIf(ok) << i
	}
	return mask, nil
}

// relax takes the route that ends with e, the index'th edge of a slot, if that is the best so far to its end.
func (b *bestFirst) relax(from int32, index int, e Edge, cost Cost) error {
	slot, r := e.To, b.records.at(e.To)
	isNoBetter := r.state != unseen && cost >= r.cost()
	if isNoBetter || r.state == closed && b.ranking.order == byEstimate { // greedy search never reopens
		return nil
	}
	b.improve(slot, r, cost, from)
	if b.records.steps.kept {
		b.records.steps.set(b.space, from, index, e)
	}
	return b.rank(slot, r)
}

// improve gives the record of a slot a cheaper route.
func (b *bestFirst) improve(slot int32, r *record, cost Cost, parent int32) {
	b.monitor.stats.Stored += b.records.ClaimIf(slot, r.state == unseen)
	r.inverted = ^cost
	r.parent = parent
}

// rank opens a slot whose route has improved, unless its estimate rules that out or it can wait.
func (b *bestFirst) rank(slot int32, r *record) (err error) {
	var estimate Cost
	if r.state == unseen && b.ranking.informed {
		estimate = b.problem.Estimate(slot)
		if estimate > b.Max || b.ranking.scale != 1 {
			if estimate, err = b.weigh(slot, estimate, b.ranking.scale); err != nil {
				return err
			}
		}
		b.records.setEstimate(slot, estimate)
		if estimate > b.Max {
			*r = record{inverted: ^Cost(0), parent: none, state: pruned} // free, so that no route improves on it
			return nil
		}
	} else {
		estimate = b.estimateOf(slot)
		if r.state >= closed { // only an inconsistent or weighted heuristic reopens a node
			b.records.stale = true
			if b.deferral.postpones(slot, r) {
				return nil
			}
		}
	}
	cost := r.cost()
	total, _ := b.Add(cost, estimate)
	if total > b.ranking.maxTotal {
		r.state = overBudget
		b.cutoffs.note(slot, tooDear)
		return nil
	}
	r.state = open
	key := b.ranking.key(&b.Arithmetic, cost, estimate, total)
	b.open.Push(entry{Key: key, Tie: b.open.Tie(slot, b.ShortKey(estimate)), Value: slot})
	return nil
}

// requeue opens a slot that has a route and an estimate already.
func (b *bestFirst) requeue(slot int32) {
	r := b.records.at(slot)
	r.state = open
	estimate := b.estimateOf(slot)
	b.open.Queue(slot, b.ranking.key(&b.Arithmetic, r.cost(), estimate, b.totalOf(slot)), b.ShortKey(estimate))
}

// checkConsistency tests the heuristic on the edges of a slot that has been expanded.
func (b *bestFirst) checkConsistency(from int32, edges []Edge) {
	estimates := b.records.estimates
	for _, e := range edges {
		if b.records.reached(e.To) && !b.IsConsistent(estimates[from], e.Cost, estimates[e.To]) {
			b.deferral.consistent = false
		}
	}
}

// estimateOf returns the estimate by which a slot was ranked.
func (b *bestFirst) estimateOf(slot int32) Cost {
	if !b.ranking.informed {
		return 0
	}
	return b.records.estimates[slot]
}

func (b *bestFirst) costOf(slot int32) Cost { return b.records.at(slot).cost() }

// totalOf returns the cost of a slot plus its estimate.
func (b *bestFirst) totalOf(slot int32) Cost {
	total, _ := b.Add(b.costOf(slot), b.estimateOf(slot))
	return total
}

func (b *bestFirst) isAtMaxDepth(slot int32) bool {
	return b.problem.LimitsDepth && int(b.records.steps.bySlot.Items[slot].depth) >= b.problem.MaxDepth
}

func (b *bestFirst) considerClosest() error {
	if !b.ranking.informed {
		return b.closest.estimateAndConsider(&b.task, b.current, b.current, b.costOf(b.current))
	}
	b.closest.consider(b.current, b.estimateOf(b.current), b.costOf(b.current))
	return nil
}

func (b *bestFirst) route(slot int32) route       { return b.records.route(slot) }
func (b *bestFirst) goal() (id int32, first bool) { return b.current, true }
func (b *bestFirst) skipGoal()                    { b.current = none }
func (b *bestFirst) lowerBound() Cost             { return b.totalOf(b.current) }
func (b *bestFirst) overflowed() bool             { return b.cutoffs.hidesByOverflow(&b.records) }
func (b *bestFirst) isExhausted() bool            { return b.cutoffs.isFinal }

func (b *bestFirst) path() ([]Step, error) {
	saturated := b.ranking.order == byEstimate && b.costOf(b.current) == b.Max
	switch {
	case b.records.steps.kept:
		return b.pathTo(&b.records, b.current)
	case b.records.stale || saturated:
		return b.priceAndAddUp(b.hopsTo(&b.records, b.current))
	}
	path := b.spares.steps[:0]
	for slot := b.current; slot != none; slot = b.records.at(slot).parent {
		path = append(path, Step{Slot: slot, Total: b.costOf(slot)})
	}
	slices.Reverse(path)
	b.spares.steps = path
	return path, nil
}

func (b *bestFirst) closestPath() ([]Step, error) { return b.closest.path(&b.task, &b.records) }

func (b *bestFirst) bytes() int64 {
	return b.records.bytes() + b.open.Bytes() + b.cutoffs.bytes() + b.deferral.bytes()
}
