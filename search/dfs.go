package search

import "context"

// DFS finds some path, depth first. See [Searcher.DFS].
func DFS[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N) (Result[N, C], error) {
	return once(ctx, g, dfs[N, C]{}, start, goal, Query[N, C]{})
}

// DepthLimited finds some path of at most limit edges. A limit of 0 is the
// start alone, and a negative one is no limit. See [Searcher.DepthLimited].
func DepthLimited[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N, limit int) (Result[N, C], error) {
	return once(ctx, g, depthLimited[N, C]{}, start, goal, withDepth[N, C](limit))
}

// withDepth returns the query for a limit on depth, of which a negative one is none.
func withDepth[N comparable, C Cost](limit int) Query[N, C] {
	if limit < 0 {
		return Query[N, C]{}
	}
	return Query[N, C]{MaxDepth: &limit}
}

// DFS finds some path by depth-first search (Tarjan, 1972), trying edges in the
// order listed, in O(V+E) time and memory. On an infinite graph it may pass the
// goal by, and end at a limit. If MaxCost has kept it from a goal that a cheaper
// route might reach, it goes on as UCS. Under [Query.FIFO] it tries each cheaper route
// instead, which can take exponential time.
func (s *Searcher[N, C]) DFS(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, dfs[N, C]{}, &q)
}

// DepthLimited is DFS that finds a path of at most q.MaxDepth edges if there is
// one. Beyond its table (see [Query.TableSize]) it needs O(b·MaxDepth) memory.
// It takes O(E·MaxDepth) time while the table suffices, and O(b^MaxDepth) at
// worst. With no MaxDepth it is DFS. Where DFS would go on as UCS, it goes on
// as iterative deepening.
func (s *Searcher[N, C]) DepthLimited(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, depthLimited[N, C]{}, &q)
}

type dfs[N comparable, C Cost] struct{}

func (dfs[N, C]) findsCheapest() bool { return false }

func (dfs[N, C]) start(t task[N, C]) (engine[N, C], error) {
	return startDepthFirst(t, unboundedTable, uniformCost[N, C]{}), nil
}

type depthLimited[N comparable, C Cost] struct{}

func (depthLimited[N, C]) findsCheapest() bool { return false }

func (depthLimited[N, C]) start(t task[N, C]) (engine[N, C], error) {
	if !t.problem.limitsDepth() {
		return dfs[N, C]{}.start(t)
	}
	return startDepthFirst(t, boundedTable(t), iterativeDeepening[N, C]{}), nil
}

// depthFirst is the engine of DFS and depth-limited search.
type depthFirst[N comparable, C Cost] struct {
	stack[N, C]
	// fallback takes over if MaxCost makes cheaper routes matter. Trying each of those
	// depth first could take exponential time.
	fallback algorithm[N, C]
}

func startDepthFirst[N comparable, C Cost](t task[N, C], tableSize int, fallback algorithm[N, C]) *depthFirst[N, C] {
	d := spareEngine[depthFirst[N, C]](t.spares)
	d.reset(t, false, false, tableSize)
	d.fallback = fallback
	d.beginRound()
	return d
}

func (d *depthFirst[N, C]) advance() error {
	for {
		c, ok, err := d.next()
		if err != nil {
			return err
		}
		if !ok {
			break
		}
		if atGoal, err := d.enter(c); atGoal || err != nil {
			return err
		}
		if d.cutoffs.atMaxDepth(c.slot, int(c.depth)) {
			// From now on a shallower route to a node may get further. Those turned away
			// before could not, as all that lay beyond them was searched to its end.
			d.table.byDepth = true
		} else {
			d.unexpanded = true
		}
	}
	if d.cutoffs.happened&tooDear != 0 && d.table.missedCheaper {
		return handOver[N, C]{d.fallback}
	}
	return d.cutoffs.verdict(&d.table)
}
