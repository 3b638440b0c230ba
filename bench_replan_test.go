package pathfinder_test

import (
	"image"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

// BenchmarkReplan has an agent walk through unknown maps, and plan either at every step or
// only where it sees a new wall. Its ns/op is for a whole walk.
func BenchmarkReplan(b *testing.B) {
	type finder = workload.Finder[image.Point, float64]
	compare := func(b *testing.B, walks []workload.Walk) {
		workload.Compare(b, len(walks), workload.Replanner(b, walks),
			workload.Afresh(b, "AStar", walks, func(g *grid.Grid) finder { return workload.AStar(g, nil) }),
			workload.Afresh(b, "Grid.Find", walks, func(g *grid.Grid) finder { return g.Find }))
	}
	for _, name := range []string{"dao/lak303d", "dao/den520d", "dao/brc202d", "random/random512-10-0", "cities/Berlin_1_256"} {
		b.Run(name, func(b *testing.B) {
			walks := workload.Walks(b, name, 6)
			b.Run("steps", func(b *testing.B) { compare(b, walks) })
			b.Run("walls", func(b *testing.B) { compare(b, workload.AtWalls(walks)) })
		})
	}
}
