package engine

import "slices"

// BidirectionalBFS is BFS from both ends.
var BidirectionalBFS = &Algorithm{start: startBidirectionalBFS}

func startBidirectionalBFS(t task) (engine, error) {
	m := spareEngine[meetBreadthFirst](t.spares)
	back, goals, err := t.backward(m.goals[:0])
	if err != nil {
		return nil, err
	}
	if t.problem.fixesForwardPath() {
		return startBFS(t)
	}
	*m = meetBreadthFirst{task: t, goals: goals, level: -1}
	m.forward = startBreadthFirst(t, t.problem.starts, t.problem.Closest)
	m.backward = startBreadthFirst(back, goals, false)
	m.active, m.other = m.forward, m.backward
	return m, nil
}

// meetBreadthFirst expands whole levels, always on the side with the smaller one (Pohl, 1971).
// The first node that both sides know then lies on a path of the fewest edges.
type meetBreadthFirst struct {
	task
	forward, backward *breadthFirst
	goals             []Edge

	active, other *breadthFirst // the side whose turn it is, and the one that waits
	level         int           // the depth that the former is expanding
	hops          []hop         // the path found
}

func (m *meetBreadthFirst) advance() error {
	for m.forward.cutoffs.happened|m.backward.cutoffs.happened == 0 {
		if m.active.depth != m.level {
			if m.other.waiting() < m.active.waiting() {
				m.active, m.other = m.other, m.active
			}
			m.level = m.active.depth
			switch {
			case m.active.waiting() == 0 && !m.problem.Closest:
				return ErrNoPath
			case m.active.waiting() == 0, m.forward.depth+m.backward.depth >= m.problem.MaxDepth:
				return handOver(startBFS)
			}
		}
		known := len(m.active.queue)
		if err := m.active.expandNext(); err != nil {
			return err
		}
		for _, slot := range m.active.queue[known:] {
			if m.other.reached(slot) {
				return m.meet(slot)
			}
		}
	}
	return handOver(startBFS)
}

// meet makes the path through a slot that both sides have reached.
func (m *meetBreadthFirst) meet(slot int32) (err error) {
	forward := int32(slices.Index(m.forward.queue, slot))
	backward := int32(slices.Index(m.backward.queue, slot))
	m.hops, err = m.join(m.forward, forward, m.backward, backward, startBFS)
	return err
}

func (m *meetBreadthFirst) path() ([]Step, error)        { return m.addUp(m.hops) }
func (m *meetBreadthFirst) closestPath() ([]Step, error) { return m.forward.closestPath() }
func (m *meetBreadthFirst) bytes() int64                 { return m.forward.bytes() + m.backward.bytes() }
