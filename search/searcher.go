package search

import (
	"context"
	"fmt"
)

// A Searcher answers queries about one graph, and keeps its memory between
// them. It belongs to one goroutine, and runs one query at a time; any number
// of Searchers may share a graph.
//
// In the bounds below, V and E are the nodes and edges that a search touches,
// b is the most edges that leave a node, and d the length of the path.
type Searcher[N comparable, C Cost] struct {
	graph Graph[N, C]
	run   *run[N, C]
}

// New returns a Searcher for g.
func New[N comparable, C Cost](g Graph[N, C]) *Searcher[N, C] {
	return &Searcher[N, C]{graph: g}
}

// Release hands the Searcher's memory to later searches, and ends a paused one.
// Calling it is optional, and the Searcher remains usable.
func (s *Searcher[N, C]) Release() {
	if s.run != nil {
		s.run.release()
		s.run = nil
	}
}

func (s *Searcher[N, C]) search(ctx context.Context, a algorithm, q *Query[N, C]) (Result[N, C], error) {
	if s.run == nil {
		s.run = borrow[N, C]()
	}
	return s.run.search(ctx, s.graph, a, q)
}

// Resume goes on with the last search, which MaxExpanded or its context must
// have stopped, for at most maxExpanded more expansions (0 is the default, as
// in [Query]). The graph must not have changed. The final result, Stats
// included, is that of an uninterrupted search.
//
// With no search to resume it returns [ErrBadQuery].
func (s *Searcher[N, C]) Resume(ctx context.Context, maxExpanded int) (Result[N, C], error) {
	switch {
	case s.run == nil || !s.run.paused:
		return Result[N, C]{}, fmt.Errorf("%w: no paused search to resume", ErrBadQuery)
	case maxExpanded < 0:
		return Result[N, C]{}, fmt.Errorf("%w: a negative limit", ErrBadQuery)
	}
	return s.run.resume(ctx, maxExpanded)
}

// Paused reports whether [Searcher.Resume] can take the last search further.
func (s *Searcher[N, C]) Paused() bool {
	return s.run != nil && s.run.paused && s.run.stats.PeakMemory <= s.run.meter.MaxMemory
}

// BFS finds a path with the fewest edges by breadth-first search (Moore, 1959),
// in O(V+E) time and O(V) memory.
func (s *Searcher[N, C]) BFS(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, breadthFirst, &q)
}

// DFS finds some path by depth-first search (Tarjan, 1972), trying edges in the
// order listed, in O(V+E) time and memory. On an infinite graph it may pass the
// goal by, and end at a limit.
func (s *Searcher[N, C]) DFS(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, depthFirst, &q)
}

// DepthLimited is DFS that finds a path of at most q.MaxDepth edges if there is
// one. Beyond its table (see [Query.TableSize]) it needs O(b·MaxDepth) memory.
// It takes O(E·MaxDepth) time while the table suffices, and O(b^MaxDepth) at
// worst. With no MaxDepth it is DFS.
func (s *Searcher[N, C]) DepthLimited(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, depthLimited, &q)
}

// IterativeDeepening finds a path with the fewest edges by depth-limited
// searches of growing depth (Korf, 1985), in O(b^d) time at worst and O(b·d)
// memory beyond its table.
func (s *Searcher[N, C]) IterativeDeepening(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, iterativeDeepening, &q)
}

// UCS finds a cheapest path by uniform-cost search (Dijkstra, 1959), in
// O(E log E) time and O(E) memory.
func (s *Searcher[N, C]) UCS(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, uniformCost, &q)
}

// AStar finds a cheapest path if the heuristic is admissible (Hart, Nilsson and
// Raphael, 1968); with [Query.Weight] it is weighted A* (Pohl, 1970). It asks
// for each node's estimate once, and among equal totals prefers the least
// estimate. With a consistent heuristic it has the bounds of UCS; with another
// it expands a node again whenever it finds a cheaper route to it.
func (s *Searcher[N, C]) AStar(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, aStar, &q)
}

// Greedy finds some path by always expanding the node of least estimate (Doran
// and Michie, 1966). It has the bounds of UCS, and is often far quicker.
func (s *Searcher[N, C]) Greedy(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, greedy, &q)
}

// IDAStar finds a cheapest path if the heuristic is admissible, by depth-first
// searches with a growing bound on cost plus estimate (Korf, 1985). It needs
// O(b·d) memory beyond its table, and makes one round per distinct total, so it
// suits puzzles with few distinct costs.
func (s *Searcher[N, C]) IDAStar(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, idaStar, &q)
}

// RandomWalk follows edges at random, as q.Seed determines, and begins again at
// a dead end. It is a baseline for teaching: its path may repeat nodes, and it
// gives up with [ErrLimit] after q.MaxExpanded steps, by default a million.
func (s *Searcher[N, C]) RandomWalk(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, randomWalk, &q)
}

// BidirectionalBFS is BFS from both ends of a [Reversible] graph (Pohl, 1971),
// which touches about 2·b^(d/2) nodes in place of b^d. It cannot take IsGoal.
// An Observer also sees the backward search, whose starts are the goals. With
// MaxDepth, MaxCost or Closest it searches forward only.
func (s *Searcher[N, C]) BidirectionalBFS(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, bidirectionalBFS, &q)
}

// BidirectionalUCS finds a cheapest path by UCS from both ends (Nicholson,
// 1966), within the bounds of UCS and on the terms of BidirectionalBFS.
func (s *Searcher[N, C]) BidirectionalUCS(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, bidirectionalUCS, &q)
}
