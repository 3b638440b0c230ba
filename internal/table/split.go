package table

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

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
			s.cells = append(s.cells, cell)
		}
	} else {
		for cell := range strings.SplitSeq(line, string(separator)) {
			s.cells = append(s.cells, strings.TrimSpace(cell))
		}
	}
	for _, cell := range s.cells {
		if !strings.HasPrefix(cell, `"`) {
			continue
		}
		cells, err := s.unquote(line, separator)
		if err != nil && separator == '\t' {
			break // Between tabs, a quote that encloses no cell is part of a name.
		}
		return cells, err
	}
	return s.cells, nil
}

func (s *splitter) unquote(line string, separator rune) ([]string, error) {
	s.quoted.Reset(strings.NewReader(tighten(line, separator)))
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
// encoding/csv allows none after a closing quote.
func tighten(line string, separator rune) string {
	if separator == ' ' {
		return strings.TrimSpace(strings.ReplaceAll(line, "\t", " "))
	}
	var cells []string
	start := 0
	inQuotes := false
	for i, r := range line {
		if r == '"' {
			inQuotes = !inQuotes
		}
		if r == separator && !inQuotes {
			cells = append(cells, strings.TrimSpace(line[start:i]))
			start = i + utf8.RuneLen(r)
		}
	}
	cells = append(cells, strings.TrimSpace(line[start:]))
	return strings.Join(cells, string(separator))
}
