// Package gridfile reads maps, mazes and images into plans of terrain. Package grid documents the formats.
package gridfile

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/internal/text"
)

// Options are grid.Options.
type Options struct {
	Rules     terrain.Rules
	Threshold float64
	Limits    graphs.Limits
}

// Read reads a map drawn in characters, a Moving AI map, or a PNG image.
func Read(r io.Reader, opts *Options) (*terrain.Plan, error) {
	plan, lines, err := readIfPNG(r, opts)
	if lines == nil {
		return plan, err
	}
	d, err := newDrawing(lines, opts.Rules)
	if err == nil {
		d.Try(func() (isHeaded bool) {
			isHeaded, err = d.readHeader()
			return isHeaded
		})
	}
	for err == nil && d.Scan() {
		row := d.Line.Text
		if d.header.Number > 0 && len(row) > d.width { // spaces past the width are not cells
			row = row[:max(d.width, len(strings.TrimRight(row, " \t")))]
		}
		err = d.addRow(slices.Values([]text.Cell{{Text: row}}))
	}
	if err := cmp.Or(d.Err(), d.unknown.err(priceAdvice), err); err != nil {
		return nil, err
	}
	return d.layOut()
}

// ReadWorld reads a map whose cells may stand between separators.
func ReadWorld(r io.Reader, opts *Options) (*terrain.Plan, error) {
	d, err := newDrawing(text.NewScanner(r, opts.Limits), opts.Rules)
	for err == nil && d.Scan() {
		if d.Line.CountCells(2) > 1 { // or else they stand side by side
			err = checkSingleCharacters(d.Line)
		}
		if err == nil {
			err = d.addRow(d.Line.Cells())
		}
	}
	if err := cmp.Or(d.Err(), d.unknown.err(priceAdvice), err); err != nil {
		return nil, err
	}
	return d.plan(len(d.rows), func(i int) int { return i }, false)
}

// checkSingleCharacters returns an error for the first cell of a line that is not one character.
func checkSingleCharacters(line text.Line) error {
	for cell := range line.Cells() {
		if utf8.RuneCountInString(cell.Text) != 1 {
			return line.FailAt(cell.Offset, fmt.Errorf("a cell is one character, not %s", text.Quote(cell.Text)))
		}
	}
	return nil
}
