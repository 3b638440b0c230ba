package edgelist

import (
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/internal/text"
)

// A direction adds the edges that each row stands for.
type direction interface {
	add(e Edge) error // for the current row
	finish() error
}

// directions are the dialects in which a column says which way a row goes. The first whose
// column is in the header applies.
var directions = []struct {
	column string
	start  func(base asWritten, column int) direction
}{
	{"reversecost", newPgRouting},
	{"oneway", newOSMnx},
	{"type", newGephi},
}

func (r *reader) chooseDirection(t *rows) direction {
	base := asWritten{r, t}
	if t.header.word(t.at[weightColumn]) == "reversecost" {
		return pgRoutingOneWay{base}
	}
	for _, d := range directions {
		if column := slices.Index(t.header.words, d.column); column >= 0 && !slices.Contains(t.at[:], column) {
			return d.start(base, column)
		}
	}
	return base
}

// asWritten makes each row one edge.
type asWritten struct {
	reader *reader
	rows   *rows
}

func (d asWritten) add(e Edge) error { return d.reader.add(e, &d.rows.Numbers) }

func (asWritten) finish() error { return nil }

func (e Edge) reversed() Edge {
	e.From, e.To = e.To, e.From
	return e
}

// gephi reads the Type column of Gephi's edge table. Other files have other types, which say nothing of direction.
type gephi struct {
	asWritten
	column int
}

func newGephi(base asWritten, column int) direction { return gephi{base, column} }

func (d gephi) add(e Edge) error {
	kind := d.rows.Cell(d.column)
	e.BothWays = strings.EqualFold(kind, "undirected") || strings.EqualFold(kind, "mutual")
	return d.asWritten.add(e)
}

// osmnx reads the column oneway. OSMnx lists a two-way street in both directions, or, from an
// undirected graph, once. So the way back is added only if the file turns out not to list it.
type osmnx struct {
	asWritten
	column int
	twoWay []Edge
}

func newOSMnx(base asWritten, column int) direction {
	if base.reader.opts.Undirected {
		return base
	}
	return &osmnx{asWritten: base, column: column}
}

func (d *osmnx) add(e Edge) error {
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
	return d.asWritten.add(e)
}

func (d *osmnx) finish() error {
	listed := make(map[[2]string]bool, len(d.twoWay))
	for _, e := range d.twoWay {
		listed[[2]string{e.From, e.To}] = true
	}
	for _, e := range d.twoWay {
		if listed[[2]string{e.To, e.From}] {
			continue
		}
		if err := d.asWritten.add(e.reversed()); err != nil {
			return err
		}
	}
	return nil
}
