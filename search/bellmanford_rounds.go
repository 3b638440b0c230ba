package search

import (
	"slices"

	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/sparse"
)

// bellmanFordRounds is the engine of BellmanFord under a MaxDepth that binds. Round k finds
// the cheapest routes of k edges. It keeps those of earlier rounds, which deeper ones extend.
type bellmanFordRounds[N comparable, C Cost] struct {
	signedSearch[N, C]
	routes    []route[C]          // in order of depth; their nodes are slots
	edgeCosts []C                 // by route, that of its last edge
	latest    sparse.Array[int32] // by slot, one more than the index of its cheapest route, or 0
	mayCycle  bool                // whether any edge so far was negative
}

func (b *bellmanFordRounds[N, C]) search(r *run[N, C]) (*Tree[N, C], error) {
	b.begin(r)
	b.latest.Reserve(b.space.size())
	for _, start := range b.problem.starts {
		if !num.IsInf(start.Cost) {
			b.keep(route[C]{node: start.To, parent: none, cost: start.Cost}, start.Cost)
		}
	}
	first := 0 // the index of the first route that is not yet expanded
	for depth := 0; depth < b.problem.maxDepth && first < len(b.routes); depth++ {
		end := len(b.routes)
		if err := b.runRound(first, end); err != nil {
			return nil, err
		}
		first = end
	}
	b.account(b)
	var cheapest []int32
	for id := range int32(len(b.routes)) {
		if b.cheapestTo(b.routes[id].node) == id {
			cheapest = append(cheapest, id)
		}
	}
	return b.treeOf(b.routes, cheapest)
}

// runRound expands routes[first:end], which are all of one depth.
func (b *bellmanFordRounds[N, C]) runRound(first, end int) error {
	for id := first; id < end; id++ {
		if len(b.routes) > maxSlots {
			return tooManyNodes(b.bytes())
		}
		if err := b.expand(int32(id)); err != nil {
			return err
		}
	}
	// A route of a later round cannot stand in for one that overflowed, as it has fewer edges left.
	for _, slot := range b.overflowed {
		if b.cheapestTo(slot) == none {
			return b.overflowAt(slot)
		}
	}
	b.overflowed = b.overflowed[:0]
	return nil
}

func (b *bellmanFordRounds[N, C]) cheapestTo(slot int32) int32 { return b.latest.Items[slot] - 1 }

// expand keeps each route that extends one by an edge and is the cheapest so far to its end.
func (b *bellmanFordRounds[N, C]) expand(id int32) error {
	from := b.routes[id]
	edges, err := b.edges(b, id, from.node)
	if err != nil {
		return err
	}
	b.latest.Reserve(b.space.size())
	for _, e := range edges {
		b.mayCycle = b.mayCycle || e.Cost < 0
		cost, fits := num.AddSigned(from.cost, e.Cost)
		rival := b.cheapestTo(e.To)
		var cycle []hop[C]
		switch {
		case fits && rival != none && cost >= b.routes[rival].cost:
			continue
		case rival != none && b.mayCycle:
			cycle = b.cycleThrough(id, e)
		}
		switch {
		case !fits:
			err = b.cannotAdd(from.node, e, cycle)
		case cycle != nil:
			err = b.checkCycle(cycle)
		default:
			b.keep(route[C]{node: e.To, parent: id, depth: from.depth + 1, cost: cost}, e.Cost)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// keep makes a route the cheapest to its slot. It replaces one of the same round.
func (b *bellmanFordRounds[N, C]) keep(r route[C], edgeCost C) {
	rival := b.cheapestTo(r.node)
	if rival != none && b.routes[rival].depth == r.depth {
		b.routes[rival] = r
		b.edgeCosts[rival] = edgeCost
		return
	}
	if rival == none {
		b.latest.Claim(r.node)
		b.monitor.stats.Stored++
	}
	b.routes = append(b.routes, r)
	b.edgeCosts = append(b.edgeCosts, edgeCost)
	b.latest.Items[r.node] = int32(len(b.routes))
}

// cycleThrough returns the cycle that an edge closes at the end of a route, or nil.
func (b *bellmanFordRounds[N, C]) cycleThrough(last int32, e Edge[int32, C]) []hop[C] {
	first := last
	for first != none && b.routes[first].node != e.To {
		first = b.routes[first].parent
	}
	if first == none {
		return nil
	}
	var cycle []hop[C]
	for id := last; id != first; id = b.routes[id].parent {
		cycle = append(cycle, hop[C]{slot: b.routes[id].node, cost: b.edgeCosts[id]})
	}
	cycle = append(cycle, hop[C]{slot: e.To, cost: e.Cost})
	slices.Reverse(cycle)
	return cycle
}

func (b *bellmanFordRounds[N, C]) visit(id int32) Visit[N, C] {
	r := b.routes[id]
	parent := none
	if r.parent != none {
		parent = b.routes[r.parent].node
	}
	return b.paths.describe(r.node, parent, r.cost, int(r.depth))
}

func (b *bellmanFordRounds[N, C]) bytes() int64 {
	return memory.Of(b.routes) + memory.Of(b.edgeCosts) + b.latest.Bytes()
}
