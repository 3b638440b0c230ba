package search

import (
	"context"

	"github.com/pathfinder/pathfinder/internal/num"
)

// BidirectionalUCS finds a cheapest path in a [Reversible] graph.
// See [Searcher.BidirectionalUCS].
func BidirectionalUCS[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N) (Result[N, C], error) {
	return once(ctx, g, bidirectionalUCS[N, C]{}, start, goal, Query[N, C]{})
}

// BidirectionalUCS finds a cheapest path by UCS from both ends (Nicholson,
// 1966), within the bounds of UCS and on the terms of BidirectionalBFS.
func (s *Searcher[N, C]) BidirectionalUCS(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, bidirectionalUCS[N, C]{}, &q)
}

type bidirectionalUCS[N comparable, C Cost] struct{}

func (bidirectionalUCS[N, C]) findsCheapest() bool { return true }

func (bidirectionalUCS[N, C]) start(t task[N, C]) (engine[N, C], error) {
	p := t.problem
	m := spareEngine[meetBestFirst[N, C]](t.spares)
	back, goals, err := backwardTask(t, m.goals)
	if err != nil {
		return nil, err
	}
	if p.fixesForwardPath() {
		return uniformCost[N, C]{}.start(t)
	}
	keepSteps := p.query.Observer != nil || p.query.Closest || p.limitsDepth()
	*m = meetBestFirst[N, C]{task: t, goals: goals, current: none, meeting: none}
	m.sides[0] = startBestFirst(t, byCost(p), p.starts, keepSteps)
	m.sides[1] = startBestFirst(back, byCost(p), goals, keepSteps)
	return m, nil
}

// meetBestFirst runs UCS from both ends. The first meeting need not be the best, so
// it goes on until the radii of the two sides add up to the cheapest meeting so far.
type meetBestFirst[N comparable, C Cost] struct {
	task[N, C]
	sides [2]*bestFirst[N, C] // forward and backward
	radii [2]C                // each side has expanded all that is nearer than this
	goals []Edge[int32, C]

	turn    int   // the index of the side that expands next
	current int32 // the slot that it has closed but not yet expanded, or none

	meeting    int32 // the slot of the cheapest meeting so far, or none
	cost       C     // of the path through it
	overflowed bool  // whether the sides have met at a cost too large for C
	hops       []hop[C]
}

func (m *meetBestFirst[N, C]) advance() error {
	for _, side := range m.sides {
		if err := side.openStarts(); err != nil {
			return err
		}
	}
	for {
		side, other := m.sides[m.turn], m.sides[1-m.turn]
		if m.current == none {
			m.current = side.closeBest()
			if m.current == none {
				return m.conclude(side)
			}
			m.radii[m.turn] = side.costOf(m.current)
			if other.reached(m.current) {
				m.meet(m.radii[m.turn], other.costOf(m.current))
			}
			span, _ := num.Add(m.radii[0], m.radii[1])
			if m.meeting != none && span >= m.cost {
				return m.conclude(side)
			}
			if span > m.problem.maxCost || side.isAtMaxDepth(m.current) {
				return m.forwardOnly()
			}
			if m.problem.query.Closest && m.turn == 0 {
				if err := side.considerClosest(m.current); err != nil {
					return err
				}
			}
		}
		if err := side.expandClosed(&m.current); err != nil {
			return err
		}
		if other.waiting() <= side.waiting() {
			m.turn = 1 - m.turn
		}
	}
}

// meet notes that the two sides reach the current slot at the given costs.
func (m *meetBestFirst[N, C]) meet(here, there C) {
	cost, fits := num.Add(here, there)
	if !fits {
		m.overflowed = true
	} else if m.meeting == none || cost < m.cost {
		m.meeting = m.current
		m.cost = cost
	}
}

// conclude gives the answer once a side has run out of nodes, or no meeting can be cheaper.
func (m *meetBestFirst[N, C]) conclude(side *bestFirst[N, C]) (err error) {
	if m.meeting != none {
		m.hops, err = m.paths.join(m.meeting, m.sides[0], m.sides[1])
		if err == nil && !m.paths.keepsLimits(m.hops) {
			return m.forwardOnly()
		}
		return err
	}
	switch {
	case m.problem.query.Closest, m.problem.limitsCost() && (m.overflowed || m.sides[0].wasCutOff() || side.wasCutOff()):
		return m.forwardOnly()
	case m.overflowed || side.overflowed():
		return ErrOverflow
	}
	return ErrNoPath
}

func (m *meetBestFirst[N, C]) forwardOnly() error { return handOver[N, C]{uniformCost[N, C]{}} }

func (m *meetBestFirst[N, C]) path() (Result[N, C], error)        { return m.paths.result(m.hops) }
func (m *meetBestFirst[N, C]) closestPath() (Result[N, C], error) { return m.sides[0].closestPath() }
func (m *meetBestFirst[N, C]) bytes() int64                       { return m.sides[0].bytes() + m.sides[1].bytes() }
