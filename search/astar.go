package search

import (
	"context"
	"math/bits"

	"github.com/pathfinder/pathfinder/internal/num"
)

// AStar finds a cheapest path if h is admissible. A nil h is the graph's own
// heuristic, or zero. See [Searcher.AStar].
func AStar[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N, h Heuristic[N, C]) (Result[N, C], error) {
	return once(ctx, g, aStar[N, C]{}, start, goal, Query[N, C]{Heuristic: h})
}

// AStar finds a cheapest path if the heuristic is admissible (Hart, Nilsson and
// Raphael, 1968). It asks for each node's estimate once, and among equal totals
// prefers the least estimate. With a consistent heuristic it has the bounds of UCS;
// with another it expands a node again whenever it finds a cheaper route to it.
//
// With a [Query.Weight] above 1 it is weighted A* (Pohl, 1970), whose path costs at
// most Weight times the cheapest. It then expands a node again only if the heuristic
// has proved inconsistent, and only as far as that bound needs.
func (s *Searcher[N, C]) AStar(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, aStar[N, C]{}, &q)
}

type aStar[N comparable, C Cost] struct{}

func (aStar[N, C]) findsCheapest() bool { return true }

func (aStar[N, C]) start(t task[N, C]) (engine[N, C], error) {
	return startGuided(t, byCostAndEstimate(t.problem)), nil
}

// bestFirst is the engine of A*. It keeps the best route so far to each node, and
// always expands the open node that ranks first. UCS and greedy search are the same
// loop with another ranking.
type bestFirst[N comparable, C Cost] struct {
	task[N, C]
	ranking ranking[C]
	records records[C]
	open    openList
	cutoffs cutoffs[N, C]

	unseeded []Edge[int32, C] // the starts that are not yet open
	current  int32            // the slot that is closed but not yet expanded, or none
	deferral deferral         // for weighted A*
	closest  closest[C]
}

// advance is the loop of A*. After it returns at a goal, a further call goes on
// from there.
func (b *bestFirst[N, C]) advance() error {
	if err := b.openStarts(); err != nil {
		return err
	}
	for {
		if b.current == none {
			slot := b.closeBest()
			if slot == none {
				if b.reopenToFindAPath() {
					continue
				}
				return b.cutoffs.verdict(&b.records)
			}
			if b.ranking.seeksClosest {
				if err := b.considerClosest(slot); err != nil {
					return err
				}
			}
			b.current = slot
			if b.problem.isGoal(slot) {
				if b.reopenToKeepTheBound() {
					continue
				}
				return nil
			}
		}
		if b.monitor.due() {
			if err := b.monitor.admit(b, b.current); err != nil {
				return err
			}
		}
		if err := b.expand(b.current); err != nil {
			return err
		}
		b.current = none
	}
}

// openStarts puts the starts on the open list.
func (b *bestFirst[N, C]) openStarts() error {
	for len(b.unseeded) > 0 {
		start := b.unseeded[0]
		if b.cutoffs.admitsStart(start) {
			if err := b.relax(none, 0, start, start.Cost); err != nil {
				return err
			}
		}
		b.unseeded = b.unseeded[1:]
		if err := b.monitor.poll(); err != nil {
			return err
		}
	}
	return nil
}

// closeBest closes the open slot that ranks first and returns it, or none. A slot
// whose route improved was queued again, so its older entries are passed over here.
func (b *bestFirst[N, C]) closeBest() int32 {
	for b.open.Len() > 0 {
		entry := b.open.Pop()
		record := b.records.at(entry.Value)
		if record.state == open && b.open.isCurrent(entry) {
			record.state = closed
			return entry.Value
		}
	}
	return none
}

// expand relaxes the edges of a slot. Most edges improve nothing, so a tight loop
// sifts those out first, a batch at a time.
func (b *bestFirst[N, C]) expand(from int32) error {
	edges, err := b.space.edges(from)
	if err != nil {
		return err
	}
	b.monitor.count(len(edges))
	b.records.Reserve(b.space.size())

	base := b.records.at(from).cost()
	headroom := num.Key((b.problem.maxCost - base) / 2)
	for first := 0; first < len(edges); first += batchSize {
		batch := edges[first:min(first+batchSize, len(edges))]
		improving, dearest := b.records.improving(batch, base)
		if dearest >= headroom {
			err = b.relaxChecked(from, edges, first)
			break
		}
		for ; improving != 0; improving &= improving - 1 {
			i := bits.TrailingZeros64(improving)
			if err := b.relax(from, first+i, batch[i], base+batch[i].Cost); err != nil {
				return err
			}
		}
	}
	if b.deferral.consistent && err == nil {
		b.checkConsistency(from, edges)
	}
	return err
}

// relaxChecked is the slow path of expand, for the edges from first on. It checks
// each for a bad cost, overflow and MaxCost.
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
	if record.state != unseen && (cost >= record.cost() || record.state == closed && b.ranking.greedy) {
		return nil
	}
	var estimate C
	if b.ranking.informed {
		if record.state == unseen {
			if viable, err := b.estimate(slot); !viable {
				return err
			}
		}
		estimate = b.records.estimates[slot]
	}

	previous := record.state
	if previous == unseen {
		b.records.Claim(slot)
		b.monitor.stats.Stored++
	}
	record.set(cost, parent)
	if b.records.steps.kept {
		b.keepStep(parent, index, e)
	}
	if previous >= closed && b.postponesReopening(slot, previous) {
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
