package workload

import (
	"bytes"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/graphs/roads"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

// RoadsOf returns a straight road for each edge of a graph, or for each two that go opposite ways.
func RoadsOf(g *adjacency.Graph[int, int64], placeOf func(int) geo.LatLon) (all []roads.Road) {
	oneWay := map[[2]int]int{}
	for _, e := range g.Edges() {
		if i, ok := oneWay[[2]int{e.To, e.From}]; ok {
			all[i].Backward = float64(e.Cost)
			delete(oneWay, [2]int{e.To, e.From})
			continue
		}
		oneWay[[2]int{e.From, e.To}] = len(all)
		shape := []geo.LatLon{placeOf(e.From), placeOf(e.To)}
		all = append(all, roads.Road{From: int64(e.From), To: int64(e.To), Shape: shape, Forward: float64(e.Cost), Backward: math.Inf(1)})
	}
	return all
}

// Ratio times two jobs in turns. It reports the first one's time for each of count queries, and
// how many times as long that is as the second's.
func Ratio(b *testing.B, count int, job, baseline func()) {
	var spent [2]time.Duration
	for b.Loop() {
		for i, work := range []func(){job, baseline} {
			runtime.GC()
			began := time.Now()
			work()
			spent[i] += time.Since(began)
		}
	}
	b.ReportMetric(float64(spent[0])/float64(b.N*count), "ns/op")
	b.ReportMetric(float64(spent[0])/float64(spent[1]), "times-baseline")
}

// BenchmarkTrips sets a network beside a customized hierarchy of its junctions, which knows no
// positions, shapes, metres or bans. Each position is a few metres off a road that leaves the
// junction which that is asked about.
func BenchmarkTrips(b *testing.B, all []roads.Road, bans [][]roads.Leg, opts *roads.Options) {
	const queries, side = 1000, 200
	ctx := b.Context()
	build := func() *roads.Network { return testkit.Must(roads.Build(ctx, all, bans, opts))(b) }
	n := build()

	var builder adjacency.Builder[int64, float64]
	var costs []float64
	for _, road := range all {
		for _, e := range []adjacency.Edge[int64, float64]{{From: road.From, To: road.To, Cost: road.Forward}, {From: road.To, To: road.From, Cost: road.Backward}} {
			if !math.IsInf(e.Cost, 1) {
				builder.AddEdge(e.From, e.To, e.Cost)
				costs = append(costs, e.Cost)
			}
		}
	}
	g := testkit.Must(builder.Build())(b)
	topology := testkit.Must(ch.Prepare(ctx, g, nil))(b)
	h := testkit.Must(topology.Customize(ctx, costs))(b)

	isMain := map[int64]bool{}
	for _, junction := range g.StrongComponents()[0] {
		isMain[junction] = true
	}
	var junctions []int64
	var positions []geo.LatLon
	traffic := map[roads.Leg]float64{}
	for random := Random(1); len(junctions) < 2*queries; {
		i := random.IntN(len(all))
		if road := all[i]; isMain[road.From] && isMain[road.To] {
			from, to := road.Shape[0], road.Shape[1]
			junctions = append(junctions, road.From)
			positions = append(positions, geo.LatLon{Lat: (from.Lat+to.Lat)/2 + random.NormFloat64()/3e4, Lon: (from.Lon+to.Lon)/2 + random.NormFloat64()/3e4})
			traffic[roads.Leg{Road: i}] = 2 * road.Forward
		}
	}
	routeAll := func() {
		for i := range queries {
			testkit.Must(n.Route(ctx, positions[i], positions[queries+i]))(b)
		}
	}
	b.Run("Route", func(b *testing.B) {
		Ratio(b, queries, routeAll, func() {
			for i := range queries {
				testkit.Must(h.Find(ctx, junctions[i], junctions[queries+i]))(b)
			}
		})
	})
	b.Run("Table", func(b *testing.B) {
		Ratio(b, 1,
			func() { testkit.Must(n.Table(ctx, positions[:side], positions[side:2*side]))(b) },
			func() { testkit.Must(h.CostTable(ctx, junctions[:side], junctions[side:2*side]))(b) })
	})
	b.Run("Traffic", func(b *testing.B) {
		Ratio(b, 1,
			func() { testkit.Must(n.WithTraffic(ctx, traffic))(b) },
			func() { testkit.Must(topology.Customize(ctx, costs))(b) })
	})
	b.Run("Read", func(b *testing.B) {
		var file bytes.Buffer
		testkit.Must(n.WriteTo(&file))(b)
		Ratio(b, 1, func() { testkit.Must(roads.Read(bytes.NewReader(file.Bytes())))(b) }, func() { build() })
	})
	b.Run("Alternatives", func(b *testing.B) {
		count := 0
		for i := 0; b.Loop(); i++ {
			count += len(testkit.Must(n.Alternatives(ctx, positions[i%queries], positions[queries+i%queries], nil))(b))
		}
		b.ReportMetric(float64(count)/float64(b.N), "routes")
	})
	b.Run("Isochrone", func(b *testing.B) {
		seconds := testkit.Must(n.Route(ctx, positions[0], positions[1]))(b).Seconds / 2
		count := 0
		for i := 0; b.Loop(); i++ {
			count += len(testkit.Must(n.Isochrone(ctx, positions[i%queries], seconds))(b).Stretches)
		}
		b.ReportMetric(float64(b.Elapsed())/float64(count), "ns/road")
	})
}
