package ch

import "github.com/pathfinder/pathfinder/internal/num"

// A metric gives each edge of a network its cost.
type metric struct {
	scale
	arithmetic num.Arithmetic // of the graph's cost type

	costs []num.Wide
	// closed tells which edges are impassable. It is nil if the costs are the graph's
	// own, and not nil if they were customized.
	closed []bool
	total  weight // of all open edges, and so a bound on that of any cheapest path
}

func newMetric(a num.Arithmetic, costs []num.Wide, closed []bool) metric {
	m := metric{scale: scale{float: a.IsFloat()}, arithmetic: a, costs: costs, closed: closed}
	for edge, cost := range costs {
		if m.isOpen(int32(edge)) {
			m.total = m.addCapped(m.total, m.weightOf(cost))
		}
	}
	return m
}

func (m *metric) isCustomized() bool { return m.closed != nil }

func (m *metric) isOpen(edge int32) bool {
	if m.isCustomized() {
		return !m.closed[edge]
	}
	return !m.arithmetic.IsInf(m.costs[edge])
}

func (m *metric) weight(edge int32) weight {
	if !m.isOpen(edge) {
		return infinite
	}
	return m.weightOf(m.costs[edge])
}

// heaviest returns the largest weight that is finite and fits in the cost type.
func (m *metric) heaviest() weight { return min(weight(m.arithmetic.Max), infinite-1) }
