package pathfinder_test

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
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

// BenchmarkTraffic measures a routing service's work on the streets of Bremen.
func BenchmarkTraffic(b *testing.B) {
	ctx, g := b.Context(), workload.Bremen(b)
	var built *ch.Hierarchy[int, int64]
	var topology *ch.Topology[int, int64]
	build := timed(func() { built = testkit.Must(ch.Build(ctx, g, nil))(b) })
	prepare := timed(func() { topology = testkit.Must(ch.Prepare(ctx, g, nil))(b) })
	costs := costsByID(g)
	customized := testkit.Must(topology.Customize(ctx, costs))(b)
	pairs := pairsOf(b, g, built, 1000)
	plain := workload.Ours(b, "plain", pairs, built.Find)

	b.Run("customize", func(b *testing.B) {
		for b.Loop() {
			testkit.Must(topology.Customize(ctx, costs))(b)
		}
		b.ReportMetric(float64(build)*float64(b.N)/float64(b.Elapsed()), "x-Build")
		b.ReportMetric(prepare.Seconds(), "prepare-s")
	})
	b.Run("customized", func(b *testing.B) {
		workload.Compare(b, len(pairs), workload.Ours(b, "customized", pairs, customized.Find), plain)
	})
	b.Run("options", func(b *testing.B) {
		// The second start costs too much to win, so the answers can be compared.
		limit, startCosts := int64(1<<40), []int64{0, 1 << 30}
		workload.Compare(b, len(pairs), workload.Contender{Name: "options", Solve: func(i int) float64 {
			q := search.Query[int, int64]{Goals: pairs[i][1:], StartCosts: startCosts, MaxCost: &limit, RecordEdges: true}
			q.Starts = []int{pairs[i][0], pairs[(i+1)%len(pairs)][0]}
			return float64(testkit.Must(built.FindQuery(ctx, q))(b).Cost)
		}}, plain)
	})
	b.Run("table", func(b *testing.B) {
		var starts, goals []int
		for _, pair := range pairs {
			starts = append(starts, pair[0])
			goals = append(goals, pair[1])
		}
		for b.Loop() {
			testkit.Must(built.CostTable(ctx, starts, goals))(b)
		}
	})
	b.Run("alternatives", func(b *testing.B) {
		var withRoutes [4]float64
		for b.Loop() {
			for _, pair := range pairs {
				q := search.Query[int, int64]{Starts: pair[:1], Goals: pair[1:]}
				withRoutes[len(testkit.Must(built.Alternatives(ctx, q, nil))(b))]++
			}
		}
		trips := float64(b.N * len(pairs))
		b.ReportMetric(float64(b.Elapsed())/trips, "ns/op")
		b.ReportMetric(100*(withRoutes[2]+withRoutes[3])/trips, "%second")
		b.ReportMetric(100*withRoutes[3]/trips, "%third")
	})
}

func costsByID(g *adjacency.Graph[int, int64]) (costs []int64) {
	for _, e := range g.Edges() {
		costs = append(costs, e.Cost)
	}
	return costs
}

// pairsOf is workload.Pairs, but asks a hierarchy whether there is a path, which is far quicker.
func pairsOf(b *testing.B, g *adjacency.Graph[int, int64], h *ch.Hierarchy[int, int64], n int) (pairs [][2]int) {
	rng, nodes := workload.Random(7), slices.Collect(g.Nodes())
	for len(pairs) < n {
		start, goal := nodes[rng.IntN(len(nodes))], nodes[rng.IntN(len(nodes))]
		if _, err := h.Find(b.Context(), start, goal); err == nil {
			pairs = append(pairs, [2]int{start, goal})
		}
	}
	return pairs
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

			queries(b, pairsOf(b, g, h, 500), h.Find)
			b.ReportMetric(load.Seconds(), "load-s")
			b.ReportMetric(build.Seconds(), "build-s")
			b.ReportMetric((loaded-empty)/float64(g.EdgeCount()), "graph-B/edge")
			b.ReportMetric((built-loaded)/float64(g.EdgeCount()), "hierarchy-B/edge")
		})
	}
}

// BenchmarkTrafficScale is BenchmarkRoadScale for a customized hierarchy. The larger network takes
// a few gigabytes, and so is left out unless PATHFINDER_LARGE is set.
func BenchmarkTrafficScale(b *testing.B) {
	for _, nodes := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			if nodes > 100_000 && os.Getenv("PATHFINDER_LARGE") == "" {
				b.Skip("set PATHFINDER_LARGE")
			}
			g := testkit.Must(adjacency.ReadDIMACS[int64](strings.NewReader(workload.Roads(nodes)), nil))(b)
			costs := costsByID(g)
			var topology *ch.Topology[int, int64]
			var h *ch.Hierarchy[int, int64]
			loaded := liveBytes()
			prepare := timed(func() { topology = testkit.Must(ch.Prepare(b.Context(), g, nil))(b) })
			prepared := liveBytes()
			customize := timed(func() { h = testkit.Must(topology.Customize(b.Context(), costs))(b) })
			customized := liveBytes()
			runtime.KeepAlive(topology)
			runtime.KeepAlive(costs)

			queries(b, pairsOf(b, g, h, 200), h.Find)
			b.ReportMetric(prepare.Seconds(), "prepare-s")
			b.ReportMetric(customize.Seconds(), "customize-s")
			b.ReportMetric((prepared-loaded)/float64(g.EdgeCount()), "topology-B/edge")
			b.ReportMetric((customized-prepared)/float64(g.EdgeCount()), "hierarchy-B/edge")
		})
	}
}
