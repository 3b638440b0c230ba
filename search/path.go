package search

import (
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
)

// A pathMaker turns an engine's slots into a Result. Its methods are not those of a task, as
// the compiler would then copy them for every engine and every type of node.
type pathMaker[N comparable, C Cost] struct {
	space   *space[N, C]
	problem *problem[N, C]
	hops    []hop[C]    // a buffer for a path
	trail   trail[N, C] // for the engines that have no records to make a path from
}

// A hop is one node of a path, with the edge that leads to it.
type hop[C Cost] struct {
	slot int32
	edge int32 // its index among the edges of the node before
	cost C     // of that edge, or for a start the cost already paid
}

// result returns the path that hops describe.
func (m *pathMaker[N, C]) result(hops []hop[C]) (Result[N, C], error) {
	nodes := make([]N, len(hops))
	for i, h := range hops {
		nodes[i] = m.space.node(h.slot)
	}
	return m.addUp(nodes, hops)
}

// addUp returns the path through nodes, at the costs of the hops to them.
func (m *pathMaker[N, C]) addUp(nodes []N, hops []hop[C]) (Result[N, C], error) {
	res := Result[N, C]{Path: nodes, Costs: make([]C, len(hops))}
	for i, h := range hops {
		total, fits := num.Add(res.Cost, h.cost)
		if !fits {
			return Result[N, C]{}, fmt.Errorf("%w: at %v", ErrOverflow, nodes[i])
		}
		res.Cost = total
		res.Costs[i] = total
	}
	if m.problem.query.RecordEdges {
		res.Edges = make([]int, len(hops)-1)
		for i, h := range hops[1:] {
			res.Edges[i] = int(h.edge)
		}
	}
	return res, nil
}

// pathOfOne returns the path that begins and ends at a start.
func (m *pathMaker[N, C]) pathOfOne(start int32) (Result[N, C], error) {
	return m.result([]hop[C]{{slot: start, cost: m.problem.startCost(start)}})
}

// pathOfFirstStart is the closest path of a search that has visited nothing. It passes over
// the starts that cost too much to be used, unless all do.
func (m *pathMaker[N, C]) pathOfFirstStart() (Result[N, C], error) {
	for _, start := range m.problem.starts {
		if start.Cost <= m.problem.maxCost {
			return m.pathOfOne(start.To)
		}
	}
	return m.pathOfOne(m.problem.starts[0].To)
}

// price completes hops of which only the slots are known, by asking the graph for
// the cheapest edge to each. It serves engines that do not keep costs, or whose
// costs may be stale.
func (m *pathMaker[N, C]) price(hops []hop[C]) error {
	hops[0].cost = m.problem.startCost(hops[0].slot)
	for i := 1; i < len(hops); i++ {
		from, to := hops[i-1].slot, hops[i].slot
		edges, err := m.space.edges(from)
		if err != nil {
			return err
		}
		best := cheapestEdge(edges, to)
		if best < 0 {
			return fmt.Errorf("%w: no edge from %v to %v", ErrChanged, m.space.node(from), m.space.node(to))
		}
		if num.IsBad(edges[best].Cost) {
			return m.space.badEdge(from, edges[best])
		}
		hops[i].edge = m.space.origin(best)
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
func (m *pathMaker[N, C]) routeTo(end int32, parents tree) []hop[C] {
	hops := m.hops[:0]
	for slot := end; slot != none; slot = parents.parentOf(slot) {
		hops = append(hops, hop[C]{slot: slot})
	}
	slices.Reverse(hops)
	m.hops = hops
	return hops
}
