package pathfinder_test

import (
	"context"
	"errors"
	"image"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/anyangle"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// BenchmarkAnyAngle sets the methods of an anyangle.Map beside Grid.Find, on the same queries.
func BenchmarkAnyAngle(b *testing.B) {
	for _, name := range []string{"dao/brc202d", "dao/den520d", "random/random512-10-0"} {
		b.Run(name, func(b *testing.B) {
			g, pairs := workload.Grid(b, name, grid.Strict, 100)
			benchmarkAnyAngle(b, g, pairs)
		})
	}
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
		door := pairs[0][0]
		open := g.At(door)
		queries(b, centres, func(ctx context.Context, start, goal anyangle.Point) (search.Result[anyangle.Point, float64], error) {
			if err := errors.Join(g.Set(door, '@'), g.Set(door, open)); err != nil {
				b.Fatal(err)
			}
			return m.Find(ctx, start, goal)
		})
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
