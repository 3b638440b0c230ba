package search

import (
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
)

// path returns the path that the engine found.
func (r *run[N, C]) path() (Result[N, C], error) {
	switch {
	case r.trivial:
		r.trail = append(r.trail[:0], r.end)
	case r.algorithm.usesStack():
		r.trail = r.trail[:0]
		for _, fr := range r.dive.frames {
			r.trail = append(r.trail, fr.slot)
		}
	case r.algorithm.isBidirectional():
		r.trail = r.forward.appendRoute(r.trail[:0], r.end)
		slices.Reverse(r.trail)
		r.trail = r.backward.appendRoute(r.trail[:len(r.trail)-1], r.end)
	default:
		return r.routeTo(r.end)
	}
	return r.priceTrail()
}

// routeTo follows the parents of id back to a start.
func (r *run[N, C]) routeTo(id int32) (Result[N, C], error) {
	f := &r.forward
	r.trail = f.appendRoute(r.trail[:0], id)
	slices.Reverse(r.trail)
	if r.algorithm != uniformCost && r.algorithm != aStar || f.reopened || r.query.RecordEdges {
		for i, id := range r.trail {
			r.trail[i] = f.slot(id)
		}
		return r.priceTrail()
	}
	res := Result[N, C]{Path: make([]N, len(r.trail)), Costs: make([]C, len(r.trail)), Cost: f.records.At(id).cost}
	for i, id := range r.trail {
		res.Path[i], res.Costs[i] = f.node(id), f.records.At(id).cost
	}
	return res, nil
}

// priceTrail returns the slots of r.trail as a path, priced by asking the graph
// again. That serves the engines whose own costs may be stale, saturated or
// those of a dearer parallel edge.
func (r *run[N, C]) priceTrail() (Result[N, C], error) {
	s := &r.forward.space
	res := Result[N, C]{Path: make([]N, len(r.trail)), Costs: make([]C, len(r.trail)), Cost: r.head.cost}
	if r.query.RecordEdges {
		res.Edges = make([]int, len(r.trail)-1)
	}
	res.Path[0], res.Costs[0] = s.node(r.trail[0]), res.Cost
	for i, slot := range r.trail[1:] {
		cost, index, err := s.cheapest(r.trail[i], slot)
		if err != nil {
			return Result[N, C]{}, err
		}
		var fits bool
		if res.Cost, fits = num.Add(res.Cost, cost); !fits {
			return Result[N, C]{}, fmt.Errorf("%w: at %v", ErrOverflow, s.node(slot))
		}
		res.Path[i+1], res.Costs[i+1] = s.node(slot), res.Cost
		if res.Edges != nil {
			res.Edges[i] = index
		}
	}
	return res, nil
}
