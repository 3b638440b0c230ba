package engine

import (
	"math/bits"

	"github.com/pathfinder/pathfinder/internal/num"
)

// UCS is A* with no estimates.
var UCS = &Algorithm{start: startUCS, findsCheapest: true}

func startUCS(t task) (engine, error) {
	e := startRanked(t, t.rankBy(byCost), false)
	a, isPlain := e.(aStar)
	if rows := t.space.rows; !isPlain || rows == nil || rows.Dearest >= a.safeBelow || t.problem.HasIsGoal {
		return e, nil
	}
	return dijkstra(a), nil
}

// dijkstra is the engine of uniform-cost search (Dijkstra, 1959) for a query with no options, on a
// graph in rows. It always expands the open node of least cost, whose route no other can then beat, and
// takes O(E log E) time.
//
// It is the loop of astar.go less all that calls the caller's code or checks an edge's cost, which
// makes it a fifth quicker. It gives the same answers.
type dijkstra struct{ *bestFirst }

func (d dijkstra) advance() error {
	return d.runLoop(runDijkstra[uint64], runDijkstra[float32], runDijkstra[float64])
}

// runDijkstra is the loop of UCS, in which costs are added as Ts.
func runDijkstra[T native](b *bestFirst) error {
	const cachedEdges = 1 << 15 // about how many stay in the cache of one core
	rows := b.space.rows
	for from := b.current; ; from = none {
		// Close the cheapest open node.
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
		base, edges := b.costOf(from), rows.Out(from)
		if base >= b.safeBelow || len(edges) > HugeExpansion { // these need the checks of A*
			b.current = from
			return runAStar[T](b)
		}
		if b.monitor.isCountedDown() {
			b.current = from
			if err := b.monitor.admit(&b.records, from); err != nil {
				return err
			}
		}
		b.monitor.count(len(edges))

		// Relax each edge that gives a cheaper route, a batch at a time.
		for ; ; edges = edges[batchSize:] {
			improving := siftSafe(b.records.Items, edges[:min(len(edges), batchSize)], num.Narrow[T](base))
			for ; improving != 0; improving &= improving - 1 {
				e := edges[bits.TrailingZeros64(improving)]
				cost := num.Widen(num.Narrow[T](base) + num.Narrow[T](e.Cost))
				next := b.records.at(e.To)
				if cost >= next.cost() { // a parallel edge has just done better
					continue
				}
				b.improve(e.To, next, cost, from)
				next.state = open
				if len(rows.Edges) > cachedEdges { // fetch its edges while it waits
					b.fetched = rows.Edges[min(int(rows.First[e.To]), len(rows.Edges)-1)].To
				}
				b.open.Push(entry{Key: uint64(cost), Value: e.To})
			}
			if len(edges) <= batchSize {
				break
			}
		}
	}
}

// siftSafe is sift for edges whose costs are known to be good. Inlined, it would lose its registers.
//
//go:noinline
func siftSafe[T native](records []record, edges []Edge, base T) (improving uint64) {
	for i := len(edges) - 1; i >= 0; i-- {
		e := &edges[i]
		isCheaper := records[uint32(e.To)].isDearer(num.Widen(base + num.Narrow[T](e.Cost)))
		improving, _ = bits.Add64(improving, improving, isCheaper)
	}
	return improving
}
