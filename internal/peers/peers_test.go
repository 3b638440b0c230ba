package peers

import (
	"image"
	"testing"

	"gonum.org/v1/gonum/graph"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func compareUCS[N comparable, C search.Cost](b *testing.B, g *adjacency.Graph[N, C]) {
	pairs := workload.Pairs(b, g, 200)
	workload.Compare(b, len(pairs), workload.Ours(b, "UCS", pairs, workload.On(g, search.UCS)), gonumUCS(arrays(g, pairs)))
}

func BenchmarkUCS(b *testing.B) {
	b.Run("cities", func(b *testing.B) { compareUCS(b, workload.Cities(b)) })
	b.Run("bremen", func(b *testing.B) { compareUCS(b, workload.BremenAs[float64](b)) })
}

// gonum's garbage empties our pools between turns, so the quickest searches need many queries to
// outweigh a cold start.

func BenchmarkWikipedia(b *testing.B) {
	g := workload.Wikipedia(b)
	run := func(name string, queries int, find workload.Finder[string, float64]) {
		b.Run(name, func(b *testing.B) {
			pairs := workload.Pairs(b, g, queries)
			peer, ends := arrays(g, pairs)
			workload.Compare(b, len(pairs), workload.Ours(b, name, pairs, find), gonumBFS(peer, g.Len(), ends))
		})
	}
	run("BFS", 200, workload.On(g, search.BFS))
	run("bidirectional", 2000, workload.On(g, search.BidirectionalBFS))
}

func BenchmarkBrc202d(b *testing.B) {
	g, pairs := workload.Grid(b, "dao/brc202d", grid.Strict, 200)
	peer, ends := arrays(g, pairs)
	points := make([]image.Point, g.Len())
	for i := range points {
		points[i] = g.Node(int32(i))
	}
	gonum := gonumAStar(peer, ends, func(from, goal graph.Node) float64 { return g.Estimate(points[from.ID()], points[goal.ID()]) })
	run := func(name string, find workload.Finder[image.Point, float64]) {
		b.Run(name, func(b *testing.B) {
			workload.Compare(b, len(pairs), workload.Ours(b, name, pairs, find), gonum, gruidAStar(g, pairs))
		})
	}
	run("generic", workload.AStar(g, nil))
	run("grid", workload.Asking(g.AStar))
	run("JPS", workload.Asking(g.JPS))
}

func BenchmarkFourMoves(b *testing.B) {
	for _, name := range []string{"dao/brc202d", "random/random512-10-0"} {
		b.Run(name, func(b *testing.B) {
			g, pairs := workload.Grid(b, name, grid.Never, 100)
			workload.Compare(b, len(pairs), workload.Ours(b, "auto", pairs, g.Find), gruidJPS(g, pairs))
		})
	}
}

func BenchmarkEightPuzzle(b *testing.B) {
	g, pairs := workload.Tiles{}, [][2][9]byte{{workload.TilesStart, workload.TilesGoal}}
	peer, ends := implicit(g, packTiles, unpackTiles), [][2]graph.Node{{packTiles(pairs[0][0]), packTiles(pairs[0][1])}}
	b.Run("AStar", func(b *testing.B) {
		h := func(from, _ graph.Node) float64 {
			return float64(workload.TilesManhattan(unpackTiles(from.ID()), workload.TilesGoal))
		}
		workload.Compare(b, 1, workload.Ours(b, "A*", pairs, workload.AStar(g, workload.TilesManhattan)), gonumAStar(peer, ends, h))
	})
	b.Run("UCS", func(b *testing.B) {
		workload.Compare(b, 1, workload.Ours(b, "UCS", pairs, workload.On(g, search.UCS)), gonumUCS(peer, ends))
	})
}

func BenchmarkPlane(b *testing.B) {
	g, pairs := workload.Plane{}, [][2]image.Point{{{}, workload.PlaneGoal}}
	ends := [][2]graph.Node{{packPoint(pairs[0][0]), packPoint(pairs[0][1])}}
	h := func(from, _ graph.Node) float64 {
		return heuristic.Manhattan[image.Point, float64](unpackPoint(from.ID()), workload.PlaneGoal)
	}
	ours := workload.Ours(b, "A*", pairs, workload.AStar(g, heuristic.Manhattan))
	workload.Compare(b, 1, ours, gonumAStar(implicit(g, packPoint, unpackPoint), ends, h))
}
