package ch

import (
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// A route is a path in the making. It keeps its memory from one query to the next.
type route[N comparable, C search.Cost] struct {
	start int32 // a node
	paid  C     // already, at the start
	steps []step[N, C]

	arcs   []int32 // that are yet to be unpacked, the next one last
	pieces []int32 // arcs that are edges or have runs, in order
	leaves []int32 // by node, the step by which the route leaves it for the last time
}

// trace puts the path through a rank into s.route.
func (h *Hierarchy[N, C]) trace(s *workspace[N, C], via int32) {
	r := &s.route
	arcs, _ := s.appendArcs(r.arcs[:0], via, backward)
	slices.Reverse(arcs)
	arcs, start := s.appendArcs(arcs, via, forward)
	r.start = h.plan.order[start]
	r.paid = costOf[C](s.labels[start][forward].weight)
	r.arcs = arcs
	h.unpack(r)
}

// nodeAfter returns the node that the route is at after so many steps.
func (r *route[N, C]) nodeAfter(steps int) int32 {
	if steps == 0 {
		return r.start
	}
	return r.steps[steps-1].head
}

// mayLoop reports whether the route could have a loop that costs no more than negligible.
func (r *route[N, C]) mayLoop(negligible C) bool {
	for i := 1; i < len(r.steps); i++ {
		if r.steps[i].cost <= negligible && r.steps[i-1].cost <= negligible {
			return true
		}
	}
	return false
}

// cutLoops cuts out each part that leads back to a node of the route, and reports whether
// there was one.
func (r *route[N, C]) cutLoops(nodes int32) bool {
	if r.leaves == nil {
		r.leaves = make([]int32, nodes)
	}
	all := r.steps
	r.leaves[r.start] = 0
	for i := range all {
		r.leaves[all[i].head] = int32(i + 1)
	}
	r.steps = all[:0]
	for i := r.leaves[r.start]; int(i) < len(all); i = r.leaves[all[i].head] {
		r.steps = append(r.steps, all[i])
	}
	return len(r.steps) < len(all)
}

// result returns a route in the caller's terms. It adds the costs up from the start, as plain
// search does.
func (h *Hierarchy[N, C]) result(r *route[N, C], recordEdges bool) search.Result[N, C] {
	steps := r.steps
	path := make([]N, len(steps)+1)
	costs := make([]C, len(steps)+1)
	total := r.paid
	path[0] = h.net.names[r.start]
	costs[0] = total
	for i := range steps {
		total += steps[i].cost
		path[i+1] = steps[i].name
		costs[i+1] = total
	}
	res := search.Result[N, C]{Path: path, Costs: costs, Cost: total}
	if recordEdges {
		res.Edges = make([]int, len(steps))
		for i := range steps {
			res.Edges[i] = int(steps[i].edge - h.net.first[r.nodeAfter(i)])
		}
	}
	return res
}
