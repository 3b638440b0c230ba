package search

import (
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
)

// A hop is one node of a path, with the edge that leads to it.
type hop[C Cost] struct {
	slot int32
	edge int32 // its index among the edges of the node before
	cost C     // of that edge, or for a start the cost already paid
}

// result returns the path that hops describe.
func (t *task[N, C]) result(hops []hop[C]) (Result[N, C], error) {
	nodes := make([]N, len(hops))
	for i, h := range hops {
		nodes[i] = t.space.node(h.slot)
	}
	return t.addUp(nodes, hops)
}

// addUp returns the path through nodes, at the costs of the hops to them.
func (t *task[N, C]) addUp(nodes []N, hops []hop[C]) (Result[N, C], error) {
	res := Result[N, C]{Path: nodes, Costs: make([]C, len(hops))}
	for i, h := range hops {
		total, fits := num.Add(res.Cost, h.cost)
		if !fits {
			return Result[N, C]{}, fmt.Errorf("%w: at %v", ErrOverflow, nodes[i])
		}
		res.Cost = total
		res.Costs[i] = total
	}
	if t.problem.query.RecordEdges {
		res.Edges = make([]int, len(hops)-1)
		for i, h := range hops[1:] {
			res.Edges[i] = int(h.edge)
		}
	}
	return res, nil
}

// pathOfOne returns the path that begins and ends at a start.
func (t *task[N, C]) pathOfOne(start int32) (Result[N, C], error) {
	return t.result([]hop[C]{{slot: start, cost: t.problem.startCost(start)}})
}

// pathOfFirstStart is the closest path of a search that has visited nothing. It passes over
// the starts that cost too much to be used, unless all do.
func (t *task[N, C]) pathOfFirstStart() (Result[N, C], error) {
	for _, start := range t.problem.starts {
		if start.Cost <= t.problem.maxCost {
			return t.pathOfOne(start.To)
		}
	}
	return t.pathOfOne(t.problem.starts[0].To)
}

// price completes hops of which only the slots are known, by asking the graph for
// the cheapest edge to each. It serves engines that do not keep costs, or whose
// costs may be stale.
func (t *task[N, C]) price(hops []hop[C]) error {
	hops[0].cost = t.problem.startCost(hops[0].slot)
	for i := 1; i < len(hops); i++ {
		from, to := hops[i-1].slot, hops[i].slot
		edges, err := t.space.edges(from)
		if err != nil {
			return err
		}
		best := cheapestEdge(edges, to)
		if best < 0 {
			return fmt.Errorf("%w: no edge from %v to %v", ErrChanged, t.space.node(from), t.space.node(to))
		}
		if num.IsBad(edges[best].Cost) {
			return t.space.badEdge(from, edges[best])
		}
		hops[i].edge = t.space.origin(best)
		hops[i].cost = edges[best].Cost
	}
	return nil
}

// cheapestEdge returns the index of the first cheapest passable edge to a slot, or
// -1. An edge with a bad cost comes before any other.
func cheapestEdge[C Cost](edges []Edge[int32, C], to int32) int {
	best := -1
	for i, e := range edges {
		if e.To != to || num.IsInf(e.Cost) {
			continue
		}
		if num.IsBad(e.Cost) {
			return i
		}
		if best < 0 || e.Cost < edges[best].Cost {
			best = i
		}
	}
	return best
}

// A tree knows the parent of each slot that it has reached; a start's is none.
type tree interface {
	parentOf(slot int32) int32
}

// routeTo returns the slots from a start to end, as hops that are yet to be priced.
// They are valid until the next call.
func (t *task[N, C]) routeTo(end int32, parents tree) []hop[C] {
	hops := t.spares.hops[:0]
	for slot := end; slot != none; slot = parents.parentOf(slot) {
		hops = append(hops, hop[C]{slot: slot})
	}
	slices.Reverse(hops)
	t.spares.hops = hops
	return hops
}
