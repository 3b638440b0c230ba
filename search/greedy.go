package search

import "context"

// Greedy finds some path by following h. A nil h is the graph's own heuristic,
// or zero. See [Searcher.Greedy].
func Greedy[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N, h Heuristic[N, C]) (Result[N, C], error) {
	return once(ctx, g, greedy[N, C]{}, start, goal, Query[N, C]{Heuristic: h})
}

// Greedy finds some path by always expanding the node of least estimate (Doran
// and Michie, 1966). It has the bounds of UCS, and is often far quicker.
func (s *Searcher[N, C]) Greedy(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, greedy[N, C]{}, &q)
}

// greedy is A* that ranks by the estimate alone, and never reopens a node: see
// astar.go for its loop.
type greedy[N comparable, C Cost] struct{}

func (greedy[N, C]) findsCheapest() bool { return false }

func (greedy[N, C]) start(t task[N, C]) (engine[N, C], error) {
	return startGuided(t, byEstimate(t.problem)), nil
}
