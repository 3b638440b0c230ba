package roads

import "github.com/pathfinder/pathfinder/internal/numbered"

// A role is that of an end of a trip.
type role string

const (
	start role = "start"
	goal  role = "goal"
)

// appendEnds appends the ways between a spot and the nodes of the turn graph.
func (n *Network) appendEnds(ends []numbered.End, at spot, r role) []numbered.End {
	if r == start {
		return n.appendStarts(ends, at)
	}
	return n.appendGoals(ends, at)
}

// appendStarts appends the ways to set off from a spot.
func (n *Network) appendStarts(ends []numbered.End, from spot) []numbered.End {
	if junction := n.junctionAt(from); junction != none {
		return append(ends, numbered.End{Node: n.turns.firstNode[junction], Road: none})
	}
	for _, l := range legsOf(from.road) {
		if n.isOpen(l) {
			t := n.drive(l, from, n.endOf(l))
			ends = append(ends, numbered.End{Node: n.turns.after[l], Road: int32(l), Cost: costOf(t), Length: t.Metres})
		}
	}
	return ends
}

// appendGoals appends the ways to arrive at a spot. None pays for a U-turn, as a route that made
// one into the last leg would have passed its goal already.
func (n *Network) appendGoals(ends []numbered.End, to spot) []numbered.End {
	g := &n.turns
	if junction := n.junctionAt(to); junction != none {
		for node := g.firstNode[junction]; node < g.firstNode[junction+1]; node++ {
			ends = append(ends, numbered.End{Node: node, Road: none})
		}
		return ends
	}
	for _, l := range legsOf(to.road) {
		if !n.isOpen(l) {
			continue
		}
		t := n.drive(l, n.endOf(l.reverse()), to)
		for node := g.firstNode[n.tails[l]]; node < g.firstNode[n.tails[l]+1]; node++ {
			if g.allows(node, l) {
				ends = append(ends, numbered.End{Node: node, Road: int32(l), Cost: costOf(t), Length: t.Metres})
			}
		}
	}
	return ends
}

// direct returns the leg that leads from one spot to another by no junction, and that trip. The
// leg is none if they are the same, and the trip is noTrip if there is no such way.
func (n *Network) direct(from, to spot) (leg, Trip) {
	if from.road != to.road {
		return none, noTrip
	}
	if from.metres == to.metres {
		return none, Trip{}
	}
	l := forwardOn(from.road)
	if to.metres < from.metres {
		l = l.reverse()
	}
	if !n.isOpen(l) || n.junctionAt(from) != none || n.junctionAt(to) != none {
		return none, noTrip
	}
	return l, n.drive(l, from, to)
}
