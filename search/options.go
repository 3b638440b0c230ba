package search

import (
	"math/bits"

	"github.com/pathfinder/pathfinder/internal/num"
)

// This file relaxes the edges that astar.go leaves to it: those of a query with a Weight,
// FIFO, MaxCost or the like, those of greedy search, and any whose costs need checks.

// relaxWithOptions relaxes the edges of a slot, whatever the query asks for.
func (b *bestFirst[N, C]) relaxWithOptions(from int32, edges []Edge[int32, C]) error {
	if b.records.steps.kept && b.isAtMaxDepth(from) { // Anytime alone lets this engine come so deep
		return errDepthBinds
	}
	base := b.records.at(from).cost()
	// An edge cheaper than headroom can neither overflow nor pass MaxCost, even with rounding.
	headroom := num.Key((b.problem.maxCost - base) / 2)
	for first := 0; first < len(edges); first += batchSize {
		if first > hugeExpansion {
			if err := b.monitor.ctx.Err(); err != nil {
				return err
			}
		}
		batch := edges[first:min(first+batchSize, len(edges))]
		improving, dearest := sift(b.records.Items, batch, base)
		if dearest >= headroom {
			if err := b.relaxChecked(from, edges, first); err != nil {
				return err
			}
			break
		}
		for ; improving != 0; improving &= improving - 1 {
			i := bits.TrailingZeros64(improving)
			if err := b.relax(from, first+i, batch[i], base+batch[i].Cost); err != nil {
				return err
			}
		}
	}
	if b.deferral.consistent {
		b.checkConsistency(from, edges)
	}
	return nil
}

// relaxChecked is the slow path, for the edges from first on. It checks each for a bad
// cost, overflow and MaxCost.
func (b *bestFirst[N, C]) relaxChecked(from int32, edges []Edge[int32, C], first int) error {
	base := b.records.at(from).cost()
	for i := first; i < len(edges); i++ {
		cost, ok, err := b.cutoffs.follow(from, base, edges[i])
		if ok {
			err = b.relax(from, i, edges[i], cost)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// relax takes the route that ends with edge e, the index'th of parent, at the given
// total cost. If that is the best route to its end so far, it opens that slot.
func (b *bestFirst[N, C]) relax(parent int32, index int, e Edge[int32, C], cost C) error {
	slot := e.To
	record := b.records.at(slot)
	previous := record.state
	if previous != unseen && !record.isDearerThan(cost) {
		return nil
	}
	if previous == closed && b.ranking.greedy {
		return nil
	}
	isNew := oneIf(previous == unseen)
	b.records.ClaimIf(slot, isNew)
	b.monitor.stats.Stored += int(isNew)
	if b.ranking.informed && previous == unseen {
		h, err := b.problem.guide.estimate(b.space.node(slot))
		if err != nil {
			return err
		}
		b.records.setEstimate(slot, weigh(h, b.ranking.scale))
		if num.IsInf(h) {
			record.prune()
			return nil
		}
	}
	estimate := b.estimateOf(slot)
	record.set(cost, parent)
	if b.records.steps.kept {
		b.keepStep(parent, index, e)
	}
	if previous.wasClosed() && b.postponesReopening(slot, previous) {
		return nil
	}
	if b.ranking.informed && b.ranking.exceedsMaxCost(cost, estimate) {
		record.state = overBudget
		b.cutoffs.note(slot, tooDear)
		return nil
	}
	record.state = open
	b.open.push(slot, b.ranking.key(cost, estimate), num.ShortKey(estimate))
	return nil
}
