package grid_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func TestSeparatedIsExactThroughEdits(t *testing.T) {
	rng := workload.Random(8)
	for range rounds(20) {
		rules := grid.Rules{Diagonal: grid.Diagonal(rng.IntN(4))}
		w := randomWorld{testkit.Must(grid.New(70, 66, rules))(t), t, rng, rules, "@@@@W"}
		w.edit(900 + rng.IntN(1500))
		for range 10 {
			w.edit(rng.IntN(30))
			from := w.openPoints(1)
			tree, _ := search.New(w.Grid).Tree(t.Context(), query{Starts: from})
			for p := range pointsOf(w.Bounds()) {
				if _, reached := tree.At(p); reached == w.Separated(from[0], p) {
					t.Fatalf("%+v: %v reached from %v: %v\n%s", rules, p, from, reached, w.Draw(nil))
				}
			}
		}
	}
}

func TestSetCost(t *testing.T) {
	g := parse(t, "G@W/..W", grid.Rules{StraightCost: 10, DiagonalCost: 14})
	for _, c := range []struct {
		at   image.Point
		cost float64
		char rune
	}{
		{image.Pt(0, 0), 0.1, 'G'}, {image.Pt(1, 0), 20, '.'}, {image.Pt(2, 0), 0, 'W'}, {image.Pt(0, 0), math.Inf(1), '@'}, {image.Pt(0, 0), 1e100, '.'},
	} {
		before := g.Revision()
		if err := g.SetCost(c.at, c.cost); err != nil || g.Cost(c.at) != c.cost || g.At(c.at) != c.char || g.Revision() == before {
			t.Errorf("%+v: %v, cost %v, character %q", c, err, g.Cost(c.at), g.At(c.at))
		}
	}
	if res := testkit.Must(g.Find(t.Context(), image.Pt(0, 1), image.Pt(1, 0)))(t); res.Cost != 28 {
		t.Errorf("the diagonal costs %v, want 28", res.Cost)
	}
	if !g.Separated(image.Pt(1, 0), image.Pt(2, 0)) {
		t.Error("water has become land")
	}

	before := g.Revision()
	for _, cost := range []float64{-1, math.NaN(), math.Inf(-1), 1e101} {
		_, made := grid.FromFunc(1, 1, grid.Rules{}, func(image.Point) float64 { return cost })
		if err := g.SetCost(image.Pt(0, 0), cost); !errors.Is(err, search.ErrBadCost) || !errors.Is(made, search.ErrBadCost) {
			t.Errorf("a cost of %v: %v, and %v", cost, err, made)
		}
	}
	_, noFunc := grid.FromFunc(1, 1, grid.Rules{}, nil)
	for i, err := range []error{noFunc, g.SetCost(image.Pt(3, 0), 1), g.Fill(g.Bounds(), '?'), g.ForSize(2).Set(image.Pt(0, 0), '@')} {
		if err == nil {
			t.Errorf("case %d was accepted", i)
		}
	}
	if g.Revision() != before {
		t.Error("a refused edit has changed the grid")
	}
}

func TestBlockingAWallChangesNothing(t *testing.T) {
	g := parse(t, ".T", grid.Rules{})
	before := g.Revision()
	testkit.Must(0, g.SetCost(image.Pt(1, 0), math.Inf(1)))(t)
	if g.At(image.Pt(1, 0)) != 'T' || g.Revision() != before {
		t.Errorf("the wall is %q, after %d edits", g.At(image.Pt(1, 0)), g.Revision()-before)
	}
}

func TestEveryCellMayHaveItsOwnCost(t *testing.T) {
	rng := workload.Random(9)
	const side = 24
	costs := map[image.Point]float64{}
	draw := func(p image.Point) float64 {
		costs[p] = 1 + 9*rng.Float64()
		return costs[p]
	}
	g := testkit.Must(grid.FromFunc(side, side, grid.Rules{}, draw))(t)
	view := g.ForSize(2)
	for range 100 {
		for range 50 {
			p := image.Pt(rng.IntN(side), rng.IntN(side))
			testkit.Must(0, g.SetCost(p, draw(p)))(t)
		}
		for _, g := range []*grid.Grid{g, view} {
			q := between(image.Pt(0, rng.IntN(side-1)), image.Pt(side-2, rng.IntN(side-1)))
			want := testkit.Must(search.UCS(t.Context(), g, q.Starts[0], q.Goals[0]))(t)
			for _, e := range append(engines(g), engine{"jumps", g.Jump}) {
				if res := testkit.Must(e.find(t.Context(), q))(t); !nearlyEqual(res.Cost, want.Cost) {
					t.Fatalf("%s: %v, want %v", e.name, res.Cost, want.Cost)
				}
			}
		}
	}
	for p, cost := range costs {
		if g.Cost(p) != cost {
			t.Fatalf("%v costs %v, want %v", p, g.Cost(p), cost)
		}
	}
	if g.Kinds() > side*side+2 {
		t.Errorf("%d kinds are kept for %d cells", g.Kinds(), side*side)
	}
	testkit.Must(0, g.FillCost(image.Rect(-5, -5, 100, 100), 2))(t)
	if !g.CanJump() || !view.CanJump() || g.Estimate(image.Pt(0, 0), image.Pt(3, 0)) != 6 {
		t.Error("the map is uniform again, but does not know it")
	}
}

