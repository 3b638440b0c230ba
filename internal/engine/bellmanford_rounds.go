package engine

import (
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/sparse"
)

// bellmanFordRounds is the engine of BellmanFord under a MaxDepth that binds. Round k finds
// the cheapest routes of k edges. It keeps those of earlier rounds, which deeper ones extend.
type bellmanFordRounds struct {
	signedSearch
	routes   []route             // in order of depth
	latest   sparse.Array[int32] // by slot, one more than the id of its cheapest route, or 0
	mayCycle bool                // whether any edge so far was negative
}

func (b *bellmanFordRounds) search(t task, nodes NodeSet) (Tree, error) {
	b.task = t
	b.monitor.user = b
	b.latest.Reserve(b.space.size())
	for _, start := range b.problem.starts {
		if !b.IsInf(start.Cost) {
			b.keep(routeOf(start))
		}
	}
	first := 0 // the id of the first route that is not yet expanded
	for depth := 0; depth < b.problem.MaxDepth && first < len(b.routes); depth++ {
		end := len(b.routes)
		if err := b.runRound(first, end); err != nil {
			return Tree{}, err
		}
		first = end
	}
	branches := make([]Branch, len(b.routes))
	var cheapest []int32
	for id, r := range b.routes {
		branches[id] = Branch{Node: r.slot, Parent: r.parent, Depth: r.depth, Cost: r.total}
		if b.cheapestTo(r.slot) == int32(id) {
			cheapest = append(cheapest, int32(id))
		}
	}
	return b.treeOf(branches, cheapest, nodes)
}

// runRound expands routes[first:end], which are all of one depth.
func (b *bellmanFordRounds) runRound(first, end int) error {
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

func (b *bellmanFordRounds) cheapestTo(slot int32) int32 { return b.latest.Items[slot] - 1 }

// expand relaxes the edges at the end of a route.
func (b *bellmanFordRounds) expand(id int32) error {
	edges, err := b.edgesToExpand(b, id, b.routes[id].slot)
	if err != nil {
		return err
	}
	b.latest.Reserve(b.space.size())
	for _, e := range edges {
		b.mayCycle = b.mayCycle || b.IsBad(e.Cost)
		if err := b.relax(id, e); err != nil {
			return err
		}
	}
	return nil
}

// relax keeps the route that extends one by an edge, if it is the cheapest so far to its end.
func (b *bellmanFordRounds) relax(id int32, e Edge) error {
	total := b.Plus(b.routes[id].total, e.Cost)
	if !b.FitsSigned(b.routes[id].total, e.Cost, total) {
		return b.cannotAdd(b, id, e)
	}
	rival := b.cheapestTo(e.To)
	if rival != none && !b.Less(total, b.routes[rival].total) {
		return nil
	}
	if rival != none && b.mayCycle {
		if cycle := cycleThrough(b, id, e); cycle != nil {
			return b.checkCycle(cycle)
		}
	}
	b.keep(route{hop: hop{slot: e.To, cost: e.Cost}, total: total, parent: id, depth: b.routes[id].depth + 1})
	return nil
}

// keep makes a route the cheapest to its slot. It replaces one of the same round.
func (b *bellmanFordRounds) keep(r route) {
	rival := b.cheapestTo(r.slot)
	if rival != none && b.routes[rival].depth == r.depth {
		b.routes[rival] = r
		return
	}
	if rival == none {
		b.latest.Claim(r.slot)
		b.monitor.stats.Stored++
	}
	b.routes = append(b.routes, r)
	b.latest.Items[r.slot] = int32(len(b.routes))
}

func (b *bellmanFordRounds) route(id int32) route { return b.routes[id] }

func (b *bellmanFordRounds) bytes() int64 {
	return b.signedSearch.bytes() + memory.Of(b.routes) + b.latest.Bytes()
}
