package gridfile

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/internal/text"
)

// A drawing is a map as it stands in a file.
type drawing struct {
	*text.Scanner
	palette *terrain.Palette
	unknown unknownCharacters
	rows    []drawnRow // those that are not empty
	drawn   int        // how many cells they have

	header        text.Line // its last line, if there is one
	width, height int       // as the header declares, or else the widest row and 0
}

type drawnRow struct {
	line  int
	cells []terrain.Kind
}

func (r drawnRow) width() int { return len(r.cells) }

func newDrawing(s *text.Scanner, rules terrain.Rules) (*drawing, error) {
	p, err := terrain.NewPalette(rules)
	return &drawing{Scanner: s, palette: p}, input.Fail(err)
}

// readHeader reads "type octile", "height H", "width W" and "map", and reports whether they are there.
func (d *drawing) readHeader() (begun bool, err error) {
	for d.Scan() {
		f := strings.Fields(strings.ToLower(d.Line.Text[:min(len(d.Line.Text), 200)]))
		switch {
		case d.Line.Blank():
			continue
		case len(f) == 2 && (f[0] == "height" || f[0] == "width"):
			n, err := strconv.ParseUint(f[1], 10, 31)
			if err != nil || n == 0 {
				return true, d.Line.Errorf("the %s must be a positive number, not %s", f[0], text.Quote(f[1]))
			}
			if f[0] == "height" {
				d.height = int(n)
			} else {
				d.width = int(n)
			}
		case len(f) == 2 && f[0] == "type":
		case !begun:
			return false, nil
		case len(f) == 1 && f[0] == "map" && d.width > 0 && d.height > 0:
			d.header = d.Line
			return true, d.checkCells(d.height, d.width)
		default:
			return true, d.Line.Errorf(`the header needs a "height", a "width" and then "map", but has %s`, text.Quote(d.Line.Text))
		}
		begun = true
	}
	return begun, nil
}

func (d *drawing) checkCells(rows, columns int) error {
	return d.Line.Fail(input.CheckCells(rows, columns, d.Limits.MaxCells))
}

// addRow adds the characters of the pieces, which are of the current line.
func (d *drawing) addRow(pieces iter.Seq[text.Cell]) error {
	row := drawnRow{line: d.Line.Number, cells: make([]terrain.Kind, 0, min(len(d.Line.Text), cmp.Or(d.width, len(d.Line.Text))))}
	for piece := range pieces {
		for i, char := range piece.Text {
			k, known := d.palette.Kind(char)
			if !known {
				d.unknown.add(char, d.Line, piece.Offset+i)
			}
			row.cells = append(row.cells, k)
		}
	}
	if row.width() == 0 {
		return nil
	}
	d.rows = append(d.rows, row)
	d.drawn += row.width()
	if d.header.Number == 0 {
		d.width = max(d.width, row.width())
	}
	return d.checkCells(len(d.rows), max(d.width, row.width()))
}

// trimmed returns a row without the spaces at its end.
func (d *drawing) trimmed(row drawnRow) drawnRow {
	for row.width() > 0 && row.cells[row.width()-1] == d.palette.Met(' ') {
		row.cells = row.cells[:row.width()-1]
	}
	return row
}

func (d *drawing) blank(row drawnRow) bool { return d.trimmed(row).width() == 0 }

// uses reports whether char is on the map, other than as a space at the end of a row.
func (d *drawing) uses(char rune) bool {
	k := d.palette.Met(char)
	return k != 0 && slices.ContainsFunc(d.rows, func(row drawnRow) bool { return slices.Contains(d.trimmed(row).cells, k) })
}

// layOut decides which spaces are cells and which blank lines are rows, and returns the plan.
func (d *drawing) layOut() (*terrain.Plan, error) {
	headed := d.header.Number > 0
	spaced := d.uses(' ') || !d.uses('.') && (!headed || d.palette.Met(' ') != 0)
	stray := func(row drawnRow) bool { return d.blank(row) && (row.width() < d.width || headed || !spaced) }
	for len(d.rows) > 0 && stray(d.rows[0]) {
		d.rows = d.rows[1:]
	}
	for len(d.rows) > 0 && stray(d.rows[len(d.rows)-1]) {
		d.rows = d.rows[:len(d.rows)-1]
	}
	if len(d.rows) == 0 {
		return nil, input.Errorf("the file has no map")
	}
	first, last := d.rows[0].line, d.rows[len(d.rows)-1].line
	if !headed {
		if !spaced {
			d.dropStraySpaces()
		}
		return d.plan(last-first+1, func(i int) int { return d.rows[i].line - first }, spaced)
	}

	drawn := slices.DeleteFunc(slices.Clone(d.rows), d.blank)
	switch lines := d.Line.Number - 1 - d.header.Number; {
	case len(drawn) == d.height:
		d.rows = drawn
		return d.plan(d.height, func(i int) int { return i }, spaced)
	case d.palette.Met(' ') != 0 && last-d.header.Number <= d.height && d.height <= lines:
		return d.plan(d.height, func(i int) int { return d.rows[i].line - d.header.Number - 1 }, true)
	}
	return nil, text.Line{Number: last}.Errorf("the map has %d rows, but its header declares %d", len(drawn), d.height)
}

// dropStraySpaces is for a map drawn with dots. Spaces that make its rows uneven are not cells.
func (d *drawing) dropStraySpaces() {
	uneven := slices.ContainsFunc(d.rows, func(row drawnRow) bool { return row.width() != d.rows[0].width() })
	d.width = 0
	for i := range d.rows {
		if uneven {
			d.rows[i] = d.trimmed(d.rows[i])
		}
		d.width = max(d.width, d.rows[i].width())
	}
}

// checkPadded bounds a map whose short rows are filled with spaces, so that a small file cannot ask for much memory.
func checkPadded(height, width, drawn, maxCells int) error {
	const alwaysAllowed, cellsPerDrawn = 1 << 22, 64
	err := input.CheckCells(height, width, maxCells)
	if err == nil && (height*width-alwaysAllowed)/cellsPerDrawn > drawn {
		err = fmt.Errorf("a map of %d by %d would be nearly all the spaces that its rows leave out; fill the rows", width, height)
	}
	return input.Fail(err)
}

// plan puts each drawn row i at y(i), and if pad is set fills the gaps with spaces.
func (d *drawing) plan(height int, y func(i int) int, pad bool) (*terrain.Plan, error) {
	if height == 0 {
		return nil, input.Errorf("the file has no map")
	}
	for i, row := range d.rows {
		switch {
		case row.width() > d.width, row.width() < d.width && !pad:
			return nil, text.Line{Number: row.line}.Errorf("this row has %d cells, but the map is %d wide", row.width(), d.width)
		case y(i) != i && !pad:
			return nil, text.Line{Number: row.line - 1}.Errorf("an empty line within a map that is not drawn with spaces")
		}
	}
	if d.header.Number > 0 && !slices.ContainsFunc(d.rows, func(row drawnRow) bool { return 2*row.width() >= d.width }) {
		return nil, d.header.Errorf("no row is near the width of %d that the header declares", d.width)
	}
	if err := checkPadded(height, d.width, d.drawn, d.Limits.MaxCells); err != nil {
		return nil, err
	}
	space, _ := d.palette.Kind(' ')
	next := 0
	return &terrain.Plan{Width: d.width, Height: height, Palette: d.palette, FillRow: func(at int, row []terrain.Kind) {
		if next < len(d.rows) && y(next) == at {
			row = row[copy(row, d.rows[next].cells):]
			next++
		}
		for x := range row {
			row[x] = space
		}
	}}, nil
}
