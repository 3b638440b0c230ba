package engine

import (
	"slices"

	"github.com/pathfinder/pathfinder/internal/memory"
)

// A prefixTree holds paths through a subgraph, and stores what they share once. A path
// is known by the index of its last link.
type prefixTree struct {
	graph *subgraph
	links []link

	marked   int32  // the path whose vertices onMarked holds
	onMarked []bool // by vertex
	descent  []int32
}

// A link extends a path by one edge.
type link struct {
	parent int32
	vertex int32
	depth  int  // in edges from a start
	edge   int  // in the subgraph
	cost   Cost // of the whole path
}

// emptyPrefix is the path that has only the subgraph's source.
const emptyPrefix int32 = 0

func newPrefixTree(g *subgraph) prefixTree {
	return prefixTree{graph: g, links: []link{{parent: none, vertex: source, depth: -1}}}
}

func (t *prefixTree) bytes() int64              { return memory.Of(t.links) + memory.Of(t.onMarked) }
func (t *prefixTree) parentOf(path int32) int32 { return t.links[path].parent }
func (t *prefixTree) vertexOf(path int32) int32 { return t.links[path].vertex }
func (t *prefixTree) depthOf(path int32) int    { return t.links[path].depth }
func (t *prefixTree) costOf(path int32) Cost    { return t.links[path].cost }

// extend returns the path that goes on from another along some edges.
func (t *prefixTree) extend(path int32, edges []int) int32 {
	for _, edge := range edges {
		last, e := t.links[path], t.graph.edges[edge]
		cost, _ := t.graph.Add(last.cost, e.Cost)
		t.links = append(t.links, link{parent: path, vertex: e.To, depth: last.depth + 1, edge: edge, cost: cost})
		path = int32(len(t.links) - 1)
	}
	return path
}

// extendThrough is extend through some steps, whose slots are vertices.
func (t *prefixTree) extendThrough(path int32, steps []Step) int32 {
	for _, step := range steps {
		path = t.extend(path, []int{t.graph.edgeBetween(t.vertexOf(path), step.Slot)})
	}
	return path
}

// edgesOf returns the edges of a path in order.
func (t *prefixTree) edgesOf(path int32) []int {
	edges := make([]int, 0, t.depthOf(path)+1)
	for ; path != emptyPrefix; path = t.parentOf(path) {
		edges = append(edges, t.links[path].edge)
	}
	slices.Reverse(edges)
	return edges
}

// mark makes isMarked tell the vertices of a path. It takes time only for those that the
// path does not share with the one marked before.
func (t *prefixTree) mark(path int32) {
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

func (t *prefixTree) isMarked(v int32) bool { return t.onMarked[v] }
