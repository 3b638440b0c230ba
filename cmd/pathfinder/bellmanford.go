package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// errNegativeCycle comes with the cycle as a path, which ends where it begins.
var errNegativeCycle = errors.New("negative cycle")

// bellmanFord finds the paths to all nodes, and answers with the one to the nearest goal.
func bellmanFord[N comparable, C search.Cost](s *solver[N, C]) finder[N, C] {
	if s.flags.closest {
		return nil
	}
	g := s.problem.graph
	return func(ctx context.Context, q search.Query[N, C]) (res search.Result[N, C], err error) {
		everywhere := q
		everywhere.Goals = nil
		everywhere.IsGoal = nil
		everywhere.MaxCost = nil // it saves no work, and would hide whether there is a dearer path
		tree, err := search.New(g).BellmanFord(ctx, everywhere)
		if negative, ok := errors.AsType[*search.NegativeCycleError[N]](err); ok {
			res, err = around(g, negative.Cycle), errNegativeCycle
		} else if err == nil {
			res, err = pathToGoal(g, tree, q)
		}
		res.Stats = tree.Stats()
		return res, err
	}
}

// pathToGoal returns the cheapest path in a tree that answers q.
func pathToGoal[N comparable, C search.Cost](g search.Graph[N, C], tree *search.Tree[N, C], q search.Query[N, C]) (search.Result[N, C], error) {
	isGoal := goalTest(g, q)
	failure := search.ErrNoPath
	for visit := range tree.All() { // in order of cost
		switch {
		case isGoal(visit.Node) && q.MaxCost != nil && visit.Cost > *q.MaxCost:
			return search.Result[N, C]{}, &search.LimitError{Limit: search.LimitCost, Value: fmt.Sprint(*q.MaxCost)}
		case isGoal(visit.Node):
			res, _ := tree.PathTo(visit.Node)
			return res, nil
		case q.MaxDepth != nil && visit.Depth == *q.MaxDepth: // a goal may lie beyond it
			failure = &search.LimitError{Limit: search.LimitDepth, Value: fmt.Sprint(*q.MaxDepth)}
		}
	}
	return search.Result[N, C]{}, failure
}

// goalTest returns what tells the goals of q among the nodes as g spells them.
func goalTest[N comparable, C search.Cost](g search.Graph[N, C], q search.Query[N, C]) func(N) bool {
	if q.IsGoal != nil {
		return q.IsGoal
	}
	goals := slices.Clone(q.Goals)
	if numbered, ok := g.(search.Numbered[N, C]); ok {
		for i, goal := range goals {
			if number, ok := numbered.Number(goal); ok {
				goals[i] = numbered.Node(number)
			}
		}
	}
	return func(n N) bool { return slices.Contains(goals, n) }
}

// around returns the path once round a cycle, by the cheapest of any parallel edges.
func around[N comparable, C search.Cost](g search.Graph[N, C], cycle []N) search.Result[N, C] {
	res := search.Result[N, C]{Path: slices.Concat(cycle, cycle[:1]), Costs: []C{0}}
	for i, from := range cycle {
		var costs []C
		for _, e := range g.AppendEdges(nil, from) {
			if e.To == res.Path[i+1] {
				costs = append(costs, e.Cost)
			}
		}
		res.Cost += slices.Min(costs)
		res.Costs = append(res.Costs, res.Cost)
	}
	return res
}
