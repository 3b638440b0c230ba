package edgelist

import (
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/internal/text"
)

// A direction adds the edges that each row stands for, in the dialects in which a column says which way a row goes.
type direction struct {
	reader *reader
	rows   *rows
	column int    // the one that says so
	twoWay []Edge // the rows whose way back must wait for the end of the file
}

// choose returns the function that adds the current row.
func (d *direction) choose() func(Edge) error {
	switch weight := d.rows.at[weightColumn]; {
	case d.rows.header.word(weight) == "reversecost": // it is the chosen weight, so a row is at most one edge
		return func(e Edge) error { return d.addIfOpen(e, way{cost: weight, weight: weight}) }
	case d.finds("reversecost"):
		return d.choosePgRouting()
	case d.finds("oneway"):
		return d.addOSMnx
	case d.finds("type"):
		return d.addGephi
	}
	return d.add
}

// finds sets column to that of a word, and reports whether the header has it to spare.
func (d *direction) finds(word string) bool {
	d.column = slices.Index(d.rows.header.words, word)
	return d.column != none && !slices.Contains(d.rows.at[:], d.column)
}

// add makes a row one edge.
func (d *direction) add(e Edge) error { return d.reader.add(e, &d.rows.Numbers) }

func (e Edge) reversed() Edge {
	e.From, e.To = e.To, e.From
	return e
}

// addGephi reads the Type column of Gephi's edge table. Other files have other types, which say nothing of direction.
func (d *direction) addGephi(e Edge) error {
	kind := d.rows.Cell(d.column)
	e.BothWays = strings.EqualFold(kind, "undirected") || strings.EqualFold(kind, "mutual")
	return d.add(e)
}

// addOSMnx reads the column oneway.
func (d *direction) addOSMnx(e Edge) error {
	if d.reader.opts.Undirected {
		return d.add(e)
	}
	value := d.rows.Cell(d.column)
	if value != "F" && value != "T" { // which some maps use for forward and backward
		value = strings.ToLower(value)
	}
	switch value {
	case "true", "yes", "y", "t", "1", "1.0":
	case "-1", "-1.0", "reverse":
		e = e.reversed()
	case "false", "no", "n", "f", "0", "0.0", "b", "both", "", "none", "nan":
		// The copies let the line go, which may hold a long geometry.
		line := text.Line{Number: e.Line.Number}
		d.twoWay = append(d.twoWay, Edge{From: strings.Clone(e.From), To: strings.Clone(e.To), Weight: strings.Clone(e.Weight), Line: line})
	default:
		if !d.reader.opts.choosesColumns() {
			return e.Line.Errorf("oneway is %s, neither true nor false; to read such rows one way, choose the columns (Columns)", text.Quote(value))
		}
	}
	return d.add(e)
}

// addWaysBack adds those that the file has turned out not to list. OSMnx lists a two-way street in both
// directions, or from an undirected graph once. In other files, a row back with another weight is another road.
func (d *direction) addWaysBack() error {
	isOSMnx := slices.Contains(d.rows.header.words, "u")
	road := func(e Edge) [3]string {
		if isOSMnx {
			e.Weight = ""
		}
		return [3]string{e.From, e.To, e.Weight}
	}
	listed := make(map[[3]string]bool, len(d.twoWay))
	for _, e := range d.twoWay {
		listed[road(e)] = true
	}
	for _, e := range d.twoWay {
		if listed[road(e.reversed())] {
			continue
		}
		if err := d.add(e.reversed()); err != nil {
			return err
		}
	}
	return nil
}
