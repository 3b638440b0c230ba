package ch

import (
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/search"
)

// An upwardSearch climbs a hierarchy from the starts and from the goals.
//
// Below the core all links lead to higher ranks. So the search takes nodes in order of
// rank, not of cost: a node's labels are final when its turn comes, and no heap is needed.
type upwardSearch[C search.Cost] struct {
	graph   *upwardGraph
	labels  [][2]label        // by rank and direction
	pending rankSet           // the ranks that wait for their turn
	reached []int32           // the ranks that have had it; those below the core are in order
	heaps   [2]pq.Heap[int32] // by direction, for the core

	best    weight // of the lightest path so far, or infinite
	meeting int32  // the rank at which its two halves meet

	meter   budget.Meter
	checkAt int // the number of expansions at which to consult the meter
	stats   search.Stats

	route route
}

// A label is the lightest known way from a start to a node, or from the node to a goal.
type label struct {
	weight weight
	parent int32 // the rank that the search came from, or none
}

var unreached = [2]label{{infinite, none}, {infinite, none}}

// newSearch returns a search that has reached nothing. It must be given to endSearch.
func (h *Hierarchy[N, C]) newSearch(meter budget.Meter) *upwardSearch[C] {
	s, pooled := h.net.searches.Get().(*upwardSearch[C])
	if !pooled {
		s = &upwardSearch[C]{
			labels:  slices.Repeat([][2]label{unreached}, len(h.net.names)),
			pending: newRankSet(h.net.nodeCount()),
		}
	}
	s.graph = &h.upward
	s.best = infinite
	s.meeting = none
	s.meter = meter
	s.checkAt = 0
	s.stats = search.Stats{}
	return s
}

// endSearch erases what a search reached, and keeps its memory for the next.
func (h *Hierarchy[N, C]) endSearch(s *upwardSearch[C]) {
	for rank := s.pending.takeLowest(); rank != none; rank = s.pending.takeLowest() {
		s.labels[rank] = unreached
	}
	for _, rank := range s.reached {
		s.labels[rank] = unreached
	}
	s.reached = s.reached[:0]
	s.graph = nil
	s.meter = budget.Meter{}
	h.net.searches.Put(s)
}

// begin adds a start or a goal, at the weight already paid there.
func (s *upwardSearch[C]) begin(rank int32, d direction, paid weight) {
	l := &s.labels[rank][d]
	l.weight = min(l.weight, paid)
	s.pending.add(rank)
	s.meetAt(rank) // so that a start that is a goal wins any tie
}

// meetAt notes the path through a rank, if it is the lightest so far.
func (s *upwardSearch[C]) meetAt(rank int32) {
	if through := s.weightThrough(rank); through < s.best {
		s.best = through
		s.meeting = rank
	}
}

func (s *upwardSearch[C]) weightThrough(rank int32) weight {
	labels := &s.labels[rank]
	return add[C](labels[forward].weight, labels[backward].weight)
}

// findBest finds a lightest path from a start to a goal, if there is one.
func (s *upwardSearch[C]) findBest() error {
	for rank := s.pending.takeLowest(); rank != none; rank = s.pending.takeLowest() {
		s.reached = append(s.reached, rank)
		s.meetAt(rank)
		if rank >= s.graph.core {
			continue
		}
		for d := range direction(2) {
			if s.labels[rank][d].weight >= s.best {
				continue
			}
			if err := s.expand(rank, d); err != nil {
				return err
			}
		}
	}
	return s.meetInCore()
}

// climb takes every pending rank, and all that lie above them in the given directions, as
// far as the edge of the core.
func (s *upwardSearch[C]) climb(directions ...direction) error {
	for rank := s.pending.takeLowest(); rank != none; rank = s.pending.takeLowest() {
		s.reached = append(s.reached, rank)
		if rank >= s.graph.core {
			continue
		}
		for _, d := range directions {
			if err := s.expand(rank, d); err != nil {
				return err
			}
		}
	}
	return nil
}

// expand relaxes the links of a rank below the core.
func (s *upwardSearch[C]) expand(rank int32, d direction) error {
	d &= 1 // spares a bounds check
	links := s.graph.at(rank, d)
	if err := s.count(links); err != nil {
		return err
	}
	labels := s.labels
	base := labels[rank][d].weight
	for _, l := range links {
		// Storing the label whether or not it improves avoids a branch that is hard to predict.
		to := &labels[l.rank][d]
		lightest, parent := to.weight, to.parent
		if w := add[C](base, l.weight); w < lightest {
			lightest, parent = w, rank
		}
		to.weight, to.parent = lightest, parent
		s.pending.add(l.rank)
	}
	return nil
}

// descend goes back down the ranks below the core, and improves their labels by paths that
// climb higher and then come down. After a climb in both directions and a search of the
// core, that makes the labels exact (Delling, Goldberg, Nowatzyk and Werneck, 2013).
func (s *upwardSearch[C]) descend(d direction) {
	for _, rank := range slices.Backward(s.reached) {
		if rank >= s.graph.core {
			continue
		}
		own := &s.labels[rank][d]
		lightest, parent := own.weight, own.parent
		for _, l := range s.graph.at(rank, d.opposite()) {
			if w := add[C](s.labels[l.rank][d].weight, l.weight); w < lightest {
				lightest, parent = w, l.rank
			}
		}
		own.weight, own.parent = lightest, parent
	}
}

// count counts an expansion, or returns the limit that forbids it.
func (s *upwardSearch[C]) count(links []link) error {
	if s.stats.Expanded >= s.checkAt {
		if err := s.checkLimits(); err != nil {
			return err
		}
	}
	s.stats.Expanded++
	s.stats.Generated += len(links)
	return nil
}

func (s *upwardSearch[C]) checkLimits() error {
	const stride = 64
	s.checkAt = s.meter.Next(s.stats.Expanded, stride)
	return s.meter.Check(s.stats.Expanded, s.work().PeakMemory)
}

// work returns the statistics so far.
func (s *upwardSearch[C]) work() search.Stats {
	const bytesPerRank = 36 // its two labels, and its place in reached
	stats := s.stats
	stats.Stored = len(s.reached)
	stats.PeakMemory = bytesPerRank * int64(len(s.reached))
	return stats
}

// appendArcs appends the arcs by which the search came to a rank, the last one first. It
// also returns the rank at which they began.
func (s *upwardSearch[C]) appendArcs(arcs []int32, rank int32, d direction) ([]int32, int32) {
	for {
		parent := s.labels[rank][d].parent
		if parent == none {
			return arcs, rank
		}
		arcs = append(arcs, s.graph.arcBetween(parent, rank, d))
		rank = parent
	}
}
