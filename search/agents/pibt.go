package agents

import (
	"math/rand/v2"
	"slices"
)

// A stepper moves all agents one step without a collision.
//
// It is PIBT, priority inheritance with backtracking (Okumura et al., 2022). Agents choose in
// order of priority. One that wants the node of an agent that has not yet chosen pushes it, and
// chooses again if that one cannot get away. So the first agent gets its way if there is any
// room behind the node that it wants.
//
// A step takes time in proportion to the agents, and to the corridors in which they meet.
type stepper struct {
	net    *network
	random *rand.PCG
	// All moves that take an agent further from its goal by this much or more count as equal.
	setback uint32

	movers  []mover  // by agent
	spots   []spot   // by node
	choices []choice // a stack, with those of each agent in a chain of pushes
}

// A mover is an agent during a step.
type mover struct {
	now, next int32 // next is none until it has chosen
	goal      int32 // none if it is idle
	swaps     bool  // two movers that both have this may leave a corridor to pass each other
	table     *table
}

// distance returns how far a node is from the mover's goal. For an idle one, every node is a goal.
func (m *mover) distance(node int32) uint32 {
	if m.goal == none {
		return 0
	}
	return m.table.at(node)
}

// isContent reports whether the mover would stay where it is.
func (m *mover) isContent() bool { return m.goal == none || m.goal == m.now }

// A spot tells which agent is at a node now, and which will be next. Either may be none.
type spot struct{ now, next int32 }

// cover adds empty spots until there is one for each of so many nodes.
func cover(spots []spot, nodes int) []spot {
	spots = slices.Grow(spots, nodes-len(spots))
	for len(spots) < nodes {
		spots = append(spots, spot{now: none, next: none})
	}
	return spots
}

// place puts an agent on a node.
func (s *stepper) place(agent, node int32) {
	s.movers[agent].now = node
	s.movers[agent].next = none
	s.spots[node].now = agent
}

// lift takes an agent off its node, and off the one that it has chosen.
func (s *stepper) lift(agent int32) {
	m := &s.movers[agent]
	s.spots[m.now].now = none
	if m.next != none {
		s.spots[m.next].next = none
	}
}

// mayEnter reports whether an agent could go to a node, given the choices made so far.
func (s *stepper) mayEnter(agent, node int32) bool {
	spot := s.spots[node]
	changesPlaces := spot.now != none && s.movers[spot.now].next == s.movers[agent].now
	return spot.next == none && !changesPlaces
}

// claim makes a node an agent's choice.
func (s *stepper) claim(agent, node int32) {
	s.movers[agent].next = node
	s.spots[node].next = agent
}

// move finds an agent a node, unless it has one. It fails, and has the agent stay, only if
// another has claimed the agent's own node and it cannot get away.
func (s *stepper) move(agent int32) bool {
	m := &s.movers[agent]
	if m.next != none {
		return true
	}
	if m.isContent() && s.spots[m.now].next == none {
		s.claim(agent, m.now)
		return true
	}
	choices := s.pushChoices(agent)
	best := s.best(agent, choices)
	wanted := choices[best].node
	if partner := s.swapPartner(agent, wanted); partner != none {
		s.popChoices(choices)
		moved := s.backAway(agent, wanted, none)
		s.pull(partner, m.now)
		return moved
	}
	moved := s.tryAll(agent, choices, best)
	s.popChoices(choices)
	return moved
}

// tryAll tries an agent's choices from the best on, until one works.
func (s *stepper) tryAll(agent int32, choices []choice, best int) bool {
	for !s.try(agent, choices[best].node) {
		if len(choices) == 1 {
			s.claim(agent, s.movers[agent].now)
			return false
		}
		choices[best] = choices[0]
		choices = choices[1:]
		best = s.best(agent, choices)
	}
	return true
}

// try claims a node for an agent if it may, and pushes whoever is there. If that one cannot get
// away, it takes its node back.
func (s *stepper) try(agent, node int32) bool {
	if !s.mayEnter(agent, node) {
		return false
	}
	s.claim(agent, node)
	pushed := s.spots[node].now
	return pushed == none || s.move(pushed)
}
