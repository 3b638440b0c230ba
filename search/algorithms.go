package search

import (
	"context"

	"github.com/pathfinder/pathfinder/internal/engine"
)

// This file holds the algorithms that find one path. Their loops are in internal/engine.

// BFS finds a path with the fewest edges. See [Searcher.BFS].
func BFS[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N) (Result[N, C], error) {
	return once(ctx, g, engine.BFS, start, goal, Query[N, C]{})
}

// BFS finds a path with the fewest edges by breadth-first search (Moore, 1959),
// in O(V+E) time and O(V) memory.
func (s *Searcher[N, C]) BFS(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.find(ctx, engine.BFS, &q, 0)
}

// UCS finds a cheapest path. See [Searcher.UCS].
func UCS[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N) (Result[N, C], error) {
	return once(ctx, g, engine.UCS, start, goal, Query[N, C]{})
}

// UCS finds a cheapest path by uniform-cost search (Dijkstra, 1959), in
// O(E log E) time and O(E) memory.
func (s *Searcher[N, C]) UCS(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.find(ctx, engine.UCS, &q, 0)
}

// AStar finds a cheapest path if h is admissible. A nil h is the graph's own
// heuristic, or zero. See [Searcher.AStar].
func AStar[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N, h Heuristic[N, C]) (Result[N, C], error) {
	return once(ctx, g, engine.AStar, start, goal, Query[N, C]{Heuristic: h})
}

// AStar finds a cheapest path if the heuristic is admissible (Hart, Nilsson and
// Raphael, 1968). It asks for each node's estimate once, and among equal totals
// prefers the least estimate. With a consistent heuristic it has the bounds of UCS;
// with another it expands a node again whenever it finds a cheaper route to it.
//
// With a [Query.Weight] above 1 it is weighted A* (Pohl, 1970), whose path costs at
// most Weight times the cheapest. It then expands a node again only if the heuristic
// has proved inconsistent, and only as far as that bound needs.
//
// With more than 16 Goals each estimate is dear, so unless FIFO is set, A* takes turns with UCS,
// and the first to arrive wins. So does Greedy.
func (s *Searcher[N, C]) AStar(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.find(ctx, engine.AStar, &q, 0)
}

// Greedy finds some path by following h. A nil h is the graph's own heuristic,
// or zero. See [Searcher.Greedy].
func Greedy[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N, h Heuristic[N, C]) (Result[N, C], error) {
	return once(ctx, g, engine.Greedy, start, goal, Query[N, C]{Heuristic: h})
}

// Greedy finds some path by always expanding the node of least estimate (Doran
// and Michie, 1966). It has the bounds of UCS, and is often far quicker.
func (s *Searcher[N, C]) Greedy(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.find(ctx, engine.Greedy, &q, 0)
}

// BidirectionalBFS finds a path with the fewest edges in a [Reversible] graph.
// See [Searcher.BidirectionalBFS].
func BidirectionalBFS[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N) (Result[N, C], error) {
	return once(ctx, g, engine.BidirectionalBFS, start, goal, Query[N, C]{})
}

// BidirectionalBFS is BFS from both ends of a [Reversible] graph (Pohl, 1971),
// which touches about 2·b^(d/2) nodes in place of b^d. It cannot take IsGoal.
// An Observer also sees the backward search, whose starts are the goals. If MaxDepth
// or MaxCost cuts a route off, or Closest is needed, it begins again as BFS.
func (s *Searcher[N, C]) BidirectionalBFS(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.find(ctx, engine.BidirectionalBFS, &q, 0)
}

// BidirectionalUCS finds a cheapest path in a [Reversible] graph.
// See [Searcher.BidirectionalUCS].
func BidirectionalUCS[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N) (Result[N, C], error) {
	return once(ctx, g, engine.BidirectionalUCS, start, goal, Query[N, C]{})
}

// BidirectionalUCS finds a cheapest path by UCS from both ends (Nicholson,
// 1966), within the bounds of UCS and on the terms of BidirectionalBFS.
func (s *Searcher[N, C]) BidirectionalUCS(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.find(ctx, engine.BidirectionalUCS, &q, 0)
}

// DFS finds some path, depth first. See [Searcher.DFS].
func DFS[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N) (Result[N, C], error) {
	return once(ctx, g, engine.DFS, start, goal, Query[N, C]{})
}

