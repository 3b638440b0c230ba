package pathfinder_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

// californiaWithPlaces returns the main roads of a state, and where their nodes are.
func californiaWithPlaces(b *testing.B) (*adjacency.Graph[int, int64], map[int]geo.LatLon) {
	const side = 145 // of the lattice that stands in for them
	roads := func() string { return workload.Roads(side * side) }
	coordinates := func() string {
		var file strings.Builder
		for i := range side * side {
			fmt.Fprintf(&file, "v %d %d %d\n", i+1, i%side*10_000, i/side*10_000)
		}
		return file.String()
	}
	g := testkit.Must(adjacency.ReadDIMACS[int64](workload.Open(b, "roads/cal.gr", roads), nil))(b)
	return g, testkit.Must(adjacency.ReadDIMACSCoordinates(workload.Open(b, "roads/cal.co", coordinates), nil))(b)
}

// BenchmarkNearest snaps positions that lie some kilometres from a node.
func BenchmarkNearest(b *testing.B) {
	g, places := californiaWithPlaces(b)
	nodes := slices.Collect(g.Nodes())
	index := testkit.Must(geo.NewIndex(g.Nodes(), places))(b)
	rng := workload.Random(1)
	positions := make([]geo.LatLon, 2000)
	for i := range positions {
		p := places[nodes[rng.IntN(len(nodes))]]
		positions[i] = geo.LatLon{Lat: p.Lat + rng.NormFloat64()/10, Lon: p.Lon + rng.NormFloat64()/10}
	}
	for i := 0; b.Loop(); i++ {
		if _, metres, err := index.Nearest(positions[i%len(positions)]); err != nil || math.IsNaN(metres) {
			b.Fatal(metres, err)
		}
	}
}

func BenchmarkGreatCircle(b *testing.B) {
	g, places := californiaWithPlaces(b)
	guided := g.WithHeuristic(testkit.Must(heuristic.GreatCircle(g, g.Nodes(), places))(b))
	pairs := workload.Pairs(b, g, 100)
	workload.Compare(b, len(pairs), workload.Ours(b, "Find", pairs, guided.Find),
		workload.Ours(b, "unguided", pairs, g.Find), workload.Ours(b, "AStar", pairs, workload.AStar(guided, nil)))
}

func BenchmarkStrongComponents(b *testing.B) {
	g := workload.Bremen(b)
	for b.Loop() {
		g.StrongComponents()
	}
}

// BenchmarkTurns makes every U-turn cost extra, which splits nearly every junction.
func BenchmarkTurns(b *testing.B) {
	g, _ := californiaWithPlaces(b)
	build := func(b *testing.B) *adjacency.TurnGraph[int, int64] {
		return testkit.Must(adjacency.NewTurnGraph(b.Context(), g, func(in, out adjacency.Edge[int, int64]) (int64, bool) {
			if in.From == out.To {
				return 20_000, true
			}
			return 0, true
		}))(b)
	}
	b.Run("build", func(b *testing.B) {
		for b.Loop() {
			build(b)
		}
	})
	b.Run("hierarchy", func(b *testing.B) {
		turns := build(b)
		hierarchy := testkit.Must(ch.Build(b.Context(), turns.Graph(), nil))(b)
		pairs := workload.Pairs(b, g, 100)
		workload.Compare(b, len(pairs), workload.Contender{Name: "hierarchy", Solve: func(i int) float64 {
			res, err := hierarchy.Find(b.Context(), turns.Start(pairs[i][0]), turns.Goal(pairs[i][1]))
			if err != nil {
				b.Fatal(err)
			}
			return float64(turns.Route(res).Cost)
		}}, workload.Ours(b, "Find", pairs, turns.Find))
	})
}
