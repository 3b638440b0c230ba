package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/search"
)

var algorithmNames = []string{"random", "bfs", "dfs", "dls", "iddfs", "ucs", "greedy", "astar", "idastar", "bidi", "jps", "ch", "auto"}

// A finder answers a query.
type finder[N comparable, C search.Cost] = func(context.Context, search.Query[N, C]) (search.Result[N, C], error)

// The makers do any preparation that a query needs, which is not timed as part of its search.
type (
	finderMaker[N comparable, C search.Cost]    func(context.Context, *search.Query[N, C]) (finder[N, C], error)
	heuristicMaker[N comparable, C search.Cost] func(context.Context, *search.Query[N, C]) (search.Heuristic[N, C], error)
)

func ready[N comparable, C search.Cost](find finder[N, C]) finderMaker[N, C] {
	return func(context.Context, *search.Query[N, C]) (finder[N, C], error) { return find, nil }
}

func fixed[N comparable, C search.Cost](h search.Heuristic[N, C]) heuristicMaker[N, C] {
	return func(context.Context, *search.Query[N, C]) (search.Heuristic[N, C], error) { return h, nil }
}

// keep makes a maker do its work until it once succeeds.
func keep[Q, T any](build func(context.Context) (T, error)) func(context.Context, Q) (T, error) {
	var kept T
	built := false
	return func(ctx context.Context, _ Q) (T, error) {
		var err error
		if !built {
			kept, err = build(ctx)
			built = err == nil
		}
		return kept, err
	}
}

// maker returns how to run an algorithm, or nil if it does not fit.
func (p *problem[N, C]) maker(algorithm string) finderMaker[N, C] {
	if special, ok := p.special[algorithm]; ok {
		return special
	}
	type searcher = search.Searcher[N, C]
	var method func(*searcher, context.Context, search.Query[N, C]) (search.Result[N, C], error)
	switch algorithm {
	case "random":
		method = (*searcher).RandomWalk
	case "bfs":
		method = (*searcher).BFS
	case "dfs":
		method = (*searcher).DFS
	case "dls":
		method = (*searcher).DepthLimited
	case "iddfs":
		method = (*searcher).IterativeDeepening
	case "ucs":
		method = (*searcher).UCS
	case "greedy":
		method = (*searcher).Greedy
	case "astar":
		method = (*searcher).AStar
	case "idastar":
		method = (*searcher).IDAStar
	case "bidi":
		if method = (*searcher).BidirectionalUCS; p.unweighted {
			method = (*searcher).BidirectionalBFS
		}
	}
	if method == nil || algorithm == "bidi" && p.base.IsGoal != nil {
		return nil
	}
	return ready(func(ctx context.Context, q search.Query[N, C]) (search.Result[N, C], error) {
		s := search.New(p.graph)
		defer s.Release()
		return method(s, ctx, q)
	})
}

// check refuses an algorithm, heuristic or picture that does not fit, and lists those that do.
func (p *problem[N, C]) check() error {
	fitting := slices.DeleteFunc(slices.Clone(algorithmNames), func(name string) bool { return p.maker(name) == nil })
	for _, name := range p.algorithms {
		if !slices.Contains(fitting, name) {
			needs := map[string]string{"bidi": "a single goal", "jps": "a grid of uniform cost", "ch": "an explicit graph"}[name]
			return fmt.Errorf("%s needs %s; these fit this input: %s", name, needs, strings.Join(fitting, ", "))
		}
	}
	if names := append(slices.Sorted(maps.Keys(p.heuristics)), "zero"); p.heuristic != "" && !slices.Contains(names, p.heuristic) {
		return fmt.Errorf("the heuristic %q does not fit this input; these do: %s", p.heuristic, strings.Join(names, ", "))
	}
	if p.picture != "" && p.drawer() == nil {
		return fmt.Errorf("%s cannot be drawn as %s; it can as %s", p.kind.name, p.format(), strings.Join(append(slices.Sorted(maps.Keys(p.pictures)), ".dot"), ", "))
	}
	return nil
}

// prepare puts the chosen heuristic in q, and returns the algorithm.
func (p *problem[N, C]) prepare(ctx context.Context, algorithm string, q *search.Query[N, C]) (_ finder[N, C], err error) {
	defer p.timePhase("preparing")()
	defer p.progress.show("preparing")()
	ctx, cancel := p.limited(ctx)
	defer cancel()
	if p.heuristic == "zero" {
		q.Estimate = func(N) C { return 0 }
	} else if maker := p.heuristics[p.heuristic]; maker != nil {
		if q.Heuristic, err = maker(ctx, q); err != nil {
			return nil, err
		}
	}
	return p.maker(algorithm)(ctx, q)
}

// promisesCheapest reports whether an algorithm, with the flags, always finds a cheapest path.
func (p *problem[N, C]) promisesCheapest(algorithm string) bool {
	switch algorithm {
	case "ucs", "bidi":
		return true
	case "bfs", "iddfs":
		return p.unweighted
	case "astar", "idastar", "jps", "ch", "auto":
		return p.weight <= 1 && !p.anySolution && !slices.Contains(p.overestimates, p.heuristic)
	}
	return false
}
