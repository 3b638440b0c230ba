package ch

import (
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// A metric gives each edge of a network its cost.
type metric[C search.Cost] struct {
	costs []C
	// closed tells which edges are impassable. It is nil if the costs are the graph's
	// own, and not nil if they were customized.
	closed []bool
	total  weight // of all open edges, and so a bound on that of any cheapest path
}

func newMetric[C search.Cost](costs []C, closed []bool) metric[C] {
	m := metric[C]{costs: costs, closed: closed}
	for edge, cost := range costs {
		if m.isOpen(int32(edge)) {
			m.total = addCapped[C](m.total, weightOf(cost))
		}
	}
	return m
}

func (m *metric[C]) isCustomized() bool { return m.closed != nil }

func (m *metric[C]) isOpen(edge int32) bool {
	if m.isCustomized() {
		return !m.closed[edge]
	}
	return !num.IsInf(m.costs[edge])
}

// key returns the cost of an edge as a saved file has it.
func (m *metric[C]) key(edge int32) uint64 { return num.Key(m.costs[edge]) }

func (m *metric[C]) weight(edge int32) weight {
	if !m.isOpen(edge) {
		return infinite
	}
	return weightOf(m.costs[edge])
}
