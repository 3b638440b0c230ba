package grid_test

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func openGrid(t *testing.T, width, height int) *grid.Grid {
	t.Helper()
	return testkit.Must(grid.New(width, height, grid.Rules{}))(t)
}

func fill(t *testing.T, g *grid.Grid, area image.Rectangle, char rune) {
	t.Helper()
	if err := g.Fill(area, char); err != nil {
		t.Fatal(err)
	}
}

func TestTheSearchForTheClosestCellKeepsToItsLimits(t *testing.T) {
	g := openGrid(t, 300, 300)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls := 0
	q := between(image.Pt(0, 0), image.Pt(299, 299))
	q.Closest = true
	q.MaxExpanded = 10
	q.Avoid = func(p image.Point) bool {
		calls++
		if calls == 40 {
			cancel()
		}
		return p.X > 20 || p.Y > 20
	}
	finder := g.NewFinder()
	if _, err := finder.FindQuery(ctx, q); !errors.Is(err, context.Canceled) || calls != 40 {
		t.Errorf("%v after %d calls", err, calls)
	}
	if _, err := finder.Resume(t.Context(), 10); !errors.Is(err, search.ErrLimit) || calls > 400 {
		t.Errorf("%v after %d calls", err, calls)
	}
	if res, err := finder.Resume(t.Context(), 0); !errors.Is(err, search.ErrBadNode) || res.Path[len(res.Path)-1] != image.Pt(20, 20) {
		t.Errorf("%v, %v; want a path to (20,20)", res.Path, err)
	}
}

func TestClosestToAGoalInACrowdStaysNearby(t *testing.T) {
	g := openGrid(t, 400, 400)
	for _, crowd := range []image.Rectangle{image.Rect(196, 196, 205, 205), image.Rect(180, 180, 221, 221)} {
		q := query{Starts: []image.Point{{150, 170}}, Closest: true, Avoid: func(p image.Point) bool { return p.In(crowd) }}
		q.Goals = slices.Collect(pointsOf(image.Rect(199, 199, 202, 202)))
		want, wantErr := plain.AStar(t.Context(), g, q)
		whole, err := g.FindQuery(t.Context(), q)
		if fault := checkAnswer(g, q, whole, err, want, wantErr); fault != nil || whole.Stats.Expanded > 5000 {
			t.Errorf("amid %v: %v, after %+v", crowd, fault, whole.Stats)
		}
		if sliced, _ := inSlices(g.NewFinder(), 3)(t.Context(), q); !cmp.Equal(sliced, whole) {
			t.Errorf("amid %v: %+v in slices, and %+v whole", crowd, sliced.Stats, whole.Stats)
		}

		// Every call is cut short, yet the search must end.
		finder := g.NewFinder()
		res, _ := finder.FindQuery(testkit.NewCountdown(t, 0), q)
		for calls := 0; finder.Paused() && calls < 1000; calls++ {
			if len(res.Path) == 0 {
				t.Fatal("a pause gave no path")
			}
			res, _ = finder.Resume(testkit.NewCountdown(t, 3), 0)
		}
		if !cmp.Equal(res, whole) {
			t.Errorf("amid %v: %+v when interrupted, and %+v whole", crowd, res.Stats, whole.Stats)
		}
	}
}

func TestClosestIsTheSameHoweverALongSearchIsInterrupted(t *testing.T) {
	g := openGrid(t, 200, 200)
	q := query{Starts: []image.Point{{0, 0}}, Closest: true, Avoid: func(p image.Point) bool { return p.X == 190 }}
	for y := range 32 {
		q.Goals = append(q.Goals, image.Pt(199, 3*y+50))
	}
	want, wantErr := plain.AStar(t.Context(), g, q)
	whole, err := g.FindQuery(t.Context(), q)
	if fault := checkAnswer(g, q, whole, err, want, wantErr); fault != nil {
		t.Fatal(fault)
	}
	finder := g.NewFinder()
	res, err := finder.FindQuery(testkit.NewCountdown(t, 3), q)
	lastPauses := 0
	for finder.Paused() {
		if res.Stats.Expanded == whole.Stats.Expanded {
			lastPauses++
		}
		res, err = finder.Resume(testkit.NewCountdown(t, 3), 0)
	}
	if diff := cmp.Diff(whole, res); diff != "" || !errors.Is(err, search.ErrNoPath) || lastPauses < 2 {
		t.Errorf("%v, with %d pauses after the last expansion; %s", err, lastPauses, diff)
	}
}

func TestTablesAreUpdatedAcrossInterruptedQueries(t *testing.T) {
	rng := workload.Random(11)
	for range rounds(12) {
		rules, chars := randomRules(rng)
		w := randomWorld{testkit.Must(grid.New(150, 130, rules))(t), t, rng, rules, chars}
		finder := w.NewFinder()
		for range 6 { // each edit may find the tables part of the way through the last
			fill(t, w.Grid, image.Rectangle{w.point(), w.point()}.Canon(), rune(chars[rng.IntN(len(chars))]))
			w.edit(60)
			_, _ = w.Jump(testkit.NewCountdown(t, rng.IntN(40)), w.query())
		}
		w.edit(60)
		q := query{Starts: w.openPoints(1), Goals: w.openPoints(1)}
		res, err := finder.FindQuery(testkit.NewCountdown(t, 0), q)
		if regions, _ := w.Stale(); !regions || !finder.Paused() || !errors.Is(err, context.Canceled) {
			t.Fatalf("an ended context gave %v", err)
		}
		for finder.Paused() {
			res, err = finder.Resume(testkit.NewCountdown(t, 3), 0)
		}
		want, wantErr := search.UCS(t.Context(), reference(w.Grid, rules), q.Starts[0], q.Goals[0])
		if (err == nil) != (wantErr == nil) || !nearlyEqual(res.Cost, want.Cost) {
			t.Fatalf("%v, %v; want %v, %v", res.Cost, err, want.Cost, wantErr)
		}
	}
}

