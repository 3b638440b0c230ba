package ch

import (
	"context"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/parallel"
)

// A customizer finds the shortcuts that one metric needs, in two passes over the triangles of a
// topology. It is the perfect customization of Dibbelt, Strasser and Wagner (2016). Without the second
// pass it would be only a sixth quicker, and queries would take a quarter longer.
type customizer struct {
	scale
	pairs    *pairGraph
	schedule *schedule

	// These are by slot.
	basic   []weight // of the lightest path whose inner nodes rank below both its ends
	ways    []way    // what that path is
	perfect []weight // of the lightest path of any kind

	// These are scratch for collect.
	needed, compound []slot
}

// A way is a single arc, or else two slots, one after the other. It is one word, so that choosing
// between two ways needs no branch.
type way int64

func singleArc(arc int32) way         { return ^way(arc) }
func twoSlots(first, second slot) way { return way(first)<<32 | way(second) }

func (w way) isSingleArc() bool           { return w < 0 }
func (w way) arc() int32                  { return int32(^w) }
func (w way) slots() (first, second slot) { return slot(w >> 32), slot(w) }

func newCustomizer(sc scale, pairs *pairGraph, s *schedule) *customizer {
	slots := 2 * len(pairs.upper)
	return &customizer{
		scale:    sc,
		pairs:    pairs,
		schedule: s,
		basic:    make([]weight, slots),
		ways:     make([]way, slots),
		perfect:  make([]weight, slots),
		needed:   make([]slot, slots),
		compound: make([]slot, slots),
	}
}

// run finds the weights of all slots, given the slot of each edge.
func (c *customizer) run(ctx context.Context, slots []slot, m *metric) error {
	if err := c.placeEdges(ctx, slots, m); err != nil {
		return err
	}
	cells, top := c.schedule.cells, c.schedule.top
	err := parallel.Try(len(cells), func(i int) error { return c.passUp(ctx, cells[i]) })
	if err != nil {
		return err
	}
	if err := c.passUp(ctx, top); err != nil {
		return err
	}
	copy(c.perfect, c.basic)
	if err := c.passDown(ctx, top); err != nil {
		return err
	}
	return parallel.Try(len(cells), func(i int) error { return c.passDown(ctx, cells[i]) })
}

// passUp finds the basic weights, for the triangles with the given middle ranks.
func (c *customizer) passUp(ctx context.Context, middles []int32) error {
	pairAt := make([]int32, c.schedule.height)
	for _, middle := range middles {
		if err := ctx.Err(); err != nil {
			return err
		}
		c.indexPairs(middle, pairAt)
		if c.float {
			improveFromBelow[float64](c, c.pairs.fansAt(middle), pairAt)
		} else {
			improveFromBelow[uint64](c, c.pairs.fansAt(middle), pairAt)
		}
	}
	return nil
}

// passDown finds the perfect weights, for the triangles with the given middle ranks.
func (c *customizer) passDown(ctx context.Context, middles []int32) error {
	pairAt := make([]int32, c.schedule.height)
	for _, middle := range slices.Backward(middles) {
		if err := ctx.Err(); err != nil {
			return err
		}
		c.indexPairs(middle, pairAt)
		if c.float {
			improveFromAbove[float64](c, c.pairs.fansAt(middle), pairAt)
		} else {
			improveFromAbove[uint64](c, c.pairs.fansAt(middle), pairAt)
		}
	}
	return nil
}

// placeEdges puts in each slot the first cheapest of its edges, if it has any.
func (c *customizer) placeEdges(ctx context.Context, slots []slot, m *metric) error {
	for s := range c.basic {
		c.basic[s] = infinite
	}
	for edge, s := range slots {
		if err := budget.PollAt(ctx, edge); err != nil {
			return err
		}
		if w := m.weight(int32(edge)); s != noSlot && w < c.basic[s] {
			c.basic[s] = w
			c.ways[s] = singleArc(int32(edge))
		}
	}
	return nil
}

// indexPairs lists the pairs that lead up from a rank, by the depth of their upper rank.
func (c *customizer) indexPairs(rank int32, pairAt []int32) {
	first, end := c.pairs.first[rank], c.pairs.first[rank+1]
	for i, depth := range c.schedule.depths[first:end] {
		pairAt[depth] = first + int32(i)
	}
}

// improveFromBelow offers the top pair of each triangle the way through its lowest rank.
func improveFromBelow[K kind](c *customizer, fans []fan, pairAt []int32) {
	depths, basic, ways := c.schedule.depths, c.basic, c.ways
	for _, f := range fans {
		fromMiddle, toMiddle := basic[down(f.base)], basic[up(f.base)]
		for side := f.base + 1; side < f.end; side++ {
			top := pairAt[depths[side]]
			offer(&basic[up(top)], &ways[up(top)], addAs[K](fromMiddle, basic[up(side)]), twoSlots(down(f.base), up(side)))
			offer(&basic[down(top)], &ways[down(top)], addAs[K](basic[down(side)], toMiddle), twoSlots(down(side), up(f.base)))
		}
	}
}

// offer replaces a weight and its way if the new ones are lighter. It stores them either way, to
// avoid a branch that is hard to predict.
func offer(w *weight, by *way, newWeight weight, newWay way) {
	lightest, best := *w, *by
	if newWeight < lightest {
		lightest, best = newWeight, newWay
	}
	*w, *by = lightest, best
}

// improveFromAbove offers the two lower pairs of each triangle the way along its top pair.
func improveFromAbove[K kind](c *customizer, fans []fan, pairAt []int32) {
	depths, perfect := c.schedule.depths, c.perfect
	for _, f := range fans {
		fromMiddle, toMiddle := perfect[down(f.base)], perfect[up(f.base)]
		for side := f.base + 1; side < f.end; side++ {
			top := pairAt[depths[side]]
			topUp, topDown := perfect[up(top)], perfect[down(top)]
			sideUp, sideDown := perfect[up(side)], perfect[down(side)]
			perfect[up(side)] = min(sideUp, addAs[K](toMiddle, topUp))
			perfect[down(side)] = min(sideDown, addAs[K](topDown, fromMiddle))
			toMiddle = min(toMiddle, addAs[K](sideUp, topDown))
			fromMiddle = min(fromMiddle, addAs[K](topUp, sideDown))
		}
		perfect[down(f.base)] = fromMiddle
		perfect[up(f.base)] = toMiddle
	}
}
