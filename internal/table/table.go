// Package table reads rows of cells, and the numbers in them, as a spreadsheet or a
// script writes them.
package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/text"
)

// SampleSize is how many rows are enough to tell the separator and the kinds of the columns.
const SampleSize = 64

// MaxTitles is how many rows may stand above a header.
const MaxTitles = 5

// MaxComments is how many of the comments at the top of a file are sure to be looked at.
const MaxComments = 1 << 14

// A Format holds what the caller knows of a table. The rest is worked out.
type Format struct {
	Separator   rune // a space stands for any run of spaces and tabs
	DecimalMark rune
	// IsHeader, if set, reports whether cells are a header, given those of the row below.
	// A header settles the separator.
	IsHeader func(cells, below []string) bool
}

// A Row is a line and its cells.
type Row struct {
	Line  text.Line
	Cells []string // trimmed and unquoted, less the empty ones at the end
	Width int      // counts those too
}

// Cell returns a cell, or "" if the row has none at that index.
func (r *Row) Cell(i int) string {
	if i < 0 || i >= len(r.Cells) {
		return ""
	}
	return r.Cells[i]
}

// A Table reads rows.
type Table struct {
	Row // the current one, whose cells are valid until the next

	Separator rune
	Numbers   Numbers
	// Sample holds the first rows, less those that Next has given or Skip has passed over.
	// A row that is badly quoted has no cells here.
	Sample []Row
	// Comments holds the # lines above the first row, less the middle of a great many, and any
	// that could be rows.
	Comments []text.Line

	lines    *text.Scanner
	splitter splitter
	begun    bool // whether a row has been scanned
}

// New reads the sample, and finds the separator unless the format gives it.
func New(lines *text.Scanner, format Format) (*Table, error) {
	if mark := format.DecimalMark; mark != 0 && mark != '.' && mark != ',' {
		return nil, input.Errorf("the decimal mark must be a point or a comma, not %q", mark)
	}
	t := &Table{lines: lines, Separator: format.Separator}
	var sample []text.Line
	for size := 0; len(sample) < SampleSize && size < 1<<20 && t.scan(); size += len(t.Line.Text) {
		// Spreadsheets name the separator so.
		if named, ok := strings.CutPrefix(t.Line.Text, "sep="); ok && len(named) == 1 && len(sample) == 0 {
			t.Separator = cmp.Or(format.Separator, rune(named[0]))
		} else if strings.TrimFunc(t.Line.Text, text.IsSeparator) != "" {
			sample = append(sample, t.Line)
		}
	}
	if t.Separator == 0 {
		t.Separator = findSeparator(sample, format.IsHeader)
	}
	for _, line := range sample {
		t.Sample = append(t.Sample, Split(line, t.Separator))
	}
	t.Numbers = Numbers{Mark: format.DecimalMark, CommaLikely: t.Separator == ';'}
	return t, lines.Err()
}

// Skip passes over the first n rows of the sample.
func (t *Table) Skip(n int) { t.Sample = t.Sample[n:] }

// Next moves to the next row that has any cells, and returns them, or nil at the end.
func (t *Table) Next() ([]string, error) {
	for {
		if len(t.Sample) > 0 {
			t.Line = t.Sample[0].Line
			t.Skip(1)
		} else if !t.scan() {
			return nil, t.lines.Err()
		}
		cells, err := t.splitter.split(t.Line.Text, t.Separator)
		if err != nil {
			return nil, t.Line.Fail(err)
		}
		t.Cells = trimEmpty(cells)
		t.Width = len(cells)
		if len(t.Cells) > 0 {
			return t.Cells, nil
		}
	}
}

// scan moves to the next line that is neither blank nor a comment.
func (t *Table) scan() bool {
	for t.lines.Scan() {
		line := t.lines.Line
		switch {
		case line.Blank():
		case !line.Comment():
			t.Line = t.joinQuoted(line)
			t.begun = true
			return true
		case t.couldBeRow(line):
			t.Comments = append(t.Comments, line)
		case !t.begun:
			// Of a great many, the first may declare things, and the last may be a header.
			if i := len(t.Comments) - SampleSize; i > MaxComments && !t.couldBeRow(t.Comments[i]) {
				t.Comments = slices.Delete(t.Comments, i, i+1)
			}
			t.Comments = append(t.Comments, line)
		}
	}
	return false
}

// couldBeRow reports whether a comment may have several cells, and no space follows its #.
func (t *Table) couldBeRow(comment text.Line) bool {
	row := strings.TrimSpace(comment.Text)
	return !strings.HasPrefix(row, "# ") && (strings.ContainsAny(row, " \t,;|") || strings.ContainsRune(row, t.Separator))
}

// joinQuoted returns first, with the lines that follow if a quoted cell runs on into them.
func (t *Table) joinQuoted(first text.Line) text.Line {
	if !hasOddQuotes(first.Text) {
		return first
	}
	joined := first
	t.lines.Try(func() bool {
		texts := []string{first.Text}
		for size := 0; size <= t.lines.Limits.MaxLine && len(texts) <= maxLinesInCell && t.lines.Scan(); size += len(t.lines.Line.Text) {
			texts = append(texts, t.lines.Line.Text)
			if hasOddQuotes(t.lines.Line.Text) {
				break
			}
		}
		if t.areOneRow(texts) {
			joined.Text = strings.Join(texts, "\n")
		}
		return joined != first
	})
	return joined
}

// maxLinesInCell bounds the search for a closing quote.
const maxLinesInCell = 1000

func hasOddQuotes(s string) bool { return strings.Count(s, `"`)%2 == 1 }

// areOneRow reports whether lines are a well-quoted row when they are joined.
func (t *Table) areOneRow(lines []string) bool {
	first, last := lines[0], lines[len(lines)-1]
	separators := candidates
	if t.Separator != 0 {
		separators = []rune{t.Separator}
	} else if strings.Contains(first, "\t") {
		separators = []rune{'\t'}
	}
	return slices.ContainsFunc(separators, func(separator rune) bool {
		cells, err := t.splitter.unquote(strings.Join(lines, "\n"), separator)
		if err != nil || len(cells) < 2 {
			return false
		}
		// Between tabs a quote may be part of a name, so lines that are whole rows stay apart.
		firstWidth, lastWidth := strings.Count(first, "\t")+1, strings.Count(last, "\t")+1
		return separator != '\t' || len(cells) >= max(firstWidth, lastWidth) && len(cells) > min(firstWidth, lastWidth)
	})
}
