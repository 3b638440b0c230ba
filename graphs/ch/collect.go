package ch

import (
	"context"

	"github.com/pathfinder/pathfinder/internal/budget"
)

// This file turns the weights that a customizer has found into a hierarchy. Whether a slot is needed
// is hard to predict, so it works in short loops over lists of slots, which need no branch.

// collect returns the slots whose way a cheapest path may take, as there is none lighter. It makes
// each of those ways a single arc, and returns the shortcuts that this adds to so many edges.
func (c *customizer) collect(ctx context.Context, edges int32) (needed []slot, shortcuts []shortcut, err error) {
	needed, err = c.neededSlots(ctx)
	if err != nil {
		return nil, nil, err
	}
	compound, count := c.compound, 0
	for _, s := range needed {
		compound[count] = s
		if !c.ways[s].isSingleArc() {
			count++
		}
	}
	list := shortcutList{ways: c.ways, edges: edges, shortcuts: make([]shortcut, 0, count)}
	for i, s := range compound[:count] {
		if err := budget.PollAt(ctx, i); err != nil {
			return nil, nil, err
		}
		list.add(s)
	}
	return needed, list.shortcuts, nil
}

func (c *customizer) neededSlots(ctx context.Context) ([]slot, error) {
	needed, count := c.needed, 0
	perfect := c.perfect[:len(c.basic)]
	for s, basic := range c.basic {
		if err := budget.PollAt(ctx, s); err != nil {
			return nil, err
		}
		needed[count] = slot(s)
		if basic <= min(perfect[s], infinite-1) {
			count++
		}
	}
	return needed[:count], nil
}

// A shortcutList turns ways of two slots into shortcuts.
type shortcutList struct {
	ways      []way
	edges     int32
	shortcuts []shortcut
}

// add replaces a slot's way of two slots by a new shortcut. Slots must be added in order.
func (l *shortcutList) add(s slot) {
	first, second := l.ways[s].slots()
	// The parts of a needed way are needed too, unless rounding or a core has hidden that.
	if !l.ways[first].isSingleArc() {
		l.add(first)
	}
	if !l.ways[second].isSingleArc() {
		l.add(second)
	}
	l.ways[s] = singleArc(l.edges + int32(len(l.shortcuts)))
	l.shortcuts = append(l.shortcuts, shortcut{first: l.ways[first].arc(), second: l.ways[second].arc()})
}

// link returns the upward graph of the needed slots, for a topology without a core.
func (c *customizer) link(ctx context.Context, needed []slot) (upwardGraph, error) {
	lower, upper := c.pairs.lower, c.pairs.upper
	ranks := int32(len(c.pairs.first) - 1)
	lists := newLinkSorter(ranks)
	for _, s := range needed {
		lists.count(listOf(lower[s.pair()], s.direction()))
	}
	lists.allocate()
	for i, s := range needed {
		if err := budget.PollAt(ctx, i); err != nil {
			return upwardGraph{}, err
		}
		l := link{weight: c.basic[s], rank: upper[s.pair()], arc: c.ways[s].arc()}
		lists.place(listOf(lower[s.pair()], s.direction()), l)
	}
	return lists.graph(ranks), nil
}
