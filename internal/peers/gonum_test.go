package peers

import (
	"image"
	"slices"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/traverse"

	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

type node int64

func (n node) ID() int64 { return int64(n) }

type arc struct {
	to     graph.Node
	weight float64
}

// lean is gonum's best case. It is its own iterator, so From allocates nothing, and Weight returns
// the weight under that iterator with no look-up, which suits how gonum's searches call it.
type lean struct {
	list func(id int64) []arc
	arcs []arc
	at   int
}

func (g *lean) From(id int64) graph.Nodes {
	g.arcs, g.at = g.list(id), -1
	return g
}

func (g *lean) Edge(_, _ int64) graph.Edge        { return nil } // never asked for
func (g *lean) Weight(_, _ int64) (float64, bool) { return g.arcs[g.at].weight, true }
func (g *lean) Next() bool                        { g.at++; return g.at < len(g.arcs) }
func (g *lean) Node() graph.Node                  { return g.arcs[g.at].to }
func (g *lean) Len() int                          { return len(g.arcs) - g.at - 1 }
func (g *lean) Reset()                            { g.at = -1 }

// arrays copies a numbered graph into one array of ready-boxed arcs, and numbers the pairs.
func arrays[N comparable, C search.Cost](g search.Numbered[N, C], pairs [][2]N) (*lean, [][2]graph.Node) {
	nodes := make([]graph.Node, g.Len())
	for i := range nodes {
		nodes[i] = node(i)
	}
	first, arcs := []int32{0}, []arc(nil)
	for i := range int32(g.Len()) {
		for _, e := range g.NumberedEdges(nil, i) {
			arcs = append(arcs, arc{nodes[e.To], float64(e.Cost)})
		}
		first = append(first, int32(len(arcs)))
	}
	var ends [][2]graph.Node
	for _, pair := range pairs {
		start, _ := g.Number(pair[0])
		goal, _ := g.Number(pair[1])
		ends = append(ends, [2]graph.Node{nodes[start], nodes[goal]})
	}
	return &lean{list: func(id int64) []arc { return arcs[first[id]:first[id+1]] }}, ends
}

// implicit gives gonum an endless graph whose nodes pack into their ids, so that it needs no table.
func implicit[N comparable](g search.Graph[N, int], pack func(N) node, unpack func(int64) N) *lean {
	var edges []search.Edge[N, int]
	var arcs []arc
	return &lean{list: func(id int64) []arc {
		edges, arcs = g.AppendEdges(edges[:0], unpack(id)), arcs[:0]
		for _, e := range edges {
			arcs = append(arcs, arc{pack(e.To), float64(e.Cost)})
		}
		return arcs
	}}
}

func packTiles(tiles [9]byte) (id node) {
	for _, tile := range tiles {
		id = id<<4 | node(tile)
	}
	return id
}

func unpackTiles(id int64) (tiles [9]byte) {
	for i := range tiles {
		tiles[8-i] = byte(id >> (4 * i) & 15)
	}
	return tiles
}

func packPoint(p image.Point) node     { return node(p.X)<<32 | node(uint32(p.Y)) }
func unpackPoint(id int64) image.Point { return image.Pt(int(id>>32), int(int32(id))) }

func gonumUCS(g *lean, ends [][2]graph.Node) workload.Contender {
	return workload.Contender{Name: "gonum", Solve: func(i int) float64 {
		_, cost := path.DijkstraFromTo(ends[i][0], ends[i][1], g)
		return cost
	}}
}

func gonumAStar(g *lean, ends [][2]graph.Node, h path.Heuristic) workload.Contender {
	return workload.Contender{Name: "gonum", Solve: func(i int) float64 {
		tree, _ := path.AStar(ends[i][0], ends[i][1], g, h)
		_, cost := tree.To(ends[i][1].ID())
		return cost
	}}
}

// gonumBFS keeps parents in an array, and like ours stops as soon as the goal is queued.
func gonumBFS(g *lean, nodes int, ends [][2]graph.Node) workload.Contender {
	var walker traverse.BreadthFirst
	parents := make([]int64, nodes)
	return workload.Contender{Name: "gonum", Solve: func(i int) float64 {
		start, goal := ends[i][0].ID(), ends[i][1].ID()
		current, found := start, false
		walker.Reset()
		walker.Visit = func(n graph.Node) { parents[n.ID()], found = current, found || n.ID() == goal }
		walker.Walk(g, ends[i][0], func(n graph.Node, _ int) bool { current = n.ID(); return found })
		route := []int64{goal}
		for n := goal; n != start; n = parents[n] {
			route = append(route, parents[n])
		}
		slices.Reverse(route)
		return float64(len(route) - 1)
	}}
}