func TestAFieldAllocatesNoMoreThanItsLimit(t *testing.T) {
	const limit = 1 << 20
	g := openGrid(t, 1000, 1000)
	for _, target := range []image.Point{{0, 0}, {500, 500}, {999, 999}} {
		var err error
		field := g.NewField()
		bytes := testkit.Allocated(func() { err = field.Build(t.Context(), query{Starts: []image.Point{target}, MaxMemory: limit}) })
		if hit, ok := errors.AsType[*search.LimitError](err); !ok || hit.Limit != search.LimitMemory || bytes > limit*5/4 || field.Paused() {
			t.Errorf("toward %v: %v, after allocating %d bytes", target, err, bytes)
		}
	}
}

func TestAFieldWithinItsLimitIsWhole(t *testing.T) {
	const width, height, rows = 60, 900, 100
	rng := workload.Random(12)
	g := openGrid(t, width, height)
	field := g.NewField()
	for range 30 {
		// Only some rows are open, so the field must find them wherever its targets are.
		top := rng.IntN(height - rows + 1)
		fill(t, g, g.Bounds(), '@')
		fill(t, g, image.Rect(0, top, width, top+rows), '.')
		q := query{MaxMemory: 9 * (width + 2) * (rows + 2)}
		for range 1 + rng.IntN(3) {
			q.Starts = append(q.Starts, image.Pt(rng.IntN(width), top+rng.IntN(rows)))
		}
		tree := testkit.Must(search.New(g.Reverse()).Tree(t.Context(), query{Starts: q.Starts}))(t)
		if err := errors.Join(field.Build(t.Context(), q), checkField(g, q, field, tree)); err != nil {
			t.Fatalf("toward %v: %v", q.Starts, err)
		}
	}
}

func TestASmallFieldNeedsMemoryOnlyForItsRows(t *testing.T) {
	const side, rows = 1000, 7 + 2*3
	field := openGrid(t, side, 200).NewField()
	err := field.Build(t.Context(), query{Starts: []image.Point{{500, 100}}, MaxCost: new(3.0), MaxMemory: 9 * side * rows})
	if cost := field.Cost(image.Pt(500, 97)); err != nil || cost != 3 {
		t.Errorf("%v, %v; want 3", cost, err)
	}
}

func TestTheSetUpOfAFieldCanBePaused(t *testing.T) {
	g := openGrid(t, 700, 700)
	fill(t, g, image.Rect(1, 1, 699, 699), '@')
	q := query{Starts: []image.Point{{0, 0}, {699, 699}}}
	for x := range 300 {
		q.Starts = append(q.Starts, image.Pt(x, 0))
	}
	field := g.NewField()
	err := field.Build(testkit.NewCountdown(t, 1), q)
	if _, jumps := g.Stale(); !errors.Is(err, context.Canceled) || !jumps || !math.IsInf(field.Cost(q.Starts[0]), 1) {
		t.Fatalf("an ended context gave %v", err)
	}
	tree := testkit.Must(search.New(g.Reverse()).Tree(t.Context(), q))(t)
	for field.Paused() {
		err = field.Resume(testkit.NewCountdown(t, 2), 0)
	}
	if err := errors.Join(err, checkField(g, q, field, tree)); err != nil {
		t.Error(err)
	}
}

func TestClosestGivesNoPathOverMaxCost(t *testing.T) {
	g := parse(t, "..", grid.Rules{})
	q := between(image.Pt(0, 0), image.Pt(1, 0))
	q.StartCosts = []float64{5}
	q.MaxCost = new(1.0)
	q.Closest = true
	for _, e := range engines(g) {
		if res, err := e.find(t.Context(), q); !errors.Is(err, search.ErrLimit) || res.Path != nil {
			t.Errorf("%s: %v, %v", e.name, res.Path, err)
		}
	}
}

func TestAPauseNearMaxCostChangesNothing(t *testing.T) {
	g := testkit.Must(grid.New(5, 5, grid.Rules{StraightCost: 0.1, DiagonalCost: 0.2}))(t)
	q := between(image.Pt(0, 0), image.Pt(4, 4))
	q.MaxCost = new(0.3)
	q.Closest = true
	q.RecordEdges = true
	want, _ := g.FindQuery(t.Context(), q)
	q.MaxExpanded = 1
	finder := g.NewFinder()
	res, _ := finder.FindQuery(t.Context(), q)
	for ; finder.Paused(); res, _ = finder.Resume(t.Context(), 1) {
		if res.Cost > 0.3 || res.Path != nil && checkSteps(g, q, res) != nil {
			t.Errorf("a pause gave %+v", res)
		}
	}
	if diff := cmp.Diff(want, res); diff != "" {
		t.Error(diff)
	}
}

func TestAnyCostCanBeSetWhateverAStepCosts(t *testing.T) {
	for _, straight := range []float64{0.1, 1e-300, 1e100} {
		g := testkit.Must(grid.New(2, 2, grid.Rules{StraightCost: straight}))(t)
		if err := g.FillCost(g.Bounds(), 1e100); err != nil {
			t.Fatalf("with steps of %v: %v", straight, err)
		}
		if res, err := g.Find(t.Context(), image.Pt(0, 0), image.Pt(1, 1)); !nearlyEqual(res.Cost, math.Sqrt2*1e100) {
			t.Errorf("with steps of %v, a diagonal costs %v, %v", straight, res.Cost, err)
		}
	}
}
