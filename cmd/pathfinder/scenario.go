package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/search"
)

// A tally sums up one algorithm's run of a scenario file.
type tally struct {
	matched, differed, skipped, stopped int
	expanded                            int64
	elapsed                             time.Duration
	worst                               status
}

func runScenarios(a *app) (worst status) {
	if a.picture != "" {
		return a.fail(errors.New("a Scenario has many queries; draw one with the kind MovingAI"))
	}
	rows, err := readFile(a, a.source, func(r io.Reader) ([]grid.Scenario, error) {
		return grid.ReadScenarios(r, &grid.Options{Limits: a.limits})
	})
	if err != nil {
		return a.fail(err)
	}
	problems := map[string]*problem[image.Point, float64]{}
	for i := range rows {
		row := &rows[i]
		if row.Map = path.Base(strings.ReplaceAll(row.Map, `\`, "/")); problems[row.Map] != nil {
			continue
		}
		p, err := a.readGrid(filepath.Join(filepath.Dir(a.source), row.Map))
		if err == nil {
			err = p.check()
		}
		if err != nil {
			return a.fail(err)
		}
		p.encode = func(*jsonLine, []image.Point) {}
		problems[row.Map] = p
	}

	ctx, stop := interruptible()
	defer stop()
	for _, algorithm := range a.algorithms {
		var t tally
		finish := a.progress.show(algorithm)
		for i := 0; i < len(rows) && ctx.Err() == nil; i++ {
			t.run(ctx, problems[rows[i].Map], algorithm, i+1, rows[i])
			a.progress.set(int64(i+1), int64(len(rows)))
		}
		finish()
		t.print(a, algorithm)
		if worst = max(worst, t.worst); ctx.Err() != nil {
			return a.fail(ctx.Err())
		}
	}
	return worst
}

func (t *tally) run(ctx context.Context, p *problem[image.Point, float64], algorithm string, number int, row grid.Scenario) {
	q := search.Query[image.Point, float64]{Starts: []image.Point{row.Start}, Goals: []image.Point{row.Goal}}
	o := outcome[image.Point, float64]{err: p.validate(&q)}
	if size := p.graph.(*grid.Grid).Bounds().Size(); size != image.Pt(row.Width, row.Height) {
		o.err = fmt.Errorf("the row is for a map of %d by %d, not %d by %d", row.Width, row.Height, size.X, size.Y)
	}
	if o.err == nil {
		o = p.solve(ctx, algorithm, q)
	}
	if p.json {
		line := p.jsonLine(o)
		if len(p.algorithms) > 1 {
			line.Algorithm = algorithm
		}
		p.printJSON(line)
	}
	t.expanded, t.elapsed = t.expanded+int64(o.Stats.Expanded), t.elapsed+o.elapsed
	switch result := statusOf(o.err); {
	case result == badInput:
		t.skipped++
		p.logf("Row %d is skipped: %s\n", number, escape(explain(o.err)))
	case result == stopped:
		t.stopped, t.worst = t.stopped+1, stopped
	case result == found && math.Abs(o.Cost-row.Length) <= 0.01:
		t.matched++
	case result == noPath:
		t.differed, t.worst = t.differed+1, max(t.worst, noPath)
		p.logf("Row %d has no path, but states %v\n", number, row.Length)
	case p.promisesCheapest(algorithm):
		t.differed, t.worst = t.differed+1, max(t.worst, noPath)
		p.logf("Row %d costs %s, but states %v\n", number, formatCost(o.Cost), row.Length)
	default:
		t.differed++
	}
}

func (t *tally) print(a *app, algorithm string) {
	printf, searched := a.printf, max(t.matched+t.differed+t.stopped, 1)
	if a.json {
		printf = a.logf
	}
	printf("%s: %d rows: %d match their stated length, %d differ, %d skipped, %d stopped\n",
		algorithm, t.matched+t.differed+t.skipped+t.stopped, t.matched, t.differed, t.skipped, t.stopped)
	printf("Search time: %.3fs, %.1f µs a query\n", t.elapsed.Seconds(), t.elapsed.Seconds()*1e6/float64(searched))
	printf("Expansions: %d, %.0f a query\n", t.expanded, float64(t.expanded)/float64(searched))
}
