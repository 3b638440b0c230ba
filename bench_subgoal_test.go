package pathfinder_test

import (
	"bytes"
	"path"
	"testing"
	"time"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/subgoal"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

// subgoalMaps returns the maps to prepare. Without the public data most would be the same stand-in.
func subgoalMaps() []string {
	if !testkit.HaveData() {
		return []string{"dao/brc202d", "random/random512-10-0"}
	}
	return []string{
		"dao/brc202d", "dao/den520d", "sc1/Aftershock", "mazes/maze512-32-0", "rooms/8room_000",
		"cities/Berlin_0_1024", "random/random512-10-0",
	}
}

// BenchmarkSubgoal compares a prepared map's Find with its Cost, and with the grid's own Find.
func BenchmarkSubgoal(b *testing.B) {
	for _, name := range subgoalMaps() {
		b.Run(path.Base(name), func(b *testing.B) {
			g, pairs := workload.Grid(b, name, grid.Strict, 500)
			ctx := b.Context()
			index := testkit.Must(subgoal.Build(ctx, g, nil))(b)
			cost := workload.Contender{Name: "Cost", Solve: func(i int) float64 {
				cost, err := index.Cost(ctx, pairs[i][0], pairs[i][1])
				if err != nil {
					b.Fatal(err)
				}
				return cost
			}}
			workload.Compare(b, len(pairs), workload.Ours(b, "Find", pairs, index.Find), workload.Ours(b, "grid", pairs, g.Find), cost)
		})
	}
}

// BenchmarkSubgoalBuild reports too the memory that an index keeps, the size of its file, and the time to read that.
func BenchmarkSubgoalBuild(b *testing.B) {
	for _, name := range subgoalMaps() {
		b.Run(path.Base(name), func(b *testing.B) {
			g, _ := workload.Grid(b, name, grid.Strict, 1)
			before := liveBytes()
			var index *subgoal.Index
			for b.Loop() {
				index = testkit.Must(subgoal.Build(b.Context(), g, nil))(b)
			}
			b.ReportMetric((liveBytes()-before)/(1<<20), "kept-MiB")

			var file bytes.Buffer
			size := testkit.Must(index.WriteTo(&file))(b)
			b.ReportMetric(float64(size)/(1<<10), "file-KiB")

			began := time.Now()
			testkit.Must(subgoal.Read(&file, g))(b)
			b.ReportMetric(time.Since(began).Seconds()*1000, "read-ms")
		})
	}
}
