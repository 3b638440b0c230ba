package roads

import (
	"context"
	"math"

	"github.com/pathfinder/pathfinder/internal/budget"
)

// turnSeconds returns the time for turning from one leg, which may be none, into another.
func (s *streets) turnSeconds(from, into leg) float64 {
	if from == into.reverse() {
		return s.uTurn
	}
	return 0
}

// tieBreak is the seconds that a search adds for each metre, so that of routes that are as quick
// it takes the shortest. A table and a route then agree. It is a microsecond a kilometre.
const tieBreak = 0x1p-30

func costOf(t Trip) float64 { return t.Seconds + float64(tieBreak*t.Metres) }

// edgeCosts returns the cost of each edge of the turn graph, given the seconds of each leg.
func (s *streets) edgeCosts(ctx context.Context, seconds []float64) ([]float64, error) {
	g := &s.turns
	costs := make([]float64, len(g.Heads))
	for node, last := range g.lastLegs {
		if err := budget.PollAt(ctx, node); err != nil {
			return nil, err
		}
		for edge := g.First[node]; edge < g.First[node+1]; edge++ {
			l := g.legOf(edge)
			costs[edge] = costOf(Trip{Seconds: s.turnSeconds(last, l) + seconds[l], Metres: g.Lengths[edge]})
		}
	}
	return costs, nil
}

// drive returns the trip along part of an open leg.
func (n *Network) drive(l leg, from, to spot) Trip {
	metres := math.Abs(to.metres - from.metres)
	return Trip{Seconds: n.seconds[l] * (metres / n.metres[l.road()]), Metres: metres}
}
