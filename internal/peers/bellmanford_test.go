package peers

import (
	"testing"

	"gonum.org/v1/gonum/graph/path"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

func BenchmarkBellmanFord(b *testing.B) {
	b.Run("cities", func(b *testing.B) { compareBellmanFord(b, workload.Cities(b), 20) })
	b.Run("bremen", func(b *testing.B) { compareBellmanFord(b, workload.BremenAs[float64](b), 2) })
}

func compareBellmanFord[N comparable](b *testing.B, roads *adjacency.Graph[N, float64], queries int) {
	g := workload.NewHills(roads)
	pairs := workload.Pairs(b, roads, queries)
	peer, ends := arrays(g, pairs)
	gonum := workload.Contender{Name: "gonum", Solve: func(i int) float64 {
		tree, _ := path.BellmanFordFrom(ends[i][0], peer)
		return tree.WeightTo(ends[i][1].ID())
	}}
	workload.Compare(b, queries, workload.Ours(b, "BellmanFord", pairs, g.BellmanFord), gonum)
}