func TestCloneIsIndependent(t *testing.T) {
	g := parse(t, "...../...../.....", grid.Rules{})
	testkit.Must(0, g.Set(image.Pt(2, 0), '@'))(t)
	clone, snapshot := g.Clone(), g.ForSize(2).Clone()
	err := errors.Join(g.Fill(image.Rect(2, 0, 3, 3), '@'), clone.SetCost(image.Pt(3, 1), 1.5), snapshot.Set(image.Pt(1, 0), '.'))
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range []struct {
		g    *grid.Grid
		cost float64
	}{{g, 0}, {g.ForSize(2), 0}, {clone, 3.5}, {snapshot, 3}} {
		if res, _ := c.g.Find(t.Context(), image.Pt(0, 1), image.Pt(3, 1)); res.Cost != c.cost {
			t.Errorf("grid %d: cost %v, want %v", i, res.Cost, c.cost)
		}
	}
}

func TestBigUnitDoesNotSqueezeThrough(t *testing.T) {
	g := parse(t, "..@../...../..@../...../.....", grid.Rules{Diagonal: grid.Never})
	for size, cost := range map[int]float64{-1: 5, 1: 5, 2: 9, 3: 0, math.MaxInt: 0} {
		res, err := g.ForSize(size).Find(t.Context(), image.Pt(0, 0), image.Pt(3, 0))
		if res.Cost != cost || errors.Is(err, search.ErrBadNode) != (cost == 0) {
			t.Errorf("size %d: %v, %v; want %v", size, res.Cost, err, cost)
		}
	}
	if g.ForSize(3).ForSize(2) != g.ForSize(2) {
		t.Error("a view was made twice")
	}
}

// footprintCost returns the cost of p for a unit of a size, cell by cell.
func footprintCost(g *grid.Grid, p image.Point, size int) (cost float64) {
	for covered := range pointsOf(image.Rect(p.X, p.Y, p.X+size, p.Y+size)) {
		cost = max(cost, g.Cost(covered))
		if (g.At(covered) == 'W') != (g.At(p) == 'W') {
			return math.Inf(1)
		}
	}
	return cost
}

func TestViewsFollowEdits(t *testing.T) {
	rng := workload.Random(10)
	for range rounds(100) {
		w := newRandomWorld(t, rng)
		size := 2 + rng.IntN(5)
		view := w.ForSize(size)
		for range 4 {
			before, viewBefore := w.Revision(), view.Revision()
			w.edit(rng.IntN(4))
			if (w.Revision() == before) != (view.Revision() == viewBefore) {
				t.Fatal("the view's revision does not follow the grid's")
			}
			for p := range pointsOf(w.Bounds()) {
				if want := footprintCost(w.Grid, p, size); view.Cost(p) != want {
					t.Fatalf("size %d: %v costs %v, want %v\n%s", size, p, view.Cost(p), want, w.Draw(nil))
				}
			}
		}
	}
}

func TestQueriesUpdateOnlyTheTablesThatTheyRead(t *testing.T) {
	g := parse(t, "...../...../.....", grid.Rules{})
	start, goal := image.Pt(0, 1), image.Pt(4, 1)
	expect := func(after string, staleRegions, staleJumps bool) {
		t.Helper()
		if regions, jumps := g.Stale(); regions != staleRegions || jumps != staleJumps {
			t.Errorf("after %s: stale regions %v, stale jumps %v", after, regions, jumps)
		}
	}
	testkit.Must(0, errors.Join(g.FillCost(g.Bounds(), 2), g.Set(image.Pt(2, 1), '@')))(t)
	number, _ := g.Number(start)
	if g.Estimate(start, goal) != 8 || g.NumberedEdges(nil, number)[0].Cost != 2 || g.AppendEdges(nil, start)[0].Cost != 2 {
		t.Error("the prices are out of date")
	}
	expect("edges and estimates", true, true)
	testkit.Must(g.AStar(t.Context(), between(start, goal)))(t)
	expect("A*", false, true)
	testkit.Must(g.JPS(t.Context(), between(start, goal)))(t)
	expect("JPS", false, false)
}

