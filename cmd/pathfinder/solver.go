package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pathfinder/pathfinder/graphs/picture"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// zeroHeuristic names the heuristic that every kind has.
const zeroHeuristic = "zero"

// A solver runs algorithms on a problem, under a set of flags.
type solver[N comparable, C search.Cost] struct {
	app      *app
	problem  *problem[N, C]
	flags    searchFlags
	trace    bool // whether to log each expansion
	record   bool // whether to keep each expansion for a picture
	narrates bool // whether to log the paths found along the way
}

func newSolver[N comparable, C search.Cost](a *app, p *problem[N, C]) *solver[N, C] {
	return &solver[N, C]{app: a, problem: p, flags: a.opts.search, trace: a.opts.output.trace}
}

// optimal returns a solver with the same limits, but without the flags that could cost a path more.
func (s *solver[N, C]) optimal() *solver[N, C] {
	flags := s.flags
	flags.heuristic = ""
	flags.weight = 0
	flags.anySolution = false
	return &solver[N, C]{app: s.app, problem: s.problem, flags: flags}
}

// An outcome is what one algorithm made of one query.
type outcome[N comparable, C search.Cost] struct {
	search.Result[N, C]
	err       error
	algorithm algorithm
	query     search.Query[N, C]
	preparing time.Duration
	elapsed   time.Duration     // in the search itself
	visits    *picture.Trace[N] // if they were recorded
}

func (o outcome[N, C]) succeeded() bool { return o.err == nil }

// hasPath is also true of a failure that shows how far it got.
func (o outcome[N, C]) hasPath() bool { return o.Path != nil }

// isCycle reports whether the path is a negative cycle, not a way to the goal.
func (o outcome[N, C]) isCycle() bool { return errors.Is(o.err, errNegativeCycle) }

// spent says where the time went.
func (o outcome[N, C]) spent() string {
	searching := fmt.Sprintf("%d expansions in %.3fs", o.Stats.Expanded, o.elapsed.Seconds())
	preparing := fmt.Sprintf("%.3fs of preparing", o.preparing.Seconds())
	switch {
	case o.preparing < time.Millisecond:
		return searching
	case o.elapsed == 0:
		return preparing + ", before the search began"
	}
	return preparing + " and " + searching
}

// iterations counts the goal as well as the nodes expanded.
func (o outcome[N, C]) iterations() int {
	if o.err == nil {
		return o.Stats.Expanded + 1
	}
	return o.Stats.Expanded
}

// engine returns how to run an algorithm, or nil if it does not fit the problem.
func (s *solver[N, C]) engine(a algorithm) engine[N, C] {
	if own, ok := s.problem.engines[a.name]; ok {
		return own
	}
	if s.problem.graph == nil {
		return nil
	}
	for _, row := range algorithmTable[N, C]() {
		if row.name != a.name || row.general == nil {
			continue
		}
		if find := row.general(s); find != nil {
			return ready(find)
		}
	}
	return nil
}

// check refuses an algorithm or a heuristic that does not fit, and lists those that do.
func (s *solver[N, C]) check(chosen []algorithm) error {
	isUnfit := func(a algorithm) bool { return s.engine(a) == nil }
	if i := slices.IndexFunc(chosen, isUnfit); i >= 0 {
		fitting := join(slices.DeleteFunc(algorithms(), isUnfit), ", ", algorithm.String)
		needs := chosen[i].needs
		if s.problem.graph == nil {
			needs = "a graph of nodes and edges"
		}
		return fmt.Errorf("%s needs %s; these fit this input: %s", chosen[i].name, needs, fitting)
	}
	heuristics := append(slices.Sorted(maps.Keys(s.problem.guides)), zeroHeuristic)
	if name := s.flags.heuristic; name != "" && !slices.Contains(heuristics, name) {
		return fmt.Errorf("the heuristic %q does not fit this input; these do: %s", name, strings.Join(heuristics, ", "))
	}
	return nil
}

// validate is the library's check of the ends, with the nodes spelled as they are typed.
func (s *solver[N, C]) validate(q search.Query[N, C]) error {
	g, ok := s.problem.graph.(search.Validator[N, C])
	if !ok {
		return nil
	}
	if err := g.Validate(q.Starts[0]); err != nil {
		return s.badEnd("start", q.Starts[0], err)
	}
	for _, goal := range q.Goals {
		if err := g.Validate(goal); err != nil && !s.flags.closest {
			return s.badEnd("goal", goal, err)
		}
	}
	return nil
}

