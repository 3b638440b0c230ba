package edgelist

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/search"
)

// A pgRouting table has the columns cost and reverse_cost, and perhaps more such pairs, as cost_s
// and reverse_cost_s. In each a negative number means that there is no edge that way.

// A way is the columns for one direction of a row.
type way struct {
	cost   int
	weight int // the same, unless another weight is chosen; or none
}

// choosePgRouting returns the function that makes a row an edge each way that is open.
func (d *direction) choosePgRouting() func(Edge) error {
	h, weight := &d.rows.header, d.rows.at[weightColumn]
	forward := way{cost: slices.Index(h.words, "cost"), weight: weight}
	back := way{cost: d.column, weight: weight}
	switch paired := slices.Index(h.words, "reverse"+h.word(weight)); {
	case forward.cost == none && weight == none:
		return d.add
	case forward.cost == none:
		forward.cost = weight
		back.weight = d.column
	case weight != none && paired != none:
		back.weight = paired
	}
	return func(e Edge) error { return cmp.Or(d.addIfOpen(e, forward), d.addIfOpen(e.reversed(), back)) }
}

// addIfOpen adds an edge unless pgRouting's columns close it. Its ends are nodes either way.
func (d *direction) addIfOpen(e Edge, w way) error {
	closed, err := d.isNegative(w.cost)
	if err != nil {
		return err
	}
	e.Weight = d.rows.Cell(w.weight)
	if !closed && w.weight != none && e.Weight == "" {
		return e.Line.Errorf("the weight is missing")
	}
	if !closed && w.weight != w.cost && strings.HasPrefix(strings.TrimPrefix(d.rows.header.word(w.weight), "reverse"), "cost") {
		if closed, err = d.isNegative(w.weight); err != nil {
			return err
		}
	}
	if !closed {
		return d.add(e)
	}
	d.reader.graph.AddNode(e.From)
	d.reader.graph.AddNode(e.To)
	return d.reader.checkNodes(e.Line, d.reader.graph.Len())
}

// isNegative reports whether the current row has a negative number in a column.
func (d *direction) isNegative(column int) (bool, error) {
	t := d.rows
	cell := t.Cell(column)
	cost, err := t.Numbers.Float(t.Line, cell)
	if err != nil {
		return false, t.Line.FailAtCell(cell, fmt.Errorf("%w: the %s %w", search.ErrBadCost, cmp.Or(t.header.cell(column), "weight"), err))
	}
	return cost < 0, nil
}
