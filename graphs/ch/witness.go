package ch

import (
	"math"

	"github.com/pathfinder/pathfinder/internal/pq"
)

// A witnessSearch looks for witnesses: paths around a node that make a shortcut through it
// needless. It may give up, since a witness that is missed costs only a needless shortcut.
type witnessSearch struct {
	scale
	graph *remainder
	marks []mark // by node
	stamp uint32 // of the last run
	heap  pq.Heap[int32]
}

// A mark holds for the run whose stamp it bears.
type mark struct {
	weight  weight
	reached uint32 // the stamp of the run that found weight
	wanted  uint32 // the stamp of the last run that had the node as a target
}

// found reports whether the last run reached a node at no more than the given weight.
func (s *witnessSearch) found(node int32, w weight) bool {
	m := &s.marks[node]
	return m.reached == s.stamp && m.weight <= w
}

// run is UCS from one neighbour of a node toward those on its other side, around that node.
// It goes no further than the heaviest shortcut that still lacks a witness, and looks at
// about effort arcs at most.
func (s *witnessSearch) run(d direction, around int32, source neighbour, targets []neighbour, effort int64) {
	s.begin(around, source, targets)
	limit, lacking := s.heaviestLacking(source, targets)
	stopAt := s.graph.work + effort
	for lacking && s.heap.Len() > 0 && s.graph.work < stopAt {
		entry := s.heap.Pop()
		node, base := entry.Value, weight(entry.Key)
		if base > limit {
			return
		}
		if base != s.marks[node].weight || s.graph.isHub(node, d) {
			continue
		}
		if s.relax(s.graph.neighbours[d][node], base, limit) {
			limit, lacking = s.heaviestLacking(source, targets)
		}
	}
}

func (s *witnessSearch) begin(around int32, source neighbour, targets []neighbour) {
	if s.stamp == math.MaxUint32 {
		clear(s.marks)
		s.stamp = 0
	}
	s.stamp++
	for _, target := range targets {
		s.marks[target.node].wanted = s.stamp
	}
	// Nothing improves on a weight of 0, so the search never enters the node that it goes around.
	s.marks[around] = mark{reached: s.stamp}
	s.marks[source.node] = mark{reached: s.stamp}
	s.heap.Reset()
	s.heap.Push(pq.Item[int32]{Value: source.node})
}

// relax follows the arcs of a node that was reached at base. It reports whether it found a
// lighter way to a target.
func (s *witnessSearch) relax(neighbours []neighbour, base, limit weight) (hit bool) {
	s.graph.work += int64(len(neighbours))
	for _, n := range neighbours {
		w := s.add(base, n.weight)
		m := &s.marks[n.node]
		if w > limit || m.reached == s.stamp && w >= m.weight {
			continue
		}
		m.weight = w
		m.reached = s.stamp
		hit = hit || m.wanted == s.stamp
		s.heap.Push(pq.Item[int32]{Key: uint64(w), Value: n.node})
	}
	return hit
}

// heaviestLacking returns the weight of the heaviest shortcut that lacks a witness, if any does.
func (s *witnessSearch) heaviestLacking(source neighbour, targets []neighbour) (heaviest weight, lacking bool) {
	s.graph.work += int64(len(targets))
	for _, target := range targets {
		w := s.addCapped(source.weight, target.weight)
		if !s.found(target.node, w) {
			heaviest = max(heaviest, w)
			lacking = true
		}
	}
	return heaviest, lacking
}