// DFS finds some path by depth-first search (Tarjan, 1972), trying edges in the
// order listed, in O(V+E) time and memory. On an infinite graph it may pass the
// goal by, and end at a limit. If MaxCost has kept it from a goal that a cheaper
// route might reach, it goes on as UCS. Under [Query.FIFO] it tries each cheaper route
// instead, which can take exponential time.
func (s *Searcher[N, C]) DFS(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.find(ctx, engine.DFS, &q, 0)
}

// DepthLimited finds some path of at most limit edges. A limit of 0 is the
// start alone, and a negative one is no limit. See [Searcher.DepthLimited].
func DepthLimited[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N, limit int) (Result[N, C], error) {
	return once(ctx, g, engine.DepthLimited, start, goal, withDepth[N, C](limit))
}

// DepthLimited is DFS that finds a path of at most q.MaxDepth edges if there is
// one. Beyond its table (see [Query.TableSize]) it needs O(b·MaxDepth) memory.
// It takes O(E·MaxDepth) time while the table suffices, and O(b^MaxDepth) at
// worst. With no MaxDepth it is DFS. Where DFS would go on as UCS, it goes on
// as iterative deepening.
func (s *Searcher[N, C]) DepthLimited(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.find(ctx, engine.DepthLimited, &q, 0)
}

// IterativeDeepening finds a path with the fewest edges, at most limit of them,
// in little memory. A negative limit is no limit. See [Searcher.IterativeDeepening].
func IterativeDeepening[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N, limit int) (Result[N, C], error) {
	return once(ctx, g, engine.IterativeDeepening, start, goal, withDepth[N, C](limit))
}

// IterativeDeepening finds a path with the fewest edges by depth-limited
// searches of growing depth (Korf, 1985), in O(b^d) time at worst and O(b·d)
// memory beyond its table.
func (s *Searcher[N, C]) IterativeDeepening(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.find(ctx, engine.IterativeDeepening, &q, 0)
}

// withDepth returns the query for a limit on depth, of which a negative one is none.
func withDepth[N comparable, C Cost](limit int) Query[N, C] {
	if limit < 0 {
		return Query[N, C]{}
	}
	return Query[N, C]{MaxDepth: &limit}
}

// IDAStar finds a cheapest path in little memory if h is admissible. A nil h is
// the graph's own heuristic, or zero. See [Searcher.IDAStar].
func IDAStar[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N, h Heuristic[N, C]) (Result[N, C], error) {
	return once(ctx, g, engine.IDAStar, start, goal, Query[N, C]{Heuristic: h})
}

// IDAStar finds a cheapest path if the heuristic is admissible, by depth-first
// searches with a growing bound on cost plus estimate (Korf, 1985). It needs
// O(b·d) memory beyond its table, and makes one round per distinct total, so it
// suits puzzles with few distinct costs. If it is stopped, [Result.LowerBound] is the
// bound that it had reached.
func (s *Searcher[N, C]) IDAStar(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.find(ctx, engine.IDAStar, &q, 0)
}

// Beam finds some path in a graph too large to search in full (Lowerre, 1976). It is BFS
// that keeps, at each depth, only the width nodes of least cost plus estimate, and never a
// node that it has kept before. A [Query.Weight] multiplies the estimates.
//
// It takes O(width·d·b) time and O(width·(d+b)) memory. A wider beam tends to find a shorter
// path, but nothing is promised of that. If it runs out of nodes after dropping any, the
// error is a [LimitError] for [LimitWidth], never [ErrNoPath].
func (s *Searcher[N, C]) Beam(ctx context.Context, q Query[N, C], width int) (Result[N, C], error) {
	return s.find(ctx, engine.Beam, &q, width)
}

// RandomWalk wanders for up to a million steps. See [Searcher.RandomWalk].
func RandomWalk[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N, seed uint64) (Result[N, C], error) {
	return once(ctx, g, engine.RandomWalk, start, goal, Query[N, C]{Seed: seed})
}

// RandomWalk follows edges at random, as q.Seed determines, and begins again at
// a dead end. It is a baseline for teaching: its path may repeat nodes, and it
// gives up with [ErrLimit] after q.MaxExpanded steps, by default a million.
func (s *Searcher[N, C]) RandomWalk(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.find(ctx, engine.RandomWalk, &q, 0)
}
