package engine

import (
	"slices"

	"github.com/pathfinder/pathfinder/internal/dag"
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
)

// A tieGraph holds the arcs of a subgraph that lie on cheapest paths. Its paths run from
// the state source to any of its ends.
//
// A state is usually a vertex. Where MaxDepth binds, it is a vertex at a certain depth.
type tieGraph struct {
	*dag.Graph
	vertexOf []int32 // by state
}

// findTies returns the graph of the paths that cost as much as best. It reports false
// if MaxDepth would rule out some path that is no dearer.
func (x *exploration) findTies(best num.Sum) (ties *tieGraph, allFit bool, err error) {
	if err := x.extendPast(x.WithSlack(best.Cost)); err != nil {
		return nil, false, err
	}
	g := x.graph
	sums := make([]num.Sum, len(g.vertices))
	sums[source].Exists = true
	list := func(from int32) ([]Edge, error) {
		edges, _ := g.out(from)
		return edges, nil
	}
	x.inner.pose(list, []int32{source}, x.problem.MaxMemory)
	var order []int32
	_, err = x.inner.settleAll(x.monitor.Ctx, func(v int32, _ Cost) {
		order = append(order, v)
		edges, _ := g.out(v)
		for _, e := range edges {
			if next := g.Extend(sums[v], e.Cost); next.Beats(sums[e.To]) {
				sums[e.To] = next
			}
		}
	})
	if err != nil {
		return nil, false, err
	}

	vertexOf := make([]int32, len(g.vertices))
	var arcs []dag.Arc
	for _, v := range order {
		vertexOf[v] = v
		arcs = g.appendTight(arcs, v, v, sums, func(to int32) int32 { return to })
	}
	ties, err = x.newTieGraph(vertexOf, sums, arcs, best)
	if err != nil {
		return nil, false, err
	}
	hidesCheaper := slices.ContainsFunc(g.goals, func(v int32) bool { return sums[v].Beats(best) && !g.Ties(sums[v], best) })
	mostEdges := ties.Longest - 1 // source is no node
	if !ties.IsAcyclic {
		mostEdges = len(ties.Nodes) - 2 // of a loop-free path
	}
	return ties, !x.problem.LimitsDepth || !hidesCheaper && mostEdges <= x.problem.MaxDepth, nil
}

// appendTight appends the arcs from a state, at vertex v, that are as cheap a way to
// their ends as any. stateOf gives the state that an edge to a vertex leads to, or none.
func (g *subgraph) appendTight(arcs []dag.Arc, state, v int32, sums []num.Sum, stateOf func(v int32) int32) []dag.Arc {
	edges, first := g.out(v)
	for i, e := range edges {
		to := stateOf(e.To)
		if to != none && g.Ties(g.Extend(sums[state], e.Cost), sums[to]) {
			arcs = append(arcs, dag.Arc{From: state, To: to, Edge: first + i})
		}
	}
	return arcs
}

// findTiesByDepth is findTies where MaxDepth binds. It works a level at a time, as Bellman
// and Ford do, and drops a state if its vertex is cheaper at a lesser depth.
func (x *exploration) findTiesByDepth(best num.Sum) (*tieGraph, error) {
	g := x.graph
	vertexOf := []int32{source}
	sums := []num.Sum{{Exists: true}}
	var arcs []dag.Arc
	least := make([]num.Sum, len(g.vertices)) // by vertex, at any depth so far
	latest := make([]int32, len(g.vertices))  // by vertex, its deepest state
	limit := x.WithSlack(best.Cost)

	level, nextLevel := int32(0), int32(1) // the first states of two levels
	stateOf := func(v int32) int32 {
		if latest[v] < nextLevel {
			return none
		}
		return latest[v]
	}
	for depth := 0; depth <= x.problem.MaxDepth && level < nextLevel; depth++ {
		for state := level; state < nextLevel; state++ {
			edges, _ := g.out(vertexOf[state])
			for _, e := range edges {
				next := g.Extend(sums[state], e.Cost)
				if next.Cost > limit || !next.Beats(least[e.To]) && !g.Ties(next, least[e.To]) {
					continue
				}
				if stateOf(e.To) == none {
					latest[e.To] = int32(len(vertexOf))
					vertexOf = append(vertexOf, e.To)
					sums = append(sums, next)
				}
				if next.Beats(sums[latest[e.To]]) {
					sums[latest[e.To]] = next
				}
				if next.Beats(least[e.To]) {
					least[e.To] = next
				}
			}
		}
		for state := level; state < nextLevel; state++ {
			arcs = g.appendTight(arcs, state, vertexOf[state], sums, stateOf)
		}
		level, nextLevel = nextLevel, int32(len(vertexOf))
		if err := x.monitor.hold(memory.Of(vertexOf) + memory.Of(sums) + memory.Of(arcs)); err != nil {
			return nil, err
		}
	}
	return x.newTieGraph(vertexOf, sums, arcs, best)
}

// newTieGraph keeps the tight arcs that lead on to a goal at the cost of best.
func (x *exploration) newTieGraph(vertexOf []int32, sums []num.Sum, tight []dag.Arc, best num.Sum) (*tieGraph, error) {
	if err := x.monitor.hold(memory.Of(vertexOf) + memory.Of(sums) + 2*memory.Of(tight)); err != nil {
		return nil, err
	}
	var ends []int32
	for state, v := range vertexOf {
		if x.graph.vertices[v].isGoal && x.graph.Ties(sums[state], best) && sums[state].Cost <= x.problem.MaxCost {
			ends = append(ends, int32(state))
		}
	}
	return &tieGraph{Graph: dag.New(len(vertexOf), tight, ends), vertexOf: vertexOf}, x.monitor.Poll()
}
