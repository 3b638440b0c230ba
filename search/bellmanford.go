package search

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/sparse"
)

// BellmanFord is [Searcher.Tree] for a graph whose edges may cost less than nothing
// (Bellman, 1958). If the starts can reach a cycle of negative cost, no path is cheapest, and
// it returns a [*NegativeCycleError]. With any error the Tree is empty, as no cost was final.
//
// When a node's cost falls, the routes that go on from it are dropped at once (Tarjan, 1981).
// That finds a cycle as soon as it closes, and on most graphs takes far less than the worst
// case of O(V·E) time.
//
// A sum that does not fit in C, above or below, gives [ErrOverflow] if it may matter. An edge of
// NaN or -Inf gives [ErrBadCost]. A cycle of floating-point costs is negative only if its sum
// is further below zero than rounding explains, so 0.3 - 0.1 - 0.2 is free. So is one whose sum
// is too small to change the cost of the route to it.
//
// A dear route may yet become cheap, so MaxCost only leaves nodes out of the Tree, and saves
// no work. Under MaxDepth, only cycles within that many edges are found.
func (s *Searcher[N, C]) BellmanFord(ctx context.Context, q Query[N, C]) (*Tree[N, C], error) {
	r := borrow[N, C]()
	defer r.release()
	if err := r.resetSigned(s.graph, &q, true); err != nil {
		return new(Tree[N, C]), err
	}
	if err := r.begin(ctx, q.MaxExpanded); err != nil {
		return new(Tree[N, C]), err
	}
	tree, err := spareEngine[bellmanFord[N, C]](&r.spares).search(r)
	if errors.Is(err, errDepthBinds) {
		tree, err = new(bellmanFordRounds[N, C]).search(r)
	}
	if err != nil {
		tree = new(Tree[N, C])
	}
	tree.stats = r.stats()
	return tree, err
}

// A NegativeCycleError holds a cycle whose edges add up to less than zero.
type NegativeCycleError[N comparable] struct {
	Cycle []N // in order, each node once; an edge leads from the last to the first
}

func (e *NegativeCycleError[N]) Error() string {
	const mostNamed = 20
	if len(e.Cycle) > mostNamed {
		return fmt.Sprintf("negative cycle of %d nodes, beginning %v", len(e.Cycle), e.Cycle[:mostNamed])
	}
	return fmt.Sprintf("negative cycle: %v", e.Cycle)
}

// bellmanFord is the engine of the Bellman-Ford algorithm. Its routes form a forest, whose
// nodes are also linked in preorder. The descendants of a node are thus the nodes after it
// that are deeper.
type bellmanFord[N comparable, C Cost] struct {
	signedSearch[N, C]
	nodes sparse.Array[forestNode[C]] // by slot
	first int32                       // in preorder, or none
	pass  []int32                     // the slots to expand in this pass
	queue []int32                     // and in the next
}

// A forestNode is the best route so far to a slot.
type forestNode[C Cost] struct {
	cost           C
	edgeCost       C // of the edge from its parent
	parent         int32
	depth          int32
	previous, next int32 // in preorder, or none

	isReached  bool
	isInForest bool // if not, an ancestor has become cheaper, and so will this node
	isQueued   bool
}

func (b *bellmanFord[N, C]) search(r *run[N, C]) (*Tree[N, C], error) {
	b.begin(r)
	b.first = none
	b.pass = b.pass[:0]
	b.queue = b.queue[:0]
	b.nodes.Reset()
	b.nodes.Reserve(b.space.size())
	for _, start := range b.problem.starts {
		if !num.IsInf(start.Cost) && !b.nodes.Items[start.To].isReached {
			b.attach(none, start, start.Cost)
		}
	}
	for len(b.queue) > 0 {
		b.pass, b.queue = b.queue, b.pass[:0]
		for _, slot := range b.pass {
			b.nodes.Items[slot].isQueued = false
			if !b.nodes.Items[slot].isInForest {
				continue
			}
			if err := b.expand(slot); err != nil {
				return nil, err
			}
		}
	}
	return b.tree()
}

// expand relaxes the edges of a slot.
func (b *bellmanFord[N, C]) expand(from int32) error {
	if int(b.nodes.Items[from].depth) >= b.problem.maxDepth {
		return errDepthBinds
	}
	edges, err := b.edges(b, from, from)
	if err != nil {
		return err
	}
	b.nodes.Reserve(b.space.size())
	nodes := b.nodes.Items
	base := nodes[from].cost
	for _, e := range edges {
		// Most edges improve nothing, so skip them without calling relax. An integer sum must fit
		// before it is compared, as it wraps. A floating-point one overflows to an infinity of the
		// right sign, so it needs no such check.
		to := &nodes[e.To]
		cost, fits := num.AddSigned(base, e.Cost)
		if cost > to.cost && to.isReached && (num.IsFloat[C]() || fits) {
			continue
		}
		if err := b.relax(from, e); err != nil {
			return err
		}
	}
	return nil
}

