package pathfinder_test

import (
	"context"
	"image"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/anyangle"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

type anyAngleResult = search.Result[anyangle.Point, float64]

// BenchmarkAnyAngle sets the methods of an anyangle.Map beside Grid.Find, on the same queries.
func BenchmarkAnyAngle(b *testing.B) {
	for _, name := range []string{"dao/brc202d", "dao/den520d", "sc1/Aftershock", "random/random512-10-0"} {
		b.Run(name, func(b *testing.B) {
			g, pairs := workload.Grid(b, name, grid.Strict, 100)
			benchmarkAnyAngle(b, g, pairs)
		})
	}
}

// editing makes a contender that edits a copy of g somewhere before every fifth query. Every other edit undoes
// the one before.
func editing(b *testing.B, name string, g *grid.Grid, pairs [][2]anyangle.Point, edit func(*grid.Grid, image.Point, bool) error) workload.Contender {
	g = g.Clone()
	m := anyangle.New(g)
	sites := somewhere(g.Clone().ForSize(2), 1000, true)
	for _, pair := range pairs {
		testkit.Must(m.Find(b.Context(), pair[0], pair[1]))(b)
	}
	edits := 0
	return workload.Contender{Name: name, Solve: func(i int) float64 {
		if i%5 == 4 {
			testkit.Must(0, edit(g, sites[edits/2%len(sites)], edits%2 == 1))(b)
			edits++
		}
		_, _ = m.Find(b.Context(), pairs[i][0], pairs[i][1]) // a wall may have covered an end
		return 0
	}}
}

func benchmarkAnyAngle(b *testing.B, g *grid.Grid, pairs [][2]image.Point) {
	var centres [][2]anyangle.Point
	var paths [][]image.Point
	for _, pair := range pairs {
		centres = append(centres, [2]anyangle.Point{anyangle.Center(pair[0]), anyangle.Center(pair[1])})
		paths = append(paths, testkit.Must(g.Find(b.Context(), pair[0], pair[1]))(b).Path)
	}
	m := anyangle.New(g)

	b.Run("Grid.Find", func(b *testing.B) { queries(b, pairs, g.Find) })
	b.Run("Find", func(b *testing.B) { queries(b, centres, m.Find) })
	b.Run("FirstFind", func(b *testing.B) {
		queries(b, centres, func(ctx context.Context, start, goal anyangle.Point) (anyAngleResult, error) {
			return anyangle.New(g).Find(ctx, start, goal)
		})
	})
	b.Run("Edits", func(b *testing.B) {
		wall := func(g *grid.Grid, site image.Point, undo bool) error {
			return g.Fill(image.Rect(site.X, site.Y, site.X+2, site.Y+2), map[bool]rune{false: '@', true: '.'}[undo])
		}
		mud := func(g *grid.Grid, site image.Point, undo bool) error {
			return g.SetCost(site, map[bool]float64{false: 3, true: 1}[undo])
		}
		none := func(*grid.Grid, image.Point, bool) error { return nil }
		workload.Compare(b, len(centres), editing(b, "none", g, centres, none), editing(b, "walls", g, centres, wall), editing(b, "costs", g, centres, mud))
	})
	b.Run("Smooth", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			testkit.Must(m.Smooth(b.Context(), paths[i%len(paths)]))(b)
		}
	})
	b.Run("Visible", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			ends := centres[i%len(centres)]
			m.Visible(ends[0], ends[1])
		}
	})
}
