package main

import (
	"context"
	"fmt"
	"image"
	"math"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/search"
)

// lengthTolerance is how exact the lengths in a scenario file are.
const lengthTolerance = 0.01

func runScenarios(a *app) status {
	a.opts.renewSeed()
	rows, err := loadScenarios(a)
	if err != nil {
		return a.fail(err)
	}
	ctx, stop := interruptible()
	defer stop()
	worst := found
	for _, algorithm := range a.opts.algorithms {
		t := &tally{app: a, algorithm: algorithm}
		t.runAll(ctx, rows)
		t.print()
		if ctx.Err() != nil {
			return a.fail(ctx.Err())
		}
		if t.skipped == len(rows) {
			return a.fail(fmt.Errorf("%s: no row could be checked", a.opts.source))
		}
		worst = max(worst, t.worst)
	}
	if a.opts.output.stats {
		a.phases.report(a.console)
	}
	return worst
}

// A scenarioMap is a map that rows of a scenario file refer to.
type scenarioMap struct {
	size     image.Point
	solver   *solver[image.Point, float64]
	reporter *reporter[image.Point, float64]
}

// A scenarioRow is a row with its map.
type scenarioRow struct {
	grid.Scenario
	number int // from 1
	on     *scenarioMap
}

// loadScenarios reads the rows, and each of their maps once.
func loadScenarios(a *app) ([]scenarioRow, error) {
	scenarios, err := readText(a, a.opts.source, grid.ReadScenarios, &grid.Options{Limits: a.opts.limits})
	if err != nil {
		return nil, err
	}
	loaded := map[string]*scenarioMap{}
	rows := make([]scenarioRow, len(scenarios))
	for i, s := range scenarios {
		name := mapFile(a.opts.source, s)
		if loaded[name] == nil {
			loaded[name], err = loadScenarioMap(a, name)
			if err != nil {
				return nil, err
			}
		}
		rows[i] = scenarioRow{Scenario: s, number: i + 1, on: loaded[name]}
	}
	return rows, nil
}

// mapFile returns where the map of a row is: beside the scenario file, whatever folder the row names.
func mapFile(scenarioFile string, row grid.Scenario) string {
	return filepath.Join(filepath.Dir(scenarioFile), path.Base(strings.ReplaceAll(row.Map, `\`, "/")))
}

func loadScenarioMap(a *app, file string) (*scenarioMap, error) {
	opts := gridOptions(a.opts, grid.Rules{})
	g, err := readText(a, file, grid.Read, opts)
	if err != nil {
		return nil, err
	}
	p := newGridProblem(a, g, opts.Rules)
	p.view.encode = func(*jsonLine, []image.Point) {} // leaves the paths out
	m := &scenarioMap{size: g.Bounds().Size(), solver: newSolver(a, p), reporter: newReporter(a, p)}
	return m, m.solver.check(a.opts.algorithms)
}

func (row scenarioRow) solve(ctx context.Context, a algorithm) gridOutcome {
	q := search.Query[image.Point, float64]{Starts: []image.Point{row.Start}, Goals: []image.Point{row.Goal}}
	if err := row.validate(q); err != nil {
		return gridOutcome{algorithm: a, err: err}
	}
	return row.on.solver.solve(ctx, a, q)
}

func (row scenarioRow) validate(q search.Query[image.Point, float64]) error {
	if err := checkMapSize(row.Scenario, row.on.size); err != nil {
		return err
	}
	return row.on.solver.validate(q)
}

func checkMapSize(row grid.Scenario, size image.Point) error {
	stated := image.Pt(row.Width, row.Height) // zero in the oldest files
	if stated != (image.Point{}) && stated != size {
		return fmt.Errorf("the row is for a map of %d by %d, not %d by %d", stated.X, stated.Y, size.X, size.Y)
	}
	return nil
}

// A tally sums up one algorithm's run of a scenario file.
type tally struct {
	*app
	algorithm algorithm

	matched, differed, skipped, stopped int

	expanded int64
	elapsed  time.Duration
	worst    status
}

func (t *tally) runAll(ctx context.Context, rows []scenarioRow) {
	rows[0].on.solver.announce(t.algorithm)
	defer t.progress.show(t.algorithm.name)()
	for _, row := range rows {
		if ctx.Err() != nil {
			return
		}
		o := row.solve(ctx, t.algorithm)
		if t.opts.output.json {
			t.printJSON(row.on.reporter.jsonLine(o))
		}
		t.add(row, o)
		t.progress.set(int64(row.number), int64(len(rows)))
	}
}

func (t *tally) add(row scenarioRow, o gridOutcome) {
	t.expanded += int64(o.Stats.Expanded)
	t.elapsed += o.elapsed
	switch result := statusOf(o.err); {
	case result == badInput:
		t.skipped++
		t.logf("Row %d is skipped: %s\n", row.number, escape(explain(o.err)))
	case result == stopped:
		t.stopped++
		t.worst = stopped
	case result == noPath:
		t.differed++
		t.worst = max(t.worst, noPath)
		t.logf("Row %d has no path, but states %v\n", row.number, row.Length)
	case math.Abs(o.Cost-row.Length) <= lengthTolerance:
		t.matched++
	case row.on.solver.promisesCheapest(o):
		t.differed++
		t.worst = max(t.worst, noPath)
		t.logf("Row %d costs %s, but states %v\n", row.number, formatCost(o.Cost), row.Length)
	default:
		t.differed++
	}
}

func (t *tally) print() {
	printf := t.printf
	if t.opts.output.json {
		printf = t.logf
	}
	searched := t.matched + t.differed + t.stopped
	divisor := float64(max(searched, 1))
	printf("%s: %d rows: %d match their stated length, %d differ, %d skipped, %d stopped\n",
		t.algorithm.name, searched+t.skipped, t.matched, t.differed, t.skipped, t.stopped)
	printf("Search time: %.3fs, %.1f µs a query\n", t.elapsed.Seconds(), t.elapsed.Seconds()*1e6/divisor)
	printf("Expansions: %d, %.0f a query\n", t.expanded, float64(t.expanded)/divisor)
}
