package ch

import (
	"context"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// plainGraph returns the graph in which plain search gives the answers that h does.
func (h *Hierarchy[N, C]) plainGraph() search.Graph[N, C] {
	if h.router.metric.isCustomized() {
		return h.customizedGraph()
	}
	return h.source.graph
}

// findPlainly answers a query without the shortcuts.
func (h *Hierarchy[N, C]) findPlainly(ctx context.Context, q search.Query[N, C]) (search.Result[N, C], error) {
	if !h.router.metric.isCustomized() {
		return h.source.graph.FindQuery(ctx, q)
	}
	g := h.customizedGraph()
	res, err := plain.AStar(ctx, g, q)
	for step, index := range res.Edges {
		res.Edges[step] = g.indexAmongAll(res.Path[step], index)
	}
	return res, err
}

// A customizedGraph is a view of a network under customized costs. It leaves closed
// edges out, so that not even Query.Reprice can open them. It has no heuristic, as that
// of the original graph need not be admissible for these costs.
type customizedGraph[N comparable, C search.Cost] struct {
	graph  *adjacency.Graph[N, C]
	net    *network
	metric *metric[C]
}

func (h *Hierarchy[N, C]) customizedGraph() *customizedGraph[N, C] {
	return &customizedGraph[N, C]{graph: h.source.graph, net: h.router.net, metric: &h.router.metric}
}

func (g *customizedGraph[N, C]) Self() search.Graph[N, C]  { return g }
func (g *customizedGraph[N, C]) Len() int                  { return g.graph.Len() }
func (g *customizedGraph[N, C]) Number(n N) (int32, bool)  { return g.graph.Number(n) }
func (g *customizedGraph[N, C]) Node(node int32) N         { return g.graph.Node(node) }
func (g *customizedGraph[N, C]) Validate(n N) error        { return g.graph.Validate(n) }
func (g *customizedGraph[N, C]) Separated(from, to N) bool { return g.graph.Separated(from, to) }

func (g *customizedGraph[N, C]) NumberedEdges(dst []search.Edge[int32, C], from int32) []search.Edge[int32, C] {
	for edge := g.net.first[from]; edge < g.net.first[from+1]; edge++ {
		if g.metric.isOpen(edge) {
			dst = append(dst, search.Edge[int32, C]{To: g.net.heads[edge], Cost: g.metric.costs[edge]})
		}
	}
	return dst
}

func (g *customizedGraph[N, C]) AppendEdges(dst []search.Edge[N, C], from N) []search.Edge[N, C] {
	if node, known := g.Number(from); known {
		for _, e := range g.NumberedEdges(nil, node) {
			dst = append(dst, search.Edge[N, C]{To: g.Node(e.To), Cost: e.Cost})
		}
	}
	return dst
}

// indexAmongAll turns an index among the open edges of a node into one among all its
// edges, which is what the original graph understands.
func (g *customizedGraph[N, C]) indexAmongAll(from N, index int) int {
	node, _ := g.Number(from)
	closed := g.metric.closed[g.net.first[node]:]
	for i := 0; i <= index; i++ {
		if closed[i] {
			index++
		}
	}
	return index
}
