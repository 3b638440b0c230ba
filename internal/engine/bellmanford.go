package engine

import (
	"context"
	"errors"

	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/sparse"
)

// BellmanFord returns the tree of a graph whose edges may be negative. With an error it is empty.
func BellmanFord(ctx context.Context, r *Run, nodes NodeSet) (Tree, error) {
	if err := r.prepare(ctx, sweepingSigned); err != nil {
		return Tree{}, err
	}
	tree, err := spareEngine[bellmanFord](&r.spares).search(r.task, nodes)
	if errors.Is(err, errDepthBinds) {
		tree, err = new(bellmanFordRounds).search(r.task, nodes)
	}
	tree.Stats = r.monitor.report()
	return tree, err
}

// bellmanFord is the engine of the Bellman-Ford algorithm (Bellman, 1958), which finds cheapest paths
// or a negative cycle in O(V·E) time at worst. When a node's cost falls, it drops the routes that go
// on from there at once (Tarjan, 1981), and so finds a cycle as soon as it closes.
//
// Its routes form a forest, whose nodes are also linked in preorder. The descendants of a node are
// thus the nodes after it that are deeper.
type bellmanFord struct {
	signedSearch
	nodes sparse.Array[forestNode] // by slot
	first int32                    // in preorder, or none
	pass  []int32                  // the slots to expand in this pass
	queue []int32                  // and in the next
}

// A forestNode is the best route so far to a slot.
type forestNode struct {
	cost           Cost
	edgeCost       Cost // of the edge from its parent
	parent         int32
	depth          int32
	previous, next int32 // in preorder, or none

	isReached  bool
	isInForest bool // if not, an ancestor has become cheaper, and so will this node
	isQueued   bool
}

func (b *bellmanFord) search(t task, nodes NodeSet) (Tree, error) {
	b.signedSearch = signedSearch{task: t}
	b.monitor.user = b
	b.first = none
	b.pass = b.pass[:0]
	b.queue = b.queue[:0]
	b.nodes.Reset()
	b.nodes.Reserve(b.space.size())
	for _, start := range b.problem.starts {
		if !b.IsInf(start.Cost) && !b.nodes.Items[start.To].isReached {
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
				return Tree{}, err
			}
		}
	}
	return b.tree(nodes)
}

// expand relaxes the edges of a slot.
func (b *bellmanFord) expand(from int32) error {
	if int(b.nodes.Items[from].depth) >= b.problem.MaxDepth {
		return errDepthBinds
	}
	edges, err := b.edgesToExpand(b, from, from)
	if err != nil {
		return err
	}
	b.nodes.Reserve(b.space.size())
	switch {
	case b.IsSingle():
		return relaxAll[float32](b, from, edges)
	case b.IsFloat():
		return relaxAll[float64](b, from, edges)
	case b.IsSigned():
		return relaxAll[int64](b, from, edges)
	}
	return relaxAll[uint64](b, from, edges)
}

// relaxAll relaxes some edges of a slot, adding costs as Ts.
func relaxAll[T native | int64](b *bellmanFord, from int32, edges []Edge) (err error) {
	nodes := b.nodes.Items
	base := num.Narrow[T](nodes[from].cost)
	for _, e := range edges {
		to := &nodes[e.To]
		known := num.Narrow[T](to.cost)
		cost, fits := num.AddSigned(base, num.Narrow[T](e.Cost))
		switch {
		case cost > known && to.isReached && (num.IsFloat[T]() || fits):
			continue // most edges improve nothing; an integer sum must fit to be compared, as it wraps
		case !b.FitsSigned(num.Widen(base), e.Cost, num.Widen(cost)):
			err = b.cannotAdd(b, from, e)
		case cost != known || !to.isInForest:
			// Rounding may hide that a node out of the forest has become cheaper, so a tie will do.
			err = b.improve(from, e, num.Widen(cost))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// improve gives the end of an edge the route through it, unless that closes a cycle.
func (b *bellmanFord) improve(from int32, e Edge, cost Cost) error {
	if b.nodes.Items[e.To].isInForest {
		if b.descendsFrom(from, e.To) {
			return b.checkCycle(cycleThrough(b, from, e))
		}
		b.detach(e.To)
	}
	b.attach(from, e, cost)
	return nil
}

// descendsFrom reports whether a slot is in the subtree of another. It may walk that whole
// subtree, which adds nothing to the bound on time, since detach then walks it too.
func (b *bellmanFord) descendsFrom(slot, root int32) bool {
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
func (b *bellmanFord) detach(root int32) {
	nodes := b.nodes.Items
	after := nodes[root].next
	for ; after != none && nodes[after].depth > nodes[root].depth; after = nodes[after].next {
		nodes[after].isInForest = false
	}
	b.link(nodes[root].previous, after)
}

// attach puts the end of an edge in the forest under parent, which is none for a start.
func (b *bellmanFord) attach(parent int32, e Edge, cost Cost) {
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
func (b *bellmanFord) link(before, after int32) {
	if before == none {
		b.first = after
	} else {
		b.nodes.Items[before].next = after
	}
	if after != none {
		b.nodes.Items[after].previous = before
	}
}

// tree returns the forest as a Tree.
func (b *bellmanFord) tree(nodes NodeSet) (Tree, error) {
	for _, slot := range b.overflowed {
		if !b.nodes.Items[slot].isReached {
			return Tree{}, b.overflowAt(slot)
		}
	}
	branches := make([]Branch, 0, b.monitor.stats.Stored)
	cheapest := make([]int32, 0, b.monitor.stats.Stored)
	var ancestors []int32 // the index in branches of the latest node of each depth
	for slot := b.first; slot != none; slot = b.nodes.Items[slot].next {
		node := &b.nodes.Items[slot]
		parent := none
		if node.depth > 0 {
			parent = ancestors[node.depth-1]
		}
		ancestors = append(ancestors[:node.depth], int32(len(branches)))
		cheapest = append(cheapest, int32(len(branches)))
		branches = append(branches, Branch{Node: slot, Parent: parent, Depth: node.depth, Cost: node.cost})
	}
	return b.treeOf(branches, cheapest, nodes)
}

func (b *bellmanFord) route(slot int32) route {
	node := &b.nodes.Items[slot]
	return route{hop: hop{slot: slot, cost: node.edgeCost}, total: node.cost, parent: node.parent, depth: node.depth}
}

func (b *bellmanFord) bytes() int64 {
	return b.signedSearch.bytes() + b.nodes.Bytes() + memory.Of(b.pass) + memory.Of(b.queue)
}
