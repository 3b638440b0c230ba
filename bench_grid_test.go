package pathfinder_test

import (
	"fmt"
	"image"
	"runtime"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func BenchmarkGrid(b *testing.B) {
	g, pairs := workload.Grid(b, "dao/brc202d", grid.Strict, 50)
	b.Run("AStar", func(b *testing.B) { queries(b, pairs, workload.Asking(g.AStar)) })
	b.Run("JPS", func(b *testing.B) { queries(b, pairs, workload.Asking(g.JPS)) })
}

// BenchmarkAuto shows how Find's choice compares with each engine, on a map of each family.
func BenchmarkAuto(b *testing.B) {
	names := []string{"dao/brc202d", "random/random512-10-0"}
	if testkit.HaveData() {
		names = append(names, "random/random512-40-0", "bg512/AR0011SR", "cities/Boston_0_512", "da2/ht_chantry", "mazes/maze512-1-0",
			"mazes/maze512-32-0", "rooms/8room_000", "rooms/64room_000", "sc1/Aftershock", "wc3maps512/icecrown",
			"mapf/warehouse-10-20-10-2-1", "mapf/random-32-32-10")
	}
	for _, name := range names {
		for i, rule := range []grid.Diagonal{grid.Strict, grid.Never} {
			b.Run(fmt.Sprint(name, "/moves=", 8-4*i), func(b *testing.B) {
				g, pairs := workload.Grid(b, name, rule, 100)
				workload.Compare(b, len(pairs), workload.Ours(b, "auto", pairs, g.Find),
					workload.Ours(b, "AStar", pairs, workload.Asking(g.AStar)), workload.Ours(b, "JPS", pairs, workload.Asking(g.JPS)))
			})
		}
	}
}

func BenchmarkTerrain(b *testing.B) {
	rules := grid.Rules{Terrain: map[rune]float64{'@': 3}}
	g := testkit.Must(grid.Read(strings.NewReader(workload.Map(512, 24)), &grid.Options{Rules: rules}))(b)
	pairs := workload.OpenPairs(g, 50)
	workload.Compare(b, len(pairs), workload.Ours(b, "grid", pairs, g.Find), workload.Ours(b, "generic", pairs, workload.AStar(g, nil)))
}

// BenchmarkGridScale has a map, and one of ten times the cells. B/cell counts the grid and the search.
func BenchmarkGridScale(b *testing.B) {
	for _, side := range []int{1000, 3162} {
		file := workload.Map(side, 24)
		before := liveBytes()
		g := testkit.Must(grid.Read(strings.NewReader(file), nil))(b)
		built, pairs := liveBytes(), workload.OpenPairs(g, 10)
		var m runtime.MemStats
		testkit.Must(g.AStar(b.Context(), plain.Between[image.Point, float64](pairs[0][0], pairs[0][1])))(b)
		runtime.ReadMemStats(&m)
		b.Run(fmt.Sprint("AStar/", side), func(b *testing.B) {
			queries(b, pairs, workload.Asking(g.AStar))
			b.ReportMetric((built-before)/float64(side*side), "grid-B/cell")
			b.ReportMetric((float64(m.HeapAlloc)-built)/float64(side*side), "search-B/cell")
		})
		b.Run(fmt.Sprint("JPS/", side), func(b *testing.B) { queries(b, pairs, workload.Asking(g.JPS)) })
		b.Run(fmt.Sprint("Set/", side), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if err := g.Set(pairs[i/2%len(pairs)][0], rune("@."[i%2])); err != nil {
					b.Fatal(err)
				}
			}
		})
		runtime.KeepAlive(file)
	}
}

func BenchmarkBatch(b *testing.B) {
	g, pairs := workload.Grid(b, "dao/brc202d", grid.Strict, 1000)
	var all []search.Query[image.Point, float64]
	for _, pair := range pairs {
		all = append(all, plain.Between[image.Point, float64](pair[0], pair[1]))
	}
	on := func(cores int) workload.Contender {
		return workload.Contender{Name: fmt.Sprint(cores, "-core"), Solve: func(int) (sum float64) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
			results, _ := search.Batch(b.Context(), all, g.AStar)
			for _, res := range results {
				sum += res.Cost
			}
			return sum
		}}
	}
	workload.Compare(b, 1, on(2), on(1))
}
