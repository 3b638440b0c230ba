package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/picture"
	"github.com/pathfinder/pathfinder/internal/atomicfile"
	"github.com/pathfinder/pathfinder/search"
)

func (a *app) format() string { return strings.ToLower(filepath.Ext(a.picture)) }

// drawer returns how to draw the picture that was asked for, or nil.
func (p *problem[N, C]) drawer() drawer[N, C] {
	if p.format() == ".dot" {
		return ofPath[N, C](func(w io.Writer, path []N) error { return picture.DOT(w, p.graph, path, p.spell) })
	}
	return p.pictures[p.format()]
}

func (p *problem[N, C]) draw(outcomes []outcome[N, C]) error {
	if p.picture == "" {
		return nil
	}
	if !slices.ContainsFunc(outcomes, hasPath) && (p.record == nil || p.format() == ".dot") {
		p.logf("pathfinder: there is no path to draw in %s\n", escape(p.picture))
		return nil
	}
	defer p.timePhase("drawing")()
	defer p.progress.show("drawing")()
	return atomicfile.Write(p.picture, func(w io.Writer) error { return p.drawer()(w, outcomes) })
}

func hasPath[N comparable, C search.Cost](o outcome[N, C]) bool { return o.Path != nil }

// ofPath draws the first path that was found.
func ofPath[N comparable, C search.Cost](draw func(io.Writer, []N) error) drawer[N, C] {
	return func(w io.Writer, outcomes []outcome[N, C]) error {
		return draw(w, outcomes[slices.IndexFunc(outcomes, hasPath)].Path)
	}
}

// drawsMaps makes p record its searches, and draw them side by side.
func drawsMaps[N comparable, M any](p *problem[N, float64], m M, png, gif func(io.Writer, M, ...*picture.Trace[N]) error) {
	var traces []*picture.Trace[N] // of the current query
	p.record = func() func(search.Visit[N, float64]) {
		traces = append(traces, new(picture.Trace[N]))
		return traces[len(traces)-1].Observe
	}
	with := func(draw func(io.Writer, M, ...*picture.Trace[N]) error) drawer[N, float64] {
		return func(w io.Writer, outcomes []outcome[N, float64]) error {
			drawn := traces[len(traces)-len(outcomes):]
			traces = nil
			for i, o := range outcomes {
				t, verdict := drawn[i], "no path"
				if o.err == nil {
					verdict = "cost " + formatCost(o.Cost)
				} else if statusOf(o.err) == stopped {
					verdict = "stopped"
				}
				t.Title = fmt.Sprintf("%s: %s, %d expanded", strings.Replace(o.algorithm, "astar", "A*", 1), verdict, o.Stats.Expanded)
				t.Start, t.Goal, t.Path = o.query.Starts[0], o.query.Goals[0], o.Path
			}
			return draw(w, m, drawn...)
		}
	}
	p.pictures = map[string]drawer[N, float64]{".png": with(png), ".gif": with(gif)}
}
