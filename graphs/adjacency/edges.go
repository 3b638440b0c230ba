package adjacency

import (
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// An Edge is an edge of a [Graph], with its id and both its ends.
//
// Ids count from 0 in the order in which the edges were added, or stand in a file.
// An edge that goes both ways takes two ids, first the way that it was given, unless
// it is a self-loop. Parallel edges and those that cost +Inf have ids like any other.
// In the reverse of a graph, each edge keeps its id.
type Edge[N comparable, C search.Cost] struct {
	ID       int
	From, To N
	Cost     C
}

// Edges returns a new slice of all the edges, indexed by id, in O(V+E).
func (g *Graph[N, C]) Edges() []Edge[N, C] {
	all := make([]Edge[N, C], g.EdgeCount())
	for from := range int32(g.Len()) {
		for index := range g.net.edges.Out(from) {
			e := g.edge(from, index)
			all[e.ID] = e
		}
	}
	return all
}

// edge returns the edge at an index among those of a numbered node.
func (g *Graph[N, C]) edge(from int32, index int) Edge[N, C] {
	position := int(g.net.edges.First[from]) + index
	e := g.net.edges.Edges[position]
	return Edge[N, C]{ID: int(g.net.ids[position]), From: g.Node(from), To: g.Node(e.To), Cost: num.Narrow[C](e.Cost)}
}

// Edge returns the edge at an index among those that [Graph.AppendEdges] lists for
// a node, or false if there is none. It takes O(1).
func (g *Graph[N, C]) Edge(from N, index int) (Edge[N, C], bool) {
	number, known := g.Number(from)
	if !known || index < 0 || index >= len(g.net.edges.Out(number)) {
		return Edge[N, C]{}, false
	}
	return g.edge(number, index), true
}

// EdgeIDs returns the id of each edge that a path takes: see [Edge]. The query must
// have set RecordEdges. The result is nil if it did not, or if the path is not one of g.
func (g *Graph[N, C]) EdgeIDs(res search.Result[N, C]) []int {
	if len(res.Edges) != len(res.Path)-1 {
		return nil
	}
	ids := make([]int, len(res.Edges))
	for step, index := range res.Edges {
		e, exists := g.Edge(res.Path[step], index)
		if !exists || e.To != res.Path[step+1] {
			return nil
		}
		ids[step] = e.ID
	}
	return ids
}
