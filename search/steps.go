package search

import "github.com/pathfinder/pathfinder/internal/sparse"

// A step is the last edge of the best route to a slot.
type step[C Cost] struct {
	cost  C     // of the edge, or for a start the cost already paid
	edge  int32 // its index among the parent's edges
	depth int32 // the number of edges in the route
}

// steps holds a step for each slot reached. A plain search does without it. With
// it, an engine can tell depths, and give any path without calling the graph again.
type steps[C Cost] struct {
	kept   bool
	bySlot sparse.Array[step[C]]
}

func (s *steps[C]) reset(kept bool) {
	s.kept = kept
	s.bySlot.Reset()
}

// set records the step to a slot from its parent, which is none for a start.
func (s *steps[C]) set(slot, parent, edge int32, cost C, slots int) {
	next := step[C]{cost: cost, edge: edge}
	if parent != none {
		next.depth = s.bySlot.Items[parent].depth + 1
	}
	s.bySlot.Reserve(slots)
	if s.bySlot.Items[slot] == (step[C]{}) {
		s.bySlot.Claim(slot)
	}
	s.bySlot.Items[slot] = next
}

func (s *steps[C]) costOf(slot int32) C    { return s.bySlot.Items[slot].cost }
func (s *steps[C]) depthOf(slot int32) int { return int(s.bySlot.Items[slot].depth) }

// fill completes hops of which only the slots are known.
func (s *steps[C]) fill(hops []hop[C]) {
	for i := range hops {
		last := s.bySlot.Items[hops[i].slot]
		hops[i].edge = last.edge
		hops[i].cost = last.cost
	}
}

// pathBy returns the path through the slots of hops. It takes their edges from the
// steps if those were kept, and otherwise from the graph.
func (m *pathMaker[N, C]) pathBy(hops []hop[C], s *steps[C]) (Result[N, C], error) {
	if s.kept {
		s.fill(hops)
	} else if err := m.price(hops); err != nil {
		return Result[N, C]{}, err
	}
	return m.result(hops)
}

// describe returns the visit to a slot from a parent, which is none for a start.
func (m *pathMaker[N, C]) describe(slot, parent int32, cost C, depth int) Visit[N, C] {
	node := m.space.node(slot)
	v := Visit[N, C]{Node: node, Parent: node, Cost: cost, Depth: depth}
	if parent != none {
		v.Parent = m.space.node(parent)
	}
	return v
}
