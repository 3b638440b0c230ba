package ch

import (
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// Customize makes a hierarchy in which the edge with id i costs costs[i]: see adjacency.Edge. A
// cost of +Inf closes its edge. Customize does not keep costs or change t, so earlier hierarchies
// go on answering queries with the costs that they were given.
//
// It works on all cores, and the result does not depend on how many there are.
//
// A slice of the wrong length gives search.ErrBadQuery, and a negative or NaN cost gives
// search.ErrBadCost. No sum of costs wraps: a query whose path costs too much for C gives
// search.ErrOverflow.
func (t *Topology[N, C]) Customize(ctx context.Context, costs []C) (*Hierarchy[N, C], error) {
	return t.CustomizeWithout(ctx, costs, nil)
}

// CustomizeWithout is [Topology.Customize] that also closes the edges with the given ids. It is how
// to close a road when C is an integer type, which has no +Inf. An id that no edge has gives
// search.ErrBadQuery. For a turn graph, get the ids from adjacency.TurnGraph.Closed.
func (t *Topology[N, C]) CustomizeWithout(ctx context.Context, costs []C, closed []int) (*Hierarchy[N, C], error) {
	if !t.isMade() {
		return nil, errUnmade
	}
	if len(costs) != len(t.edges) {
		return nil, fmt.Errorf("%w: %d costs for %d edges", search.ErrBadQuery, len(costs), len(t.edges))
	}
	src := t.source
	edgeCosts := make([]num.Wide, len(costs))
	for id, cost := range costs {
		if err := budget.PollAt(ctx, id); err != nil {
			return nil, err
		}
		edge := t.edges[id]
		if num.IsBad(cost) {
			tail := src.net.tail(edge)
			return nil, badCost(src.graph, src.names[tail], int(edge-src.net.first[tail]), cost)
		}
		edgeCosts[edge] = num.Widen(cost)
	}
	m, err := customMetric(num.ArithmeticOf[C](), edgeCosts, closed, t.edges)
	if err != nil {
		return nil, err
	}
	rt, err := customize(ctx, t.skeleton, m)
	if err != nil {
		return nil, err
	}
	return &Hierarchy[N, C]{source: src, router: rt}, nil
}

// customMetric returns a metric that closes the edges that cost +Inf, and those with the given ids.
func customMetric(a num.Arithmetic, costs []num.Wide, closedIDs []int, edgesByID []int32) (metric, error) {
	closed := make([]bool, len(costs))
	for edge, cost := range costs {
		closed[edge] = a.IsInf(cost)
	}
	for _, id := range closedIDs {
		if id < 0 || id >= len(costs) {
			return metric{}, fmt.Errorf("%w: cannot close edge %d of %d", search.ErrBadQuery, id, len(costs))
		}
		closed[edgesByID[id]] = true
	}
	return newMetric(a, costs, closed), nil
}

// customize returns the router of a skeleton under a metric.
func customize(ctx context.Context, sk *skeleton, m metric) (*router, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	c, pooled := sk.customizers.Get().(*customizer)
	if !pooled {
		c = newCustomizer(m.scale, &sk.pairs, &sk.schedule)
	}
	defer sk.customizers.Put(c)
	if err := c.run(ctx, sk.slots, &m); err != nil {
		return nil, err
	}
	needed, shortcuts, err := c.collect(ctx, int32(len(sk.slots)))
	if err != nil {
		return nil, err
	}
	p := plan{ranking: sk.ranking, shortcuts: shortcuts}
	if p.core < sk.net.nodeCount() {
		return assemble(ctx, sk.net, m, p) // as the links of a core lead down as well as up
	}
	upward, err := c.link(ctx, needed)
	if err != nil {
		return nil, err
	}
	// Laying runs would speed queries up by a little, and slow customizing down by a lot.
	return &router{net: sk.net, metric: m, plan: p, upward: upward}, nil
}
