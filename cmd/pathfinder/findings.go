package main

import (
	"context"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// findings holds all that was found out for one query.
type findings[N comparable, C search.Cost] struct {
	outcomes     []outcome[N, C] // one per algorithm
	least        reference[C]    // if there are several
	count        string          // of the cheapest paths, for -count
	alternatives []search.Result[N, C]
	worst        status
}

// investigate runs every chosen algorithm on q, and then what the flags ask about a path.
func investigate[N comparable, C search.Cost](ctx context.Context, s *solver[N, C], q search.Query[N, C]) findings[N, C] {
	var f findings[N, C]
	opts := s.app.opts
	if len(opts.algorithms) == 1 { // in a comparison, a slow algorithm must not use up the others' time
		var cancel context.CancelFunc
		ctx, cancel = s.flags.withTimeout(ctx)
		defer cancel()
	}
	for _, a := range opts.algorithms {
		s.announce(a)
		o := s.solve(ctx, a, q)
		f.outcomes = append(f.outcomes, o)
		f.worst = max(f.worst, statusOf(o.err))
	}
	first := slices.IndexFunc(f.outcomes, outcome[N, C].succeeded)
	if first < 0 {
		return f
	}
	if len(f.outcomes) > 1 {
		f.least = leastCost(ctx, s, f.outcomes)
	}

	var err error
	if opts.output.count {
		f.count, err = s.countCheapest(ctx, q)
		f.noteFailure(s.app.console, "counting the cheapest paths", err)
	}
	if most := opts.network.alternatives; most > 0 {
		f.alternatives, err = s.alternativesTo(ctx, f.outcomes[first].Path, most, q)
		f.noteFailure(s.app.console, "looking for alternatives", err)
	}
	return f
}

// noteFailure reports an error, if there is one, in work that leaves the outcomes as they are.
func (f *findings[N, C]) noteFailure(c *console, work string, err error) {
	if err != nil {
		c.logf("pathfinder: %s: %s\n", work, escape(explain(err)))
		f.worst = max(f.worst, statusOf(err))
	}
}

// countCheapest returns the number of cheapest paths in decimal, or "endless".
func (s *solver[N, C]) countCheapest(ctx context.Context, q search.Query[N, C]) (string, error) {
	if s.problem.negative != nil {
		return "", s.problem.negative
	}
	defer s.app.begin("counting")()
	ctx, cancel := s.flags.withTimeout(ctx)
	defer cancel()
	searcher := search.New(s.problem.graph)
	defer searcher.Release()
	paths, err := searcher.AllCheapest(ctx, s.withFlags(q))
	if err != nil {
		return "", err
	}
	if n, finite := paths.Count(); finite {
		return n.String(), nil
	}
	return "endless", nil
}

// A router returns up to so many routes that differ from each other, cheapest first.
type router[N comparable, C search.Cost] func(ctx context.Context, q search.Query[N, C], most int) ([]search.Result[N, C], error)

// alternativesTo returns routes other than path. With an error it returns those found so far.
func (s *solver[N, C]) alternativesTo(ctx context.Context, path []N, most int, q search.Query[N, C]) ([]search.Result[N, C], error) {
	if s.problem.negative != nil {
		return nil, s.problem.negative
	}
	defer s.app.begin("finding alternatives")()
	ctx, cancel := s.flags.withTimeout(ctx)
	defer cancel()
	routes, err := s.problem.routes(ctx, s.withLimits(q), most+1) // one of them may be path
	routes = slices.DeleteFunc(routes, func(route search.Result[N, C]) bool { return slices.Equal(route.Path, path) })
	return routes[:min(len(routes), most)], err
}
