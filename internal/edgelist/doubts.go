package edgelist

import (
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
)

// The types in this file watch the rows of a plain edge list go by, and in the end refuse
// a file in which some of them may not be the edges that they seemed.

// A weightCensus doubts that a missing weight is 1 where other rows have one, or the header names it.
type weightCensus struct {
	rows           *rows
	expectsWeights bool      // whether the header or some row has one
	unweighted     text.Line // the first row that has a place for one, and none
}

func (c *weightCensus) see(e *Edge) {
	column, h := c.rows.at[weightColumn], &c.rows.header
	hasCell := column < c.rows.Width || column < len(h.cells) && !h.line.Comment()
	switch {
	case e.Weight != "":
		c.expectsWeights = true
	case c.unweighted.Number == 0 && hasCell:
		c.unweighted = e.Line
		c.expectsWeights = c.expectsWeights || measure.MatchString(h.cell(column)) || slices.Contains(edgeSchema.words[weightColumn], h.word(column))
	}
}

func (c *weightCensus) check() error {
	if c.unweighted.Number == 0 || !c.expectsWeights {
		return nil
	}
	return c.unweighted.Errorf("the weight is missing; fill it in, or ignore all weights by choosing two columns (Columns)")
}

// A countsDoubt watches a first row "n m" or "n n m", which may count the nodes and edges, in either order.
type countsDoubt struct {
	line         text.Line // zero if there is no such row
	nodes, edges int
	bare         bool // whether it has no third cell

	rows, weighted int // below it
	highest        int // of the nodes' numbers
}

func newCountsDoubt(t *rows) countsDoubt {
	if len(t.first) == 0 || t.rowCount() > len(t.titles) {
		return countsDoubt{}
	}
	cells := t.first[0].Cells
	if len(cells) != 2 && (len(cells) != 3 || cells[0] != cells[1]) {
		return countsDoubt{}
	}
	nodes, isCount := parseCount(cells[0])
	edges, isAlsoCount := parseCount(cells[len(cells)-1])
	if !isCount || !isAlsoCount {
		return countsDoubt{}
	}
	return countsDoubt{line: t.first[0].Line, nodes: nodes, edges: edges, bare: len(cells) == 2}
}

func (c *countsDoubt) see(e *Edge) {
	if c.line.Number == 0 || e.Line.Number == c.line.Number {
		return
	}
	c.rows++
	if e.Weight != "" {
		c.weighted++
	}
	if c.rows <= max(c.nodes, c.edges) {
		from, _ := parseCount(e.From)
		to, _ := parseCount(e.To)
		c.highest = max(c.highest, from, to)
	}
}

func (c *countsDoubt) check() error {
	counts := func(nodes, edges int) bool { return nodes > 1 && c.rows == edges && c.highest <= nodes }
	agrees := counts(c.nodes, c.edges) || c.bare && c.rows > 1 && counts(c.edges, c.nodes)
	standsOut := c.bare && c.weighted == c.rows
	if c.rows == 0 || !agrees && !standsOut {
		return nil
	}
	return c.line.Errorf("%s could be an edge, or the counts of nodes and edges; state whether there is a header", text.Quote(c.line.Text))
}

// A sectionsDoubt looks for a file that lists places, as "A 45.1 21.0", before or after its
// edges. Such a file is two runs of rows. In one, the second cells are numbers of a kind that no
// first cell is.
type sectionsDoubt struct {
	ruledOut bool
	runs     []run
	previous Edge
}

// A run is a stretch of rows whose first two cells are each of one kind.
type run struct {
	from, to cellKind
	line     text.Line // the first
	rows     int
	setApart bool // whether a blank line or a comment stands above it
}

type cellKind uint8

const (
	wordCell cellKind = iota
	wholeCell
	fractionCell
)

func kindOf(cell string) cellKind {
	switch first := cell[0]; {
	case first != '-' && (first < '0' || first > '9'):
		return wordCell
	case table.IsDigits(strings.TrimPrefix(cell, "-")):
		return wholeCell
	case strings.Trim(cell, "-0123456789") == "." || strings.Trim(cell, "-0123456789") == ",":
		return fractionCell
	}
	return wordCell
}

func (s *sectionsDoubt) see(e *Edge) {
	if s.ruledOut {
		return
	}
	from, to := kindOf(e.From), kindOf(e.To)
	if n := len(s.runs); n == 0 || s.runs[n-1].from != from || s.runs[n-1].to != to {
		s.runs = append(s.runs, run{from: from, to: to, line: e.Line, setApart: e.Line.Number > s.previous.Line.Number+1})
	}
	s.runs[len(s.runs)-1].rows++
	// A place has two coordinates, and one row.
	isNoPlace := from != to && (e.Weight == "" || e.From == s.previous.From && s.runs[len(s.runs)-1].rows > 1)
	s.ruledOut = len(s.runs) > 2 || from > to || isNoPlace
	s.previous = *e
}

func (s *sectionsDoubt) check() error {
	if s.ruledOut || len(s.runs) != 2 {
		return nil
	}
	places, edges := s.runs[0], s.runs[1]
	if places.from == places.to {
		places, edges = edges, places
	}
	if places.rows < 2 || edges.from != places.from || edges.to != edges.from || !s.runs[1].setApart && places.to != fractionCell {
		return nil
	}
	return places.line.Errorf("the rows from here look like places with their coordinates, and those from line %d like edges; "+
		"put the places in a file of their own, or if all are edges, choose the columns (Columns)", edges.line.Number)
}
