package ch

import (
	"context"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// A customizer finds the shortcuts that one metric needs, in two passes over the triangles of a
// topology. It is the perfect customization of Dibbelt, Strasser and Wagner (2016).
type customizer[C search.Cost] struct {
	pairs  *pairGraph
	edges  int32
	pairTo []int32 // by rank, its pair with the middle rank at hand

	// These are by slot.
	basic   []weight // of the lightest path whose inner nodes rank below both its ends
	ways    []way    // what that path is
	perfect []weight // of the lightest path of any kind
}

// A way is a single arc, or else two slots, one after the other.
type way struct {
	first, second slot // second is noSlot for a single arc
}

func singleArc(arc int32) way { return way{first: slot(arc), second: noSlot} }

func (w way) isSingleArc() bool { return w.second == noSlot }
func (w way) arc() int32        { return int32(w.first) }

// newCustomizer puts the first cheapest of its edges in each slot.
func newCustomizer[C search.Cost](ctx context.Context, pairs *pairGraph, slots []slot, m *metric[C]) (*customizer[C], error) {
	c := &customizer[C]{
		pairs:  pairs,
		edges:  int32(len(slots)),
		pairTo: make([]int32, len(pairs.first)-1),
		basic:  slices.Repeat([]weight{infinite}, 2*len(pairs.upper)),
		ways:   make([]way, 2*len(pairs.upper)),
	}
	for edge := range c.edges {
		if err := poll(ctx, edge); err != nil {
			return nil, err
		}
		s, w := slots[edge], m.weight(edge)
		if s != noSlot && w < c.basic[s] {
			c.basic[s] = w
			c.ways[s] = singleArc(edge)
		}
	}
	return c, nil
}

func (c *customizer[C]) run(ctx context.Context) ([]shortcut, error) {
	ranks := int32(len(c.pairTo))
	for middle := range ranks {
		if err := c.visit(ctx, middle, c.improveFromBelow); err != nil {
			return nil, err
		}
	}
	c.perfect = slices.Clone(c.basic)
	for middle := ranks - 1; middle >= 0; middle-- {
		if err := c.visit(ctx, middle, c.improveFromAbove); err != nil {
			return nil, err
		}
	}
	count, err := c.keepParts(ctx)
	if err != nil {
		return nil, err
	}
	return c.listShortcuts(ctx, count)
}

// visit hands the fans of a middle rank to one of the passes.
func (c *customizer[C]) visit(ctx context.Context, middle int32, pass func([]fan)) error {
	fans := c.pairs.fansAt(middle)
	if len(fans) == 0 {
		return nil
	}
	for pair := c.pairs.first[middle]; pair < c.pairs.first[middle+1]; pair++ {
		c.pairTo[c.pairs.upper[pair]] = pair
	}
	pass(fans)
	return ctx.Err()
}

// improveFromBelow offers the top pair of each triangle the way through its lowest rank.
func (c *customizer[C]) improveFromBelow(fans []fan) {
	upper, pairTo, basic, ways := c.pairs.upper, c.pairTo, c.basic, c.ways
	for _, f := range fans {
		fromMiddle, toMiddle := basic[down(f.base)], basic[up(f.base)]
		for side := f.base + 1; side < f.end; side++ {
			top := pairTo[upper[side]]
			if w := add[C](fromMiddle, basic[up(side)]); w < basic[up(top)] {
				basic[up(top)] = w
				ways[up(top)] = way{first: down(f.base), second: up(side)}
			}
			if w := add[C](basic[down(side)], toMiddle); w < basic[down(top)] {
				basic[down(top)] = w
				ways[down(top)] = way{first: down(side), second: up(f.base)}
			}
		}
	}
}

// improveFromAbove offers the two lower pairs of each triangle the way along its top pair.
func (c *customizer[C]) improveFromAbove(fans []fan) {
	upper, pairTo, perfect := c.pairs.upper, c.pairTo, c.perfect
	for _, f := range fans {
		fromMiddle, toMiddle := perfect[down(f.base)], perfect[up(f.base)]
		for side := f.base + 1; side < f.end; side++ {
			top := pairTo[upper[side]]
			topUp, topDown := perfect[up(top)], perfect[down(top)]
			sideUp, sideDown := perfect[up(side)], perfect[down(side)]
			perfect[up(side)] = min(sideUp, add[C](toMiddle, topUp))
			perfect[down(side)] = min(sideDown, add[C](topDown, fromMiddle))
			toMiddle = min(toMiddle, add[C](sideUp, topDown))
			fromMiddle = min(fromMiddle, add[C](topUp, sideDown))
		}
		perfect[down(f.base)] = fromMiddle
		perfect[up(f.base)] = toMiddle
	}
}

// needsShortcut reports whether a slot's way has two parts, and no path is lighter.
func (c *customizer[C]) needsShortcut(s slot) bool {
	return c.basic[s] == c.perfect[s] && c.basic[s] < infinite && !c.ways[s].isSingleArc()
}

// keepParts makes sure that the parts of each needed shortcut count as needed too. Only rounding
// or a core can have made it otherwise. It returns the number of shortcuts.
func (c *customizer[C]) keepParts(ctx context.Context) (count int, err error) {
	for s := slot(len(c.basic)) - 1; s >= 0; s-- {
		if err := poll(ctx, int32(s)); err != nil {
			return 0, err
		}
		if c.needsShortcut(s) {
			w := c.ways[s]
			c.perfect[w.first] = c.basic[w.first]
			c.perfect[w.second] = c.basic[w.second]
			count++
		}
	}
	return count, nil
}

// listShortcuts makes a single arc of each needed way. The parts of a way are in earlier slots,
// and so are single arcs by then.
func (c *customizer[C]) listShortcuts(ctx context.Context, count int) ([]shortcut, error) {
	shortcuts := make([]shortcut, 0, count)
	for s := range slot(len(c.basic)) {
		if err := poll(ctx, int32(s)); err != nil {
			return nil, err
		}
		if c.needsShortcut(s) {
			w := c.ways[s]
			c.ways[s] = singleArc(c.edges + int32(len(shortcuts)))
			shortcuts = append(shortcuts, shortcut{first: c.ways[w.first].arc(), second: c.ways[w.second].arc()})
		}
	}
	return shortcuts, nil
}
