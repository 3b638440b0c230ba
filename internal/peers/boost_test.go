package peers

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// BenchmarkBoost reports how many times as long the Boost Graph Library takes. Boost has two
// Dijkstras, and the faster counts.
func BenchmarkBoost(b *testing.B) {
	program := compileBoost(b)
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

// compileBoost returns the path of the driver, or skips if it cannot be built here.
func compileBoost(b *testing.B) string {
	probe := exec.CommandContext(b.Context(), "c++", "-E", "-x", "c++", "-")
	probe.Stdin = strings.NewReader("#include <boost/graph/graph_traits.hpp>\n")
	if err := probe.Run(); err != nil {
		b.Skipf("this needs a C++ compiler and the Boost Graph Library (Debian's libboost-graph-dev): %v", err)
	}
	program := filepath.Join(b.TempDir(), "boost")
	compile := exec.CommandContext(b.Context(), "c++", "-std=c++17", "-O3", "-march=native", "-DNDEBUG", "-o", program, "testdata/boost.cpp")
	if output, err := compile.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return program
}

// A driver is testdata/boost.cpp, running.
type driver struct {
	input  io.Writer
	output io.Reader
}

// startDriver gives a new driver a graph and its queries.
func startDriver[N comparable](b *testing.B, program string, g *adjacency.Graph[N, float64], pairs [][2]N) driver {
	cmd := exec.Command(program)
	input := testkit.Must(cmd.StdinPipe())(b)
	output := testkit.Must(cmd.StdoutPipe())(b)
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		_ = input.Close() // Wait reports any fault
		if err := cmd.Wait(); err != nil {
			b.Error(err)
		}
	})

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
	testkit.Must(io.WriteString(input, sizes+strings.Join(lines, "")))(b)
	return driver{input: input, output: bufio.NewReader(output)}
}

// run answers every query with the named search, and returns the time that took. It fails
// unless the paths have the given costs.
func (d driver) run(b *testing.B, name string, costs []float64) (spent time.Duration) {
	testkit.Must(fmt.Fprintln(d.input, name))(b)
	testkit.Must(fmt.Fscan(d.output, &spent))(b)
	for i, want := range costs {
		var got float64
		testkit.Must(fmt.Fscan(d.output, &got))(b)
		if math.Abs(got-want) > 1e-9*want {
			b.Fatalf("query %d costs %v, but %v by Boost's %s", i, want, got, name)
		}
	}
	return spent
}

// compareBoost is workload.Compare for a peer in another process, which must time itself.
func compareBoost[N comparable](b *testing.B, program string, g *adjacency.Graph[N, float64], queries int, find workload.Finder[N, float64], searches ...string) {
	pairs := workload.Pairs(b, g, queries)
	boost := startDriver(b, program, g, pairs)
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
			boostSpent[i] += boost.run(b, name, costs)
		}
	}
	b.ReportMetric(float64(spent)/float64(b.N*queries), "ns/op")
	b.ReportMetric(float64(slices.Min(boostSpent))/float64(spent), "x-Boost")
}
