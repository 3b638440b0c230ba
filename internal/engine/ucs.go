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
	d := spareEngine[dijkstra](t.spares)
	d.bestFirst = a.bestFirst
	return d, nil
}

// dijkstra is the engine of uniform-cost search (Dijkstra, 1959) for a query with no options, on a
// graph in rows. It always expands the open node of least cost, whose route no other can then beat, and
// takes O(E log E) time.
//
// It has the state of A*, and gives the same answers. It is quicker as it calls none of the caller's code,
// and checks no edge's cost. Once the routes are so dear that it would have to, A* goes on in its place.
type dijkstra struct {
	*bestFirst
	offers []Edge // a buffer for the ends of edges, and the costs of the routes through those
	sink   int32  // keeps the compiler from dropping the load that prefetches
}

// cachedEdges is about how many edges stay in the cache of one core.
const cachedEdges = 1 << 15

func (d *dijkstra) advance() error {
	b, rows := d.bestFirst, d.space.rows
	if err := b.openStarts(); err != nil {
		return err
	}
	for from := b.current; ; {
		if from != none {
			base := b.costOf(from)
			if base >= b.safeBelow || b.monitor.isCountedDown() {
				b.current = from
				if base >= b.safeBelow {
					return aStar{b}.advance()
				}
				if err := b.monitor.admit(&b.records, from); err != nil {
					return err
				}
			}
			edges := rows.Out(from)
			b.monitor.count(len(edges))
			if len(edges) > len(d.offers) {
				d.offers = make([]Edge, 2*len(edges))
			}
			var offers []Edge
			switch {
			case b.IsSingle():
				offers = cheaper[float32](d.offers, &b.records, edges, base)
			case b.IsFloat():
				offers = cheaper[float64](d.offers, &b.records, edges, base)
			default:
				offers = cheaper[uint64](d.offers, &b.records, edges, base)
			}
			for _, offer := range offers {
				next := b.records.at(offer.To)
				if offer.Cost >= next.cost() { // a parallel edge has just done better
					continue
				}
				isNew := oneIf(next.state == unseen)
				b.records.ClaimIf(offer.To, isNew)
				b.monitor.stats.Stored += int(isNew)
				next.set(offer.Cost, from)
				next.state = open
				if len(rows.Edges) > cachedEdges {
					d.sink = rows.Edges[min(int(rows.First[offer.To]), len(rows.Edges)-1)].To
				}
				b.open.Push(entry{Key: uint64(offer.Cost), Value: offer.To})
			}
		}
		for {
			if b.open.Len() == 0 {
				b.current = none
				return b.cutoffs.verdict(&b.records)
			}
			from = b.open.Pop().Value
			if r := b.records.at(from); r.state == open {
				r.state = closed
				break
			}
		}
		if b.problem.isGoal(from) {
			b.current = from
			return nil
		}
	}
}

// cheaper returns, in dst, the routes through some edges that are cheaper than the records of their ends.
// It has no branch that depends on the data, and is kept out of its caller so that its variables stay in registers.
//
//go:noinline
func cheaper[T native](dst []Edge, rs *records, edges []Edge, base Cost) []Edge {
	records, from := rs.Items, num.Narrow[T](base)
	var count uint64
	for _, e := range edges {
		cost := num.Widen(from + num.Narrow[T](e.Cost))
		dst[count] = Edge{To: e.To, Cost: cost}
		count, _ = bits.Add64(count, 0, records[e.To].isDearer(cost))
	}
	return dst[:count]
}
