package agents

import "math"

// A choice is a node to which an agent might move.
type choice struct {
	node int32
	rank uint32 // the least is the best
}

// pushChoices puts an agent's choices on the stack, ranked by their distances from its goal, and
// returns them. A node that does not lead to the goal is no choice.
func (s *stepper) pushChoices(agent int32) []choice {
	m := &s.movers[agent]
	here := m.distance(m.now)
	stack := s.choices
	stack = append(stack, choice{node: m.now, rank: here})
	for _, node := range s.net.out.of(m.now) {
		if distance := m.distance(node); distance != unreachable {
			stack = append(stack, choice{node: node, rank: min(distance, here+s.setback)})
		}
	}
	choices := stack[len(s.choices):]
	s.choices = stack
	return choices
}

func (s *stepper) popChoices(choices []choice) { s.choices = s.choices[:len(s.choices)-len(choices)] }

// best returns the index of the choice with the least rank, and among those the least nuisance.
func (s *stepper) best(agent int32, choices []choice) int {
	// A rank and an index share a word, so that no branch is needed to compare them.
	least := uint64(math.MaxUint64)
	for i, c := range choices {
		least = min(least, uint64(c.rank)<<32|uint64(i))
	}
	best := int(uint32(least))
	var leastNuisance uint32 // 0 until there is a tie
	for i := best + 1; i < len(choices); i++ {
		if choices[i].rank != choices[best].rank {
			continue
		}
		if leastNuisance == 0 {
			leastNuisance = s.nuisance(agent, choices[best].node)
		}
		if nuisance := s.nuisance(agent, choices[i].node); nuisance < leastNuisance {
			best, leastNuisance = i, nuisance
		}
	}
	return best
}

// nuisance scores how much an agent would trouble others by going to a node. It is never 0.
//
// The worst is to hinder a neighbour, by stepping where it is about to go (Okumura and Nagai, 2025).
// Also counting a push, and more for one that takes an agent off its goal, makes plans 6% cheaper.
// The low bits are random, except for an agent with no neighbour. That one takes the first of the
// best edges, and so does not stagger where there are diagonal moves.
func (s *stepper) nuisance(agent, node int32) uint32 {
	const (
		pushes    = 1 << 16
		dislodges = pushes / 2 // on top; chance can outweigh it, as it may be the only way out of a cycle
		hinders   = 4 * pushes
		mostSeen  = 16 // neighbours, so that a hub takes no longer
	)
	var score uint32
	if other := s.spots[node].now; other != none {
		score += pushes
		if s.movers[other].goal == node {
			score += dislodges
		}
	}
	here := s.movers[agent].now
	neighbours := s.net.out.of(here)
	isAlone := true
	for _, neighbour := range neighbours[:min(len(neighbours), mostSeen)] {
		other := s.spots[neighbour].now
		if other == none {
			continue
		}
		isAlone = false
		if m := &s.movers[other]; neighbour != node && m.distance(node) < m.distance(here) {
			score += hinders
		}
	}
	if !isAlone {
		score += uint32(s.random.Uint64()) % pushes
	}
	return score | 1
}
