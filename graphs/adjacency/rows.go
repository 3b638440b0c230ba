package adjacency

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
)

// A schema lists, for each of three columns, the words that a header may use for
// it. The last column is numeric.
type schema [3][]string

// word returns a header's cell as a schema would list it.
func word(cell string) string {
	cell, _, _ = strings.Cut(cell, "(") // "Distance (km)"
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, cell)
}

// locate returns the index in a header of each column, or -1. Of several cells that could be one
// column, only one with its first word counts; with none such, ambiguous is true.
func (s schema) locate(header []string) (at [3]int, ambiguous bool) {
	for column, words := range s {
		fits := func(cell string) bool { return slices.Contains(words, word(cell)) }
		if at[column] = slices.IndexFunc(header, func(cell string) bool { return word(cell) == words[0] }); at[column] < 0 {
			at[column] = slices.IndexFunc(header, fits)
			ambiguous = ambiguous || slices.ContainsFunc(header[at[column]+1:], fits)
		}
	}
	return at, ambiguous
}

// rows reads a table of up to three columns of interest, below any title and header.
type rows struct {
	*table.Table
	schema   schema
	required int    // how many of the columns must be filled
	at       [3]int // the cell of each column
	allNamed bool   // whether a header names all three columns
	width    int    // the most cells in a row

	// A header that was detected, not stated, must not name anything in the data.
	guess      []string
	guessedAt  text.Line
	guessKnown bool // whether it uses the schema's words
}

// maxTitleRows is how many rows may stand above a header.
const maxTitleRows = 5

func newRows(s *text.Scanner, opts *Options, columns schema, required int) (*rows, error) {
	source, err := table.New(s, opts.Separator, opts.DecimalMark)
	if err != nil {
		return nil, err
	}
	t := &rows{Table: source, schema: columns, required: required, at: [3]int{0, 1, 2}, width: 3}
	if opts.Header == graphs.WithoutHeader {
		return t, nil
	}
	var titles []text.Line
	plainAbove := true // whether the rows so far have one cell, as a title has
	for i, line := range t.Sample[:min(len(t.Sample), maxTitleRows+1)] {
		cells, _ := t.Split(line)
		cells = slices.Clone(cells)
		at, ambiguous := columns.locate(cells)
		known := at[0] >= 0 && at[1] >= 0 && !slices.ContainsFunc(cells, table.LooksNumeric)
		stated := opts.Header == graphs.WithHeader && len(cells) > 1
		// Below rows that could be data, only a full header of known words is sure.
		if known && (plainAbove || len(cells) > 2 || i == 1 && t.Separator == ' ' && t.numeric(t.Sample[i+1:], 0)) ||
			plainAbove && (stated || t.labels(cells, t.Sample[i+1:])) {
			if !stated {
				t.guess, t.guessedAt, t.guessKnown = cells, line, known && at[2] >= 0
			}
			t.skipPast(line)
			return t, t.useHeader(cells, at, ambiguous)
		}
		if plainAbove && len(cells) == 2 && at[2] >= 0 && max(at[0], at[1]) >= 0 {
			return nil, line.Errorf("this header lacks the column %s", columns[slices.Index(at[:], -1)][0])
		}
		if plainAbove && len(cells) > 1 {
			titles = t.Sample[:i]
		}
		if len(cells) == 3 && table.LooksNumeric(cells[2]) {
			break
		}
		plainAbove = plainAbove && len(cells) <= 1
	}
	t.skipTitles(titles)
	return t, nil
}

// skipTitles passes over lines of one cell above the first row, unless one could be a row whose
// separators went wrong. Then it is left to be refused.
func (t *rows) skipTitles(titles []text.Line) {
	for _, line := range titles {
		words := strings.FieldsFunc(line.Text, text.IsSeparator)
		if apart := t.Sample[len(titles)].Number > titles[len(titles)-1].Number+1; !apart && table.LooksNumeric(words[len(words)-1]) {
			return
		}
		if t.guess == nil {
			t.guess, t.guessedAt = words, line
		}
		t.skipPast(line)
	}
}

