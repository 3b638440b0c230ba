package search

import "context"

// BidirectionalBFS finds a path with the fewest edges in a [Reversible] graph.
// See [Searcher.BidirectionalBFS].
func BidirectionalBFS[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N) (Result[N, C], error) {
	return once(ctx, g, bidirectionalBFS[N, C]{}, start, goal, Query[N, C]{})
}

// BidirectionalBFS is BFS from both ends of a [Reversible] graph (Pohl, 1971),
// which touches about 2·b^(d/2) nodes in place of b^d. It cannot take IsGoal.
// An Observer also sees the backward search, whose starts are the goals. If MaxDepth
// or MaxCost cuts a route off, or Closest is needed, it begins again as BFS.
func (s *Searcher[N, C]) BidirectionalBFS(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, bidirectionalBFS[N, C]{}, &q)
}

type bidirectionalBFS[N comparable, C Cost] struct{}

func (bidirectionalBFS[N, C]) findsCheapest() bool { return false }

func (bidirectionalBFS[N, C]) start(t task[N, C]) (engine[N, C], error) {
	m := spareEngine[meetBreadthFirst[N, C]](t.spares)
	back, goals, err := backwardTask(t, m.goals)
	if err != nil {
		return nil, err
	}
	if t.problem.fixesForwardPath() {
		return bfs[N, C]{}.start(t)
	}
	*m = meetBreadthFirst[N, C]{task: t, goals: goals}
	m.forward = startBreadthFirst(t, t.problem.starts, t.problem.query.Closest)
	m.backward = startBreadthFirst(back, goals, false)
	m.active = m.forward
	m.level = -1
	return m, nil
}

// meetBreadthFirst expands whole levels, always on the side with the smaller one.
// The first node that both sides know then lies on a shortest path.
type meetBreadthFirst[N comparable, C Cost] struct {
	task[N, C]
	forward  *breadthFirst[N, C]
	backward *breadthFirst[N, C]
	goals    []Edge[int32, C]

	active *breadthFirst[N, C] // the side whose turn it is
	level  int                 // the depth that it is expanding
	hops   []hop[C]            // the path found
}

func (m *meetBreadthFirst[N, C]) advance() error {
	forwardOnly := handOver[N, C]{bfs[N, C]{}}
	for {
		if m.wasCutOff() {
			return forwardOnly
		}
		if m.active.depth != m.level {
			if m.other().waiting() < m.active.waiting() {
				m.active = m.other()
			}
			m.level = m.active.depth
			switch {
			case m.active.waiting() == 0 && !m.problem.query.Closest:
				return ErrNoPath
			case m.active.waiting() == 0, m.forward.depth+m.backward.depth >= m.problem.maxDepth:
				return forwardOnly
			}
		}
		fresh, err := m.active.expandNext()
		if err != nil {
			return err
		}
		other := m.other()
		for _, slot := range fresh {
			if other.reached(slot) {
				m.hops, err = m.paths.join(slot, m.forward, m.backward)
				if err == nil && !m.paths.keepsLimits(m.hops) {
					return forwardOnly
				}
				return err
			}
		}
	}
}

func (m *meetBreadthFirst[N, C]) other() *breadthFirst[N, C] {
	if m.active == m.forward {
		return m.backward
	}
	return m.forward
}

func (m *meetBreadthFirst[N, C]) wasCutOff() bool {
	return m.forward.wasCutOff() || m.backward.wasCutOff()
}

func (m *meetBreadthFirst[N, C]) path() (Result[N, C], error)        { return m.paths.result(m.hops) }
func (m *meetBreadthFirst[N, C]) closestPath() (Result[N, C], error) { return m.forward.closestPath() }
func (m *meetBreadthFirst[N, C]) bytes() int64                       { return m.forward.bytes() + m.backward.bytes() }
