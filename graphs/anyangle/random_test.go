package anyangle_test

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/graphs/anyangle"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func randomCell(rng *rand.Rand, g *grid.Grid) image.Point {
	return image.Pt(rng.IntN(g.Bounds().Dx()), rng.IntN(g.Bounds().Dy()))
}

// paint sets n random rectangles of up to size cells a side to char.
func paint(t *testing.T, rng *rand.Rand, g *grid.Grid, char rune, n, size int) {
	t.Helper()
	for range n {
		corner := randomCell(rng, g)
		r := image.Rect(0, 0, 1+rng.IntN(size), 1+rng.IntN(size)).Add(corner).Intersect(g.Bounds())
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if err := g.Set(image.Pt(x, y), char); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

// smallGrid returns a map with any diagonal rule, from empty to half walls.
func smallGrid(t *testing.T, rng *rand.Rand) *grid.Grid {
	t.Helper()
	width, height := 1+rng.IntN(14), 1+rng.IntN(14)
	g := testkit.Must(grid.New(width, height, grid.Rules{Diagonal: grid.Diagonal(rng.IntN(4))}))(t)
	paint(t, rng, g, '@', rng.IntN(width*height/2+1), 1)
	return g
}

// randomPoint favours the hard cases: on grid lines, a hair beside them, and at tenths,
// which are nearly in line with corners.
func randomPoint(rng *rand.Rand, g *grid.Grid) anyangle.Point {
	kind := rng.IntN(6)
	coordinate := func(size int) float64 {
		if rng.IntN(4) == 0 {
			kind = rng.IntN(6)
		}
		line := float64(rng.IntN(size))
		switch kind {
		case 0:
			return float64(rng.IntN(size + 1))
		case 1:
			return line + 0.5
		case 2:
			return line + float64(rng.IntN(10))/10
		case 3:
			return math.Nextafter(line, line+1)
		case 4:
			return math.Nextafter(line+1, line)
		}
		return line + rng.Float64()
	}
	return anyangle.Point{X: coordinate(g.Bounds().Dx()), Y: coordinate(g.Bounds().Dy())}
}

func openCells(g *grid.Grid) oracle {
	return func(cell image.Point) bool { return g.Validate(cell) == nil }
}

func cellsOf(g *grid.Grid, char rune) oracle {
	return func(cell image.Point) bool { return g.At(cell) == char && g.Validate(cell) == nil }
}

// checkPath fails the test unless res leads from start to goal through one of the media,
// bends at each of its points, and has the costs that it says.
func checkPath(t *testing.T, res search.Result[anyangle.Point, float64], start, goal anyangle.Point, media ...oracle) {
	t.Helper()
	path := res.Path
	if path[0] != start || path[len(path)-1] != goal || res.Costs[0] != 0 || res.Costs[len(path)-1] != res.Cost {
		t.Fatalf("from %v to %v: got %+v", start, goal, res)
	}
	media = slices.Clone(media)
	for i := 1; i < len(path); i++ {
		a, b := path[i-1], path[i]
		media = slices.DeleteFunc(media, func(open oracle) bool { return !open.visible(a, b) })
		if len(media) == 0 || a == b || math.Abs(res.Costs[i]-res.Costs[i-1]-math.Hypot(b.X-a.X, b.Y-a.Y)) > 1e-9 {
			t.Fatalf("step %d of %+v is blocked, empty or mispriced", i, res)
		}
		if i > 1 && side(path[i-2], a, b) == 0 {
			t.Fatalf("%v does not bend at %v", path, a)
		}
	}
}

// checkQueries compares n random queries of m with the oracles of g's media.
func checkQueries(t *testing.T, rng *rand.Rand, g *grid.Grid, m *anyangle.Map, n int, media ...oracle) {
	t.Helper()
	for range n {
		start, goal := randomPoint(rng, g), randomPoint(rng, g)
		want := math.Inf(1)
		var hasStart, hasGoal, visible bool
		for _, open := range media {
			hasStart = hasStart || open.holds(start)
			hasGoal = hasGoal || open.holds(goal)
			visible = visible || open.visible(start, goal)
			want = min(want, open.length(g.Bounds().Size(), start, goal))
		}
		var wantErr error
		if !hasStart || !hasGoal {
			wantErr = search.ErrBadNode
		} else if math.IsInf(want, 1) {
			wantErr = search.ErrNoPath
		}

		if m.Visible(start, goal) != visible || m.Visible(goal, start) != visible {
			t.Fatalf("%v and %v: want visible to be %v on\n%s", start, goal, visible, g.Draw(nil))
		}
		res, err := m.Find(t.Context(), start, goal)
		if !errors.Is(err, wantErr) || err == nil && math.Abs(res.Cost-want) > 1e-9 {
			t.Fatalf("%v to %v: got %+v, %v; want %v, %v on\n%s", start, goal, res, err, want, wantErr, g.Draw(nil))
		}
		if err == nil {
			checkPath(t, res, start, goal, media...)
		}
	}
}

func TestSmallMapsMatchTheOracle(t *testing.T) {
	rng := workload.Random(1)
	for range 150 {
		g := smallGrid(t, rng)
		checkQueries(t, rng, g, anyangle.New(g), 12, openCells(g))
	}
}

// These maps span several tiles, and have edges beyond the innermost rings.
func TestWideMapsMatchTheOracle(t *testing.T) {
	rng := workload.Random(2)
	for _, size := range []image.Point{{96, 96}, {180, 50}, {700, 8}, {8, 700}, {64, 32}} {
		g := testkit.Must(grid.New(size.X, size.Y, grid.Rules{}))(t)
		paint(t, rng, g, '@', 4, 1)
		paint(t, rng, g, '@', 8, min(size.X, size.Y)/2)
		checkQueries(t, rng, g, anyangle.New(g), 12, openCells(g))
	}
}

func TestEditsAreFollowed(t *testing.T) {
	rng := workload.Random(3)
	for range 30 {
		g := smallGrid(t, rng)
		m := anyangle.New(g)
		for range 10 {
			checkQueries(t, rng, g, m, 3, openCells(g))
			paint(t, rng, g, rune("@."[rng.IntN(2)]), 2, 2)
		}
	}
}

// A Map that has followed edits must find the paths of a new one, by the same edges.
func TestAWarmMapForgetsAllThatEditsAffect(t *testing.T) {
	rng := workload.Random(9)
	for round := range 150 {
		size := []image.Point{{40, 40}, {70, 70}, {300, 12}, {12, 700}, {16, 5}, {8, 8}, {20, 20}}[min(round%21, 4+round%3)]
		g := testkit.Must(grid.New(size.X, size.Y, grid.Rules{}))(t)
		paint(t, rng, g, '@', 1+rng.IntN(min(size.X*size.Y/6, 200))>>rng.IntN(4), 3)
		m := anyangle.New(g)
		for range 25 {
			for range 4 {
				start, goal := randomPoint(rng, g), randomPoint(rng, g)
				got, err := m.Find(t.Context(), start, goal)
				want, wantErr := anyangle.New(g).Find(t.Context(), start, goal)
				if !slices.Equal(got.Path, want.Path) || got.Stats.Generated != want.Stats.Generated || (err == nil) != (wantErr == nil) {
					t.Fatalf("from %v to %v: %v, %v; want %v, %v\n%s", start, goal, got, err, want, wantErr, g.Draw(nil))
				}
			}
			for range 1 + rng.IntN(3) {
				paint(t, rng, g, rune("@@....W"[rng.IntN(7)]), 1, 1+rng.IntN(6)>>rng.IntN(3))
			}
		}
	}
}

// setCosts blocks some random cells with SetCost, and opens or reprices others.
func setCosts(t *testing.T, rng *rand.Rand, g *grid.Grid, n int) {
	t.Helper()
	for range n {
		cost := []float64{0, 1, 2.5, 1e9, math.Inf(1)}[rng.IntN(5)]
		if err := g.SetCost(randomCell(rng, g), cost); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSetCostIsFollowedInClonesAndSizedViews(t *testing.T) {
	rng := workload.Random(8)
	for range 12 {
		g := testkit.Must(grid.New(12, 10, grid.Rules{}))(t)
		paint(t, rng, g, 'W', 1, 6)
		clone := g.Clone()
		grids := []*grid.Grid{g, clone, g.ForSize(2)}
		maps := []*anyangle.Map{anyangle.New(grids[0]), anyangle.New(grids[1]), anyangle.New(grids[2])}
		for range 4 {
			for i, m := range maps {
				checkQueries(t, rng, grids[i], m, 3, cellsOf(grids[i], '.'), cellsOf(grids[i], 'W'))
			}
			setCosts(t, rng, g, 10)
			setCosts(t, rng, clone, 20)
		}
	}
}

func TestWaterIsApartFromLand(t *testing.T) {
	rng := workload.Random(4)
	for range 100 {
		g := smallGrid(t, rng)
		paint(t, rng, g, 'W', 6, 5)
		checkQueries(t, rng, g, anyangle.New(g), 12, cellsOf(g, '.'), cellsOf(g, 'W'))
	}
}

func TestTerrainIsOpenSpace(t *testing.T) {
	rng := workload.Random(5)
	for range 20 {
		g := testkit.Must(grid.New(10, 10, grid.Rules{Terrain: map[rune]float64{'W': 3, 'f': 0}}))(t)
		paint(t, rng, g, 'W', 4, 5)
		paint(t, rng, g, 'f', 2, 3)
		paint(t, rng, g, '@', 15, 1)
		checkQueries(t, rng, g, anyangle.New(g), 10, openCells(g))
	}
}

func TestSmoothedPathsObeyTheRules(t *testing.T) {
	rng := workload.Random(6)
	for i := range 60 {
		rule := []grid.Diagonal{grid.Strict, grid.Loose, grid.Never}[i%3]
		g := testkit.Must(grid.New(40, 24, grid.Rules{Diagonal: rule}))(t)
		paint(t, rng, g, '@', 40, 4)
		g.RebuildComponents()
		m := anyangle.New(g)
		for _, pair := range workload.OpenPairs(g, 5) {
			start, goal := anyangle.Center(pair[0]), anyangle.Center(pair[1])
			cells := testkit.Must(g.Find(t.Context(), pair[0], pair[1]))(t)
			smooth := testkit.Must(m.Smooth(t.Context(), cells.Path))(t)
			shortest := testkit.Must(m.Find(t.Context(), start, goal))(t)
			checkPath(t, smooth, start, goal, openCells(g))
			if smooth.Cost > cells.Cost+1e-9 || smooth.Cost < shortest.Cost-1e-9 {
				t.Fatalf("%v: smoothed to %v, outside [%v, %v]", pair, smooth.Cost, shortest.Cost, cells.Cost)
			}
		}
	}
}

// A result must not depend on what the Map has been asked before, or is asked meanwhile.
func TestGoroutinesShareAMap(t *testing.T) {
	rng := workload.Random(7)
	g := testkit.Must(grid.New(200, 150, grid.Rules{}))(t)
	shared := anyangle.New(g)
	for range 2 {
		paint(t, rng, g, '@', 60, 12)
		g.RebuildComponents()
		var wg sync.WaitGroup
		for _, pair := range workload.OpenPairs(g, 24) {
			wg.Go(func() {
				start, goal := anyangle.Center(pair[0]), anyangle.Center(pair[1])
				got, err := shared.Find(t.Context(), start, goal)
				want, wantErr := anyangle.New(g).Find(t.Context(), start, goal)
				if diff := cmp.Diff(want.Path, got.Path); diff != "" || err != nil || wantErr != nil {
					t.Errorf("%v: errors %v and %v, and %s", pair, err, wantErr, diff)
				}
			})
		}
		wg.Wait()
	}
}
