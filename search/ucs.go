package search

import "context"

// UCS finds a cheapest path. See [Searcher.UCS].
func UCS[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N) (Result[N, C], error) {
	return once(ctx, g, uniformCost[N, C]{}, start, goal, Query[N, C]{})
}

// UCS finds a cheapest path by uniform-cost search (Dijkstra, 1959), in
// O(E log E) time and O(E) memory.
func (s *Searcher[N, C]) UCS(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, uniformCost[N, C]{}, &q)
}

// uniformCost is A* with no estimates: see astar.go for its loop.
type uniformCost[N comparable, C Cost] struct{}

func (uniformCost[N, C]) findsCheapest() bool { return true }

func (uniformCost[N, C]) start(t task[N, C]) (engine[N, C], error) {
	return startRanked(t, byCost(t.problem)), nil
}
