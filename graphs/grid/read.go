package grid

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/text"
)

// Options say how to read a map. A nil *Options is the same as the zero Options.
type Options struct {
	Rules Rules
	// Threshold is the brightness, from 0 to 1, below which a pixel of an image is
	// blocked. The default is 0.5.
	Threshold float64
	Limits    graphs.Limits
}

// Read reads a map drawn in characters, a Moving AI map with its header, or a PNG
// image as [FromImage] takes it. For a maze with a marked start and goal, see [ReadMaze].
//
// A space is an open cell. In a map drawn with spaces, a short row is taken to have
// lost its trailing ones, and so an empty line within the map is a row.
func Read(r io.Reader, opts *Options) (*Grid, error) {
	opts = cmp.Or(opts, new(Options))
	g, lines, err := readIfPNG(r, opts)
	if lines == nil {
		return g, err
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

// ReadWorld reads a map whose cells may stand between spaces, tabs, commas or
// semicolons, and in which blank lines mean nothing. Unless opts has other rules, it
// reads a mountain world, under [MountainRules].
func ReadWorld(r io.Reader, opts *Options) (*Grid, error) {
	opts = cmp.Or(opts, new(Options))
	rules := opts.Rules
	if reflect.ValueOf(rules).IsZero() {
		rules = MountainRules()
	}
	d, err := newDrawing(text.NewScanner(r, opts.Limits), rules)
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
	return d.grid(len(d.rows), func(i int) int { return i }, false)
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
