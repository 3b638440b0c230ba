package ch

import "github.com/pathfinder/pathfinder/internal/num"

// A route is a path in the making. It keeps its memory from one query to the next.
type route struct {
	start int32  // a node
	paid  weight // already, at the start
	steps []step

	arcs   []int32 // that are yet to be unpacked, the next one last
	pieces []int32 // arcs that are edges or have runs, in order
	leaves []int32 // by node, the step by which the route leaves it for the last time
}

// nodeAfter returns the node that the route is at after so many steps.
func (r *route) nodeAfter(steps int) int32 {
	if steps == 0 {
		return r.start
	}
	return r.steps[steps-1].head
}

func (r *route) goal() int32 { return r.nodeAfter(len(r.steps)) }

// mayLoop reports whether the route could have a loop that costs no more than negligible.
func (r *route) mayLoop(negligible weight) bool {
	for i := 1; i < len(r.steps); i++ {
		if r.steps[i].weight <= negligible && r.steps[i-1].weight <= negligible {
			return true
		}
	}
	return false
}

// cutLoops cuts out each part that leads back to a node of the route, and reports whether
// there was one.
func (r *route) cutLoops(nodes int32) bool {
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

// cost adds up the costs from the start, as the cost type would.
func (r *route) cost(a *num.Arithmetic) num.Wide {
	total := num.Wide(r.paid)
	for _, step := range r.steps {
		total = a.Plus(total, num.Wide(step.weight))
	}
	return total
}

// edgeIndexes returns the index of each step among the edges of the node that it leaves.
func (r *route) edgeIndexes(net *network) []int {
	indexes := make([]int, len(r.steps))
	for i, step := range r.steps {
		indexes[i] = int(step.edge - net.first[r.nodeAfter(i)])
	}
	return indexes
}
