package engine

import (
	"math/bits"

	"github.com/pathfinder/pathfinder/internal/num"
)

// AStar is best-first search by cost plus estimate.
var AStar = &Algorithm{findsCheapest: true, start: func(t task) (engine, error) { return startGuided(t, t.rankAsAStar()), nil }}

// aStar is the engine of A* (Hart, Nilsson and Raphael, 1968) for a query with no options. It keeps the best
// route so far to each node, and always expands the open node of least cost plus estimate. If the
// estimates are admissible, the first goal to come has a cheapest route. If they are consistent too, no
// node is expanded twice, and the search takes O(E log E) time. With no estimates it is UCS.
//
// It has the state of a bestFirst, and leaves to that the few nodes whose edges need checks.
type aStar struct{ *bestFirst }

// isPlain reports whether b has none of the options that aStar leaves out.
func (b *bestFirst) isPlain() bool {
	r := &b.ranking
	return r.order.isExact() && r.scale == 1 && r.maxTotal == b.Max && !b.records.steps.kept && !b.problem.FIFO
}

func (a aStar) advance() error {
	return a.runLoop(runAStar[uint64], runAStar[float32], runAStar[float64])
}

// runLoop opens the starts, and runs whichever instance of a loop suits the type of the costs.
func (b *bestFirst) runLoop(forIntegers, forFloat32, forFloat64 func(*bestFirst) error) error {
	switch err := b.openStarts(); {
	case err != nil:
		return err
	case b.IsSingle():
		return forFloat32(b)
	case b.IsFloat():
		return forFloat64(b)
	}
	return forIntegers(b)
}

// runAStar is the loop of A*, in which costs are added as Ts. Splitting it into functions would cost a
// tenth of its speed.
func runAStar[T native](b *bestFirst) (err error) {
	for from := b.current; ; from = none {
		// Close the open node that ranks first.
		if from == none {
			if b.open.Len() == 0 {
				b.current = none
				return b.cutoffs.verdict(&b.records)
			}
			from = b.open.Pop().Value
			if !b.records.at(from).close() {
				continue
			}
			if b.problem.isGoal(from) {
				b.current = from
				return nil
			}
		}
		if b.monitor.due() {
			b.current = from
			if err := b.monitor.admit(&b.records, from); err != nil {
				return err
			}
		}

		// Expand it.
		var edges []Edge
		if rows := b.space.rows; rows != nil {
			edges = rows.Out(from)
		} else if edges, err = b.space.edges(from); err != nil {
			return err
		}
		b.monitor.count(len(edges))
		b.records.Reserve(b.space.size())
		base := b.costOf(from)
		improving, dearest := sift(b.records.Items, edges, num.Narrow[T](base))
		if max(base, dearest) >= b.safeBelow || len(edges) > batchSize {
			if err := b.expand(from, edges); err != nil {
				return err
			}
			continue
		}

		// Relax each edge that gives a cheaper route, and open the node at its end.
		for ; improving != 0; improving &= improving - 1 {
			e := &edges[bits.TrailingZeros64(improving)]
			cost := num.Widen(num.Narrow[T](base) + num.Narrow[T](e.Cost))
			next := b.records.at(e.To)
			if cost >= next.cost() { // a parallel edge has just done better
				continue
			}
			b.improve(e.To, next, cost, from)
			if !b.ranking.informed {
				next.state = open
				b.open.Push(entry{Key: uint64(cost), Value: e.To})
			} else if err := b.rank(e.To, next); err != nil {
				return err
			}
		}
	}
}
