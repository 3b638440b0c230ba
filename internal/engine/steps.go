package engine

import "github.com/pathfinder/pathfinder/internal/sparse"

// A lastStep is the last edge of the best route to a slot.
type lastStep struct {
	cost  Cost  // of the edge, or for a start the cost already paid
	edge  int32 // its index among the parent's edges
	depth int32 // the number of edges in the route
}

// steps holds the last step to each slot reached. A plain search does without it. With
// it, an engine can tell depths, and give any path without calling the graph again.
type steps struct {
	kept   bool
	bySlot sparse.Array[lastStep]
}

func (s *steps) reset(kept bool) {
	s.kept = kept
	s.bySlot.Reset()
}

// set records the index'th edge that a space has listed for parent, which is none for a start.
func (s *steps) set(sp *space, parent int32, index int, e Edge) {
	step := lastStep{cost: e.Cost}
	if parent != none {
		step.edge = sp.hop(index, e).edge
		step.depth = s.bySlot.Items[parent].depth + 1
	}
	s.bySlot.Reserve(sp.size())
	if s.bySlot.Items[e.To] == (lastStep{}) {
		s.bySlot.Claim(e.To)
	}
	s.bySlot.Items[e.To] = step
}

// routeTo returns as much of the route to a slot as the steps tell.
func (s *steps) routeTo(slot int32) route {
	if !s.kept {
		return route{hop: hop{slot: slot}}
	}
	step := s.bySlot.Items[slot]
	return route{hop: hop{slot: slot, edge: step.edge, cost: step.cost}, depth: step.depth}
}
