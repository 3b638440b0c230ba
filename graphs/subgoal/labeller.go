package subgoal

import (
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/pq"
)

// A labeller makes labels by pruned landmark labelling (Akiba, Iwata and Yoshida, 2013). Each
// subgoal in turn becomes a hub, and a search from it adds it to the labels of those subgoals
// to which no earlier hub gives as cheap a way. Any order is right, but a good one keeps the
// labels short.
type labeller struct {
	graph  *graph
	meter  *meter
	labels []draft // by subgoal
	isHub  []bool  // by subgoal
	forest forest  // of the hubs so far

	// The state of the last search. Costs that it did not set are +Inf.
	queue     pq.Heap[int32]
	rootCosts []float64 // from the root, by hub
	costs     []float64 // from the root, by subgoal
	parents   []int32   // by subgoal, as an index of tree
	reached   []int32   // the subgoals whose costs are set, the root first
	tree      []treeNode

	spare []placement // for depthFirst
}

func newLabeller(g *graph, m *meter) *labeller {
	return &labeller{
		graph:     g,
		meter:     m,
		labels:    make([]draft, g.Len()),
		isHub:     make([]bool, g.Len()),
		rootCosts: infinities(g.Len()),
		costs:     infinities(g.Len()),
		parents:   make([]int32, g.Len()),
		spare:     make([]placement, g.Len()),
	}
}

func infinities(n int) []float64 { return slices.Repeat([]float64{math.Inf(1)}, n) }

// addHub gives a subgoal the next rank.
func (l *labeller) addHub(subgoal int32) error {
	tree, err := l.uncovered(subgoal)
	if err != nil {
		return err
	}
	if err := l.meter.reserve(bytesPerEntry * int64(len(tree))); err != nil {
		return err
	}
	hub := int32(len(l.forest))
	for _, node := range tree {
		l.labels[node.subgoal].add(hub, l.costs[node.subgoal])
	}
	l.isHub[subgoal] = true
	l.forest = append(l.forest, depthFirst(tree, l.spare))
	return nil
}

// uncovered returns the tree of the cheapest paths from root that the labels do not give yet.
// It is Dijkstra's algorithm, which here goes no further from a subgoal that is covered. The
// tree and l.costs are valid until the next call.
func (l *labeller) uncovered(root int32) ([]treeNode, error) {
	l.reset()
	l.labels[root].spread(l.rootCosts)
	l.relax(root, none, 0)
	for l.queue.Len() > 0 {
		item := l.queue.Pop()
		subgoal, cost := item.Value, l.costs[item.Value]
		if item.Key != math.Float64bits(cost) {
			continue // a cheaper way was queued later
		}
		edges := l.graph.Out(subgoal)
		if err := l.meter.spend(workPerVisit + l.labels[subgoal].length + workPerEdge*len(edges)); err != nil {
			return nil, err
		}
		if subgoal != root && l.isCovered(subgoal, cost) {
			continue
		}
		node := int32(len(l.tree))
		l.tree = append(l.tree, treeNode{subgoal: subgoal, parent: l.parents[subgoal]})
		for _, e := range edges {
			if total := cost + num.Narrow[float64](e.Cost); total < l.costs[e.To] && !l.isHub[e.To] {
				l.relax(e.To, node, total)
			}
		}
	}
	return l.tree, nil
}

// relax queues a subgoal at a cost that is lower than the one known.
func (l *labeller) relax(subgoal, parent int32, cost float64) {
	if math.IsInf(l.costs[subgoal], 1) {
		l.reached = append(l.reached, subgoal)
	}
	l.costs[subgoal] = cost
	l.parents[subgoal] = parent
	l.queue.Push(pq.Item[int32]{Key: math.Float64bits(cost), Value: subgoal})
}

// isCovered reports whether the labels give a way from the root to a subgoal at such a cost.
func (l *labeller) isCovered(subgoal int32, cost float64) bool {
	// Ways of the same steps in another order must tie, however their sums were rounded.
	const tolerance = 1 + 0x1p-44
	return l.labels[subgoal].meetsWithin(l.rootCosts, cost*tolerance)
}

// reset undoes the last search.
func (l *labeller) reset() {
	if len(l.reached) == 0 {
		return
	}
	l.labels[l.reached[0]].erase(l.rootCosts)
	for _, subgoal := range l.reached {
		l.costs[subgoal] = math.Inf(1)
	}
	l.reached = l.reached[:0]
	l.tree = l.tree[:0]
	l.queue.Reset()
}
