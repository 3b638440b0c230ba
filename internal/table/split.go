package table

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/internal/text"
)

// Split returns the row of a line, which has no cells if it is badly quoted.
func Split(line text.Line, separator rune) Row {
	cells, _ := new(splitter).split(line.Text, separator)
	return Row{Line: line, Cells: trimEmpty(cells), Width: len(cells)}
}

func trimEmpty(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// maxCells bounds a row, as a cell takes far more memory than its separator.
const maxCells = 1 << 16

var errWide = fmt.Errorf("this row has over %d cells", maxCells)

// A splitter holds the buffers for splitting one line after another.
type splitter struct {
	cells  []string
	quoted bufio.Reader
}

// split returns the cells of a line, trimmed and unquoted. They are valid until the next call.
func (s *splitter) split(line string, separator rune) ([]string, error) {
	s.cells = s.cells[:0]
	if separator == ' ' {
		for cell := range strings.FieldsSeq(line) {
			s.cells = append(s.cells[:min(len(s.cells), maxCells)], cell)
		}
	} else {
		for cell := range strings.SplitSeq(line, string(separator)) {
			s.cells = append(s.cells[:min(len(s.cells), maxCells)], strings.TrimSpace(cell))
		}
	}
	if slices.ContainsFunc(s.cells, func(cell string) bool { return strings.HasPrefix(cell, `"`) }) {
		// Between tabs, a quote that encloses no cell is part of a name.
		if cells, err := s.unquote(line, separator); err == nil || separator != '\t' {
			return cells, err
		}
	}
	if len(s.cells) > maxCells {
		return nil, errWide
	}
	return s.cells, nil
}

func (s *splitter) unquote(line string, separator rune) ([]string, error) {
	line, separators := tighten(line, separator)
	if separators >= maxCells {
		return nil, errWide
	}
	s.quoted.Reset(strings.NewReader(line))
	r := csv.NewReader(&s.quoted)
	r.Comma = separator
	r.TrimLeadingSpace = separator == ' '
	cells, err := r.Read()
	if parse, ok := errors.AsType[*csv.ParseError](err); ok {
		err = parse.Err
	}
	if err != nil {
		return nil, fmt.Errorf("bad quoting: %w", err)
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells, nil
}

// tighten removes the spaces around those separators that are outside quotes, as
// encoding/csv allows none after a closing quote. It also counts them.
func tighten(line string, separator rune) (tight string, separators int) {
	if separator == ' ' {
		line = strings.TrimSpace(strings.ReplaceAll(line, "\t", " "))
	}
	var out strings.Builder
	start := 0
	inQuotes := false
	for i, r := range line {
		inQuotes = inQuotes != (r == '"')
		if r == separator && !inQuotes {
			out.WriteString(strings.TrimSpace(line[start:i]))
			out.WriteRune(separator)
			start = i + len(string(separator))
			separators++
		}
	}
	out.WriteString(strings.TrimSpace(line[start:]))
	return out.String(), separators
}
