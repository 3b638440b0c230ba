package search

import (
	"context"
	"iter"

	"github.com/pathfinder/pathfinder/internal/engine"
	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/num"
)

// This file holds the algorithms that search everything in reach.

// Within yields every node that can be reached from q.Starts within q.MaxCost and
// q.MaxDepth, once each, in order of cost. The query takes no goal. It is UCS,
// run only as far as the caller reads. An error is the last thing yielded; it is
// [ErrChanged] if the caller edits an [Editable] graph meanwhile.
func (s *Searcher[N, C]) Within(ctx context.Context, q Query[N, C]) iter.Seq2[Visit[N, C], error] {
	return func(yield func(Visit[N, C], error) bool) {
		f := borrow[N, C]() // not the Searcher's, which the caller's loop may want
		defer f.release()
		f.pose(s.graph, &q)
		if err := f.run.Within(ctx, func(v engine.Visit) bool { return yield(f.visit(v), nil) }); err != nil {
			yield(Visit[N, C]{}, err)
		}
	}
}

// Tree returns the paths to all that [Searcher.Within] would yield. With an error
// it returns the part that it had finished.
func (s *Searcher[N, C]) Tree(ctx context.Context, q Query[N, C]) (*Tree[N, C], error) {
	return growTree(ctx, s.graph, &q, engine.UCSTree)
}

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
	return growTree(ctx, s.graph, &q, engine.BellmanFord)
}

// growTree returns the tree that an algorithm makes.
func growTree[N comparable, C Cost](ctx context.Context, g Graph[N, C], q *Query[N, C], grow engine.Grower) (*Tree[N, C], error) {
	f := borrow[N, C]()
	defer f.release()
	f.pose(g, q)
	t := new(Tree[N, C])
	var err error
	t.branches, err = grow(ctx, f.run, nodeSet(f, &t.nodes))
	slots, isCycle := err.(engine.NegativeCycle) //nolint:errorlint // it is never wrapped
	if !isCycle {
		return t, err
	}
	cycle := make([]N, len(slots))
	for i, slot := range slots {
		cycle[i] = f.node(slot)
	}
	return t, &NegativeCycleError[N]{Cycle: cycle}
}

// nodeSet lets an engine copy the nodes of its slots to a table.
//
//go:noinline
func nodeSet[N comparable, C Cost](f *front[N, C], table *intern.Table[N]) engine.NodeSet {
	return engine.NodeSet{Index: &table.Index, Add: func(slot int32) int32 {
		n := f.node(slot)
		return table.Add(&n)
	}}
}

// A Tree holds a cheapest path to each node that a search reached. It is safe for
// concurrent use.
//
// A Tree of the reverse graph, started at a goal, is a flow field: a node's
// Parent is its next step toward the goal.
type Tree[N comparable, C Cost] struct {
	nodes    intern.Table[N]
	branches engine.Tree // between the numbers of nodes
}

// Len returns the number of nodes.
func (t *Tree[N, C]) Len() int { return len(t.branches.Cheapest) }

// Stats returns the work of the search.
func (t *Tree[N, C]) Stats() Stats { return Stats(t.branches.Stats) }

// All yields the nodes in order of cost.
func (t *Tree[N, C]) All() iter.Seq[Visit[N, C]] {
	return func(yield func(Visit[N, C]) bool) {
		for _, branch := range t.branches.InOrder() {
			if !yield(visitIn(t, branch)) {
				return
			}
		}
	}
}

// At returns the cost, depth and parent of n in O(1), or false if n was not
// reached. It takes n only as the graph spells it.
func (t *Tree[N, C]) At(n N) (Visit[N, C], bool) {
	number, ok := t.nodes.Find(n)
	if !ok || int(number) >= t.Len() {
		return Visit[N, C]{}, false
	}
	return visitIn(t, t.branches.Cheapest[number]), true
}

func visitIn[N comparable, C Cost](t *Tree[N, C], branch int32) Visit[N, C] {
	v := t.branches.Visit(branch)
	return Visit[N, C]{Node: t.nodes.Key(v.Node), Parent: t.nodes.Key(v.Parent), Cost: num.Narrow[C](v.Cost), Depth: v.Depth}
}

// PathTo returns the path from a start to n, or false if n was not reached.
func (t *Tree[N, C]) PathTo(n N) (Result[N, C], bool) {
	number, ok := t.nodes.Find(n)
	if !ok || int(number) >= t.Len() {
		return Result[N, C]{}, false
	}
	branch := t.branches.Cheapest[number]
	depth := t.branches.Branches[branch].Depth
	res := Result[N, C]{Path: make([]N, depth+1), Costs: make([]C, depth+1)}
	for i := depth; i >= 0; i-- {
		at := t.branches.Branches[branch]
		res.Path[i] = t.nodes.Key(at.Node)
		res.Costs[i] = num.Narrow[C](at.Cost)
		branch = at.Parent
	}
	res.Cost = res.Costs[depth]
	return res, true
}