// relax gives the end of an edge the route through it, if that is its best so far.
func (b *bellmanFord[N, C]) relax(from int32, e Edge[int32, C]) error {
	cost, fits := num.AddSigned(b.nodes.Items[from].cost, e.Cost)
	if !fits {
		var cycle []hop[C]
		if e.Cost < 0 {
			cycle = b.cycleThrough(from, e)
		}
		return b.cannotAdd(from, e, cycle)
	}
	// Rounding may hide that a node out of the forest has become cheaper, so a tie will do.
	to := &b.nodes.Items[e.To]
	if to.isReached && (cost > to.cost || cost == to.cost && to.isInForest) {
		return nil
	}
	if to.isInForest {
		if b.descendsFrom(from, e.To) {
			return b.checkCycle(b.cycleThrough(from, e))
		}
		b.detach(e.To)
	}
	b.attach(from, e, cost)
	return nil
}

// descendsFrom reports whether a slot is in the subtree of another. It may walk that whole
// subtree, which adds nothing to the bound on time, since detach then walks it too.
func (b *bellmanFord[N, C]) descendsFrom(slot, root int32) bool {
	nodes := b.nodes.Items
	depth := nodes[root].depth
	if nodes[slot].depth <= depth {
		return slot == root
	}
	for n := nodes[root].next; n != none && nodes[n].depth > depth; n = nodes[n].next {
		if n == slot {
			return true
		}
	}
	return false
}

// detach takes a slot and its descendants out of the forest.
func (b *bellmanFord[N, C]) detach(root int32) {
	nodes := b.nodes.Items
	after := nodes[root].next
	for ; after != none && nodes[after].depth > nodes[root].depth; after = nodes[after].next {
		nodes[after].isInForest = false
	}
	b.link(nodes[root].previous, after)
}

// attach puts the end of an edge in the forest under parent, which is none for a start.
func (b *bellmanFord[N, C]) attach(parent int32, e Edge[int32, C], cost C) {
	node := &b.nodes.Items[e.To]
	if !node.isReached {
		b.nodes.Claim(e.To)
		b.monitor.stats.Stored++
		node.isReached = true
	}
	node.cost = cost
	node.edgeCost = e.Cost
	node.parent = parent
	node.isInForest = true

	after := b.first
	if parent != none {
		node.depth = b.nodes.Items[parent].depth + 1
		after = b.nodes.Items[parent].next
	}
	b.link(parent, e.To)
	b.link(e.To, after)
	if !node.isQueued {
		node.isQueued = true
		b.queue = append(b.queue, e.To)
	}
}

// link makes two slots neighbours in preorder. Either may be none.
func (b *bellmanFord[N, C]) link(before, after int32) {
	if before == none {
		b.first = after
	} else {
		b.nodes.Items[before].next = after
	}
	if after != none {
		b.nodes.Items[after].previous = before
	}
}

// cycleThrough returns the cycle that an edge closes in the forest, or nil.
func (b *bellmanFord[N, C]) cycleThrough(from int32, e Edge[int32, C]) []hop[C] {
	var cycle []hop[C]
	for slot := from; slot != e.To; slot = b.nodes.Items[slot].parent {
		if slot == none {
			return nil
		}
		cycle = append(cycle, hop[C]{slot: slot, cost: b.nodes.Items[slot].edgeCost})
	}
	cycle = append(cycle, hop[C]{slot: e.To, cost: e.Cost})
	slices.Reverse(cycle)
	return cycle
}

// tree returns the forest as a Tree.
func (b *bellmanFord[N, C]) tree() (*Tree[N, C], error) {
	for _, slot := range b.overflowed {
		if !b.nodes.Items[slot].isReached {
			return nil, b.overflowAt(slot)
		}
	}
	b.account(b)
	routes := make([]route[C], 0, b.monitor.stats.Stored)
	cheapest := make([]int32, 0, b.monitor.stats.Stored)
	var ancestors []int32 // the index in routes of the latest node of each depth
	for slot := b.first; slot != none; slot = b.nodes.Items[slot].next {
		node := &b.nodes.Items[slot]
		parent := none
		if node.depth > 0 {
			parent = ancestors[node.depth-1]
		}
		ancestors = append(ancestors[:node.depth], int32(len(routes)))
		cheapest = append(cheapest, int32(len(routes)))
		routes = append(routes, route[C]{node: slot, parent: parent, depth: node.depth, cost: node.cost})
	}
	return b.treeOf(routes, cheapest)
}

func (b *bellmanFord[N, C]) visit(slot int32) Visit[N, C] {
	node := &b.nodes.Items[slot]
	return b.paths.describe(slot, node.parent, node.cost, int(node.depth))
}

func (b *bellmanFord[N, C]) bytes() int64 {
	return b.nodes.Bytes() + memory.Of(b.pass) + memory.Of(b.queue)
}
