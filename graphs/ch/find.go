package ch

import (
	"context"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// Find returns a cheapest path.
func (h *Hierarchy[N, C]) Find(ctx context.Context, start, goal N) (search.Result[N, C], error) {
	return h.FindQuery(ctx, plain.Between[N, C](start, goal))
}

// FindQuery is [Hierarchy.Find] for any query. One with more than a start, a goal, MaxExpanded
// and MaxMemory cannot use the shortcuts, and goes to the graph's own FindQuery.
func (h *Hierarchy[N, C]) FindQuery(ctx context.Context, q search.Query[N, C]) (search.Result[N, C], error) {
	if !plain.Is(h.graph, &q, plain.Basic) {
		return h.graph.FindQuery(ctx, q)
	}
	start, goal := h.indexOf(q.Starts[0]), h.indexOf(q.Goals[0])
	s := h.borrow()
	defer h.searches.Put(s)
	meter := budget.New(ctx, q.MaxExpanded, q.MaxMemory)
	top, err := s.meet(&meter, h.rank[start], h.rank[goal])
	s.stats.PeakMemory = s.bytes()
	switch {
	case err != nil:
		return search.Result[N, C]{Stats: s.stats}, err
	case top != none:
		if res, fits := h.unpack(s, start, top); fits {
			return res, nil
		}
	case !h.overflowed && !s.overflowed:
		return search.Result[N, C]{Stats: s.stats}, search.ErrNoPath
	}
	return h.graph.FindQuery(ctx, q) // to tell overflow from no path
}

// meet searches upward from both ends, and returns the highest rank of a cheapest path, or none.
func (q *query[C]) meet(meter *budget.Meter, start, goal int32) (top int32, err error) {
	q.begin(forward, start)
	q.begin(backward, goal)
	top = none
	for direction, checkAt := backward, 0; ; {
		if q.heaps[1-direction].Len() > 0 {
			direction = 1 - direction
		} else if q.heaps[direction].Len() == 0 {
			return top, nil
		}
		if top != none && q.heaps[direction].Min().Key >= num.Key(q.limit) {
			q.heaps[direction].Reset()
			continue
		}
		rank, cost := q.settle(direction)
		if rank == none {
			continue
		}
		if other := &q.labels[rank][1-direction]; other.stamp == q.stamp {
			total, fits := num.Add(cost, other.cost)
			if q.overflowed = q.overflowed || !fits; fits && (top == none || total < q.limit) {
				top, q.limit = rank, total
			}
		}
		if q.stats.Expanded >= checkAt {
			if err := meter.Check(q.stats.Expanded, q.bytes()); err != nil {
				return none, err
			}
			checkAt = meter.Next(q.stats.Expanded, 64)
		}
		q.expand(direction, rank, cost)
	}
}
