package search

import (
	"context"
	"errors"
	"iter"
)

// An exploration is an A* search that goes on past the goals, and copies what it expands
// to a subgraph. Every path that costs less than its frontier lies within that copy.
type exploration[N comparable, C Cost] struct {
	task[N, C]
	run    *run[N, C]     // the search of the graph
	inner  *run[int32, C] // for searches of the copy
	engine ranked[N, C]
	graph  *subgraph[C]

	frontier C
	expanded int   // by engine
	verdict  error // nil until engine has run out of nodes
}

func newExploration[N comparable, C Cost]() *exploration[N, C] {
	return &exploration[N, C]{run: borrow[N, C](), inner: borrow[int32, C]()}
}

func (x *exploration[N, C]) release() {
	x.run.release()
	x.inner.release()
}

// begin explores as far as the first goal, and returns the cheapest path.
func (x *exploration[N, C]) begin(ctx context.Context, g Graph[N, C], q Query[N, C]) (Result[N, C], error) {
	q.Weight = 0
	q.Closest = false
	if err := x.run.prepare(ctx, g, &q, false); err != nil {
		return Result[N, C]{}, err
	}
	x.task = x.run.task()
	if x.problem.startAtGoal(false) == none && x.problem.isRuledOut() {
		return Result[N, C]{}, ErrNoPath
	}
	x.graph = newSubgraph(x.problem.starts)
	x.space.copyEdgesTo(x.graph)
	order := byCostAndEstimate(x.problem)
	if isBetterUnguided(x.problem) {
		order = byCost(x.problem)
	}
	x.engine = startRanked(x.task, order)
	x.run.engine = x.engine

	if err := x.engine.advance(); err != nil {
		return Result[N, C]{}, err
	}
	res, err := x.engine.path()
	x.expanded = x.monitor.stats.Expanded
	x.passGoal()
	return res, err
}

// passGoal notes the goal at which the engine has stopped. No path goes on from there.
func (x *exploration[N, C]) passGoal() {
	x.frontier = max(x.frontier, x.engine.lowerBound())
	x.graph.markGoal(x.engine.goal().slot)
	x.engine.skipGoal()
}

func (x *exploration[N, C]) isComplete() bool { return x.verdict != nil }

// extend explores for so many more expansions, or to the end.
func (x *exploration[N, C]) extend(expansions int) error {
	before := x.monitor.stats.Expanded
	x.monitor.beginTurn(expansions)
	err := x.engine.advance()
	for ; err == nil; err = x.engine.advance() {
		x.passGoal()
	}
	x.monitor.beginTurn(0)
	x.expanded += x.monitor.stats.Expanded - before
	switch {
	case errors.Is(err, errTurnOver):
		x.frontier = max(x.frontier, x.engine.lowerBound())
	case isVerdict(err):
		x.verdict = err
	default:
		return err
	}
	return nil
}

// extendPast explores until every path of at most the given cost is within the copy.
func (x *exploration[N, C]) extendPast(cost C) error {
	for !x.isComplete() && x.frontier <= cost {
		if err := x.extend(1); err != nil {
			return err
		}
	}
	return nil
}

// settleAll runs UCS on a view of the copy, and hands settle each vertex that it reaches.
// It reports whether overflow kept it from any.
func (x *exploration[N, C]) settleAll(view *subgraphView[C], from []int32, settle func(v int32, cost C)) (overflowed bool, err error) {
	q := Query[int32, C]{Starts: from, MaxMemory: x.problem.query.MaxMemory}
	ucs, err := x.inner.startSweep(x.monitor.ctx, view, &q, false)
	if err != nil {
		return false, err
	}
	err = sweep(ucs, func(route settled[C]) (bool, error) {
		settle(route.slot, route.cost)
		return true, nil
	})
	if errors.Is(err, ErrOverflow) {
		return true, nil
	}
	return false, err
}

// pathAlong returns the path that follows the given edges of the copy from its source.
func (x *exploration[N, C]) pathAlong(edges []int) (Result[N, C], error) {
	hops := x.paths.hops[:0]
	for _, edge := range edges {
		hops = append(hops, x.graph.hop(edge))
	}
	x.paths.hops = hops
	res, err := x.paths.result(hops)
	res.Stats = x.run.stats()
	return res, err
}

// edgesOf is the inverse of pathAlong.
func (x *exploration[N, C]) edgesOf(path []N) []int {
	edges := make([]int, len(path))
	from := source
	for i := range path {
		slot, _ := x.space.slot(&path[i])
		to := x.graph.vertex(slot)
		edges[i] = x.graph.edgeBetween(from, to)
		from = to
	}
	return edges
}

// A pathSource gives one path after another, as edges of an exploration's copy. It
// returns nil when there are no more.
type pathSource func() (edges []int, err error)

// A pathLister returns the source of the paths that follow the first, a cheapest one.
type pathLister[N comparable, C Cost] func(x *exploration[N, C], first []int) (pathSource, error)

// listPaths yields a cheapest path, then those that others lists, and last any error.
func listPaths[N comparable, C Cost](ctx context.Context, g Graph[N, C], q Query[N, C], others pathLister[N, C]) iter.Seq2[Result[N, C], error] {
	return func(yield func(Result[N, C], error) bool) {
		x := newExploration[N, C]()
		defer x.release()
		first, err := x.begin(ctx, g, q)
		if err == nil {
			err = x.yieldFrom(first, others, yield)
		}
		if err != nil {
			yield(Result[N, C]{Stats: x.run.stats()}, err)
		}
	}
}

func (x *exploration[N, C]) yieldFrom(res Result[N, C], others pathLister[N, C], yield func(Result[N, C], error) bool) (err error) {
	res.Stats = x.run.stats()
	first := x.edgesOf(res.Path)
	var next pathSource
	for yield(res, nil) {
		if err := x.run.checkUnchanged(); err != nil {
			return err
		}
		if next == nil {
			next, err = others(x, first)
			if err != nil {
				return err
			}
		}
		edges, err := next()
		if edges == nil || err != nil {
			return err
		}
		res, err = x.pathAlong(edges)
		if err != nil {
			return err
		}
	}
	return nil
}
