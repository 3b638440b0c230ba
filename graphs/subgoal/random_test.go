package subgoal_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/subgoal"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

var rules = map[string]grid.Diagonal{"Strict": grid.Strict, "Loose": grid.Loose, "Always": grid.Always, "Never": grid.Never}

// evenCosts are straight and diagonal costs that an index covers. They include both extremes, at
// which many more paths tie, and costs whose sums are rounded.
var evenCosts = [][2]float64{{0, 0}, {0, 0}, {10, 14}, {1, 1}, {1, 2}, {0.1, 0.17}}

// randomMap returns a map strewn with blocks or slanting lines of wall and of water.
func randomMap(tb testing.TB, rng *rand.Rand, maxSide int, r grid.Rules) *grid.Grid {
	g := testkit.Must(grid.New(1+rng.IntN(maxSide), 1+rng.IntN(maxSide), r))(tb)
	size := g.Bounds().Size()
	longest := 1 + rng.IntN(5)
	for range rng.IntN(2 + size.X*size.Y/(2*longest*longest)) {
		at := randomCell(rng, g)
		char := rune("@@@@@W"[rng.IntN(6)])
		slant := rng.IntN(3) - 1
		width := 1 + rng.IntN(longest)
		for y := range 1 + rng.IntN(longest) {
			for x := range width {
				if p := at.Add(image.Pt(x+slant*y, y)); p.In(g.Bounds()) {
					set(tb, g, p, char)
				}
			}
		}
	}
	return g
}

func randomCell(rng *rand.Rand, g *grid.Grid) image.Point {
	return image.Pt(rng.IntN(g.Bounds().Dx()), rng.IntN(g.Bounds().Dy()))
}

func set(tb testing.TB, g *grid.Grid, p image.Point, char rune) {
	tb.Helper()
	if err := g.Set(p, char); err != nil {
		tb.Fatal(err)
	}
}

func openCells(g *grid.Grid) []image.Point {
	var cells []image.Point
	for y := range g.Bounds().Dy() {
		for x := range g.Bounds().Dx() {
			if p := image.Pt(x, y); g.Validate(p) == nil {
				cells = append(cells, p)
			}
		}
	}
	return cells
}

// plainCosts returns the cost of each cell that can be reached from start, by relaxing edges until
// nothing changes.
func plainCosts(g *grid.Grid, start image.Point) map[image.Point]float64 {
	costs := map[image.Point]float64{start: 0}
	var edges []search.Edge[image.Point, float64]
	for queue := []image.Point{start}; len(queue) > 0; queue = queue[1:] {
		edges = g.AppendEdges(edges[:0], queue[0])
		for _, e := range edges {
			cost := costs[queue[0]] + e.Cost
			if known, seen := costs[e.To]; !seen || cost < known {
				costs[e.To] = cost
				queue = append(queue, e.To)
			}
		}
	}
	return costs
}

// checkFrom compares the answers from start to every open cell with those of a plain search.
func checkFrom(t *testing.T, x *subgoal.Index, g *grid.Grid, start image.Point) {
	costs := plainCosts(g, start)
	for _, goal := range openCells(g) {
		res, findErr := x.Find(t.Context(), start, goal)
		cost, costErr := x.Cost(t.Context(), start, goal)
		want, reachable := costs[goal]
		if !reachable && errors.Is(findErr, search.ErrNoPath) && errors.Is(costErr, search.ErrNoPath) {
			continue
		}
		if !reachable || findErr != nil || costErr != nil || math.Abs(res.Cost-want) > 1e-9 || math.Abs(cost-want) > 1e-9 {
			t.Fatalf("%v to %v: Find gave %v, %v and Cost %v, %v; want %v, reachable %t\n%s",
				start, goal, res.Cost, findErr, cost, costErr, want, reachable, g.Draw(res.Path))
		}
		testkit.CheckPath(t, g, start, goal, res)
	}
}

// checkSome is checkFrom for some random starts.
func checkSome(t *testing.T, x *subgoal.Index, g *grid.Grid, rng *rand.Rand, starts int) {
	cells := openCells(g)
	for _, i := range rng.Perm(len(cells))[:min(starts, len(cells))] {
		checkFrom(t, x, g, cells[i])
	}
}

// prepare builds an index, and fails the test if that falls back.
func prepare(tb testing.TB, g *grid.Grid) *subgoal.Index {
	tb.Helper()
	x := testkit.Must(subgoal.Build(tb.Context(), g, nil))(tb)
	if err := x.Fallback(); err != nil {
		tb.Fatal(err)
	}
	return x
}

func TestRandomMaps(t *testing.T) {
	for name, rule := range rules {
		for _, size := range []struct{ maps, side, starts int }{{120, 8, 8}, {40, 20, 4}, {4, 60, 1}} {
			t.Run(fmt.Sprint(name, "/", size.side), func(t *testing.T) {
				rng := workload.Random(uint64(size.side))
				for i := range size.maps {
					costs := evenCosts[i%len(evenCosts)]
					g := randomMap(t, rng, size.side, grid.Rules{Diagonal: rule, StraightCost: costs[0], DiagonalCost: costs[1]})
					checkSome(t, prepare(t, g), g, rng, size.starts)
				}
			})
		}
	}
}

func TestLargeUnits(t *testing.T) {
	for name, rule := range rules {
		t.Run(name, func(t *testing.T) {
			rng := workload.Random(2)
			for i := range 20 {
				view := randomMap(t, rng, 24, grid.Rules{Diagonal: rule}).ForSize(2 + i%2)
				checkSome(t, prepare(t, view), view, rng, 3)
			}
		})
	}
}
