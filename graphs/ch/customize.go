package ch

import (
	"context"
	"fmt"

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
// search.ErrBadQuery.
func (t *Topology[N, C]) CustomizeWithout(ctx context.Context, costs []C, closed []int) (*Hierarchy[N, C], error) {
	if !t.isMade() {
		return nil, errUnmade
	}
	m, err := t.checkedMetric(ctx, costs, closed)
	if err != nil {
		return nil, err
	}
	rt, err := customize(ctx, t.skeleton, m)
	if err != nil {
		return nil, err
	}
	return &Hierarchy[N, C]{source: t.source, router: rt}, nil
}

// checkedMetric checks the caller's costs, and copies them in the network's order.
func (t *Topology[N, C]) checkedMetric(ctx context.Context, costs []C, closed []int) (m metric[C], err error) {
	if len(costs) != len(t.edges) {
		return m, fmt.Errorf("%w: %d costs for %d edges", search.ErrBadQuery, len(costs), len(t.edges))
	}
	edgeCosts := make([]C, len(costs))
	isClosed := make([]bool, len(costs))
	for id, cost := range costs {
		if err := poll(ctx, id); err != nil {
			return m, err
		}
		if num.IsBad(cost) {
			return m, t.source.badCost(t.edges[id], cost)
		}
		edgeCosts[t.edges[id]] = cost
		if num.IsInf(cost) {
			isClosed[t.edges[id]] = true
		}
	}
	for _, id := range closed {
		if id < 0 || id >= len(costs) {
			return m, fmt.Errorf("%w: cannot close edge %d of %d", search.ErrBadQuery, id, len(costs))
		}
		isClosed[t.edges[id]] = true
	}
	return newMetric(edgeCosts, isClosed), ctx.Err()
}

// customize returns the router of a skeleton under a metric.
func customize[C search.Cost](ctx context.Context, sk *skeleton, m metric[C]) (*router[C], error) {
	c, pooled := sk.customizers.Get().(*customizer[C])
	if !pooled {
		c = newCustomizer[C](&sk.pairs, &sk.schedule)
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
	return &router[C]{net: sk.net, metric: m, plan: p, upward: upward}, nil
}
