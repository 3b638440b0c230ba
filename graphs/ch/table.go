package ch

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/parallel"
	"github.com/pathfinder/pathfinder/search"
)

// CostTable is search.CostTable in one upward search per start and goal, on all cores (Knopp,
// Sanders, Schultes, Schulz and Wagner, 2007). With floating-point costs an entry may differ from
// the cost of the path by rounding.
func (h *Hierarchy[N, C]) CostTable(ctx context.Context, starts, goals []N) ([][]search.Distance[C], error) {
	for _, n := range slices.Concat(starts, goals) {
		if err := h.graph.Validate(n); err != nil {
			return nil, fmt.Errorf("%w: %v: %w", search.ErrBadNode, n, err)
		}
	}
	var overflowed atomic.Bool
	// sweep visits all that an upward search from n settles.
	sweep := func(n N, direction int, visit func(rank int32, cost C)) {
		q := h.borrow()
		defer h.searches.Put(q)
		for q.begin(direction, h.rank[h.indexOf(n)]); q.heaps[direction].Len() > 0 && ctx.Err() == nil; {
			if rank, cost := q.settle(direction); rank != none {
				visit(rank, cost)
				q.expand(direction, rank, cost)
			}
		}
		if q.overflowed {
			overflowed.Store(true)
		}
	}

	// Each rank gets an edge to every goal whose search settles it.
	reached := make([][]csr.Arc[C], len(goals))
	parallel.For(len(goals), func(j int) {
		sweep(goals[j], backward, func(rank int32, cost C) {
			reached[j] = append(reached[j], csr.Arc[C]{From: rank, To: int32(j), Cost: cost})
		})
	})
	buckets := csr.New(len(h.rank), slices.Values(slices.Concat(reached...)))
	table := make([][]search.Distance[C], len(starts))
	parallel.For(len(starts), func(i int) {
		row := make([]search.Distance[C], len(goals))
		sweep(starts[i], forward, func(rank int32, base C) {
			for _, e := range buckets.Out(rank) {
				if cost, fits := num.Add(base, e.Cost); !fits {
					overflowed.Store(true)
				} else if !row[e.To].Found || cost < row[e.To].Cost {
					row[e.To] = search.Distance[C]{Cost: cost, Found: true}
				}
			}
		})
		table[i] = row
	})
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case h.overflowed || overflowed.Load():
		return search.CostTable(ctx, h.graph, starts, goals) // to tell overflow from no path
	}
	return table, nil
}
