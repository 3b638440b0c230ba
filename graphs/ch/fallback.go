package ch

import (
	"context"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// plainGraph returns the graph in which plain search gives the answers that h does.
func plainGraph[N comparable, C search.Cost](h *Hierarchy[N, C]) search.Graph[N, C] {
	if h.router.metric.isCustomized() {
		return &customizedGraph[N, C]{graph: h.source.graph, router: h.router}
	}
	return h.source.graph
}

// findPlainly answers a query without the shortcuts.
func findPlainly[N comparable, C search.Cost](ctx context.Context, h *Hierarchy[N, C], q *search.Query[N, C]) (search.Result[N, C], error) {
	if !h.router.metric.isCustomized() {
		return h.source.graph.FindQuery(ctx, *q)
	}
	res, err := plain.AStar(ctx, plainGraph(h), *q)
	for step, index := range res.Edges {
		from, _ := h.source.graph.Number(res.Path[step])
		res.Edges[step] = h.router.indexAmongAll(from, index)
	}
	return res, err
}

// indexAmongAll turns an index among the open edges of a node into one among all its
// edges, which is what the original graph understands.
func (rt *router) indexAmongAll(node int32, index int) int {
	closed := rt.metric.closed[rt.net.first[node]:]
	for i := 0; i <= index; i++ {
		if closed[i] {
			index++
		}
	}
	return index
}

// A customizedGraph is a view of a network under customized costs. It leaves closed
// edges out, so that not even Query.Reprice can open them. It has no heuristic, as that
// of the original graph need not be admissible for these costs.
type customizedGraph[N comparable, C search.Cost] struct {
	graph  *adjacency.Graph[N, C]
	router *router
}

func (g *customizedGraph[N, C]) Self() search.Graph[N, C]  { return g }
func (g *customizedGraph[N, C]) Len() int                  { return g.graph.Len() }
func (g *customizedGraph[N, C]) Number(n N) (int32, bool)  { return g.graph.Number(n) }
func (g *customizedGraph[N, C]) Node(node int32) N         { return g.graph.Node(node) }
func (g *customizedGraph[N, C]) Validate(n N) error        { return g.graph.Validate(n) }
func (g *customizedGraph[N, C]) Separated(from, to N) bool { return g.graph.Separated(from, to) }

func (g *customizedGraph[N, C]) NumberedEdges(dst []search.Edge[int32, C], from int32) []search.Edge[int32, C] {
	net, m := g.router.net, &g.router.metric
	for edge := net.first[from]; edge < net.first[from+1]; edge++ {
		if !m.closed[edge] {
			dst = append(dst, search.Edge[int32, C]{To: net.heads[edge], Cost: num.Narrow[C](m.costs[edge])})
		}
	}
	return dst
}

func (g *customizedGraph[N, C]) AppendEdges(dst []search.Edge[N, C], from N) []search.Edge[N, C] {
	if node, known := g.Number(from); known {
		var scratch [8]search.Edge[int32, C]
		for _, e := range g.NumberedEdges(scratch[:0], node) {
			dst = append(dst, search.Edge[N, C]{To: g.Node(e.To), Cost: e.Cost})
		}
	}
	return dst
}
