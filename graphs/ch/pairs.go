package ch

import (
	"context"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/dissect"
)

// A pairGraph lists the pairs of ranks that an edge joins, or that a shortcut may. Below the
// core, any two upper neighbours of a rank are a pair too, and so form a triangle with it.
type pairGraph struct {
	first []int32 // the pairs whose lower rank is i are first[i] to first[i+1]-1
	lower []int32 // by pair, its lower rank
	upper []int32 // by pair, its higher rank; these ascend among the pairs of a lower rank

	firstFan []int32 // the fans whose middle rank is i are fans[firstFan[i]:firstFan[i+1]]
	fans     []fan
}

// A fan is the triangles that share their lowest and their middle rank. Each of the pairs
// after base and before end leads from that lowest rank to the top of one of them.
type fan struct {
	base int32 // the pair of the lowest and the middle rank
	end  int32
}

// A slot is a pair taken one way: up from its lower rank, or down to it.
type slot int32

const noSlot slot = -1

func up(pair int32) slot   { return slot(2 * pair) }
func down(pair int32) slot { return slot(2*pair + 1) }

func (s slot) pair() int32 { return int32(s >> 1) }

// direction returns that of the searches which take a slot from its lower rank.
func (s slot) direction() direction { return direction(s & 1) }

// slotBetween returns the slot that leads from one rank of a pair to the other.
func (g *pairGraph) slotBetween(tail, head int32) slot {
	lower := min(tail, head)
	index, _ := slices.BinarySearch(g.upper[g.first[lower]:g.first[lower+1]], max(tail, head))
	pair := g.first[lower] + int32(index)
	if tail < head {
		return up(pair)
	}
	return down(pair)
}

func (g *pairGraph) fansAt(middle int32) []fan {
	return g.fans[g.firstFan[middle]:g.firstFan[middle+1]]
}

// newPairGraph returns the pairs that contracting in the order of a ranking makes, or errTooDense.
func newPairGraph(ctx context.Context, shape *dissect.Graph, r ranking) (pairGraph, error) {
	g := pairGraph{first: make([]int32, shape.Len()+1)}
	e := newElimination(shape, r)
	left := newAllowance(shape)
	for rank := range shape.Len() {
		if err := ctx.Err(); err != nil {
			return g, err
		}
		upper := e.upperNeighbours(rank)
		contracted := rank < r.core
		if !left.spend(len(upper), contracted) {
			return g, errTooDense
		}
		if contracted {
			e.contract(upper)
		}
		g.upper = append(g.upper, upper...)
		g.first[rank+1] = int32(len(g.upper))
	}
	g.upper = slices.Clone(g.upper) // without the spare capacity
	g.lower = make([]int32, len(g.upper))
	for rank := range shape.Len() {
		if err := budget.PollAt(ctx, int(rank)); err != nil {
			return g, err
		}
		for pair := g.first[rank]; pair < g.first[rank+1]; pair++ {
			g.lower[pair] = rank
		}
	}
	err := g.findFans(ctx, r.core)
	return g, err
}

// findFans sorts the fans by their middle rank, and then by their lowest.
func (g *pairGraph) findFans(ctx context.Context, core int32) error {
	eachFan := func(visit func(middle int32, f fan)) error {
		for lowest := range core {
			if err := budget.PollAt(ctx, int(lowest)); err != nil {
				return err
			}
			end := g.first[lowest+1]
			for base := g.first[lowest]; base+1 < end; base++ {
				visit(g.upper[base], fan{base: base, end: end})
			}
		}
		return nil
	}
	g.firstFan = make([]int32, len(g.first))
	if err := eachFan(func(middle int32, _ fan) { g.firstFan[middle+1]++ }); err != nil {
		return err
	}
	for rank := range int32(len(g.firstFan) - 1) {
		g.firstFan[rank+1] += g.firstFan[rank]
	}
	g.fans = make([]fan, g.firstFan[len(g.firstFan)-1])
	next := slices.Clone(g.firstFan)
	return eachFan(func(middle int32, f fan) {
		g.fans[next[middle]] = f
		next[middle]++
	})
}
