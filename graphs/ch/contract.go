package ch

import (
	"context"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/search"
)

const (
	forward, backward = 0, 1

	// These bound the build. Roads need a small part of each.
	workPerItem      = 3000    // edges looked at, per node and edge of the graph
	shortcutsPerEdge = 4       // beyond which the rest is left as the core
	maxPairs         = 100_000 // of an edge in and an edge out, for a node to be contracted

	effortPerPair = 15 // edges that a witness search may look at: the high nodes are few, and matter most
	maxEffort     = 5000

	never = math.MaxUint64 // the priority of a node that stays in the core
)

// A neighbour is an arc between two nodes that are not contracted yet.
type neighbour[C search.Cost] struct {
	cost      C
	node, arc int32
	hops      int32 // the edges that it stands for
}

// A bypass is a shortcut that contracting a node would need.
type bypass[C search.Cost] struct{ in, out neighbour[C] }

// A contractor takes the nodes out of a graph one by one, least important first, adding the
// shortcuts that keep the costs between the others.
type contractor[C search.Cost] struct {
	plan
	neighbours [2][][]neighbour[C] // forward and backward, by node
	levels     []int32             // the longest chain of contracted nodes below each
	edges      int
	bypasses   []bypass[C] // of the node last appraised
	witness[C]
}

func newContractor[C search.Cost](ctx context.Context, nodes int, arcs []csr.Arc[C]) (*contractor[C], error) {
	c := &contractor[C]{levels: make([]int32, nodes), edges: len(arcs)}
	c.neighbours = [2][][]neighbour[C]{make([][]neighbour[C], nodes), make([][]neighbour[C], nodes)}
	c.marks = make([]mark[C], nodes)
	// Arcs come in order of their tails, so a node's latest arc in tells of parallel ones.
	for i, a := range arcs {
		if err := poll(ctx, i); err != nil {
			return nil, err
		}
		if in := c.neighbours[backward][a.To]; a.From != a.To && !num.IsInf(a.Cost) {
			c.connect(a.From, neighbour[C]{a.Cost, a.To, int32(i), 1}, len(in) > 0 && in[len(in)-1].node == a.From)
		}
	}
	return c, nil
}

// connect adds an arc, or puts it in place of a dearer parallel one.
func (c *contractor[C]) connect(from int32, to neighbour[C], mayExist bool) {
	back := to
	back.node = from
	put := func(list *[]neighbour[C], n neighbour[C]) {
		for i := 0; mayExist && i < len(*list); i++ {
			if old := &(*list)[len(*list)-1-i]; old.node == n.node {
				if n.cost < old.cost {
					*old = n
				}
				return
			}
		}
		*list = append(*list, n)
	}
	put(&c.neighbours[forward][from], to)
	put(&c.neighbours[backward][to.node], back)
}

// run contracts nodes in order of priority. Priorities go stale as neighbours are contracted, so
// each is worked out again when its node comes up.
func (c *contractor[C]) run(ctx context.Context, progress func(done, total int64)) error {
	nodes := len(c.levels)
	var queue pq.Heap[int32]
	push := func(node int32, priority uint64) {
		// Scattered ties keep the hierarchy shallow along a road.
		queue.Push(pq.Item[int32]{Key: priority, Tie: uint32(node) * 0x9e3779b1, Value: node})
	}
	report := func(done int) {
		if progress != nil {
			progress(int64(done), int64(nodes))
		}
	}
	maxWork := int64(nodes+c.edges) * workPerItem
	maxShortcuts := int(min(int64(c.edges)*shortcutsPerEdge, csr.MaxEdges-maxPairs-int64(c.edges)))
	appraise := func(node int32) uint64 {
		if c.work > maxWork || len(c.shortcuts) > maxShortcuts || ctx.Err() != nil {
			return never
		}
		return c.appraise(node)
	}
	for node := range int32(nodes) {
		if err := ctx.Err(); err != nil {
			return err
		}
		push(node, appraise(node))
	}
	var core []int32
	for queue.Len() > 0 && ctx.Err() == nil {
		node := queue.Pop().Value
		switch priority := appraise(node); {
		case queue.Len() > 0 && priority > queue.Min().Key:
			push(node, priority)
		case priority == never:
			core = append(core, node)
		default:
			if c.contract(node); len(c.order)%1024 == 0 {
				report(len(c.order))
			}
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	c.core, c.order = int32(len(c.order)), append(c.order, core...)
	report(nodes)
	return nil
}

// appraise finds a node's bypasses, and returns its priority: its level, plus the ratios of arcs
// and of hops added to those removed (Dibbelt, Strasser and Wagner, 2016).
func (c *contractor[C]) appraise(node int32) uint64 {
	ins, outs := c.neighbours[backward][node], c.neighbours[forward][node]
	if len(ins) > 0 && len(outs) > maxPairs/len(ins) {
		return never
	}
	c.bypasses = c.bypasses[:0]
	addedHops, removedHops := uint64(1), uint64(1)
	for _, in := range ins {
		removedHops += uint64(in.hops)
		c.search(c.neighbours[forward], node, in, outs, min(effortPerPair*int64(len(ins)*len(outs)), maxEffort))
		for _, out := range outs {
			if cost, fits := num.Add(in.cost, out.cost); out.node != in.node && !c.found(out.node, cost) {
				if int(in.hops)+int(out.hops) > maxHops(c.edges) {
					return never
				}
				if c.overflowed = c.overflowed || !fits; fits {
					c.bypasses, addedHops = append(c.bypasses, bypass[C]{in, out}), addedHops+uint64(in.hops+out.hops)
				}
			}
		}
	}
	for _, out := range outs {
		removedHops += uint64(out.hops)
	}
	const unit = 1000
	return unit*uint64(c.levels[node]) + unit*uint64(len(c.bypasses)+1)/uint64(len(ins)+len(outs)+1) + unit*addedHops/removedHops
}

// contract takes out the node last appraised.
func (c *contractor[C]) contract(node int32) {
	for direction := range c.neighbours {
		for _, n := range c.neighbours[direction][node] {
			theirs := &c.neighbours[1-direction][n.node]
			at := slices.IndexFunc(*theirs, func(m neighbour[C]) bool { return m.node == node })
			(*theirs)[at], *theirs = (*theirs)[len(*theirs)-1], (*theirs)[:len(*theirs)-1]
			c.levels[n.node] = max(c.levels[n.node], c.levels[node]+1)
			c.work += int64(at)
		}
		c.neighbours[direction][node] = nil
	}
	for _, b := range c.bypasses {
		c.connect(b.in.node, neighbour[C]{b.in.cost + b.out.cost, b.out.node, int32(c.edges + len(c.shortcuts)), b.in.hops + b.out.hops}, true)
		c.shortcuts = append(c.shortcuts, shortcut{b.in.arc, b.out.arc})
		c.work += int64(len(c.neighbours[forward][b.in.node]) + len(c.neighbours[backward][b.out.node]))
	}
	c.order = append(c.order, node)
}
