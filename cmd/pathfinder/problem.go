package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/text"
	"github.com/pathfinder/pathfinder/search"
)

// A problem is a loaded graph, and how its kind reads and writes nodes.
type problem[N comparable, C search.Cost] struct {
	*app
	graph search.Graph[N, C]
	about string // its size, in words
	some  []N    // a few nodes, to show as examples

	parse func(start, goal string) (N, N, error)
	spell func(N) string
	base  search.Query[N, C] // if it has Starts, the query for when none is given

	heuristics    map[string]heuristicMaker[N, C]
	special       map[string]finderMaker[N, C] // auto, and any other algorithm that the kind has its own way to run
	unweighted    bool
	overestimates []string // the heuristics that may not be admissible

	// These are optional.
	print    func(outcome[N, C])  // in place of the usual text
	more     func(path []N)       // after the usual text
	encode   func(*jsonLine, []N) // in place of the path
	pictures map[string]drawer[N, C]
	record   func() (observer func(search.Visit[N, C])) // starts the record of a search for a picture
}

// A drawer writes a picture of the outcomes of one query.
type drawer[N comparable, C search.Cost] func(w io.Writer, outcomes []outcome[N, C]) error

// An outcome is what one algorithm made of one query.
type outcome[N comparable, C search.Cost] struct {
	search.Result[N, C]
	algorithm string
	query     search.Query[N, C]
	err       error
	elapsed   time.Duration
}

// each makes a parser of pairs from one of nodes.
func each[N comparable](parse func(string) (N, error)) func(start, goal string) (N, N, error) {
	return func(start, goal string) (N, N, error) {
		a, err := parse(strings.TrimSpace(start))
		b, goalErr := parse(strings.TrimSpace(goal))
		return a, b, cmp.Or(err, goalErr)
	}
}

// solving returns the run function of a kind that answers queries.
func solving[N comparable, C search.Cost](load func(*app) (*problem[N, C], error)) func(*app) status {
	return func(a *app) status {
		p, err := load(a)
		if err == nil {
			err = p.check()
		}
		switch {
		case err != nil:
			return a.fail(err)
		case len(a.rest) == 2:
			return p.answerTyped(a.rest[0], a.rest[1])
		case p.base.Starts != nil:
			return p.answer(p.base)
		}
		return p.ask()
	}
}

// ask reads queries until an empty line or the end of the input.
func (p *problem[N, C]) ask() (worst status) {
	if p.interactive {
		p.describe()
	}
	input := sync.OnceValue(func() *text.Scanner { return text.NewScanner(p.stdin, graphs.Limits{}) }) // after the first prompt
	read := func(prompt string) string {
		if p.interactive {
			p.logf("%s: ", prompt)
		}
		p.flush()
		if !input().Scan() {
			return ""
		}
		return strings.TrimSpace(input().Line.Text)
	}
	for {
		start := read("\nStart (or an empty line to quit)")
		if start == "" {
			break
		}
		goal := read("Goal")
		if goal == "" && !p.interactive {
			worst = max(worst, p.refuse(fmt.Errorf("the start %q has no goal", start)))
		}
		if goal == "" {
			break
		}
		worst = max(worst, p.answerTyped(start, goal))
	}
	if err := input().Err(); err != nil {
		return max(worst, p.fail(fmt.Errorf("reading queries: %w", err)))
	}
	return worst
}

func (p *problem[N, C]) describe() {
	p.logf("%s. Some of its nodes and their edges:\n", p.about)
	for _, n := range p.some {
		edges := p.graph.AppendEdges(nil, n)
		var shown []string
		for _, e := range edges[:min(len(edges), 4)] {
			shown = append(shown, fmt.Sprintf("%s [%s]", p.name(e.To), formatCost(e.Cost)))
		}
		if len(edges) > len(shown) {
			shown = append(shown, fmt.Sprintf("%d more", len(edges)-len(shown)))
		}
		p.logf("  %s -> %s\n", p.name(n), strings.Join(shown, "; "))
	}
}

func (p *problem[N, C]) answerTyped(start, goal string) status {
	a, b, err := p.parse(start, goal)
	if err != nil {
		return p.refuse(err)
	}
	q := p.base
	q.Starts, q.Goals = []N{a}, []N{b}
	return p.answer(q)
}

// answer runs every algorithm on q, and reports.
func (p *problem[N, C]) answer(q search.Query[N, C]) (result status) {
	if err := p.validate(&q); err != nil {
		return p.refuse(err)
	}
	ctx, stop := interruptible()
	defer stop()
	var outcomes []outcome[N, C]
	for _, name := range p.algorithms {
		o := p.solve(ctx, name, q)
		outcomes, result = append(outcomes, o), max(result, statusOf(o.err))
	}
	// The picture comes first, so that it is made even if the output goes to a pipe that closes.
	if err := p.draw(outcomes); err != nil {
		result = max(result, p.fail(err))
	}
	if len(outcomes) == 1 {
		p.report(outcomes[0])
	} else {
		p.compare(ctx, outcomes)
	}
	p.reportStats(outcomes)
	return result
}

// validate is the library's check of the ends, with the nodes spelled as they are typed.
func (p *problem[N, C]) validate(q *search.Query[N, C]) error {
	g, ok := p.graph.(search.Validator[N, C])
	if !ok {
		return nil
	}
	if err := g.Validate(q.Starts[0]); err != nil {
		return fmt.Errorf("%w: start %s: %w", search.ErrBadNode, p.spell(q.Starts[0]), err)
	}
	for _, goal := range q.Goals {
		if err := g.Validate(goal); err != nil && !p.closest {
			return fmt.Errorf("%w: goal %s: %w", search.ErrBadNode, p.spell(goal), err)
		}
	}
	return nil
}

// solve prepares an algorithm, and times it on q with the flags applied.
func (p *problem[N, C]) solve(ctx context.Context, algorithm string, q search.Query[N, C]) outcome[N, C] {
	q.Weight, q.Seed, q.Closest = p.weight, p.seed, p.closest
	q.MaxDepth, q.MaxExpanded, q.MaxMemory = p.depth, p.maxExpanded, p.maxMemory
	if p.maxCost != nil {
		q.MaxCost = new(num.FromFloat[C](*p.maxCost))
	}
	q.Observer = p.observer()
	o := outcome[N, C]{algorithm: algorithm, query: q}
	find, err := p.prepare(ctx, algorithm, &q)
	if o.err = err; err != nil {
		return o
	}
	ctx, cancel := p.limited(ctx)
	defer cancel()
	defer p.progress.show("searching")()
	began := time.Now()
	o.Result, o.err = find(ctx, q)
	o.elapsed = time.Since(began)
	return o
}

func (p *problem[N, C]) observer() func(search.Visit[N, C]) {
	var observe func(search.Visit[N, C])
	if p.record != nil && p.picture != "" {
		observe = p.record()
	}
	if !p.trace {
		return observe
	}
	count := 0
	return func(v search.Visit[N, C]) {
		count++
		p.logf("%d: expand %s, cost %s, depth %d, from %s\n", count, p.name(v.Node), formatCost(v.Cost), v.Depth, p.name(v.Parent))
		if observe != nil {
			observe(v)
		}
	}
}

// name is spell made safe for a terminal.
func (p *problem[N, C]) name(n N) string { return escape(p.spell(n)) }

// refuse reports a query that could not be run.
func (a *app) refuse(err error) status {
	if a.json {
		a.printJSON(jsonLine{Error: explain(err)})
	}
	if errors.Is(err, search.ErrNoPath) {
		a.logf("%s\n", escape(err.Error()))
		return noPath
	}
	return a.fail(err)
}