func (s *solver[N, C]) badEnd(role string, end N, why error) error {
	advice := ""
	if advise := s.problem.view.endAdvice; advise != nil {
		advice = advise(end)
	}
	return fmt.Errorf("%w: %s %s: %w%s", search.ErrBadNode, role, s.problem.notation.spell(end), why, advice)
}

// promisesCheapest reports whether the path of an outcome is sure to be a cheapest one.
func (s *solver[N, C]) promisesCheapest(o outcome[N, C]) bool {
	switch o.algorithm.promise {
	case ifUnweighted:
		return s.problem.unweighted
	case ifAdmissible:
		return s.flags.weight <= 1 && !s.flags.anySolution && !s.guide().mayOverestimate
	case ifBoundIsMet:
		return o.Cost <= o.LowerBound
	}
	return o.algorithm.promise == always
}

func (s *solver[N, C]) guide() guide[N, C] { return s.problem.guides[s.flags.heuristic] }

// announce tells the user what an algorithm has to say about the flags.
func (s *solver[N, C]) announce(a algorithm) {
	if a.notice == nil {
		return
	}
	if notice := a.notice(s.flags); notice != "" {
		s.app.announce(notice)
	}
}

// narrate tells the user how a search is getting on.
func (s *solver[N, C]) narrate(format string, args ...any) {
	if s.narrates {
		s.app.announce(fmt.Sprintf(format, args...))
	}
}

// solve prepares an algorithm, and times it on q with the flags applied.
func (s *solver[N, C]) solve(ctx context.Context, a algorithm, q search.Query[N, C]) outcome[N, C] {
	q = s.withFlags(q)
	o := outcome[N, C]{algorithm: a, query: q}
	if s.record {
		o.visits = new(picture.Trace[N])
	}
	q.Observer = s.observer(o.visits)
	ctx, cancel := s.flags.withTimeout(ctx)
	defer cancel()
	began := time.Now()
	find, err := s.prepare(ctx, a, &q)
	o.preparing = time.Since(began)
	if err != nil {
		o.err = err
		return o
	}

	defer s.app.progress.show("searching")()
	began = time.Now()
	o.Result, o.err = find(ctx, q)
	o.elapsed = time.Since(began)
	if s.guide().mayOverestimate {
		o.LowerBound = 0 // nothing was proved
	}
	return o
}

// prepare puts the chosen heuristic in q, and returns the algorithm ready to run.
func (s *solver[N, C]) prepare(ctx context.Context, a algorithm, q *search.Query[N, C]) (finder[N, C], error) {
	if s.problem.negative != nil && !a.isSigned {
		return nil, s.problem.negative
	}
	defer s.app.begin("preparing")()
	if s.flags.heuristic == zeroHeuristic {
		q.Estimate = func(N) C { return 0 }
	}
	if chosen := s.guide(); chosen.prepare != nil {
		h, err := chosen.prepare(ctx, q)
		if err != nil {
			return nil, err
		}
		q.Heuristic = h
	}
	return s.engine(a)(ctx, s.flags, q)
}

func (s *solver[N, C]) withFlags(q search.Query[N, C]) search.Query[N, C] {
	q.Weight = s.flags.weight
	q.Seed = s.flags.seed
	q.Closest = s.flags.closest
	return s.withLimits(q)
}

func (s *solver[N, C]) withLimits(q search.Query[N, C]) search.Query[N, C] {
	q.MaxDepth = s.flags.depth
	q.MaxExpanded = s.flags.maxExpanded
	q.MaxMemory = s.flags.maxMemory
	if s.flags.maxCost != nil {
		q.MaxCost = new(num.FromFloat[C](*s.flags.maxCost))
	}
	return q
}

// observer returns what logs and records the expansions. It is nil if neither is wanted, which
// keeps a query on the fastest engines.
func (s *solver[N, C]) observer(visits *picture.Trace[N]) func(search.Visit[N, C]) {
	if !s.trace && visits == nil {
		return nil
	}
	name := s.problem.notation.name
	count := 0
	return func(v search.Visit[N, C]) {
		count++
		if s.trace {
			s.app.logf("%d: expand %s, cost %s, depth %d, from %s\n", count, name(v.Node), formatCost(v.Cost), v.Depth, name(v.Parent))
		}
		if visits != nil {
			visits.Observe(search.Visit[N, float64]{Node: v.Node, Parent: v.Parent, Cost: float64(v.Cost), Depth: v.Depth})
		}
	}
}
