package pathfinder_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/hex"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// hexWorld returns a map of 256 by 160 hexagons that wraps, with random terrain and a tenth of them
// walls, and 50 pairs of cells that have a path.
func hexWorld(b *testing.B) (*hex.Map, [][2]hex.Cell) {
	b.Helper()
	rng := rand.New(rand.NewPCG(1, 6))
	terrain := []float64{1, 1, 1, 1, 1, 1, 2, 2, 3, math.Inf(1)}
	m := testkit.Must(hex.New(256, 160, &hex.Options{Wrap: true}))(b)
	cells := int32(m.Len())
	for number := range cells {
		if err := m.SetCost(m.Node(number), terrain[rng.IntN(len(terrain))]); err != nil {
			b.Fatal(err)
		}
	}
	var pairs [][2]hex.Cell
	for len(pairs) < 50 {
		pair := [2]hex.Cell{m.Node(rng.Int32N(cells)), m.Node(rng.Int32N(cells))}
		if _, err := m.Find(b.Context(), pair[0], pair[1]); err == nil {
			pairs = append(pairs, pair)
		}
	}
	return m, pairs
}

func BenchmarkHex(b *testing.B) {
	m, pairs := hexWorld(b)
	b.Run("Find", func(b *testing.B) {
		// Embedding only the edges hides the numbers, so that the engine hashes the cells.
		hashed := struct {
			search.Graph[hex.Cell, float64]
		}{m}
		workload.Compare(b, len(pairs),
			workload.Ours(b, "Find", pairs, m.Find),
			workload.Ours(b, "hashed", pairs, workload.AStar(hashed, m.Estimate)),
			workload.Ours(b, "UCS", pairs, workload.On(m, search.UCS)))
	})
	b.Run("Range", func(b *testing.B) {
		s := search.New(m)
		q := search.Query[hex.Cell, float64]{MaxCost: new(6.0)}
		cells := 0
		for i := 0; b.Loop(); i++ {
			q.Starts = pairs[i%len(pairs)][:1]
			for _, err := range s.Within(b.Context(), q) {
				if err != nil {
					b.Fatal(err)
				}
				cells++
			}
		}
		b.ReportMetric(float64(cells)/float64(b.N), "cells/op")
	})
}
