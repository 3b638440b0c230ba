package search

import (
	"slices"

	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
)

// A prefixTree holds paths through a subgraph, and stores what they share once. A path
// is known by the index of its last link.
type prefixTree[C Cost] struct {
	graph *subgraph[C]
	links []link[C]

	marked   int32  // the path whose vertices onMarked holds
	onMarked []bool // by vertex
	descent  []int32
}

// A link extends a path by one edge.
type link[C Cost] struct {
	parent int32
	vertex int32
	depth  int // in edges from a start
	edge   int // in the subgraph
	cost   C   // of the whole path
}

// emptyPrefix is the path that has only the subgraph's source.
const emptyPrefix int32 = 0

func newPrefixTree[C Cost](g *subgraph[C]) prefixTree[C] {
	return prefixTree[C]{graph: g, links: []link[C]{{parent: none, vertex: source, depth: -1}}}
}

func (t *prefixTree[C]) bytes() int64              { return memory.Of(t.links) + memory.Of(t.onMarked) }
func (t *prefixTree[C]) parentOf(path int32) int32 { return t.links[path].parent }
func (t *prefixTree[C]) vertexOf(path int32) int32 { return t.links[path].vertex }
func (t *prefixTree[C]) depthOf(path int32) int    { return t.links[path].depth }
func (t *prefixTree[C]) costOf(path int32) C       { return t.links[path].cost }

// extend returns the path that goes on from another along some edges.
func (t *prefixTree[C]) extend(path int32, edges []int) int32 {
	for _, edge := range edges {
		last, e := t.links[path], t.graph.edges[edge]
		cost, _ := num.Add(last.cost, e.Cost)
		t.links = append(t.links, link[C]{parent: path, vertex: e.To, depth: last.depth + 1, edge: edge, cost: cost})
		path = int32(len(t.links) - 1)
	}
	return path
}

// extendThrough is extend through some vertices.
func (t *prefixTree[C]) extendThrough(path int32, vertices []int32) int32 {
	for _, v := range vertices {
		path = t.extend(path, []int{t.graph.edgeBetween(t.vertexOf(path), v)})
	}
	return path
}

// edgesOf returns the edges of a path in order.
func (t *prefixTree[C]) edgesOf(path int32) []int {
	edges := make([]int, 0, t.depthOf(path)+1)
	for ; path != emptyPrefix; path = t.parentOf(path) {
		edges = append(edges, t.links[path].edge)
	}
	slices.Reverse(edges)
	return edges
}

// mark makes isMarked tell the vertices of a path. It takes time only for those that the
// path does not share with the one marked before.
func (t *prefixTree[C]) mark(path int32) {
	t.onMarked = append(t.onMarked, make([]bool, len(t.graph.vertices)-len(t.onMarked))...)
	old := t.marked
	t.marked = path
	t.descent = t.descent[:0]
	for old != path {
		if t.depthOf(old) >= t.depthOf(path) {
			t.onMarked[t.vertexOf(old)] = false
			old = t.parentOf(old)
		} else {
			t.descent = append(t.descent, t.vertexOf(path))
			path = t.parentOf(path)
		}
	}
	for _, v := range t.descent {
		t.onMarked[v] = true
	}
}

func (t *prefixTree[C]) isMarked(v int32) bool { return t.onMarked[v] }
