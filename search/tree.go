package search

import (
	"context"
	"errors"
	"iter"

	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/paged"
)

// sweep runs a started search that has no goal, handing settle each id in order
// of cost until it returns true.
func (r *run[N, C]) sweep(ctx context.Context, settle func(id int32) bool) error {
	r.settle = settle
	if err := r.advance(ctx, r.query.MaxExpanded); !r.drained || !errors.Is(err, ErrNoPath) {
		return err
	}
	return nil
}

// firstAtNode reports whether id is the first of its node's labels to be settled.
func (f *frontier[N, C]) firstAtNode(id int32) bool {
	if !f.labelled {
		return true
	}
	heads := &f.labels.heads
	head := heads.At(f.slot(id))
	first := head.state == open
	head.state = closed
	return first
}

// Within yields every node that can be reached from q.Starts within q.MaxCost and
// q.MaxDepth, once each, in order of cost. The query takes no goal. It is UCS,
// run only as far as the caller reads. An error is the last thing yielded.
func (s *Searcher[N, C]) Within(ctx context.Context, q Query[N, C]) iter.Seq2[Visit[N, C], error] {
	return func(yield func(Visit[N, C], error) bool) {
		r := borrow[N, C]() // not s.run, which the caller's loop may want
		defer r.release()
		err := r.start(s.graph, sweep, &q, head[C]{})
		if f := &r.forward; err == nil {
			r.watched = true
			err = r.sweep(ctx, func(id int32) bool { return f.firstAtNode(id) && !yield(f.visit(id), nil) })
		}
		if err != nil {
			yield(Visit[N, C]{}, err)
		}
	}
}

// A Tree holds a cheapest path to each node that a search reached. It is safe for
// concurrent use.
//
// A Tree of the reverse graph, started at a goal, is a flow field: a node's
// Parent is its next step toward the goal.
type Tree[N comparable, C Cost] struct {
	nodes    intern.Table[N]
	cheapest []int32 // by node number, an index of routes
	routes   []route[C]
}

// A route extends another by one node. Under MaxDepth a node may have several.
type route[C Cost] struct {
	node, parent, depth int32
	cost                C
}

// Tree returns the paths to all that [Searcher.Within] would yield. With an error
// it returns the part that it had finished.
func (s *Searcher[N, C]) Tree(ctx context.Context, q Query[N, C]) (*Tree[N, C], error) {
	r, t := borrow[N, C](), new(Tree[N, C])
	defer r.release()
	if err := r.start(s.graph, sweep, &q, head[C]{}); err != nil {
		return t, err
	}
	var routeOf paged.Array[int32] // by id
	return t, r.sweep(ctx, func(id int32) bool {
		const routeBytes = 28
		rec, n := r.forward.records.At(id), r.forward.node(id)
		next := route[C]{node: t.nodes.Add(&n), parent: none, cost: rec.cost}
		if rec.parent != none {
			next.parent = *routeOf.At(rec.parent)
			next.depth = t.routes[next.parent].depth + 1
		}
		if int(next.node) == len(t.cheapest) {
			t.cheapest = append(t.cheapest, int32(len(t.routes)))
		}
		routeOf.Set(id, int32(len(t.routes)))
		t.routes = append(t.routes, next)
		r.head.bytes = t.nodes.Bytes() + routeOf.Bytes() + int64(len(t.routes))*routeBytes
		return false
	})
}

// Len returns the number of nodes.
func (t *Tree[N, C]) Len() int { return len(t.cheapest) }

// All yields the nodes in order of cost.
func (t *Tree[N, C]) All() iter.Seq[Visit[N, C]] {
	return func(yield func(Visit[N, C]) bool) {
		for _, i := range t.cheapest {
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
	if !ok {
		return Visit[N, C]{}, false
	}
	return t.visit(t.routes[t.cheapest[number]]), true
}

func (t *Tree[N, C]) visit(at route[C]) Visit[N, C] {
	parent := at.node
	if at.parent != none {
		parent = t.routes[at.parent].node
	}
	return Visit[N, C]{t.nodes.Key(at.node), t.nodes.Key(parent), at.cost, int(at.depth)}
}

// PathTo returns the path from a start to n, or false if n was not reached.
func (t *Tree[N, C]) PathTo(n N) (Result[N, C], bool) {
	number, ok := t.nodes.Find(n)
	if !ok {
		return Result[N, C]{}, false
	}
	last := t.routes[t.cheapest[number]]
	res := Result[N, C]{Path: make([]N, last.depth+1), Costs: make([]C, last.depth+1), Cost: last.cost}
	for i := t.cheapest[number]; i != none; i = t.routes[i].parent {
		at := t.routes[i]
		res.Path[at.depth], res.Costs[at.depth] = t.nodes.Key(at.node), at.cost
	}
	return res, true
}
