package agents

// An eviction gets an agent of a fleet into a dead end that is full. The agent has pushed those
// ahead as far as they can go, and one is left on its goal. So it lends that one its priority, to
// push everyone out and turn off at a junction. Then it goes in first.
//
// Where every edge is on a ring, the first agent can always push, and so evicts nobody.
type eviction struct {
	stepsLeft int32 // 0 if none is going on
	at, from  int32 // where the evicted agent is, and where it was before
	hasTried  bool  // whether there has been one on this trip
}

// move moves an agent in its turn, after any that it evicts.
func (c *crowd) move(agent int32) {
	s, e := &c.stepper, &c.evictions[agent]
	m := &s.movers[agent]
	if m.isContent() {
		*e = eviction{}
	} else if e.stepsLeft == 0 && c.stood[agent] && c.isShutOut(m) {
		at := m.goal
		// The room at the junction may be taken by others who must be stirred first.
		if e.hasTried && s.random.Uint64()%2 == 0 {
			at = c.someoneNear(m.now)
		}
		*e = eviction{stepsLeft: int32(s.net.len()), at: at, from: none, hasTried: true}
	}
	if e.stepsLeft > 0 {
		c.evict(e, agent)
	}
	s.move(agent)
}

// isShutOut reports whether every node on a mover's way has an agent that stood still, though it has less priority.
func (c *crowd) isShutOut(m *mover) bool {
	s := &c.stepper
	for node := m.now; node != m.goal; {
		node = m.table.downFrom(s.net, node)
		if node == none {
			return false
		}
		if other := s.spots[node].now; other == none || !c.stood[other] || s.movers[other].next != none {
			return false
		}
	}
	return true
}

// someoneNear returns the last node that has an agent on a short random walk from a node.
func (c *crowd) someoneNear(start int32) int32 {
	const steps = 16
	s := &c.stepper
	found, from, node := start, none, start
	for range steps {
		edges := s.net.out.of(node)
		if len(edges) == 0 {
			break
		}
		next := edges[s.random.Uint64()%uint64(len(edges))]
		if next == from {
			continue
		}
		from, node = node, next
		if s.spots[node].now != none {
			found = node
		}
	}
	return found
}

// evict moves an evicted agent on. It is done when that has turned off at a junction, or cannot go on.
func (c *crowd) evict(e *eviction, evictor int32) {
	s := &c.stepper
	agent := s.spots[e.at].now
	if agent == none || agent == evictor || s.movers[agent].next != none {
		e.stepsLeft = 0
		return
	}
	// As a rule it leaves the evictor to go in, but the only room may be behind that.
	shunned := s.movers[evictor].now
	if s.random.Uint64()%4 == 0 {
		shunned = none
	}
	s.backAway(agent, e.from, shunned)
	next := s.movers[agent].next
	leavesWay := s.spots[next].now == none || shunned != none && next != shunned
	turnsOff := leavesWay && s.waysOn(e.from, e.at).fork
	e.stepsLeft--
	if turnsOff || next == e.at || next == e.from {
		e.stepsLeft = 0
	}
	e.from, e.at = e.at, next
}
