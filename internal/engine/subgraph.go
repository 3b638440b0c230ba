package engine

import (
	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/paged"
)

// A subgraph is a copy of the part of a graph that a search has expanded. The searches
// for several paths work on it, so that they ask the graph about each node only once.
//
// Its vertices are numbered in order of first sight. Of parallel edges it keeps only
// the cheapest, and it keeps no impassable ones.
type subgraph struct {
	num.Arithmetic
	space *space

	vertices []vertex
	edges    []Edge             // between vertices, grouped by the one that they leave
	origins  []int32            // of each edge, its index in the graph's own list
	vertexOf paged.Array[int32] // by slot; source if it has none
	goals    []int32            // the vertices known to be goals
}

// source is a vertex that stands for no node. It has an edge to each start, of the cost
// already paid there.
const source int32 = 0

type vertex struct {
	slot       int32
	first, end int // its edges are edges[first:end]
	lastEdge   int // the index of the latest edge that leads to it, or -1
	expanded   bool
	isGoal     bool
}

func newSubgraph(t *task) *subgraph {
	g := &subgraph{Arithmetic: t.Arithmetic, space: t.space, vertices: []vertex{{slot: none}}}
	g.vertexOf.Initial = new(source)
	g.setEdges(source, t.problem.starts)
	return g
}

func (g *subgraph) bytes() int64 {
	return memory.Of(g.vertices) + memory.Of(g.edges) + memory.Of(g.origins) + g.vertexOf.Bytes()
}

// vertex returns the vertex of a slot, adding it if it is new.
func (g *subgraph) vertex(slot int32) int32 {
	g.vertexOf.Reserve(int(slot) + 1)
	v := *g.vertexOf.At(slot)
	if v == source {
		v = int32(len(g.vertices))
		g.vertexOf.Set(slot, v)
		g.vertices = append(g.vertices, vertex{slot: slot, lastEdge: -1})
	}
	return v
}

// copyEdges implements edgeCopier.
func (g *subgraph) copyEdges(slot int32, edges []Edge) {
	if v := g.vertex(slot); !g.vertices[v].expanded {
		g.setEdges(v, edges)
	}
}

func (g *subgraph) setEdges(from int32, edges []Edge) {
	first := len(g.edges)
	for i, e := range edges {
		if g.IsInf(e.Cost) || g.IsBad(e.Cost) { // the engine reports the latter
			continue
		}
		var origin int32
		if from != source {
			origin = g.space.hop(i, e).edge
		}
		to := g.vertex(e.To)
		parallel := g.vertices[to].lastEdge
		if parallel < first {
			g.vertices[to].lastEdge = len(g.edges)
			g.edges = append(g.edges, Edge{To: to, Cost: e.Cost})
			g.origins = append(g.origins, origin)
		} else if g.Less(e.Cost, g.edges[parallel].Cost) {
			g.edges[parallel].Cost = e.Cost
			g.origins[parallel] = origin
		}
	}
	v := &g.vertices[from]
	v.first = first
	v.end = len(g.edges)
	v.expanded = true
}

func (g *subgraph) markGoal(slot int32) {
	if v := g.vertex(slot); !g.vertices[v].isGoal {
		g.vertices[v].isGoal = true
		g.goals = append(g.goals, v)
	}
}

// out returns the edges that leave a vertex, and the index of the first in g.edges.
func (g *subgraph) out(from int32) (edges []Edge, first int) {
	v := &g.vertices[from]
	return g.edges[v.first:v.end], v.first
}

// edgeBetween returns the index of the edge between two vertices, which must exist.
func (g *subgraph) edgeBetween(from, to int32) int {
	i := g.vertices[from].first
	for g.edges[i].To != to {
		i++
	}
	return i
}

// sumAlong adds up some edges.
func (g *subgraph) sumAlong(edges []int) num.Sum {
	total := num.Sum{Exists: true}
	for _, edge := range edges {
		total = g.Extend(total, g.edges[edge].Cost)
	}
	return total
}

// hop returns the edge with the given index as a hop of a path.
func (g *subgraph) hop(edge int) hop {
	e := g.edges[edge]
	return hop{slot: g.vertices[e.To].slot, edge: g.origins[edge], cost: e.Cost}
}

// reversedArcs yields each edge, turned around.
func (g *subgraph) reversedArcs(yield func(csr.Arc) bool) {
	for from, v := range g.vertices {
		for _, e := range g.edges[v.first:v.end] {
			if !yield(csr.Arc{From: e.To, To: int32(from), Cost: e.Cost}) {
				return
			}
		}
	}
}
