package edgelist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/search"
)

// A pgRouting table has the columns cost and reverse_cost, and perhaps more such pairs, as cost_s
// and reverse_cost_s. In each a negative number means that there is no edge that way.

// pgRouting makes a row an edge each way that is open.
type pgRouting struct {
	asWritten
	forward, back way
}

// A way is the columns for one direction of a row.
type way struct {
	cost   int
	weight int // the same, unless another weight is chosen; or none
}

func newPgRouting(base asWritten, reverseCost int) direction {
	h, weight := &base.rows.header, base.rows.at[weightColumn]
	forward := way{cost: slices.Index(h.words, "cost"), weight: weight}
	back := way{cost: reverseCost, weight: weight}
	switch paired := slices.Index(h.words, "reverse"+h.word(weight)); {
	case forward.cost == none && weight == none:
		return base
	case forward.cost == none:
		forward.cost = weight
		back.weight = reverseCost
	case weight != none && paired != none:
		back.weight = paired
	}
	return pgRouting{asWritten: base, forward: forward, back: back}
}

func (d pgRouting) add(e Edge) error {
	if err := d.addIfOpen(e, d.forward); err != nil {
		return err
	}
	return d.addIfOpen(e.reversed(), d.back)
}

// pgRoutingOneWay makes a row at most one edge, as reverse_cost itself is the chosen weight.
type pgRoutingOneWay struct{ asWritten }

func (d pgRoutingOneWay) add(e Edge) error {
	column := d.rows.at[weightColumn]
	return d.addIfOpen(e, way{cost: column, weight: column})
}

// addIfOpen adds an edge unless pgRouting's columns close it. Its ends are nodes either way.
func (d asWritten) addIfOpen(e Edge, w way) error {
	closed, err := d.isNegative(w.cost)
	if err != nil {
		return err
	}
	e.Weight = d.rows.Cell(w.weight)
	if !closed && w.weight != none && e.Weight == "" {
		return e.Line.Errorf("the weight is missing")
	}
	if !closed && w.weight != w.cost && isPgRoutingCost(d.rows.header.word(w.weight)) {
		closed, err = d.isNegative(w.weight)
		if err != nil {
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

func isPgRoutingCost(word string) bool {
	return strings.HasPrefix(strings.TrimPrefix(word, "reverse"), "cost")
}

// isNegative reports whether the current row has a negative number in a column.
func (d asWritten) isNegative(column int) (bool, error) {
	t := d.rows
	cell := t.Cell(column)
	cost, err := t.Numbers.Float(t.Line, cell)
	if err != nil {
		return false, t.Line.FailAtCell(cell, fmt.Errorf("%w: the %s %w", search.ErrBadCost, t.header.name(column), err))
	}
	return cost < 0, nil
}
