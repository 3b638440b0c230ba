package roads

import (
	"fmt"
	"math"

	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/internal/numbered"
	"github.com/pathfinder/pathfinder/internal/sphere"
	"github.com/pathfinder/pathfinder/search"
)

// A Snap is where a position was put on the roads.
type Snap struct {
	At     geo.LatLon
	Road   int
	Offset float64 // the metres from the position
}

// A stop is a position that has been snapped.
type stop struct {
	spot
	position sphere.Point
	offset   float64
}

func (s stop) public() Snap { return Snap{At: s.place, Road: int(s.road), Offset: s.offset} }

// Snap returns the nearest point of the nearest open road. It gives [search.ErrBadNode] if the
// position is not on the globe, or no such road is within Options.MaxSnap. So does every query.
func (n *Network) Snap(position geo.LatLon) (Snap, error) {
	if n == nil || n.streets == nil {
		return Snap{}, errUnmade
	}
	s, err := n.snap(position)
	if err != nil {
		return Snap{}, badEnd("the position", err)
	}
	return s.public(), nil
}

func badEnd(name string, cause error) error {
	return fmt.Errorf("%w: %s: %w", search.ErrBadNode, name, cause)
}

func (n *Network) snap(position geo.LatLon) (stop, error) {
	point, err := sphere.At(position.Lat, position.Lon)
	if err != nil {
		return stop{}, err
	}
	s, found := n.snapAmong(point, func(road int32) bool { return n.isOpen(forwardOn(road)) || n.isOpen(forwardOn(road).reverse()) })
	switch {
	case !found:
		return stop{}, fmt.Errorf("there is no open road for %v", position)
	case !n.isNear(s):
		return stop{}, fmt.Errorf("%v is %.1f m from the nearest open road, and MaxSnap is %v", position, s.offset, n.maxSnap)
	}
	return s, nil
}

func (n *Network) snapAmong(position sphere.Point, isWanted func(road int32) bool) (stop, bool) {
	at, offset, found := n.nearest(position, isWanted)
	return stop{spot: at, position: position, offset: offset}, found
}

func (n *Network) isNear(s stop) bool { return n.maxSnap == 0 || s.offset <= n.maxSnap }

// drive returns the trip along part of an open leg.
func (n *Network) drive(l leg, from, to spot) Trip {
	metres := math.Abs(to.metres - from.metres)
	return Trip{Seconds: n.seconds[l] * (metres / n.metres[l.road()]), Metres: metres}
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

// appendGoals appends the ways to arrive at a spot.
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
				turn := n.turnSeconds(g.lastLegs[node], l)
				ends = append(ends, numbered.End{Node: node, Road: int32(l), Cost: turn + costOf(t), Length: t.Metres})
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
