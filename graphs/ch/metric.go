package ch

import (
	"context"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// A metric gives each edge of a network its cost.
type metric[C search.Cost] struct {
	costs []C
	// closed tells which edges are impassable. It is nil if the costs are the graph's
	// own, and not nil if they were customized.
	closed []bool
	total  weight // of all open edges, and so a bound on that of any cheapest path
}

func newMetric[C search.Cost](costs []C, closed []bool) metric[C] {
	m := metric[C]{costs: costs, closed: closed}
	for edge, cost := range costs {
		if m.isOpen(int32(edge)) {
			m.total = addCapped[C](m.total, weightOf(cost))
		}
	}
	return m
}

func (m *metric[C]) isCustomized() bool { return m.closed != nil }

func (m *metric[C]) isOpen(edge int32) bool {
	if m.isCustomized() {
		return !m.closed[edge]
	}
	return !num.IsInf(m.costs[edge])
}

func (m *metric[C]) weight(edge int32) weight {
	if !m.isOpen(edge) {
		return infinite
	}
	return weightOf(m.costs[edge])
}

// plainGraph returns the graph in which plain search gives the answers that h does.
func (h *Hierarchy[N, C]) plainGraph() search.Graph[N, C] {
	if h.metric.isCustomized() {
		return &customizedGraph[N, C]{net: h.net, metric: &h.metric}
	}
	return h.net.graph
}

// findPlainly answers a query without the shortcuts.
func (h *Hierarchy[N, C]) findPlainly(ctx context.Context, q search.Query[N, C]) (search.Result[N, C], error) {
	if !h.metric.isCustomized() {
		return h.net.graph.FindQuery(ctx, q)
	}
	g := &customizedGraph[N, C]{net: h.net, metric: &h.metric}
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
	net    *network[N, C]
	metric *metric[C]
}

func (g *customizedGraph[N, C]) Self() search.Graph[N, C]  { return g }
func (g *customizedGraph[N, C]) Len() int                  { return len(g.net.names) }
func (g *customizedGraph[N, C]) Number(n N) (int32, bool)  { return g.net.graph.Number(n) }
func (g *customizedGraph[N, C]) Node(node int32) N         { return g.net.names[node] }
func (g *customizedGraph[N, C]) Validate(n N) error        { return g.net.graph.Validate(n) }
func (g *customizedGraph[N, C]) Separated(from, to N) bool { return g.net.graph.Separated(from, to) }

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
