package search

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/paged"
)

// A Tree holds a cheapest path to each node that a search reached. It is safe for
// concurrent use.
//
// A Tree of the reverse graph, started at a goal, is a flow field: a node's
// Parent is its next step toward the goal.
type Tree[N comparable, C Cost] struct {
	nodes       intern.Table[N]
	cheapest    []int32 // by node number, an index of routes; any further nodes only lie on paths
	stats       Stats
	routes      []route[C]
	isUnordered bool // whether the nodes are not numbered in order of cost
}

// A route extends another by one node. Under MaxDepth a node may have several.
type route[C Cost] struct {
	node, parent, depth int32
	cost                C
}

// Tree returns the paths to all that [Searcher.Within] would yield. With an error
// it returns the part that it had finished.
func (s *Searcher[N, C]) Tree(ctx context.Context, q Query[N, C]) (*Tree[N, C], error) {
	r := borrow[N, C]()
	defer r.release()
	t := new(Tree[N, C])
	ucs, err := r.startSweep(ctx, s.graph, &q, false)
	if err != nil {
		return t, err
	}
	var routeOf paged.Array[int32] // from the engine's id to an index of t.routes
	err = sweep(ucs, func(next settled[C]) (bool, error) {
		parent := none
		if next.parent != none {
			parent = *routeOf.At(next.parent)
		}
		routeOf.Set(next.id, t.add(r.space.node(next.slot), parent, next.cost))
		r.extra = t.bytes() + routeOf.Bytes()
		return true, nil
	})
	t.stats = r.stats()
	return t, err
}

// add appends a route to n that extends the route parent, and returns its index.
// The first route to a node is its cheapest.
func (t *Tree[N, C]) add(n N, parent int32, cost C) int32 {
	index := int32(len(t.routes))
	next := route[C]{node: t.nodes.Add(&n), parent: parent, cost: cost}
	if parent != none {
		next.depth = t.routes[parent].depth + 1
	}
	if int(next.node) == len(t.cheapest) {
		t.cheapest = append(t.cheapest, index)
	}
	t.routes = append(t.routes, next)
	return index
}

func (t *Tree[N, C]) bytes() int64 {
	return t.nodes.Bytes() + memory.Of(t.cheapest) + memory.Of(t.routes)
}

// Len returns the number of nodes.
func (t *Tree[N, C]) Len() int { return len(t.cheapest) }

// Stats returns the work of the search.
func (t *Tree[N, C]) Stats() Stats { return t.stats }

// All yields the nodes in order of cost.
func (t *Tree[N, C]) All() iter.Seq[Visit[N, C]] {
	return func(yield func(Visit[N, C]) bool) {
		order := t.cheapest
		if t.isUnordered {
			order = slices.Clone(order)
			slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(t.routes[a].cost, t.routes[b].cost) })
		}
		for _, i := range order {
			if !yield(t.visit(t.routes[i])) {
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
	return t.visit(t.routes[t.cheapest[number]]), true
}

func (t *Tree[N, C]) visit(at route[C]) Visit[N, C] {
	parent := at.node
	if at.parent != none {
		parent = t.routes[at.parent].node
	}
	return Visit[N, C]{Node: t.nodes.Key(at.node), Parent: t.nodes.Key(parent), Cost: at.cost, Depth: int(at.depth)}
}

// PathTo returns the path from a start to n, or false if n was not reached.
func (t *Tree[N, C]) PathTo(n N) (Result[N, C], bool) {
	number, ok := t.nodes.Find(n)
	if !ok || int(number) >= t.Len() {
		return Result[N, C]{}, false
	}
	last := t.routes[t.cheapest[number]]
	res := Result[N, C]{Path: make([]N, last.depth+1), Costs: make([]C, last.depth+1), Cost: last.cost}
	for i := t.cheapest[number]; i != none; i = t.routes[i].parent {
		at := t.routes[i]
		res.Path[at.depth] = t.nodes.Key(at.node)
		res.Costs[at.depth] = at.cost
	}
	return res, true
}