func (t *rows) skipPast(line text.Line) {
	for t.Scan() && t.Line.Number < line.Number {
	}
}

// labels reports whether cells are words above columns of numbers.
func (t *rows) labels(cells []string, below []text.Line) bool {
	// A digit in the last could be a mistyped number.
	if len(cells) < 2 || slices.ContainsFunc(cells, table.LooksNumeric) || strings.ContainsAny(cells[len(cells)-1], "0123456789") {
		return false
	}
	if len(cells) == 2 {
		return t.numeric(below, 0) && t.numeric(below, 1)
	}
	return t.numeric(below, 2)
}

// numeric reports whether there are lines, and a column of them is all numbers.
func (t *rows) numeric(lines []text.Line, column int) bool {
	return len(lines) > 0 && !slices.ContainsFunc(lines, func(line text.Line) bool {
		cells, _ := t.Split(line)
		return column >= len(cells) || !table.LooksNumeric(cells[column])
	})
}

// useHeader takes the columns by name, and any that is not named by position.
func (t *rows) useHeader(cells []string, at [3]int, ambiguous bool) error {
	missing := slices.Index(at[:], -1)
	switch named := missing < 0 || !slices.Contains(at[missing+1:], -1); {
	case len(cells) > 3 && (missing >= 0 || ambiguous):
		return t.Line.Errorf("cannot tell which of these %d columns to use; name three of them %s, %s and %s",
			len(cells), t.schema[0][0], t.schema[1][0], t.schema[2][0])
	case missing < 0:
		t.at, t.width = at, len(cells)
	case named:
		t.at = at
		t.at[missing] = 3 - (at[0] + at[1] + at[2] + 1)
		// An unnamed weight comes last. Any other column, such as a row number, is not one.
		if missing >= t.required && len(cells) == 3 && (t.at[missing] != 2 || word(cells[2]) == "id") {
			t.at[missing] = t.width
		}
	}
	t.allNamed = t.at[2] < len(cells)
	return nil
}

// next returns the three columns of the next row, or false at the end.
func (t *rows) next() (row [3]string, more bool, err error) {
	cells, err := t.Next()
	if err != nil || cells == nil {
		return row, false, err
	}
	for column, i := range t.at {
		if i < len(cells) {
			row[column] = cells[i]
		}
	}
	if i := slices.Index(row[:t.required], ""); i >= 0 && t.at[i] < len(cells) {
		return row, false, t.Line.Errorf("the cell %s is empty in %s", t.schema[i][0], text.Quote(t.Line.Text))
	} else if i >= 0 || len(cells) > t.width {
		return row, false, t.Line.Errorf("want the cells %s, %s and %s separated by %q, but found %d in %s",
			t.schema[0][0], t.schema[1][0], t.schema[2][0], t.Separator, len(cells), text.Quote(t.Line.Text))
	}
	return row, true, nil
}

// close returns an error if the whole file has put an earlier guess in doubt.
func (t *rows) close(isName func(string) bool) error {
	var doubt error
	if i := slices.IndexFunc(t.guess[:min(2, len(t.guess))], isName); i >= 0 && !t.guessKnown {
		doubt = t.guessedAt.Errorf("%s looks like a header or title, but %s is also a node; mend the row, or state whether there is a header",
			text.Quote(t.guessedAt.Text), text.Quote(t.guess[i]))
	}
	for _, line := range t.Comments {
		if cells, _ := t.Split(line); len(cells) > 1 && isName(cells[0]) {
			doubt = line.Errorf("this comment begins with the node %s; put that name in quotes, or remove the line", text.Quote(cells[0]))
		}
	}
	return cmp.Or(doubt, t.Numbers.Close())
}
