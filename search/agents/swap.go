package agents

// Two agents cannot pass in a corridor, and plain PIBT may have them push each other to and fro
// for ever. So one that must pass another backs away to a junction, and pulls the other after
// it. The tests here (Okumura, "Improving LaCAM", 2023) follow the corridor as if the two were
// alone. They can be wrong, which costs time but never makes a collision.

// swapPartner returns the agent that another should lead back to a junction, in place of going
// to the node that it wants. It returns none if there is no need, or no junction.
func (s *stepper) swapPartner(agent, wanted int32) int32 {
	here := s.movers[agent].now
	if !s.movers[agent].swaps || wanted == here || s.waysOn(here, wanted).fork {
		return none
	}
	partner := s.spots[wanted].now
	if partner == none || s.movers[partner].next != none || !s.mustPass(agent, partner, here, wanted) {
		partner = s.follower(agent, wanted)
	}
	// Going on regardless now and then breaks the cycles that a wrong test can cause.
	const regardlessOdds = 16
	if partner == none || s.random.Uint64()%regardlessOdds == 0 || !s.leadsToJunction(wanted, here) {
		return none
	}
	return partner
}

// follower returns a neighbour that would have to pass an agent if that went on to a node, or none.
func (s *stepper) follower(agent, wanted int32) int32 {
	here := s.movers[agent].now
	for _, node := range s.net.out.of(here) {
		if other := s.spots[node].now; other != none && node != wanted && s.mustPass(other, agent, here, wanted) {
			return other
		}
	}
	return none
}

// mustPass reports whether an agent at one node, by pushing another that is at the next, would
// only shut that one into a corridor from which it must come back.
func (s *stepper) mustPass(pusher, pushed, from, to int32) bool {
	a, b := &s.movers[pusher], &s.movers[pushed]
	if !a.swaps || !b.swaps {
		return false
	}
	if ahead := b.distance(to); ahead < b.distance(from) && ahead >= a.distance(to) {
		return false // it goes the same way, and further
	}
	for a.distance(to) < a.distance(from) {
		ways := s.waysOn(from, to)
		if ways.fork {
			return false
		}
		if ways.first == none {
			break
		}
		from, to = to, ways.first
	}
	presses := from == a.goal || a.distance(to) < a.distance(from)
	return presses && b.distance(from) < b.distance(to)
}

// leadsToJunction reports whether the corridor that begins with an edge has a junction.
func (s *stepper) leadsToJunction(from, to int32) bool {
	origin := from
	for range s.spots { // one-way edges can make a ring that does not return to the origin
		ways := s.waysOn(from, to)
		if ways.fork || ways.first == none || ways.first == origin {
			return ways.fork
		}
		from, to = to, ways.first
	}
	return false
}

// ways tells how an agent can go on from a node.
type ways struct {
	first int32 // none in a dead end
	fork  bool  // whether there are more
}

// waysOn returns the ways on from a node for an agent that has come from another. A dead end of
// one node, with an agent in it that means to stay, is no way on.
func (s *stepper) waysOn(from, node int32) ways {
	first := none
	for _, next := range s.net.out.of(node) {
		if next == from || len(s.net.out.of(next)) == 1 && s.isParkedAt(next) {
			continue
		}
		if first != none {
			return ways{first: first, fork: true}
		}
		first = next
	}
	return ways{first: first}
}

func (s *stepper) isParkedAt(node int32) bool {
	agent := s.spots[node].now
	return agent != none && s.movers[agent].isContent()
}

// backAway is move for an agent that would go anywhere but to the node in front. Of the other
// nodes it tries a shunned one last, unless that is none.
func (s *stepper) backAway(agent, front, shunned int32) bool {
	const back, aside, stay, forward = 0, 1, 2, 3
	choices := s.pushChoices(agent)
	for i, c := range choices {
		switch c.node {
		case front:
			choices[i].rank = forward
		case s.movers[agent].now:
			choices[i].rank = stay
		case shunned:
			choices[i].rank = aside
		default:
			choices[i].rank = back
		}
	}
	moved := s.tryAll(agent, choices, s.best(agent, choices))
	s.popChoices(choices)
	return moved
}

// pull draws an agent on to the node that its partner leaves, if it can go there.
func (s *stepper) pull(agent, node int32) {
	m := &s.movers[agent]
	if m.next == none && s.mayEnter(agent, node) && s.net.joins(m.now, node) && m.distance(node) != unreachable {
		s.claim(agent, node)
	}
}
