package subgoal_test

import (
	"context"
	"errors"
	"image"
	"io"
	"math"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/subgoal"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

type query = search.Query[image.Point, float64]

var between = plain.Between[image.Point, float64]

// parse reads a map whose rows end in slashes or newlines.
func parse(tb testing.TB, rows string, r grid.Rules) *grid.Grid {
	tb.Helper()
	return testkit.Must(grid.Read(strings.NewReader(strings.ReplaceAll(rows, "/", "\n")), &grid.Options{Rules: r}))(tb)
}

// checkFallback fails the test unless x gives that reason, and the grid's own results.
func checkFallback(t *testing.T, x *subgoal.Index, g *grid.Grid, reason error) {
	t.Helper()
	if err := x.Fallback(); !errors.Is(err, reason) {
		t.Fatalf("Fallback gave %v, want %v", err, reason)
	}
	for _, pair := range workload.OpenPairs(g, 10) {
		want, wantErr := g.Find(t.Context(), pair[0], pair[1])
		got, findErr := x.Find(t.Context(), pair[0], pair[1])
		cost, costErr := x.Cost(t.Context(), pair[0], pair[1])
		if !reflect.DeepEqual(got.Path, want.Path) || cost != want.Cost || !errors.Is(findErr, wantErr) || !errors.Is(costErr, wantErr) {
			t.Fatalf("%v: %+v, %v and %v, %v; want %+v, %v", pair, got, findErr, cost, costErr, want, wantErr)
		}
	}
}

func TestSmallMaps(t *testing.T) {
	maps := []string{
		".", "@", "..", ".@.", "./././.",
		".@/@.", ".@.@/@.@./.@.@", // no straight steps at all
		"..WW/.WW./WW..",
		"..@@/...@/..../....", // with four moves, the ends' sweeps stop at different corners
		"....../..@@../......",
	}
	for name, rule := range rules {
		t.Run(name, func(t *testing.T) {
			for _, rows := range maps {
				g := parse(t, rows, grid.Rules{Diagonal: rule})
				x := prepare(t, g)
				for _, start := range openCells(g) {
					checkFrom(t, x, g, start)
				}
			}
		})
	}
}

func TestUnevenCostsFallBack(t *testing.T) {
	for name, r := range map[string]grid.Rules{
		"terrain":        {Terrain: map[rune]float64{'@': 3}},
		"toll":           {Toll: map[rune]float64{'@': 1}},
		"free steps":     {Terrain: map[rune]float64{'.': 0}},
		"cheap diagonal": {StraightCost: 2, DiagonalCost: 1},
		"dear diagonal":  {StraightCost: 1, DiagonalCost: 3},
	} {
		t.Run(name, func(t *testing.T) {
			g := parse(t, workload.Map(20, 3), r)
			x := testkit.Must(subgoal.Build(t.Context(), g, nil))(t)
			checkFallback(t, x, g, subgoal.ErrUneven)
			checkFallback(t, reload(t, x, g), g, subgoal.ErrUneven)
		})
	}
}

func TestBudget(t *testing.T) {
	g := parse(t, workload.Map(48, 1), grid.Rules{})
	// The first budgets run out at each stage of the build in turn.
	for bytes := int64(1); bytes < 800<<10; bytes += 1 + bytes/2 {
		x := testkit.Must(subgoal.Build(t.Context(), g, &subgoal.Options{MaxMemory: bytes}))(t)
		checkFallback(t, x, g, subgoal.ErrOverBudget)
		checkFallback(t, reload(t, x, g), g, subgoal.ErrOverBudget)
	}
	x := testkit.Must(subgoal.Build(t.Context(), g, &subgoal.Options{MaxMemory: math.MaxInt64}))(t)
	if err := x.Fallback(); err != nil {
		t.Errorf("with no bound: %v", err)
	}
}

func TestLongestSide(t *testing.T) {
	for _, size := range []image.Point{{32767, 2}, {2, 32767}} {
		g := testkit.Must(grid.New(size.X, size.Y, grid.Rules{}))(t)
		set(t, g, image.Pt(1, 1), '@')
		far := size.Sub(image.Pt(1, 1))
		want := testkit.Must(g.Find(t.Context(), far, image.Point{}))(t)
		got := testkit.Must(prepare(t, g).Find(t.Context(), far, image.Point{}))(t)
		if math.Abs(got.Cost-want.Cost) > 1e-6 {
			t.Errorf("%v: cost %v, want %v", size, got.Cost, want.Cost)
		}
	}
	g := testkit.Must(grid.New(32768, 1, grid.Rules{}))(t)
	checkFallback(t, testkit.Must(subgoal.Build(t.Context(), g, nil))(t), g, subgoal.ErrOverBudget)
}

func TestEditsFallBack(t *testing.T) {
	g := parse(t, yard, grid.Rules{})
	x := prepare(t, g)
	set(t, g, image.Pt(6, 4), '@')
	checkFallback(t, x, g, subgoal.ErrEdited)

	// Once the edit is undone, the saved index serves again.
	set(t, g, image.Pt(6, 4), '.')
	if err := reload(t, x, g).Fallback(); err != nil {
		t.Error(err)
	}
}

func TestSetCost(t *testing.T) {
	g := parse(t, yard, grid.Rules{})
	setCost := func(cost float64) {
		if err := g.SetCost(image.Pt(6, 4), cost); err != nil {
			t.Fatal(err)
		}
	}
	before := prepare(t, g)
	setCost(9)
	checkFallback(t, before, g, subgoal.ErrEdited)
	checkFallback(t, testkit.Must(subgoal.Build(t.Context(), g, nil))(t), g, subgoal.ErrUneven)
	for _, even := range []float64{math.Inf(1), 1} {
		setCost(even)
		checkFrom(t, prepare(t, g), g, image.Pt(0, 4))
	}
}

func TestCloneKeepsItsIndex(t *testing.T) {
	g := parse(t, yard, grid.Rules{})
	clone := g.Clone()
	x := reload(t, prepare(t, g), clone)
	set(t, g, image.Pt(6, 4), '@')
	if err := x.Fallback(); err != nil {
		t.Fatal(err)
	}
	checkFrom(t, x, clone, image.Pt(0, 4))
}

func TestViewFollowsEdits(t *testing.T) {
	g := parse(t, workload.Map(24, 4), grid.Rules{})
	view := g.ForSize(2)
	x := prepare(t, view)
	set(t, g, openCells(view)[0], '@')
	checkFallback(t, x, view, subgoal.ErrEdited)
}

func TestEditDuringBuild(t *testing.T) {
	g := parse(t, yard, grid.Rules{})
	edit := func(_, _ int64) { set(t, g, image.Pt(6, 4), '@') }
	x := testkit.Must(subgoal.Build(t.Context(), g, &subgoal.Options{Progress: edit}))(t)
	checkFallback(t, x, g, subgoal.ErrEdited)
}

func TestProgress(t *testing.T) {
	file := workload.Map(64, 3)
	for name, c := range map[string]struct {
		g          *grid.Grid
		maxMemory  int64
		leastCalls int
	}{
		"labelled":    {parse(t, file, grid.Rules{}), 0, 50},
		"over budget": {parse(t, file, grid.Rules{}), 600 << 10, 2},
		"uneven":      {parse(t, file, grid.Rules{Terrain: map[rune]float64{'@': 2}}), 0, 1},
		"no subgoals": {parse(t, "../..", grid.Rules{}), 0, 1},
	} {
		var calls [][2]int64
		opts := &subgoal.Options{MaxMemory: c.maxMemory, Progress: func(done, total int64) { calls = append(calls, [2]int64{done, total}) }}
		testkit.Must(subgoal.Build(t.Context(), c.g, opts))(t)
		if len(calls) < c.leastCalls || len(calls) > 101 {
			t.Fatalf("%s: %d calls", name, len(calls))
		}
		last := calls[len(calls)-1]
		if last[0] != last[1] || last[1] == 0 {
			t.Errorf("%s: the last call is %v", name, last)
		}
		for i, call := range calls[1:] {
			if call[0] <= calls[i][0] || call[1] != calls[i][1] {
				t.Errorf("%s: %v follows %v", name, call, calls[i])
			}
		}
	}
}

func TestBuildStopsAtOnce(t *testing.T) {
	g := parse(t, yard, grid.Rules{})
	for checks := 0; ; checks += 1 + checks/50 {
		ctx := testkit.NewCountdown(t, checks)
		x, err := subgoal.Build(ctx, g, nil)
		if ctx.Refusals() == 0 {
			if err != nil || checks < 100 {
				t.Fatalf("after %d checks: %v", checks, err)
			}
			return
		}
		if x != nil || !errors.Is(err, context.Canceled) || ctx.Refusals() != 1 {
			t.Fatalf("cancelled at check %d: %v, %d checks later", checks, err, ctx.Refusals()-1)
		}
	}
}

func TestQueryErrors(t *testing.T) {
	g := parse(t, "...@../.@.@.@/...@@.", grid.Rules{})
	x := prepare(t, g)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for name, c := range map[string]struct {
		ctx         context.Context
		start, goal image.Point
		want        error
	}{
		"blocked start": {t.Context(), image.Pt(1, 1), image.Pt(0, 0), search.ErrBadNode},
		"blocked goal":  {t.Context(), image.Pt(0, 0), image.Pt(1, 1), search.ErrBadNode},
		"blocked both":  {t.Context(), image.Pt(1, 1), image.Pt(1, 1), search.ErrBadNode},
		"off the map":   {t.Context(), image.Pt(0, 0), image.Pt(6, 0), search.ErrBadNode},
		"far off":       {t.Context(), image.Pt(math.MinInt, math.MaxInt), image.Pt(0, 0), search.ErrBadNode},
		"cut off":       {t.Context(), image.Pt(0, 0), image.Pt(4, 0), search.ErrNoPath},
		"walled in":     {t.Context(), image.Pt(5, 2), image.Pt(4, 0), search.ErrNoPath},
		"ended":         {ended, image.Pt(0, 0), image.Pt(2, 2), context.Canceled},
		"ended, clear":  {ended, image.Pt(0, 0), image.Pt(2, 0), context.Canceled},
	} {
		res, findErr := x.Find(c.ctx, c.start, c.goal)
		_, queryErr := x.FindQuery(c.ctx, between(c.start, c.goal))
		_, costErr := x.Cost(c.ctx, c.start, c.goal)
		if res.Path != nil || !errors.Is(findErr, c.want) || !errors.Is(queryErr, c.want) || !errors.Is(costErr, c.want) {
			t.Errorf("%s: %v, %v and %v; want %v", name, findErr, queryErr, costErr, c.want)
		}
	}
}

func TestBadArguments(t *testing.T) {
	g := parse(t, yard, grid.Rules{})
	check := func(what string, err error) {
		if !errors.Is(err, search.ErrBadQuery) {
			t.Errorf("%s gave %v", what, err)
		}
	}
	for _, g := range []*grid.Grid{nil, {}} {
		_, err := subgoal.Build(t.Context(), g, nil)
		check("Build with no grid", err)
		_, err = subgoal.Read(strings.NewReader(""), g)
		check("Read with no grid", err)
	}
	_, err := subgoal.Build(t.Context(), g, &subgoal.Options{MaxMemory: -1})
	check("a negative budget", err)
	for _, x := range []*subgoal.Index{nil, {}} {
		check("Fallback", x.Fallback())
		_, err := x.Find(t.Context(), image.Pt(0, 0), image.Pt(1, 0))
		check("Find", err)
		_, err = x.FindQuery(t.Context(), query{})
		check("FindQuery", err)
		_, err = x.Cost(t.Context(), image.Pt(0, 0), image.Pt(1, 0))
		check("Cost", err)
		_, err = x.WriteTo(io.Discard)
		check("WriteTo", err)
		check("Save", x.Save(filepath.Join(t.TempDir(), "index")))
	}
	if _, err := subgoal.Read(nil, g); !testkit.Refused(t, err) {
		t.Error("read from nil")
	}
	if _, err := prepare(t, g).WriteTo(nil); err == nil {
		t.Error("wrote to nil")
	}
}

func TestFindQuery(t *testing.T) {
	g := parse(t, yard, grid.Rules{})
	x := prepare(t, g)
	q := between(image.Pt(0, 4), image.Pt(9, 4))
	free := testkit.Must(x.Find(t.Context(), q.Starts[0], q.Goals[0]))(t)

	q.MaxExpanded = free.Stats.Expanded
	if res, err := x.FindQuery(t.Context(), q); err != nil || !reflect.DeepEqual(res, free) {
		t.Errorf("a slack limit gave %+v, %v; want %+v", res, err, free)
	}
	q.MaxExpanded--
	if res, err := x.FindQuery(t.Context(), q); !errors.Is(err, search.ErrLimit) || res.Path != nil {
		t.Errorf("a tight limit gave %+v, %v", res, err)
	}
	q.MaxExpanded = 0
	q.Avoid = func(p image.Point) bool { return p == image.Pt(6, 4) }
	if res, err := x.FindQuery(t.Context(), q); err != nil || math.Abs(res.Cost-(13+2*math.Sqrt2)) > 1e-9 {
		t.Errorf("Avoid gave %+v, %v", res, err)
	}
	if _, err := x.FindQuery(t.Context(), query{}); !errors.Is(err, search.ErrBadQuery) {
		t.Errorf("an empty query gave %v", err)
	}
}

func TestConcurrentQueries(t *testing.T) {
	g := parse(t, workload.Map(64, 4), grid.Rules{})
	var queries []query
	for _, pair := range workload.OpenPairs(g, 500) {
		queries = append(queries, between(pair[0], pair[1]))
	}
	results, errs := search.Batch(t.Context(), queries, prepare(t, g).FindQuery)
	for i, q := range queries {
		want := testkit.Must(g.FindQuery(t.Context(), q))(t)
		if errs[i] != nil || results[i].Cost != want.Cost {
			t.Fatalf("%v to %v: %v, %v; want %v", q.Starts, q.Goals, results[i].Cost, errs[i], want.Cost)
		}
		testkit.CheckPath(t, g, q.Starts[0], q.Goals[0], results[i])
	}
}

func TestAllocations(t *testing.T) {
	if testkit.Race {
		t.Skip("the race detector empties pools at random")
	}
	x := prepare(t, parse(t, yard, grid.Rules{}))
	ctx, start, goal := t.Context(), image.Pt(0, 4), image.Pt(9, 4)
	if n := testing.AllocsPerRun(100, func() { _, _ = x.Cost(ctx, start, goal) }); n != 0 {
		t.Errorf("Cost allocates %v times", n)
	}
	if n := testing.AllocsPerRun(100, func() { _, _ = x.Find(ctx, start, goal) }); n != 2 {
		t.Errorf("Find allocates %v times, want once each for the path and its costs", n)
	}
}

// A wall that slants across the view has a corner at each of its cells, but a path can turn only at its ends.
func TestJaggedWallAddsNoLinks(t *testing.T) {
	for name, rule := range rules {
		g := testkit.Must(grid.New(60, 60, grid.Rules{Diagonal: rule}))(t)
		for i := 10; i < 50; i++ {
			set(t, g, image.Pt(i, i), '@')
			set(t, g, image.Pt(i+1, i), '@')
		}
		res := testkit.Must(prepare(t, g).Find(t.Context(), image.Pt(2, 57), image.Pt(57, 2)))(t)
		if res.Stats.Expanded > 12 {
			t.Errorf("%s: %d labels were read", name, res.Stats.Expanded)
		}
	}
}
