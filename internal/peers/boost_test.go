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
	program := boost.compile(b, "boost.cpp")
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

func compareBoost[N comparable](b *testing.B, program string, g *adjacency.Graph[N, float64], queries int, find workload.Finder[N, float64], searches ...string) {
	pairs := workload.Pairs(b, g, queries)
	raceBoost(b, startDriver(b, program, boostInput(g, pairs)), queries, workload.Ours(b, "ours", pairs, find), searches...)
}

// BenchmarkBoostBudget sets resource.Find beside r_c_shortest_paths.
func BenchmarkBoostBudget(b *testing.B) {
	program := boost.compile(b, "boost_rcsp.cpp")
	streets, errands := workload.Rome(b, 100)
	var lines []string
	for from := range streets {
		for _, s := range streets[from] {
			lines = append(lines, fmt.Sprintln(from, s.To, s.Length, s.Time))
		}
	}
	lines = slices.Insert(lines, 0, fmt.Sprintln(len(streets), len(lines), len(errands)))
	for _, errand := range errands {
		lines = append(lines, fmt.Sprintln(errand.Start, errand.Goal, errand.MaxTime))
	}
	raceBoost(b, startDriver(b, program, lines), len(errands), streets.Contender(b, errands), "r_c_shortest_paths")
}

// raceBoost is workload.Compare for a peer in another process, which must time itself.
func raceBoost(b *testing.B, peer driver, queries int, ours workload.Contender, searches ...string) {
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