// tableReaders returns the calls that read the tables of a grid, each of which must first
// bring those up to date.
func tableReaders(ctx context.Context, from, to image.Point) map[string]func(*grid.Grid) string {
	q := between(from, to)
	cost := func(res result, err error) string { return fmt.Sprint(res.Cost, err) }
	return map[string]func(*grid.Grid) string{
		"Find":      func(g *grid.Grid) string { return cost(g.Find(ctx, from, to)) },
		"AStar":     func(g *grid.Grid) string { return cost(g.AStar(ctx, q)) },
		"jumps":     func(g *grid.Grid) string { return cost(g.Jump(ctx, q)) },
		"generic":   func(g *grid.Grid) string { return cost(plain.AStar(ctx, g, q)) },
		"Clone":     func(g *grid.Grid) string { return cost(g.Clone().Jump(ctx, q)) },
		"Separated": func(g *grid.Grid) string { return fmt.Sprint(g.Separated(from, to)) },
		"Nearest":   func(g *grid.Grid) string { return fmt.Sprint(g.Nearest(from, image.Pt(-1, to.Y))) },
		"Estimate":  func(g *grid.Grid) string { return fmt.Sprint(g.Estimate(from, to)) },
		"CanJump":   func(g *grid.Grid) string { return fmt.Sprint(g.CanJump()) },
		"Field": func(g *grid.Grid) string {
			field := g.NewField()
			err := field.Build(ctx, query{Starts: q.Goals})
			return fmt.Sprint(field.Cost(from), err)
		},
	}
}

// The first queries after an edit race to bring the grid up to date, and to make its views.
// Each must answer as it does on a map that was never edited.
func TestConcurrentQueriesAfterEdits(t *testing.T) {
	g := parse(t, workload.Map(50, 5), grid.Rules{})
	for i, pair := range workload.OpenPairs(g, 20) {
		area := image.Rect(2*i, 20, 2*i+3, 25)
		testkit.Must(0, g.FillCost(area, []float64{math.Inf(1), 1 / float64(i+1), 3}[i%3]))(t)
		fresh := testkit.Must(grid.FromFunc(50, 50, grid.Rules{}, g.Cost))(t)

		var wg sync.WaitGroup
		for name, read := range tableReaders(t.Context(), pair[0], pair[1]) {
			for _, size := range []int{1, 2 + i%3} {
				wg.Go(func() {
					got, want := read(g.ForSize(size)), read(fresh.ForSize(size))
					if got != want {
						t.Errorf("edit %d, size %d, %s: %s, want %s", i, size, name, got, want)
					}
				})
			}
		}
		wg.Wait()
	}
}

func TestFindJumpsAcrossTheUniformParts(t *testing.T) {
	g := parse(t, workload.Map(200, 24), grid.Rules{})
	rng := workload.Random(11)
	pairs := workload.OpenPairs(g, 20)
	for range 20 {
		corner := image.Pt(rng.IntN(190), rng.IntN(190))
		testkit.Must(0, g.FillCost(image.Rect(corner.X, corner.Y, corner.X+10, corner.Y+10), 3))(t)
	}
	jumped, stepped := 0, 0
	for _, pair := range pairs {
		res := testkit.Must(g.Find(t.Context(), pair[0], pair[1]))(t)
		want := testkit.Must(plain.AStar(t.Context(), g, between(pair[0], pair[1])))(t)
		jumped += res.Stats.Expanded
		stepped += want.Stats.Expanded
		if res.Cost != want.Cost {
			t.Errorf("%v: cost %v, want %v", pair, res.Cost, want.Cost)
		}
	}
	if jumped > stepped/8 {
		t.Errorf("%d expansions, and %d by A*", jumped, stepped)
	}
}

func TestCanStepAgreesWithTheEdges(t *testing.T) {
	rng := workload.Random(12)
	for range rounds(30) {
		w := newRandomWorld(t, rng)
		for _, from := range append(w.openPoints(10), w.point(), image.Pt(-1, 0)) {
			edges := w.AppendEdges(nil, from)
			for to := range pointsOf(image.Rectangle{from, from}.Inset(-3)) {
				want := slices.ContainsFunc(edges, func(e search.Edge[image.Point, float64]) bool { return e.To == to })
				if w.CanStep(from, to) != want {
					t.Fatalf("%+v: from %v to %v, want %v\n%s", w.rules, from, to, want, w.Draw(nil))
				}
			}
		}
	}
}
