package elevation

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
)

// Options state what [Read] would otherwise work out. A nil *Options is the same
// as the zero Options.
type Options struct {
	Header      graphs.Header
	DecimalMark rune // '.' or ','; the other may then group thousands
	Limits      graphs.Limits
}

// Read reads rows of heights, with X for an obstacle. Three lines may come first:
// "rows cols", the start and the goal. Cells stand between spaces, tabs, commas or
// semicolons, or else are one character each.
func Read(r io.Reader, opts *Options) (*Map, error) {
	if opts == nil {
		opts = new(Options)
	}
	rd := reader{Scanner: text.NewScanner(r, opts.Limits), m: new(Map), numbers: table.Numbers{Mark: opts.DecimalMark}}
	if err := rd.header(opts.Header); err != nil {
		return nil, cmp.Or(rd.Err(), err)
	}
	for rd.scanRow() {
		if err := rd.row(); err != nil {
			return nil, err
		}
	}
	m := rd.m
	switch {
	case rd.Err() != nil:
		return nil, rd.Err()
	case rd.declared.Number > 0 && m.rows != rd.rows:
		return nil, rd.contradiction(fmt.Sprintf("%d rows", m.rows))
	case rd.nearHeader != nil && m.rows == rd.rows+3:
		return nil, rd.nearHeader
	case m.rows == 0:
		return nil, input.Errorf("the file has no map")
	}
	if err := rd.numbers.Close(); err != nil {
		return nil, err
	}
	return m, nil
}

type reader struct {
	*text.Scanner
	m          *Map
	declared   text.Line // the header's first line, if there is one
	rows       int       // as it declares
	nearHeader error     // the fault of lines that were taken for heights, should rows prove them a header
	numbers    table.Numbers
	words      []text.Cell
}

func (rd *reader) scanRow() bool {
	for rd.Scan() {
		// A # among nothing but heights is no comment, but a cell to refuse.
		comment := rd.Line.Comment() && strings.ContainsFunc(rd.Line.Text, func(r rune) bool { return unicode.IsLetter(r) && r != 'X' && r != 'x' })
		if !comment && strings.TrimFunc(rd.Line.Text, text.IsSeparator) != "" {
			return true
		}
	}
	return false
}

func (rd *reader) contradiction(found string) error {
	return rd.declared.Errorf("the header declares %d rows of %d cells, but the file has %s (if these lines are heights, state that there is no header)",
		rd.rows, rd.m.cols, found)
}

// header reads the header, if there is one. A map two cells wide begins much like
// one, so there three lines count as a header only if they make sense as one.
func (rd *reader) header(presence graphs.Header) error {
	var lines []text.Line
	var pairs []Pos
	for presence != graphs.WithoutHeader && len(lines) < 4 && rd.scanRow() {
		if n, err := rd.Line.Ints(); err == nil && len(n) == 2 && len(pairs) == len(lines) {
			pairs = append(pairs, Pos{n[0], n[1]})
		}
		lines = append(lines, rd.Line)
	}
	if len(pairs) < 3 {
		if rd.Unread(lines...); presence == graphs.WithHeader {
			return input.Errorf("want a header of three lines: rows and columns, the start, and the goal")
		}
		return nil
	}
	size := Map{rows: pairs[0].Row, cols: pairs[0].Col}
	isOutside := func(p Pos) bool { _, ok := size.Number(p); return !ok }
	if outside := slices.IndexFunc(pairs[1:3], isOutside); outside >= 0 {
		err := lines[1+outside].Errorf("%v is off a map of %d rows and %d columns", pairs[1+outside], size.rows, size.cols)
		if narrow := len(lines) < 4 || len(slices.Collect(lines[3].Cells())) == 2; !narrow || presence == graphs.WithHeader {
			return err
		}
		if rd.Unread(lines...); size.cols == 2 && isOutside(pairs[1]) != isOutside(pairs[2]) {
			rd.rows, rd.nearHeader = size.rows, err
		}
		return nil
	}
	if err := input.CheckCells(size.rows, size.cols, rd.Limits.MaxCells); err != nil {
		return lines[0].Fail(err)
	}
	rd.declared, rd.rows, rd.m.cols, rd.m.start, rd.m.goal = lines[0], size.rows, size.cols, pairs[1], pairs[2]
	rd.Unread(lines[3:]...)
	return nil
}

func (rd *reader) row() error {
	m, line := rd.m, rd.Line
	words := rd.cells()
	if m.cols == 0 {
		m.cols = len(words)
	}
	m.rows++
	switch err := input.CheckCells(m.rows, m.cols, rd.Limits.MaxCells); {
	case err != nil:
		return line.Fail(err)
	case len(words) != m.cols && m.rows == 1:
		return rd.contradiction(fmt.Sprintf("%d cells on line %d", len(words), line.Number))
	case len(words) != m.cols:
		return line.Errorf("this row has %d cells, but the first has %d", len(words), m.cols)
	}
	for _, w := range words {
		h, err := rd.height(w.Text)
		if err != nil {
			return line.FailAt(w.Offset, err)
		}
		m.heights = append(m.heights, h)
	}
	return nil
}

// cells splits the current line.
func (rd *reader) cells() []text.Cell {
	rd.words = slices.AppendSeq(rd.words[:0], rd.Line.Cells())
	if len(rd.words) != 1 || rd.m.cols == 1 || rd.words[0].Text == "" {
		return rd.words
	}
	whole := rd.words[0]
	rd.words = rd.words[:0]
	for i, r := range whole.Text {
		rd.words = append(rd.words, text.Cell{Text: string(r), Offset: whole.Offset + i})
	}
	return rd.words
}

func (rd *reader) height(s string) (float64, error) {
	if s == "X" || s == "x" {
		return Obstacle(), nil
	}
	h, err := rd.numbers.Float(rd.Line, s)
	if err != nil || !isHeight(h) {
		return 0, fmt.Errorf("%s is neither a height nor X", text.Quote(s))
	}
	return h + 0, nil // adding 0 turns -0 into 0
}
