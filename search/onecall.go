package search

import "context"

// once answers one query in pooled memory.
func once[N comparable, C Cost](ctx context.Context, g Graph[N, C], a algorithm, start, goal N, q Query[N, C]) (Result[N, C], error) {
	r := borrow[N, C]()
	r.pair = [2]N{start, goal}
	q.Starts, q.Goals = r.pair[:1], r.pair[1:]
	res, err := r.search(ctx, g, a, &q)
	r.release()
	return res, err
}

func withDepth[N comparable, C Cost](limit int) Query[N, C] {
	if limit < 0 {
		return Query[N, C]{}
	}
	return Query[N, C]{MaxDepth: &limit}
}

// BFS finds a path with the fewest edges. See [Searcher.BFS].
func BFS[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N) (Result[N, C], error) {
	return once(ctx, g, breadthFirst, start, goal, Query[N, C]{})
}

// DFS finds some path, depth first. See [Searcher.DFS].
func DFS[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N) (Result[N, C], error) {
	return once(ctx, g, depthFirst, start, goal, Query[N, C]{})
}

// DepthLimited finds some path of at most limit edges. A limit of 0 is the
// start alone, and a negative one is no limit. See [Searcher.DepthLimited].
func DepthLimited[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N, limit int) (Result[N, C], error) {
	return once(ctx, g, depthLimited, start, goal, withDepth[N, C](limit))
}

// IterativeDeepening finds a path with the fewest edges, at most limit of them,
// in little memory. A negative limit is no limit. See [Searcher.IterativeDeepening].
func IterativeDeepening[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N, limit int) (Result[N, C], error) {
	return once(ctx, g, iterativeDeepening, start, goal, withDepth[N, C](limit))
}

// UCS finds a cheapest path. See [Searcher.UCS].
func UCS[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N) (Result[N, C], error) {
	return once(ctx, g, uniformCost, start, goal, Query[N, C]{})
}

// AStar finds a cheapest path if h is admissible. A nil h is the graph's own
// heuristic, or zero. See [Searcher.AStar].
func AStar[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N, h Heuristic[N, C]) (Result[N, C], error) {
	return once(ctx, g, aStar, start, goal, Query[N, C]{Heuristic: h})
}

// Greedy finds some path by following h. A nil h is the graph's own heuristic,
// or zero. See [Searcher.Greedy].
func Greedy[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N, h Heuristic[N, C]) (Result[N, C], error) {
	return once(ctx, g, greedy, start, goal, Query[N, C]{Heuristic: h})
}

// IDAStar finds a cheapest path in little memory if h is admissible. A nil h is
// the graph's own heuristic, or zero. See [Searcher.IDAStar].
func IDAStar[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N, h Heuristic[N, C]) (Result[N, C], error) {
	return once(ctx, g, idaStar, start, goal, Query[N, C]{Heuristic: h})
}

// RandomWalk wanders for up to a million steps. See [Searcher.RandomWalk].
func RandomWalk[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N, seed uint64) (Result[N, C], error) {
	return once(ctx, g, randomWalk, start, goal, Query[N, C]{Seed: seed})
}

// BidirectionalBFS finds a path with the fewest edges in a [Reversible] graph.
// See [Searcher.BidirectionalBFS].
func BidirectionalBFS[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N) (Result[N, C], error) {
	return once(ctx, g, bidirectionalBFS, start, goal, Query[N, C]{})
}

// BidirectionalUCS finds a cheapest path in a [Reversible] graph.
// See [Searcher.BidirectionalUCS].
func BidirectionalUCS[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N) (Result[N, C], error) {
	return once(ctx, g, bidirectionalUCS, start, goal, Query[N, C]{})
}
