package ch_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// TestEveryMethodOnTheRoadFiles checks 2,000 pairs a file against UCS.
func TestEveryMethodOnTheRoadFiles(t *testing.T) {
	for _, name := range []string{"rome99.gr", "bremen_dist.gr", "bremen_time.gr", "cal.gr", "snap/p2p-Gnutella04.txt", "snap/wiki-Vote.txt.gz"} {
		if (testkit.Race || testing.Short()) && name != "rome99.gr" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := testkit.Must(adjacency.Read[int64](testkit.Open(t, "roads/"+name), nil))(t)
			h := testkit.Must(ch.Build(t.Context(), g, nil))(t)
			methods := map[string]workload.Finder[string, int64]{
				"hierarchy": h.Find, "bidirectional": g.Find,
				"landmarks": workload.AStar(g, testkit.Must(heuristic.Landmarks(t.Context(), g, g.Nodes(), 0))(t)),
			}
			if name == "cal.gr" {
				places := testkit.Must(adjacency.ReadCoordinates(testkit.Open(t, "roads/cal.co"), nil))(t)
				methods["great circle"] = g.WithHeuristic(testkit.Must(heuristic.GreatCircle(g, g.Nodes(), places))(t)).Find
			} else if strings.HasPrefix(name, "snap") {
				methods["bidirectional UCS"] = workload.On(g, search.BidirectionalUCS)
			}

			rng, nodes := workload.Random(1), slices.Collect(g.Nodes())
			rng.Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
			starts, goals := nodes[:50], nodes[50:90]
			want, table := testkit.Must(search.CostTable(t.Context(), g, starts, goals))(t), testkit.Must(h.CostTable(t.Context(), starts, goals))(t)
			for i, start := range starts {
				for j, goal := range goals {
					for method, find := range methods {
						res, err := find(t.Context(), start, goal)
						if got := (search.Distance[int64]{Cost: res.Cost, Found: !errors.Is(err, search.ErrNoPath)}); got != want[i][j] || got != table[i][j] {
							t.Fatalf("%s, %s to %s: %v, %v, and %v in the table; want %v", method, start, goal, got, err, table[i][j], want[i][j])
						} else if got.Found {
							testkit.CheckPath(t, g, start, goal, res)
						}
					}
				}
			}
		})
	}
}
