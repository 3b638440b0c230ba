package pathfinder_test

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func BenchmarkBremen(b *testing.B) {
	g := workload.Bremen(b)
	pairs := workload.Pairs(b, g, 2000)
	ucs := workload.Ours(b, "UCS", pairs, workload.On(g, search.UCS))
	against := func(b *testing.B, find workload.Finder[int, int64]) {
		workload.Compare(b, len(pairs), workload.Ours(b, b.Name(), pairs, find), ucs)
	}
	b.Run("bidirectional", func(b *testing.B) { against(b, g.Find) })
	b.Run("landmarks", func(b *testing.B) {
		against(b, workload.AStar(g, testkit.Must(heuristic.Landmarks(b.Context(), g, g.Nodes(), 0))(b)))
	})
	b.Run("hierarchy", func(b *testing.B) { against(b, testkit.Must(ch.Build(b.Context(), g, nil))(b).Find) })
	b.Run("build", func(b *testing.B) {
		var building, searching time.Duration
		for b.Loop() {
			building += timed(func() { testkit.Must(ch.Build(b.Context(), g, nil))(b) })
			searching += timed(func() {
				for i := range pairs {
					ucs.Solve(i)
				}
			})
		}
		b.ReportMetric(float64(building)/float64(b.N), "ns/op")
		b.ReportMetric(float64(building)/float64(searching)*float64(len(pairs)), "UCS-queries")
	})
}

func timed(f func()) time.Duration {
	began := time.Now()
	f()
	return time.Since(began)
}

// BenchmarkRoadScale has a generated network, and one of ten times the nodes. Its ns/op is that of a
// hierarchy query.
func BenchmarkRoadScale(b *testing.B) {
	for _, nodes := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			var g *adjacency.Graph[int, int64]
			var h *ch.Hierarchy[int, int64]
			file := workload.Roads(nodes)
			empty := liveBytes()
			load := timed(func() { g = testkit.Must(adjacency.ReadDIMACS[int64](strings.NewReader(file), nil))(b) })
			loaded := liveBytes()
			build := timed(func() { h = testkit.Must(ch.Build(context.Background(), g, nil))(b) })
			built := liveBytes()
			runtime.KeepAlive(file)

			queries(b, workload.Pairs(b, g, 50), h.Find)
			b.ReportMetric(load.Seconds(), "load-s")
			b.ReportMetric(build.Seconds(), "build-s")
			b.ReportMetric((loaded-empty)/float64(g.EdgeCount()), "graph-B/edge")
			b.ReportMetric((built-loaded)/float64(g.EdgeCount()), "hierarchy-B/edge")
		})
	}
}
