package ch

import (
	"context"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/pq"
)

// These bound the build. Roads need a small part of each. The last two also bound the length of a
// saved file, so neither may ever be lowered.
const (
	workPerItem      = 3000    // arcs looked at, per node and edge of the graph
	shortcutsPerEdge = 4       // beyond which the rest is left as the core
	maxPairs         = 100_000 // of an arc in and an arc out, for a node to be contracted
)

// shortcutBudget returns the number of shortcuts beyond which no node is contracted. The last one
// that is may add maxPairs more.
func shortcutBudget(edges int) int64 {
	return min(int64(edges)*shortcutsPerEdge, csr.MaxEdges-maxPairs-int64(edges))
}

// A witness search may look at more arcs around a node of high degree, because such nodes
// are few and matter most.
const (
	effortPerPair = 15
	maxEffort     = 5000
)

// never is the priority of a node that stays in the core.
const never = math.MaxUint64

// A contractor takes the nodes out of a graph one by one, least important first. It adds the
// shortcuts that keep the costs between the others as they were.
type contractor struct {
	scale
	graph     remainder
	witnesses witnessSearch
	levels    []int32 // by node, the longest chain of contracted nodes below it
	anchors   anchors
	edges     int
	bypasses  []bypass // of the node last appraised
	shortcuts []shortcut
}

// A bypass is a shortcut that contracting a node would need.
type bypass struct{ in, out neighbour }

func newContractor(sc scale, nodes int32, edges int) *contractor {
	c := &contractor{scale: sc, graph: newRemainder(nodes), levels: make([]int32, nodes), anchors: newAnchors(nodes), edges: edges}
	c.witnesses = witnessSearch{scale: sc, graph: &c.graph, marks: make([]mark, nodes)}
	return c
}

// run contracts nodes in order of priority. Priorities go stale as neighbours are contracted,
// so each is worked out again when its node comes up.
func (c *contractor) run(ctx context.Context, report func(done int)) (plan, error) {
	var queue pq.Heap[int32]
	push := func(node int32, priority uint64) {
		// Scattered ties keep the hierarchy shallow along a road.
		queue.Push(pq.Item[int32]{Key: priority, Tie: uint32(node) * 0x9e3779b1, Value: node})
	}
	for node := range int32(len(c.levels)) {
		if err := ctx.Err(); err != nil {
			return plan{}, err
		}
		push(node, c.appraise(node))
	}
	var contracted, core []int32
	for queue.Len() > 0 {
		if err := ctx.Err(); err != nil {
			return plan{}, err
		}
		node := queue.Pop().Value
		priority := c.appraise(node)
		switch {
		case queue.Len() > 0 && priority > queue.Min().Key:
			push(node, priority)
		case priority == never:
			core = append(core, node)
		default:
			c.contract(node)
			contracted = append(contracted, node)
			if len(contracted)%1024 == 0 {
				report(len(contracted))
			}
		}
	}
	report(len(c.levels))
	order := slices.Concat(contracted, core)
	c.anchors.cluster(order[:len(contracted)])
	ranking, err := newRanking(order, int32(len(contracted)))
	return plan{ranking: ranking, shortcuts: c.shortcuts}, err
}

// isSpent reports whether the build has reached its bound on work or on shortcuts.
func (c *contractor) isSpent() bool {
	maxWork := (int64(len(c.levels)) + int64(c.edges)) * workPerItem
	return c.graph.work > maxWork || int64(len(c.shortcuts)) > shortcutBudget(c.edges)
}

// appraise finds a node's bypasses, and returns its priority: its level, plus the ratios of
// arcs and of hops added to those removed (Dibbelt, Strasser and Wagner, 2016).
func (c *contractor) appraise(node int32) uint64 {
	ins, outs := c.graph.neighbours[backward][node], c.graph.neighbours[forward][node]
	if c.isSpent() || int64(len(ins))*int64(len(outs)) > maxPairs {
		return never
	}
	c.findBypasses(node, ins, outs)
	addedHops := uint64(1)
	for _, b := range c.bypasses {
		hops := b.in.hops + b.out.hops
		if hops > maxHops(c.edges) {
			return never
		}
		addedHops += uint64(hops)
	}
	removedHops := 1 + sumOfHops(ins) + sumOfHops(outs)
	addedArcs := uint64(1 + len(c.bypasses))
	removedArcs := uint64(1 + len(ins) + len(outs))
	const unit = 1000
	return unit*uint64(c.levels[node]) + unit*addedArcs/removedArcs + unit*addedHops/removedHops
}

func sumOfHops(neighbours []neighbour) (sum uint64) {
	for _, n := range neighbours {
		sum += uint64(n.hops)
	}
	return sum
}

// findBypasses lists the ways through a node for which it finds no witness.
func (c *contractor) findBypasses(node int32, ins, outs []neighbour) {
	c.bypasses = c.bypasses[:0]
	effort := min(effortPerPair*int64(len(ins)*len(outs)), maxEffort)
	for i, in := range ins {
		// A search cannot begin at a hub, but it can come to one from the other side.
		fromHub := c.graph.isHub(in.node, forward)
		if !fromHub {
			c.witnesses.run(forward, node, in, outs, effort)
		}
		for _, out := range outs {
			target := out.node
			if fromHub {
				c.witnesses.run(backward, node, out, ins[i:i+1], effort)
				target = in.node
			}
			if !c.witnesses.found(target, c.add(in.weight, out.weight)) {
				c.bypasses = append(c.bypasses, bypass{in: in, out: out})
			}
		}
	}
}

// contract takes out the node last appraised.
func (c *contractor) contract(node int32) {
	for d := range direction(2) {
		for _, n := range c.graph.neighbours[d][node] {
			c.levels[n.node] = max(c.levels[n.node], c.levels[node]+1)
			c.anchors.link(node, n.node)
		}
	}
	c.graph.remove(node)
	for _, b := range c.bypasses {
		added := c.graph.connect(b.in.node, neighbour{
			weight: c.add(b.in.weight, b.out.weight),
			node:   b.out.node,
			arc:    int32(c.edges + len(c.shortcuts)),
			hops:   b.in.hops + b.out.hops,
		})
		if added {
			c.shortcuts = append(c.shortcuts, shortcut{first: b.in.arc, second: b.out.arc})
		}
	}
}
