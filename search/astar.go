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

	hasOptions bool   // whether relaxing an edge takes more than plain A* does
	safeBelow  uint64 // the num.Key below which two costs can be added with no check

	unseeded []Edge[int32, C] // the starts that are not yet open
	current  int32            // the slot that is closed but not yet expanded, or none
	deferral deferral         // for weighted A*
	closest  closest[C]
}

// advance is the loop of A*. After it returns at a goal, or is paused, a further call
// goes on from there.
//
// Splitting it into functions would cost a tenth of its speed. bestfirst.go starts it and
// reads its results. options.go relaxes the edges of a query that has options, and weighted.go
// has the two methods that reopen nodes for a Weight.
func (b *bestFirst[N, C]) advance() (err error) {
	if err := b.resume(); err != nil {
		return err
	}
	space, monitor := b.space, b.monitor
	for b.open.Len() > 0 || b.reopenToFindAPath() {
		// Close the open node that ranks first. One whose route improved was queued
		// again, so its older entries are passed over.
		best := b.open.Pop()
		from := best.Value
		record := b.records.at(from)
		if record.state != open || !b.open.isCurrent(best) {
			continue
		}
		record.state = closed
		base := record.cost()
		if b.ranking.seeksClosest {
			if err := b.considerClosest(from); err != nil {
				return err
			}
		}
		if b.problem.isGoal(from) {
			b.current = from
			if b.reopenToKeepTheBound() {
				continue
			}
			return nil
		}
		if monitor.due() {
			if err := monitor.admit(b, from); err != nil {
				b.current = from
				return err
			}
		}

		// Expand it.
		var edges []Edge[int32, C]
		if space.direct { // the usual case of space.edges, written out to save a call
			edges = space.numbered.NumberedEdges(space.slotted, from)
			fit(&space.slotted, len(edges))
		} else if edges, err = b.edges(from); err != nil {
			return err
		}
		monitor.count(len(edges))
		if b.hasOptions || len(edges) > batchSize {
			if err := b.relaxWithOptions(from, edges); err != nil {
				return err
			}
			continue
		}
		improving, dearest := sift(b.records.Items, edges, base)
		if max(dearest, num.Key(base)) >= b.safeBelow {
			if err := b.relaxWithOptions(from, edges); err != nil {
				return err
			}
			continue
		}

		// Relax each edge that gives a cheaper route, and open the node at its end.
		for ; improving != 0; improving &= improving - 1 {
			e := &edges[bits.TrailingZeros64(improving)]
			cost := base + e.Cost
			next := b.records.at(e.To)
			if !next.isDearerThan(cost) { // a parallel edge has just done better
				continue
			}
			isNew := oneIf(next.state == unseen)
			b.records.ClaimIf(e.To, isNew)
			monitor.stats.Stored += int(isNew)
			next.set(cost, from)
			if !b.ranking.informed {
				next.state = open
				b.open.Push(entry{Key: num.Key(cost), Value: e.To})
			} else if err := b.openByEstimate(e.To, next); err != nil {
				return err
			}
		}
	}
	return b.cutoffs.verdict(&b.records)
}

// openByEstimate puts a slot on the open list at f = g + h, unless the heuristic says
// that no path leads on from it. Among equal totals, the least h goes first.
func (b *bestFirst[N, C]) openByEstimate(slot int32, record *record[C]) error {
	var h C
	if record.state == unseen {
		var err error
		h, err = b.problem.guide.estimate(b.space.node(slot))
		if err != nil {
			return err
		}
		b.records.setEstimate(slot, h)
		if num.IsInf(h) {
			record.prune()
			return nil
		}
	} else {
		h = b.records.estimates[slot]
		if record.state == closed { // only an inconsistent heuristic reopens a node
			b.records.stale = true
		}
	}
	record.state = open
	f := b.ranking.total(record.cost(), h)
	b.open.Push(entry{Key: num.Key(f), Tie: num.ShortKey(h), Value: slot})
	return nil
}
