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
type upwardSearch struct {
	scale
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
}

// A label is the lightest known way from a start to a node, or from the node to a goal.
type label struct {
	weight weight
	parent int32 // the rank that the search came from, or none
}

var unreached = [2]label{{infinite, none}, {infinite, none}}

func newUpwardSearch(sc scale, ranks int32) upwardSearch {
	return upwardSearch{scale: sc, labels: slices.Repeat([][2]label{unreached}, int(ranks)), pending: newRankSet(ranks)}
}

// attach makes a search that has reached nothing ready for a query.
func (s *upwardSearch) attach(graph *upwardGraph, meter budget.Meter) {
	s.graph = graph
	s.best = infinite
	s.meeting = none
	s.meter = meter
	s.checkAt = 0
	s.stats = search.Stats{}
}

// detach erases what the search reached, and lets go of its graph and its context.
func (s *upwardSearch) detach() {
	for rank := s.pending.takeLowest(); rank != none; rank = s.pending.takeLowest() {
		s.labels[rank] = unreached
	}
	for _, rank := range s.reached {
		s.labels[rank] = unreached
	}
	s.reached = s.reached[:0]
	s.graph = nil
	s.meter = budget.Meter{}
}

// restart erases what the search reached, and keeps its graph and its limits.
func (s *upwardSearch) restart() {
	graph, meter := s.graph, s.meter
	s.detach()
	s.attach(graph, meter)
}

// begin adds a start or a goal, at the weight already paid there.
func (s *upwardSearch) begin(rank int32, d direction, paid weight) {
	l := &s.labels[rank][d]
	l.weight = min(l.weight, paid)
	s.pending.add(rank)
	s.meetAt(rank) // so that a start that is a goal wins any tie
}

// meetAt notes the path through a rank, if it is the lightest so far.
func (s *upwardSearch) meetAt(rank int32) {
	if through := s.weightThrough(rank); through < s.best {
		s.best = through
		s.meeting = rank
	}
}

func (s *upwardSearch) weightThrough(rank int32) weight {
	labels := &s.labels[rank]
	return s.add(labels[forward].weight, labels[backward].weight)
}

// findBest finds a lightest path from a start to a goal, if there is one.
func (s *upwardSearch) findBest() error {
	if err := s.climb(); err != nil {
		return err
	}
	return s.meetInCore()
}

// climb goes up as far as the edge of the core, wherever that could lead to a lighter path.
func (s *upwardSearch) climb() error {
	if s.float {
		return climbAs[float64](s)
	}
	return climbAs[uint64](s)
}

func climbAs[K kind](s *upwardSearch) error {
	for rank := s.pending.takeLowest(); rank != none; rank = s.pending.takeLowest() {
		s.reached = append(s.reached, rank)
		s.meetAt(rank)
		if rank >= s.graph.core {
			continue
		}
		for d := range direction(2) {
			if s.labels[rank][d].weight >= s.best || isStalled[K](s, rank, d) {
				continue
			}
			if err := s.admit(); err != nil {
				return err
			}
			expand[K](s, rank, d)
		}
	}
	return nil
}

// isStalled reports whether a rank is better reached from above, so that no cheapest path climbs
// through it. Geisberger and others call this "stall on demand".
func isStalled[K kind](s *upwardSearch, rank int32, d direction) bool {
	d &= 1 // spares a bounds check
	labels := s.labels
	fromAbove := infinite
	for _, l := range s.graph.at(rank, d.opposite()) {
		fromAbove = min(fromAbove, addAs[K](labels[l.rank][d].weight, l.weight))
	}
	return fromAbove < labels[rank][d].weight
}

// climbAll takes every pending rank and all that lie above them, in both directions, as far as
// the edge of the core.
func (s *upwardSearch) climbAll() error {
	for rank := s.pending.takeLowest(); rank != none; rank = s.pending.takeLowest() {
		s.reached = append(s.reached, rank)
		if rank >= s.graph.core {
			continue
		}
		for d := range direction(2) {
			if err := s.admit(); err != nil {
				return err
			}
			if s.float {
				expand[float64](s, rank, d)
			} else {
				expand[uint64](s, rank, d)
			}
		}
	}
	return nil
}

// expand relaxes the links of a rank below the core.
func expand[K kind](s *upwardSearch, rank int32, d direction) {
	d &= 1 // spares a bounds check
	links := s.graph.at(rank, d)
	s.count(links)
	labels := s.labels
	base := labels[rank][d].weight
	for _, l := range links {
		// Storing the label whether or not it improves avoids a branch that is hard to predict.
		to := &labels[l.rank][d]
		lightest, parent := to.weight, to.parent
		if w := addAs[K](base, l.weight); w < lightest {
			lightest, parent = w, rank
		}
		to.weight, to.parent = lightest, parent
		s.pending.add(l.rank)
	}
}

// descend goes back down the ranks below the core, and improves their labels by paths that
// climb higher and then come down. After climbAll and a search of the core, that makes the labels
// exact (Delling, Goldberg, Nowatzyk and Werneck, 2013).
func (s *upwardSearch) descend(d direction) {
	if s.float {
		descendAs[float64](s, d)
	} else {
		descendAs[uint64](s, d)
	}
}

func descendAs[K kind](s *upwardSearch, d direction) {
	for _, rank := range slices.Backward(s.reached) {
		if rank >= s.graph.core {
			continue
		}
		own := &s.labels[rank][d]
		lightest, parent := own.weight, own.parent
		for _, l := range s.graph.at(rank, d.opposite()) {
			if w := addAs[K](s.labels[l.rank][d].weight, l.weight); w < lightest {
				lightest, parent = w, l.rank
			}
		}
		own.weight, own.parent = lightest, parent
	}
}

// count counts an expansion.
func (s *upwardSearch) count(links []link) {
	s.stats.Expanded++
	s.stats.Generated += len(links)
}

// admit returns the limit that forbids another expansion, if any.
func (s *upwardSearch) admit() error {
	if s.stats.Expanded < s.checkAt {
		return nil
	}
	return s.checkLimits()
}

func (s *upwardSearch) checkLimits() error {
	const stride = 64
	s.checkAt = s.meter.Next(s.stats.Expanded, stride)
	return s.meter.Check(s.stats.Expanded, s.work().PeakMemory)
}

// work returns the statistics so far.
func (s *upwardSearch) work() search.Stats {
	const bytesPerRank = 36 // its two labels, and its place in reached
	stats := s.stats
	stats.Stored = len(s.reached)
	stats.PeakMemory = bytesPerRank * int64(len(s.reached))
	return stats
}

// appendArcs appends the arcs by which the search came to a rank, the last one first. It
// also returns the rank at which they began.
func (s *upwardSearch) appendArcs(arcs []int32, rank int32, d direction) ([]int32, int32) {
	for {
		parent := s.labels[rank][d].parent
		if parent == none {
			return arcs, rank
		}
		arcs = append(arcs, s.graph.arcBetween(parent, rank, d))
		rank = parent
	}
}
