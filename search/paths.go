package search

import (
	"context"
	"iter"
	"math/big"

	"github.com/pathfinder/pathfinder/internal/engine"
	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/num"
)

// This file holds the algorithms that find several paths.

// Anytime yields a first path soon, and then ever cheaper ones. If it ends with no error
// and the heuristic is admissible, the last is a cheapest path. Each Result has a
// LowerBound, so Cost / LowerBound says how far from optimal it can be.
//
// It is ARA* (Likhachev, Gordon and Thrun, 2003): rounds of weighted A* with a falling
// weight, each of which goes on from the work of the last. [Query.Weight] is the first
// weight, 3 by default, and the first path costs at most that times the cheapest. A
// MaxDepth that binds makes each round begin afresh.
//
// MaxExpanded, MaxMemory and Stats cover all the rounds so far. If there is no path, or a
// limit or the context stops the search, the error is the last thing yielded, with the
// best LowerBound yet. It is [ErrChanged] after an edit of an [Editable] graph.
func (s *Searcher[N, C]) Anytime(ctx context.Context, q Query[N, C]) iter.Seq2[Result[N, C], error] {
	return listPaths(ctx, s.graph, q, engine.Anytime)
}

// Paths yields the loop-free paths that q admits, cheapest first; stop after k
// for the k cheapest. Paths differ in their nodes, so parallel edges make no
// duplicates, and each ends at the first goal it meets. The heuristic must be
// admissible; Weight and Closest are ignored. Floating-point costs that differ by
// rounding alone may come in either order.
//
// It is Yen's algorithm (1971) with Lawler's partition (1972), run on a copy of the
// edges that one A* search lists. A backward tree of that copy gives a bound for
// each detour, so that only the promising ones are searched, with almost exact
// estimates. At worst a path takes one search per node of the one before.
//
// MaxExpanded, MaxMemory and Stats cover the A* search and the detours so far; an
// Observer sees the former. If there is no path at all, or a search fails, the error
// is the last thing yielded. It is [ErrChanged] after an edit of an [Editable] graph.
func (s *Searcher[N, C]) Paths(ctx context.Context, q Query[N, C]) iter.Seq2[Result[N, C], error] {
	return listPaths(ctx, s.graph, q, engine.Paths)
}

// CheapestPaths is [Searcher.Paths] for only the paths that cost as little as
// the first. Floating-point costs that differ by rounding alone count as equal.
//
// It walks the graph that [Searcher.AllCheapest] returns, so each path takes time
// linear in its length, unless it must avoid free cycles or MaxDepth binds. Each
// step of that walk counts as an expansion.
func (s *Searcher[N, C]) CheapestPaths(ctx context.Context, q Query[N, C]) iter.Seq2[Result[N, C], error] {
	return listPaths(ctx, s.graph, q, engine.CheapestPaths)
}

// listPaths yields what an algorithm lists.
//
//go:noinline
func listPaths[N comparable, C Cost](ctx context.Context, g Graph[N, C], q Query[N, C], list engine.Lister) iter.Seq2[Result[N, C], error] {
	return func(yield func(Result[N, C], error) bool) {
		f := borrow[N, C]() // not the Searcher's, which the caller's loop may want
		defer f.release()
		f.pose(g, &q)
		list(ctx, f.run, func(res engine.Result, err error) bool { return yield(f.result(res), err) })
	}
}

// AllCheapest returns the graph that the cheapest paths form. Each of them ends at the
// first goal it meets. Floating-point costs that differ by rounding alone count as equal.
// The heuristic must be admissible; Weight and Closest are ignored.
//
// It is one A* search that goes on through the nodes that tie with the goal, and then a
// pass over a copy of the edges that it listed: O(E log E) time and O(E) memory. A
// MaxDepth that binds can multiply both by up to its value.
func (s *Searcher[N, C]) AllCheapest(ctx context.Context, q Query[N, C]) (*DAG[N, C], error) {
	f := borrow[N, C]()
	defer f.release()
	f.pose(s.graph, &q)
	d := new(DAG[N, C])
	var err error
	d.arcs, err = f.run.AllCheapest(ctx, nodeSet(f, &d.nodes))
	if err != nil {
		return nil, err
	}
	return d, nil
}

// A DAG is the graph that all the cheapest paths of a query form. It is acyclic unless
// those paths can go round a cycle that costs nothing. It is safe for concurrent use.
type DAG[N comparable, C Cost] struct {
	nodes intern.Table[N]
	arcs  engine.DAG // between the numbers of nodes
}

// Cost returns the cost of each of the paths.
func (d *DAG[N, C]) Cost() C { return num.Narrow[C](d.arcs.Cost) }

// Stats returns the work of the search.
func (d *DAG[N, C]) Stats() Stats { return Stats(d.arcs.Stats) }

// Nodes yields the nodes that lie on some cheapest path, once each. Unless there is a
// free cycle or MaxDepth binds, each comes after its predecessors.
func (d *DAG[N, C]) Nodes() iter.Seq[N] { return intern.All(&d.nodes) }

// Predecessors yields the nodes that come just before n on some cheapest path, once each.
// It takes n only as the graph spells it.
func (d *DAG[N, C]) Predecessors(n N) iter.Seq[N] {
	return func(yield func(N) bool) {
		number, ok := d.nodes.Find(n)
		if !ok {
			return
		}
		for _, before := range d.arcs.Predecessors.Out(number) {
			if !yield(d.nodes.Key(before.To)) {
				return
			}
		}
	}
}

// Count returns how many cheapest paths there are, as sequences of nodes, in one addition
// per edge. A free cycle makes them endless, and then it returns nil and false.
func (d *DAG[N, C]) Count() (n *big.Int, finite bool) { return d.arcs.Paths.Count() }
