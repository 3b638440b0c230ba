package engine

// BidirectionalUCS is UCS from both ends.
var BidirectionalUCS = &Algorithm{start: startBidirectionalUCS, findsCheapest: true}

func startBidirectionalUCS(t task) (engine, error) {
	p := t.problem
	m := spareEngine[meetBestFirst](t.spares)
	back, goals, err := t.backward(m.goals[:0])
	if err != nil {
		return nil, err
	}
	if p.fixesForwardPath() {
		return startUCS(t)
	}
	keepSteps := p.HasObserver || p.Closest || p.LimitsDepth
	*m = meetBestFirst{task: t, goals: goals, meeting: none}
	order := t.rankBy(byCost)
	order.seeksClosest = false // advance sees to that, on the forward side alone
	m.sides[Forward] = startBestFirst(t, order, p.starts, keepSteps)
	m.sides[Backward] = startBestFirst(back, order, goals, keepSteps)
	m.sides[Forward].stopsAtEach = true
	m.sides[Backward].stopsAtEach = true
	return m, nil
}

// meetBestFirst runs UCS from both ends (Nicholson, 1966). The first meeting need not be the best,
// so it goes on until the radii of the two sides add up to the cheapest meeting so far.
type meetBestFirst struct {
	task
	sides [2]*bestFirst // by direction
	radii [2]Cost       // each side has expanded all that is nearer than this
	goals []Edge
	begun int       // how many of the sides have closed their first node
	turn  Direction // the side that expands next

	meeting    int32 // the slot of the cheapest meeting so far, or none
	cost       Cost  // of the path through it
	overflowed bool  // whether the sides have met at a cost too large for its type
	hops       []hop // the path found
}

func (m *meetBestFirst) advance() error {
	for ; m.begun < len(m.sides); m.begun++ {
		if _, err := m.sides[m.begun].seekGoal(); err != nil {
			return err
		}
	}
	for {
		side, other := m.sides[m.turn], m.sides[1-m.turn]
		slot := side.current
		if slot == none {
			return m.conclude(side)
		}
		m.radii[m.turn] = side.costOf(slot)
		if other.records.reached(slot) {
			m.meet(slot)
		}
		span, _ := m.Add(m.radii[Forward], m.radii[Backward])
		if m.meeting != none && span >= m.cost {
			return m.conclude(side)
		}
		if span > m.problem.MaxCost || side.isAtMaxDepth(slot) {
			return handOver(startUCS)
		}
		if m.problem.Closest && m.turn == Forward {
			if err := side.considerClosest(); err != nil {
				return err
			}
		}
		if _, err := side.seekGoal(); err != nil { // which expands slot, and closes the next
			return err
		}
		if other.waiting <= side.waiting {
			m.turn = 1 - m.turn
		}
	}
}

// meet notes the path through a slot that both sides have reached.
func (m *meetBestFirst) meet(slot int32) {
	cost, fits := m.Add(m.sides[Forward].costOf(slot), m.sides[Backward].costOf(slot))
	if !fits {
		m.overflowed = true
	} else if m.meeting == none || cost < m.cost {
		m.meeting = slot
		m.cost = cost
	}
}

// conclude gives the answer once a side has run out of nodes, or no meeting can be cheaper.
func (m *meetBestFirst) conclude(side *bestFirst) (err error) {
	forward, backward := m.sides[Forward], m.sides[Backward]
	if m.meeting != none {
		m.hops, err = m.join(forward, m.meeting, backward, m.meeting, startUCS)
		return err
	}
	wasCutOff := m.overflowed || forward.cutoffs.happened|side.cutoffs.happened != 0
	switch {
	case m.problem.Closest, m.problem.LimitsCost && wasCutOff:
		return handOver(startUCS)
	case m.overflowed || side.overflowed():
		return ErrOverflow
	}
	return ErrNoPath
}

func (m *meetBestFirst) path() ([]Step, error)        { return m.addUp(m.hops) }
func (m *meetBestFirst) closestPath() ([]Step, error) { return m.sides[Forward].closestPath() }
func (m *meetBestFirst) bytes() int64                 { return m.sides[Forward].bytes() + m.sides[Backward].bytes() }
