package elevation

import (
	"cmp"
	"fmt"
	"io"
	"iter"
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
//
// A map two cells wide whose first three rows would make sense as a header is taken to have one, unless
// [Options.Header] says otherwise. A row that begins with a spreadsheet's error value, such as #N/A, is refused,
// and not taken for a comment.
func Read(r io.Reader, opts *Options) (*Map, error) {
	opts = cmp.Or(opts, new(Options))
	s := text.NewScanner(r, opts.Limits)
	h, doubt, err := readHeader(s, opts.Header)
	if err := cmp.Or(s.Err(), err); err != nil {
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
	switch numbersErr := rows.numbers.Close(); {
	case s.Err() != nil:
		return nil, s.Err()
	case h.rows > 0 && m.rows != h.rows:
		return nil, h.contradictedBy(fmt.Sprintf("%d rows", m.rows))
	case doubt.err != nil && m.rows == doubt.rows:
		return nil, doubt.err
	case m.rows == 0:
		return nil, input.Errorf("the file has no map")
	case numbersErr != nil:
		return nil, numbersErr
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
}

func (r *rowReader) add(line text.Line) error {
	m := r.m
	count := 0
	var badCell error
	for cell := range r.split(line) {
		height, ok := r.parseHeight(line, cell.Text)
		if !ok && badCell == nil {
			badCell = line.FailAt(cell.Offset, fmt.Errorf("%s is neither a height nor X", text.Quote(cell.Text)))
		}
		m.heights = append(m.heights, height)
		count++
	}
	m.cols = cmp.Or(m.cols, count)
	m.rows++
	switch err := input.CheckCells(m.rows, m.cols, r.maxCells); {
	case err != nil:
		return line.Fail(err)
	case count != m.cols && m.rows == 1:
		return r.header.contradictedBy(fmt.Sprintf("%d cells on line %d", count, line.Number))
	case count != m.cols:
		return line.Errorf("this row has %d cells, but the first has %d", count, m.cols)
	}
	return badCell
}

// split yields the cells of a line. If it has no separator, each character is one.
func (r *rowReader) split(line text.Line) iter.Seq[text.Cell] {
	if r.m.cols == 1 || line.CountCells(2) > 1 {
		return line.Cells()
	}
	return func(yield func(text.Cell) bool) {
		for whole := range line.Cells() {
			if whole.Text == "" && !yield(whole) {
				return
			}
			for i, char := range whole.Text {
				if !yield(text.Cell{Text: string(char), Offset: whole.Offset + i}) {
					return
				}
			}
		}
	}
}

func (r *rowReader) parseHeight(line text.Line, cell string) (float64, bool) {
	if cell == "X" || cell == "x" {
		return Obstacle(), true
	}
	height, err := r.numbers.Float(line, cell)
	return height + 0, err == nil && isHeight(height) // adding 0 turns -0 into 0
}
