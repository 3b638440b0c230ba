package ch

import (
	"context"
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// Customize makes a hierarchy in which the edge with id i costs costs[i]: see adjacency.Edge. A
// cost of +Inf closes its edge. Customize does not keep costs or change t, so earlier hierarchies
// go on answering queries with the costs that they were given.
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
	m, err := t.newMetric(ctx, costs, closed)
	if err != nil {
		return nil, err
	}
	c, err := newCustomizer(ctx, &t.pairs, t.slots, &m)
	if err != nil {
		return nil, err
	}
	shortcuts, err := c.run(ctx)
	if err != nil {
		return nil, err
	}
	return assemble(ctx, t.net, m, plan{ranking: t.ranking, shortcuts: shortcuts})
}

// newMetric checks the caller's costs, and copies them in the network's order.
func (t *Topology[N, C]) newMetric(ctx context.Context, costs []C, closed []int) (m metric[C], err error) {
	if len(costs) != len(t.ids) {
		return m, fmt.Errorf("%w: %d costs for %d edges", search.ErrBadQuery, len(costs), len(t.ids))
	}
	isClosed := make([]bool, len(costs))
	for _, id := range closed {
		if id < 0 || id >= len(costs) {
			return m, fmt.Errorf("%w: cannot close edge %d of %d", search.ErrBadQuery, id, len(costs))
		}
		isClosed[id] = true
	}
	m = metric[C]{costs: make([]C, len(costs)), closed: make([]bool, len(costs))}
	for edge, id := range t.ids {
		if err := poll(ctx, edge); err != nil {
			return m, err
		}
		cost := costs[id]
		if num.IsBad(cost) {
			return m, t.badCost(int32(edge), cost)
		}
		m.costs[edge] = cost
		m.closed[edge] = isClosed[id] || num.IsInf(cost)
	}
	return m, ctx.Err()
}

func (t *Topology[N, C]) badCost(edge int32, cost C) error {
	after, _ := slices.BinarySearch(t.net.first, edge+1)
	from, to := t.net.names[after-1], t.net.names[t.net.heads[edge]]
	return fmt.Errorf("%w: edge %d, from %v to %v, costs %v", search.ErrBadCost, t.ids[edge], from, to, cost)
}
