package engine

import (
	"context"
	"errors"
)

// An exploration is an A* search that goes on past the goals, and copies what it expands
// to a subgraph. Every path that costs less than its frontier lies within that copy.
type exploration struct {
	task
	engine ranked
	graph  *subgraph
	inner  *subgraphSearch

	frontier Cost
	expanded int // by engine
}

// explore searches as far as the first goal, and hands work the cheapest path.
func (r *Run) explore(ctx context.Context, work func(x *exploration, first []Step) error) error {
	p := &r.problem
	p.Weight = 0
	p.Closest = false
	if err := r.prepareToSeek(ctx); err != nil {
		return err
	}
	x := &exploration{task: r.task, graph: newSubgraph(&r.task)}
	x.inner = spareSubgraphSearch(&r.task, x.graph)
	defer x.inner.release()
	x.space.use(x.space.layout, x.graph)
	order := x.rankAsAStar()
	if x.isBetterUnguided() {
		order = x.rankBy(byCost)
	}
	x.engine = startRanked(x.task, order, false)
	x.monitor.user = x

	if err := x.engine.advance(); err != nil {
		return err
	}
	first, err := x.engine.path()
	if err != nil {
		return err
	}
	x.expanded = x.monitor.stats.Expanded
	x.passGoal()
	return work(x, first)
}

func (x *exploration) bytes() int64 { return x.engine.bytes() + x.graph.bytes() }

// passGoal notes the goal at which the engine has stopped. No path goes on from there.
func (x *exploration) passGoal() {
	id, _ := x.engine.goal()
	x.frontier = max(x.frontier, x.engine.lowerBound())
	x.graph.markGoal(x.engine.route(id).slot)
	x.engine.skipGoal()
}

// extend explores for so many more expansions, or to the end.
func (x *exploration) extend(expansions int) error {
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
	case !x.engine.isExhausted():
		return err
	}
	return nil
}

// extendPast explores until every path of at most the given cost is within the copy.
func (x *exploration) extendPast(cost Cost) error {
	for !x.engine.isExhausted() && x.frontier <= cost {
		if err := x.extend(1); err != nil {
			return err
		}
	}
	return nil
}

// edgesOf returns the edges of the copy that a path follows from its source.
func (x *exploration) edgesOf(path []Step) []int {
	edges := make([]int, len(path))
	from := source
	for i, step := range path {
		to := x.graph.vertex(step.Slot)
		edges[i] = x.graph.edgeBetween(from, to)
		from = to
	}
	return edges
}

// pathAlong is the inverse of edgesOf.
func (x *exploration) pathAlong(edges []int) ([]Step, error) {
	hops := x.spares.hops[:0]
	for _, edge := range edges {
		hops = append(hops, x.graph.hop(edge))
	}
	x.spares.hops = hops
	return x.addUp(hops)
}

// A pathSource gives one path after another, as edges of an exploration's copy. It
// returns nil when there are no more.
type pathSource func() (edges []int, err error)

// listPaths yields a cheapest path, then those that others lists, and last any error.
func (r *Run) listPaths(ctx context.Context, others func(x *exploration, first []int) (pathSource, error), yield func(Result, error) bool) {
	err := r.explore(ctx, func(x *exploration, path []Step) (err error) {
		first := x.edgesOf(path)
		var next pathSource
		for yield(Result{Path: path, Stats: r.monitor.report()}, nil) {
			if err := r.checkUnchanged(); err != nil {
				return err
			}
			if next == nil {
				if next, err = others(x, first); err != nil {
					return err
				}
			}
			edges, err := next()
			if edges == nil || err != nil {
				return err
			}
			if path, err = x.pathAlong(edges); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		yield(Result{Stats: r.monitor.report()}, err)
	}
}
