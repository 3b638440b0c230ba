package pathfinder_test

import (
	"runtime"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/navmesh"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

// meshWorlds have the times, in yardsticks, of a query by Polyanya's C++ and of a triangulation by the library CDT.
var meshWorlds = []struct {
	name          string
	polyanya, cdt float64
}{
	{"brc202d", 0.33, 15},
	{"scene_mp_2p_01", 0.99, 9.4},
	{"aurora", 1.3, 133},
}

// BenchmarkNavmesh reports how many times as long those programs took. FirstFind asks every query once of a new mesh.
func BenchmarkNavmesh(b *testing.B) {
	unit := yardstick(b)
	against := func(peer string, yardsticks float64, count int, work func(*testing.B)) func(*testing.B) {
		return func(b *testing.B) {
			before := unit()
			for b.Loop() {
				work(b)
			}
			each := float64(b.Elapsed()) / float64(b.N*count)
			b.ReportMetric(each, "ns/op")
			b.ReportMetric(yardsticks*float64(before+unit())/2/each, "x-"+peer)
		}
	}
	for _, world := range meshWorlds {
		w := workload.ReadWorld(b, world.name)
		m := w.Mesh(b)
		findAll := func(b *testing.B) {
			for _, pair := range w.Pairs {
				testkit.Must(m.Find(b.Context(), pair[0], pair[1]))(b)
			}
		}
		b.Run(world.name+"/Build", against("CDT", world.cdt, 1, func(b *testing.B) { w.Mesh(b) }))
		b.Run(world.name+"/FirstFind", against("Polyanya", world.polyanya, len(w.Pairs), func(b *testing.B) {
			b.StopTimer()
			m = w.Mesh(b)
			b.StartTimer()
			findAll(b)
		}))
		findAll(b)
		b.Run(world.name+"/Find", against("Polyanya", world.polyanya, len(w.Pairs), findAll))
	}
}

// BenchmarkNavmeshLarge builds ten copies of aurora side by side, and reports the memory that the mesh keeps.
func BenchmarkNavmeshLarge(b *testing.B) {
	var large workload.World
	for _, ring := range workload.ReadWorld(b, "aurora").Ground {
		for i := range 10 {
			var moved []navmesh.Point
			for _, p := range ring {
				moved = append(moved, navmesh.Point{X: p.X + float64(i%5*1100), Y: p.Y + float64(i/5*1100)})
			}
			large.Ground = append(large.Ground, moved)
		}
	}
	var m *navmesh.Mesh
	before := liveBytes()
	for b.Loop() {
		m = large.Mesh(b)
	}
	b.ReportMetric((liveBytes()-before)/(1<<20), "MiB-kept")
	runtime.KeepAlive(m)
	runtime.KeepAlive(large)
}

// BenchmarkNavmeshRocks is for a point and a round agent among 1,000 overlapping obstacles. It needs no data.
func BenchmarkNavmeshRocks(b *testing.B) {
	ground, rocks := workload.Rocks(1000)
	for _, agent := range []struct {
		name   string
		radius float64
	}{{"point", 0}, {"round", 0.3}} {
		build := func(b *testing.B) *navmesh.Mesh {
			return testkit.Must(navmesh.Build(b.Context(), ground, rocks, &navmesh.Options{Radius: agent.radius}))(b)
		}
		m, random, side := build(b), workload.Random(1), ground[0][0][2].X
		click := func() navmesh.Point { return navmesh.Point{X: side * random.Float64(), Y: side * random.Float64()} }
		var pairs [][2]navmesh.Point
		for len(pairs) < 300 {
			start, goal := click(), click()
			if _, err := m.Find(b.Context(), start, goal); err == nil {
				pairs = append(pairs, [2]navmesh.Point{start, goal})
			}
		}
		b.Run(agent.name+"/Build", func(b *testing.B) {
			for b.Loop() {
				build(b)
			}
		})
		b.Run(agent.name+"/Find", func(b *testing.B) { queries(b, pairs, m.Find) })
		b.Run(agent.name+"/Nearest", func(b *testing.B) {
			for b.Loop() {
				m.NearestOpen(click())
			}
		})
		b.Run(agent.name+"/Visible", func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				m.Visible(pairs[i%len(pairs)][0], pairs[i%len(pairs)][1])
			}
		})
	}
}
