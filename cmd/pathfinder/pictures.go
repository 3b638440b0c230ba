package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/picture"
	"github.com/pathfinder/pathfinder/internal/atomicfile"
	"github.com/pathfinder/pathfinder/search"
)

// A drawer writes a picture of the findings for one query.
type drawer[N comparable, C search.Cost] struct {
	write       func(io.Writer, findings[N, C]) error
	showsSearch bool // if so it needs the visits, and if not it needs a path
}

// drawers holds a kind's pictures by the extension of their files. Every graph also has ".dot".
type drawers[N comparable, C search.Cost] map[string]drawer[N, C]

// chooseDrawer returns how to draw the picture that was asked for, if one was.
func chooseDrawer[N comparable, C search.Cost](opts *options, p *problem[N, C]) (drawer[N, C], error) {
	if opts.output.picture == "" {
		return drawer[N, C]{}, nil
	}
	all := drawers[N, C]{}
	maps.Copy(all, p.view.drawers)
	if p.graph != nil {
		all[".dot"] = pathDrawer[N, C](func(w io.Writer, path []N) error {
			return picture.DOT(w, p.graph, path, p.notation.spell)
		})
	}
	d, ok := all[opts.output.pictureFormat()]
	if !ok {
		formats := strings.Join(slices.Sorted(maps.Keys(all)), ", ")
		return d, fmt.Errorf("%s cannot be drawn as %q; it can as %s", opts.kind.name, opts.output.picture, formats)
	}
	return d, nil
}

// draw writes the picture, if one was asked for.
func (s *session[N, C]) draw(f findings[N, C]) error {
	file := s.opts.output.picture
	if file == "" {
		return nil
	}
	if !s.drawer.showsSearch && !slices.ContainsFunc(f.outcomes, outcome[N, C].hasPath) {
		s.logf("pathfinder: there is no path to draw in %s\n", escape(file))
		return nil
	}
	defer s.begin("drawing")()
	return atomicfile.Write(file, func(w io.Writer) error { return s.drawer.write(w, f) })
}

// pathDrawer draws the first path that was found.
func pathDrawer[N comparable, C search.Cost](draw func(io.Writer, []N) error) drawer[N, C] {
	write := func(w io.Writer, f findings[N, C]) error {
		first := slices.IndexFunc(f.outcomes, outcome[N, C].hasPath)
		return draw(w, f.outcomes[first].Path)
	}
	return drawer[N, C]{write: write}
}

// searchDrawer draws the searches of a map side by side.
func searchDrawer[N comparable, Map any](m Map, draw func(io.Writer, Map, ...*picture.Trace[N]) error) drawer[N, float64] {
	write := func(w io.Writer, f findings[N, float64]) error {
		var traces []*picture.Trace[N]
		for _, o := range f.outcomes {
			o.visits.Title = o.caption()
			o.visits.Start, o.visits.Goal = o.ends()
			o.visits.Path = o.Path
			traces = append(traces, o.visits)
		}
		return draw(w, m, traces...)
	}
	return drawer[N, float64]{write: write, showsSearch: true}
}

// ends returns a start and a goal of the query: those that the path joins, if it found one.
func (o outcome[N, C]) ends() (start, goal N) {
	if o.succeeded() {
		return o.Path[0], o.Path[len(o.Path)-1]
	}
	return o.query.Starts[0], o.query.Goals[0]
}

func (o outcome[N, C]) caption() string {
	verdict := "no path"
	switch statusOf(o.err) {
	case found:
		verdict = "cost " + formatCost(o.Cost)
	case stopped:
		verdict = "stopped"
	}
	return fmt.Sprintf("%s: %s, %d expanded", cmp.Or(o.algorithm.title, o.algorithm.name), verdict, o.Stats.Expanded)
}
