package ch

import (
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// A route is a path in the making. It keeps its memory from one query to the next.
type route[C search.Cost] struct {
	start int32 // a node
	paid  C     // already, at the start
	steps []step[C]

	arcs   []int32 // that are yet to be unpacked, the next one last
	pieces []int32 // arcs that are edges or have runs, in order
	leaves []int32 // by node, the step by which the route leaves it for the last time
}

// traceBest puts the lightest path that a search found into s.route. It reports false if the path
// is too dear for C, or too long to unpack.
func (rt *router[C]) traceBest(s *workspace[C]) bool {
	if s.best > heaviest[C]() || !rt.trace(s, s.meeting) {
		return false
	}
	// Two shortcuts can make a loop between them if it is free, or if rounding hides its cost.
	if s.route.mayLoop(rt.rounding(costOf[C](s.best))) {
		s.route.cutLoops(rt.net.nodeCount())
	}
	return true
}

// trace puts the path through a rank into s.route, and reports whether it could be unpacked.
func (rt *router[C]) trace(s *workspace[C], via int32) bool {
	r := &s.route
	arcs, _ := s.appendArcs(r.arcs[:0], via, backward)
	slices.Reverse(arcs)
	arcs, start := s.appendArcs(arcs, via, forward)
	r.start = rt.plan.order[start]
	r.paid = costOf[C](s.labels[start][forward].weight)
	r.arcs = arcs
	return rt.unpack(r)
}

// nodeAfter returns the node that the route is at after so many steps.
func (r *route[C]) nodeAfter(steps int) int32 {
	if steps == 0 {
		return r.start
	}
	return r.steps[steps-1].head
}

// mayLoop reports whether the route could have a loop that costs no more than negligible.
func (r *route[C]) mayLoop(negligible C) bool {
	for i := 1; i < len(r.steps); i++ {
		if r.steps[i].cost <= negligible && r.steps[i-1].cost <= negligible {
			return true
		}
	}
	return false
}

// cutLoops cuts out each part that leads back to a node of the route, and reports whether
// there was one.
func (r *route[C]) cutLoops(nodes int32) bool {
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

// cost adds up the costs from the start.
func (r *route[C]) cost() C {
	total := r.paid
	for _, step := range r.steps {
		total += step.cost
	}
	return total
}

// edgeIndexes returns the index of each step among the edges of the node that it leaves.
func (r *route[C]) edgeIndexes(net *network) []int {
	indexes := make([]int, len(r.steps))
	for i, step := range r.steps {
		indexes[i] = int(step.edge - net.first[r.nodeAfter(i)])
	}
	return indexes
}
