package elevation

import (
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
	Header      graphs.Header // whether the size, start and goal come first
	DecimalMark rune          // '.' or ','; the other may then group thousands
	Limits      graphs.Limits
}

// Read reads rows of heights, with X for an obstacle. Three lines may come first:
// "rows cols", the start and the goal. Cells stand between spaces, tabs, commas or
// semicolons, or else are one character each.
func Read(r io.Reader, opts *Options) (*Map, error) {
	if opts == nil {
		opts = new(Options)
	}
	s := text.NewScanner(r, opts.Limits)
	h, doubt, err := readHeader(s, opts.Header)
	if s.Err() != nil {
		return nil, s.Err()
	}
	if err != nil {
		return nil, err
	}

	m := &Map{cols: h.cols, start: h.start, goal: h.goal}
	rows := rowReader{
		m:        m,
		header:   h,
		numbers:  table.Numbers{Mark: opts.DecimalMark},
		maxCells: s.Limits.MaxCells,
	}
	for scanRow(s) {
		if err := rows.add(s.Line); err != nil {
			return nil, err
		}
	}
	switch {
	case s.Err() != nil:
		return nil, s.Err()
	case h.rows > 0 && m.rows != h.rows:
		return nil, h.contradictedBy(fmt.Sprintf("%d rows", m.rows))
	case doubt.err != nil && m.rows == doubt.rows:
		return nil, doubt.err
	case m.rows == 0:
		return nil, input.Errorf("the file has no map")
	}
	if err := rows.numbers.Close(); err != nil {
		return nil, err
	}
	return m, nil
}

// scanRow moves to the next line that has cells, and reports whether there is one.
func scanRow(s *text.Scanner) bool {
	for s.Scan() {
		if !isComment(s.Line) && strings.TrimFunc(s.Line.Text, text.IsSeparator) != "" {
			return true
		}
	}
	return false
}

// isComment tells a comment from a row whose first cell is bad, such as a spreadsheet's #N/A.
func isComment(line text.Line) bool {
	if !line.Comment() || !hasWords(line.Text) {
		return false
	}
	row := strings.TrimSpace(line.Text)
	first, rest := row, ""
	if end := strings.IndexFunc(row, text.IsSeparator); end >= 0 {
		first, rest = row[:end], row[end:]
	}
	if text.IsErrorValue(first) {
		return false
	}
	// "#note,1,2" is a row with a bad cell, but "#version 2" is a comment.
	restIsHeights := strings.ContainsAny(rest, "0123456789Xx") && !hasWords(rest)
	return !restIsHeights || strings.HasPrefix(rest, " ")
}

// hasWords reports whether s has any letter but that of an obstacle.
func hasWords(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return unicode.IsLetter(r) && r != 'X' && r != 'x' })
}

// A rowReader adds rows of heights to a map.
type rowReader struct {
	m        *Map
	header   header
	numbers  table.Numbers
	maxCells int
	cells    []text.Cell // a buffer
}

func (r *rowReader) add(line text.Line) error {
	m := r.m
	cells := r.split(line)
	if m.cols == 0 {
		m.cols = len(cells)
	}
	m.rows++
	if err := input.CheckCells(m.rows, m.cols, r.maxCells); err != nil {
		return line.Fail(err)
	}
	switch {
	case len(cells) != m.cols && m.rows == 1:
		return r.header.contradictedBy(fmt.Sprintf("%d cells on line %d", len(cells), line.Number))
	case len(cells) != m.cols:
		return line.Errorf("this row has %d cells, but the first has %d", len(cells), m.cols)
	}
	for _, cell := range cells {
		height, ok := r.parseHeight(line, cell.Text)
		if !ok {
			return line.FailAt(cell.Offset, fmt.Errorf("%s is neither a height nor X", text.Quote(cell.Text)))
		}
		m.heights = append(m.heights, height)
	}
	return nil
}

// split returns the cells of a line, which are valid until the next call.
func (r *rowReader) split(line text.Line) []text.Cell {
	r.cells = slices.AppendSeq(r.cells[:0], line.Cells())
	hasNoSeparator := len(r.cells) == 1 && r.cells[0].Text != ""
	if !hasNoSeparator || r.m.cols == 1 {
		return r.cells
	}
	// Each character is a cell.
	whole := r.cells[0]
	r.cells = r.cells[:0]
	for i, char := range whole.Text {
		r.cells = append(r.cells, text.Cell{Text: string(char), Offset: whole.Offset + i})
	}
	return r.cells
}

func (r *rowReader) parseHeight(line text.Line, cell string) (float64, bool) {
	if cell == "X" || cell == "x" {
		return Obstacle(), true
	}
	height, err := r.numbers.Float(line, cell)
	return height + 0, err == nil && isHeight(height) // adding 0 turns -0 into 0
}
