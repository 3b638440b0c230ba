package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"

	"github.com/pathfinder/pathfinder/search"
)

// A session answers the queries about one problem.
type session[N comparable, C search.Cost] struct {
	*app
	problem *problem[N, C]
	drawer  drawer[N, C] // for -picture
}

// solving returns the run function of a kind, given how it loads its source.
func solving[N comparable, C search.Cost](load func(*app) (*problem[N, C], error)) func(*app) status {
	return func(a *app) status {
		p, err := load(a)
		if err != nil {
			return a.fail(err)
		}
		return runSession(a, p)
	}
}

// runSession answers the query in the arguments, or else the problem's own, or else those on stdin.
func runSession[N comparable, C search.Cost](a *app, p *problem[N, C]) status {
	if err := newSolver(a, p).check(a.opts.algorithms); err != nil {
		return a.fail(err)
	}
	d, err := chooseDrawer(a.opts, p)
	if err != nil {
		return a.fail(err)
	}
	s := &session[N, C]{app: a, problem: p, drawer: d}
	switch {
	case len(a.opts.rest) == 2:
		return s.answerTyped(a.opts.rest[0], a.opts.rest[1])
	case p.query.Starts != nil:
		a.opts.renewSeed()
		return s.answer(p.query)
	}
	if a.interactive {
		s.describe()
	}
	return askForQueries(a, s.answerTyped)
}

// describe shows a few nodes, so that the user sees how to type one.
func (s *session[N, C]) describe() {
	const edgesShown = 4
	notation := s.problem.notation
	spellEdge := func(e search.Edge[N, C]) string {
		return fmt.Sprintf("%s [%s]", notation.name(e.To), formatCost(e.Cost))
	}
	if len(notation.examples) == 0 {
		s.logf("%s.\n", notation.about)
		return
	}
	s.logf("%s. Some of its nodes and their edges:\n", notation.about)
	for _, n := range notation.examples {
		edges := s.problem.graph.AppendEdges(nil, n)
		list := join(edges[:min(len(edges), edgesShown)], "; ", spellEdge)
		if len(edges) > edgesShown {
			list += fmt.Sprintf("; %d more", len(edges)-edgesShown)
		}
		s.logf("  %s -> %s\n", notation.name(n), list)
	}
}

func (s *session[N, C]) answerTyped(startText, goalText string) status {
	s.opts.renewSeed() // before parsing, as it also shuffles a board
	start, goal, err := s.problem.notation.parse(startText, goalText)
	if err != nil {
		return s.refuse(err)
	}
	q := s.problem.query
	q.Starts = []N{start}
	q.Goals = []N{goal}
	return s.answer(q)
}

// answer runs every chosen algorithm on q, and reports.
func (s *session[N, C]) answer(q search.Query[N, C]) status {
	solver := newSolver(s.app, s.problem)
	solver.narrates = len(s.opts.algorithms) == 1
	solver.record = s.drawer.showsSearch
	if err := solver.validate(q); err != nil {
		return s.refuse(s.adviseOnEncoding(err))
	}
	ctx, stop := interruptible()
	defer stop()

	f := investigate(ctx, solver, q)
	// The picture comes before the text, so that it is made even if that goes to a pipe that closes.
	if err := s.draw(f); err != nil {
		f.worst = max(f.worst, s.fail(err))
	}
	newReporter(s.app, s.problem).report(f)
	return f.worst
}

// interruptible returns a context that Ctrl-C ends. At other times Ctrl-C ends the program.
func interruptible() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt)
}
