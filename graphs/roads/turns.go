package roads

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/numbered"
)

// A turnGraph has a node for each state of a banMatcher that is not banned, and an edge for each
// leg that may come next. So its paths are just the routes that are allowed. It has the legs that
// are closed too, as traffic may open them.
//
// Saved files depend on the order of its nodes and edges.
type turnGraph struct {
	numbered.Graph // in whose Roads are legs

	firstNode []int32 // by junction: its nodes start here, with the one for no history
	lastLegs  []leg   // by node: the leg just driven, or none for the node with no history
	after     []int32 // by leg: the node of a route that is just that leg
}

// groupBy sorts the numbers below n by their keys, which are below some limit or none. Those with
// key k are then sorted[first[k]:first[k+1]], and those with none are left out.
func groupBy(n int, limit int32, keyOf func(int) int32) (sorted, first []int32) {
	first = make([]int32, limit+2)
	for i := range n {
		if key := keyOf(i); key != none {
			first[key+2]++
		}
	}
	for key := range limit {
		first[key+2] += first[key+1]
	}
	sorted = make([]int32, first[limit+1])
	for i := range n {
		if key := keyOf(i); key != none {
			sorted[first[key+1]] = int32(i)
			first[key+1]++
		}
	}
	return sorted, first[:limit+1]
}

func (s *streets) makeTurnGraph(ctx context.Context) error {
	m, err := newBanMatcher(ctx, s)
	if err != nil {
		return err
	}
	legs, firstLeg := groupBy(len(s.tails), s.junctions, func(l int) int32 { return s.tails[l] })
	states, firstNode := groupBy(len(m.states), s.junctions, func(i int) int32 {
		if m.states[i].isBanned {
			return none
		}
		return m.states[i].junction
	})
	nodeOf := make([]int32, len(m.states))
	turns := int64(0)
	for node, i := range states {
		nodeOf[i] = int32(node)
		junction := m.states[i].junction
		turns += int64(firstLeg[junction+1] - firstLeg[junction])
	}
	if limit := min(1<<25+16*int64(len(legs)), 1<<29); turns > limit {
		return fmt.Errorf("%w: %d turns, where the limit is %d", graphs.ErrTooLarge, turns, limit)
	}

	g := newTurnGraph(len(states), int(turns))
	g.firstNode = firstNode
	for node, i := range states {
		if err := budget.PollAt(ctx, node); err != nil {
			return err
		}
		from := m.states[i]
		for _, l := range legs[firstLeg[from.junction]:firstLeg[from.junction+1]] {
			next := m.step(i, leg(l))
			if !m.states[next].isBanned && !math.IsInf(s.turnSeconds(from.lastLeg, leg(l)), 1) {
				g.Heads = append(g.Heads, nodeOf[next])
				g.Roads = append(g.Roads, l)
			}
		}
		g.First = append(g.First, int32(len(g.Heads)))
		g.Junctions = append(g.Junctions, from.junction)
		g.lastLegs = append(g.lastLegs, from.lastLeg)
	}
	g.Lengths = make([]float64, len(g.Roads))
	for edge, l := range g.Roads {
		g.Lengths[edge] = s.metres[leg(l).road()]
	}
	g.after = m.after
	for l, i := range g.after {
		g.after[l] = nodeOf[i]
	}
	s.turns = g
	return nil
}

// newTurnGraph returns one with room for so many nodes and edges.
func newTurnGraph(nodes, edges int) (g turnGraph) {
	g.First = make([]int32, 1, nodes+1)
	g.Junctions = make([]int32, 0, nodes)
	g.lastLegs = make([]leg, 0, nodes)
	g.Heads = make([]int32, 0, edges)
	g.Roads = make([]int32, 0, edges)
	return g
}

func (g *turnGraph) nodeCount() int32     { return int32(len(g.lastLegs)) }
func (g *turnGraph) legOf(edge int32) leg { return leg(g.Roads[edge]) }

// allows reports whether a leg may come after a node.
func (g *turnGraph) allows(node int32, l leg) bool {
	return slices.Contains(g.Roads[g.First[node]:g.First[node+1]], int32(l))
}
