package ch_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// TestEveryMethodOnTheRoadFiles checks 225 pairs a file against UCS.
func TestEveryMethodOnTheRoadFiles(t *testing.T) {
	for _, name := range []string{"rome99.gr", "bremen_dist.gr", "bremen_time.gr", "cal.gr", "snap/p2p-Gnutella04.txt", "snap/wiki-Vote.txt.gz"} {
		if (testkit.Race || testing.Short()) && name != "rome99.gr" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := testkit.Must(adjacency.Read[int64](testkit.Open(t, "roads/"+name), nil))(t)
			kinds := bothKinds(t, g)
			methods := plainMethods(t, name, g)
			methods["built"] = kinds[0].h.Find
			methods["customized"] = kinds[1].h.Find

			nodes := slices.Collect(g.Nodes())
			workload.Random(1).Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
			starts, goals := nodes[:15], nodes[15:30]
			want := testkit.Must(search.CostTable(t.Context(), g, starts, goals))(t)
			for kind, f := range kinds {
				if table := testkit.Must(f.h.CostTable(t.Context(), starts, goals))(t); !slices.EqualFunc(table, want, slices.Equal) {
					t.Errorf("kind %d gave the table %v, want %v", kind, table, want)
				}
			}
			for method, find := range methods {
				for i, start := range starts {
					for j, goal := range goals {
						res, err := find(t.Context(), start, goal)
						got := search.Distance[int64]{Cost: res.Cost, Found: !errors.Is(err, search.ErrNoPath)}
						if got != want[i][j] {
							t.Fatalf("%s, %s to %s: %v, %v; want %v", method, start, goal, got, err, want[i][j])
						}
						if got.Found {
							testkit.CheckPath(t, g, start, goal, res)
						}
					}
				}
			}
		})
	}
}

// plainMethods returns the ways to search a road file without a hierarchy.
func plainMethods(t *testing.T, name string, g *adjacency.Graph[string, int64]) map[string]workload.Finder[string, int64] {
	methods := map[string]workload.Finder[string, int64]{
		"bidirectional": g.Find,
		"landmarks":     workload.AStar(g, testkit.Must(heuristic.Landmarks(t.Context(), g, g.Nodes(), 0))(t)),
	}
	if name == "cal.gr" {
		places := testkit.Must(adjacency.ReadCoordinates(testkit.Open(t, "roads/cal.co"), nil))(t)
		methods["great circle"] = g.WithHeuristic(testkit.Must(heuristic.GreatCircle(g, g.Nodes(), places))(t)).Find
	}
	if strings.HasPrefix(name, "snap") {
		methods["bidirectional UCS"] = workload.On(g, search.BidirectionalUCS)
	}
	return methods
}

func TestTrafficOnRealRoads(t *testing.T) {
	g := testkit.Must(adjacency.ReadDIMACS[int64](testkit.Open(t, "roads/rome99.gr"), nil))(t)
	rng, costs := workload.Random(10), costsOf(g)
	for id := range costs {
		costs[id] *= 1 + rng.Int64N(5)
	}
	f := customized(t, g, costs, rng.Perm(len(costs))[:300])
	nodes := f.nodes()
	for range 40 {
		q := randomQuery(rng, nodes, func() int64 { return rng.Int64N(200_000) })
		f.checkQuery(t, q)
		f.checkAlternatives(t, q, usualOptions)
	}
}
