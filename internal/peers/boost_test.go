package peers

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

var boost = native{name: "Boost", header: "boost/graph/graph_traits.hpp", debian: "libboost-graph-dev"}

// BenchmarkBoost reports how many times as long the Boost Graph Library takes. Boost has two
// Dijkstras, and the faster counts.
func BenchmarkBoost(b *testing.B) {
	program := boost.compile(b)
	b.Run("UCS/cities", func(b *testing.B) {
		g := workload.Cities(b)
		compareBoost(b, program, g, 200, workload.On(g, search.UCS), "dijkstra", "dijkstra_no_color_map")
	})
	b.Run("UCS/bremen", func(b *testing.B) {
		g := workload.BremenAs[float64](b)
		compareBoost(b, program, g, 400, workload.On(g, search.UCS), "dijkstra", "dijkstra_no_color_map")
	})
	b.Run("BFS/wikipedia", func(b *testing.B) {
		g := workload.Wikipedia(b)
		compareBoost(b, program, g, 200, workload.On(g, search.BFS), "bfs")
	})
}

// boostInput returns the lines that testdata/boost.cpp reads.
func boostInput[N comparable](g *adjacency.Graph[N, float64], pairs [][2]N) []string {
	var lines []string
	for from := range int32(g.Len()) {
		for _, e := range g.NumberedEdges(nil, from) {
			lines = append(lines, fmt.Sprintln(from, e.To, e.Cost))
		}
	}
	sizes := fmt.Sprintln(g.Len(), len(lines), len(pairs))
	for _, pair := range pairs {
		start, _ := g.Number(pair[0])
		goal, _ := g.Number(pair[1])
		lines = append(lines, fmt.Sprintln(start, goal))
	}
	return slices.Insert(lines, 0, sizes)
}

// compareBoost is workload.Compare for a peer in another process, which must time itself.
func compareBoost[N comparable](b *testing.B, program string, g *adjacency.Graph[N, float64], queries int, find workload.Finder[N, float64], searches ...string) {
	pairs := workload.Pairs(b, g, queries)
	peer := startDriver(b, program, boostInput(g, pairs))
	ours := workload.Ours(b, "ours", pairs, find)
	costs := make([]float64, queries)
	var spent time.Duration
	boostSpent := make([]time.Duration, len(searches))
	for b.Loop() {
		began := time.Now()
		for i := range costs {
			costs[i] = ours.Solve(i)
		}
		spent += time.Since(began)
		for i, name := range searches {
			got, took := peer.run(b, name, queries)
			boostSpent[i] += took
			for j, want := range costs {
				if math.Abs(got[j]-want) > 1e-9*want {
					b.Fatalf("query %d costs %v, but %v by Boost's %s", j, want, got[j], name)
				}
			}
		}
	}
	b.ReportMetric(float64(spent)/float64(b.N*queries), "ns/op")
	b.ReportMetric(float64(slices.Min(boostSpent))/float64(spent), "x-Boost")
}
