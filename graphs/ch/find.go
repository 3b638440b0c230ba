package ch

import (
	"context"
	"slices"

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
	if q.Observer != nil || !plain.Is(h.graph, &q) {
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

// climb appends the arcs by which a search came to top, the highest first.
func (q *query[C]) climb(arcs []int32, direction int, top int32) []int32 {
	for rank := top; q.labels[rank][direction].parent != none; {
		parent := q.labels[rank][direction].parent
		links := q.upward[direction].at(parent)
		arcs, rank = append(arcs, links[slices.IndexFunc(links, func(l link[C]) bool { return l.rank == rank })].arc), parent
	}
	return arcs
}

// unpack returns the path through top in original edges, or false if its cost overflows.
func (h *Hierarchy[N, C]) unpack(q *query[C], start, top int32) (res search.Result[N, C], fits bool) {
	rest := q.climb(q.rest[:0], backward, top) // a stack, with the next arc last
	slices.Reverse(rest)
	rest = q.climb(rest, forward, top)
	edges, arcs := int32(len(h.arcs)-len(h.shortcuts)), q.arcs[:0]
	for len(rest) > 0 {
		arc := rest[len(rest)-1]
		for rest = rest[:len(rest)-1]; arc >= edges; {
			s := h.shortcuts[arc-edges]
			arc, rest = s.first, append(rest, s.second)
		}
		arcs = append(arcs, arc)
	}
	q.rest, q.arcs = rest, arcs

	res = search.Result[N, C]{Path: make([]N, len(arcs)+1), Costs: make([]C, len(arcs)+1), Stats: q.stats}
	res.Path[0] = h.nodes[start]
	free := false
	for i, arc := range arcs {
		a := &h.arcs[arc]
		res.Cost += a.Cost
		res.Path[i+1], res.Costs[i+1], free = h.nodes[a.To], res.Cost, free || res.Cost == res.Costs[i]
	}
	if free {
		res.Path, res.Costs = dropLoops(res.Path, res.Costs)
	}
	return res, !num.IsInf(res.Cost)
}

// dropLoops cuts out any loop of free edges, which two shortcuts can make between them.
func dropLoops[N comparable, C search.Cost](path []N, costs []C) ([]N, []C) {
	kept := 0
	for i := 0; i < len(path); i++ {
		if i+2 < len(path) && costs[i+2] == costs[i] {
			last := map[N]int{} // in this stretch of one cost
			end := i
			for ; end < len(path) && costs[end] == costs[i]; end++ {
				last[path[end]] = end
			}
			for i = last[path[i]]; i < end-1; i = last[path[i+1]] {
				path[kept], costs[kept] = path[i], costs[i]
				kept++
			}
		}
		path[kept], costs[kept] = path[i], costs[i]
		kept++
	}
	return path[:kept], costs[:kept]
}
