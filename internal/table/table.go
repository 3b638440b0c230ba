// Package table reads rows of cells, and the numbers in them.
package table

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/text"
)

// sampleSize is how many lines are enough to tell the separator.
const sampleSize = 64

// A Table reads rows of cells, as a spreadsheet or a script writes them.
type Table struct {
	*text.Scanner
	Numbers   Numbers
	Separator rune        // a space stands for any run of spaces and tabs
	Sample    []text.Line // the first lines of data, which Scan has yet to give

	cells  []string
	quoted *bufio.Reader
}

// New reads ahead to find the separator, unless one is given.
func New(s *text.Scanner, separator, decimalMark rune) (*Table, error) {
	if decimalMark != 0 && decimalMark != '.' && decimalMark != ',' {
		return nil, input.Errorf("the decimal mark must be a point or a comma, not %q", decimalMark)
	}
	t := &Table{Scanner: s, Separator: separator, quoted: bufio.NewReader(nil)}
	for size := 0; len(t.Sample) < sampleSize && size < 1<<20 && s.ScanData(); size += len(s.Line.Text) {
		// Spreadsheets name the separator so.
		if named, ok := strings.CutPrefix(s.Line.Text, "sep="); ok && len(named) == 1 && len(t.Sample) == 0 {
			t.Separator = cmp.Or(separator, rune(named[0]))
		} else if strings.TrimFunc(s.Line.Text, text.IsSeparator) != "" {
			t.Sample = append(t.Sample, s.Line)
		}
	}
	s.Unread(t.Sample...)
	if t.Separator == 0 {
		t.findSeparator()
	}
	t.Numbers = Numbers{Mark: decimalMark, CommaLikely: t.Separator == ';'}
	return t, s.Err()
}

// spacedDecimals matches a row such as "A B 1,5", which is not two cells.
var spacedDecimals = regexp.MustCompile(`^\s*([^\s,]+\s+){2}-?\d+,\d+\s*$|^\s*[^\s,]+(\s+-?\d+(,\d+)?){2}\s*$`)

// findSeparator picks the first candidate that splits most lines. The order is
// that of how rarely each occurs within a name.
func (t *Table) findSeparator() {
	for _, t.Separator = range "\t;|," {
		split := 0
		for _, line := range t.Sample {
			if cells, _ := t.Split(line); len(cells) > 1 && (t.Separator != ',' || !spacedDecimals.MatchString(line.Text)) {
				split++
			}
		}
		// A title or two may stand above even a short table, but not below it.
		if split > 0 {
			last, _ := t.Split(t.Sample[len(t.Sample)-1])
			if 2*split > len(t.Sample) || len(last) > 1 && split+2 >= len(t.Sample) && (t.Separator == '\t' || split > 1) {
				return
			}
		}
	}
	t.Separator = ' '
}

// Next returns the cells of the next row that has any, or nil at the end. They
// are valid until the next call.
func (t *Table) Next() ([]string, error) {
	for t.ScanData() {
		if cells, err := t.Split(t.Line); err != nil || len(cells) > 0 {
			return cells, err
		}
	}
	return nil, t.Err()
}

// Split returns the cells of a line, trimmed and unquoted, less the empty ones at
// its end. They are valid until the next call.
func (t *Table) Split(line text.Line) ([]string, error) {
	cells := t.cells[:0]
	pieces := strings.FieldsSeq(line.Text)
	if t.Separator != ' ' {
		pieces = strings.SplitSeq(line.Text, string(t.Separator))
	}
	quotes := false
	for cell := range pieces {
		cell = strings.TrimSpace(cell)
		quotes = quotes || strings.HasPrefix(cell, `"`)
		cells = append(cells, cell)
	}
	if t.cells = cells; quotes {
		// Between tabs, a quote that encloses no cell is part of a name.
		if unquoted, err := t.unquote(line); err == nil {
			cells = unquoted
		} else if t.Separator != '\t' {
			return nil, err
		}
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells, nil
}

func (t *Table) unquote(line text.Line) ([]string, error) {
	// encoding/csv allows no space after a closing quote.
	t.quoted.Reset(strings.NewReader(t.tighten(line.Text)))
	r := csv.NewReader(t.quoted)
	r.Comma, r.TrimLeadingSpace = t.Separator, t.Separator == ' '
	cells, err := r.Read()
	if parse, ok := errors.AsType[*csv.ParseError](err); ok {
		err = parse.Err
	}
	if err != nil {
		return nil, line.Fail(fmt.Errorf("bad quoting: %w", err))
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells, nil
}

// tighten removes the spaces around those separators that are outside quotes.
func (t *Table) tighten(s string) string {
	if t.Separator == ' ' {
		return strings.TrimSpace(strings.ReplaceAll(s, "\t", " "))
	}
	var cells []string
	start, inside := 0, false
	for i, r := range s + string(t.Separator) {
		if inside = inside != (r == '"'); r == t.Separator && (!inside || i == len(s)) {
			cells = append(cells, strings.TrimSpace(s[start:i]))
			start = i + len(string(r))
		}
	}
	return strings.Join(cells, string(t.Separator))
}

// FailAtCell returns a ParseError for a cell of the current line.
func (t *Table) FailAtCell(cell string, cause error) error {
	if offset := strings.LastIndex(t.Line.Text, cell); offset >= 0 && cell != "" {
		return t.Line.FailAt(offset, cause)
	}
	return t.Line.Fail(cause)
}
