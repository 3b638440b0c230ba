package edgelist

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
)

// A header names the columns of a table. The zero header stands for none.
type header struct {
	line  text.Line
	cells []string
	words []string // the cells as a schema lists them
	width int      // with any empty cells at the end
}

func newHeader(cells []string) header {
	h := header{cells: cells}
	for _, cell := range cells {
		h.words = append(h.words, word(cell))
	}
	return h
}

func headerOf(row table.Row) header {
	h := newHeader(row.Cells)
	h.line = row.Line
	h.width = row.Width
	return h
}

// cell and word return those of a column, or "" if the header has none.
func (h header) cell(column int) string { return (&table.Row{Cells: h.cells}).Cell(column) }
func (h header) word(column int) string { return (&table.Row{Cells: h.words}).Cell(column) }

// A top is what stands above the first row of data.
type top struct {
	comments []text.Line
	titles   []table.Row
	header   header
	guessed  bool // whether the header could yet prove to be a row
}

// rowCount returns how many rows of the table the top takes.
func (t *top) rowCount() int {
	if t.header.cells == nil || t.header.line.Comment() {
		return len(t.titles)
	}
	return len(t.titles) + 1
}

// findTop looks for a header among the first rows, and then among the comments above them.
func findTop(t *table.Table, opts *Options, s *schema) top {
	found := top{comments: t.Comments}
	if len(t.Sample) == 0 {
		return found
	}
	isBelow := func(line text.Line) bool { return line.Number > t.Sample[0].Line.Number }
	if i := slices.IndexFunc(t.Comments, isBelow); i >= 0 {
		found.comments = t.Comments[:i]
	}
	found.header = commentHeader(found.comments, t, opts, s)
	if opts.Header == graphs.WithoutHeader {
		return found
	}

	// A header that was said to exist is the first row, unless a line such as "#,from,to" is it.
	stated := opts.Header == graphs.WithHeader
	inFirstRow := stated && (found.header.cells == nil || strings.HasPrefix(found.header.line.Text, "# "))
	if i := findHeaderRow(t, opts, s, inFirstRow); i != none {
		found.titles = t.Sample[:i]
		found.header = headerOf(t.Sample[i])
		at, _ := s.locate(found.header)
		found.guessed = !stated && slices.Contains(at[:], none) && !namesChosenColumns(found.header, opts)
		return found
	}
	found.titles = findTitles(t.Sample)
	return found
}

// findHeaderRow returns the index in the sample of the header, or none.
func findHeaderRow(t *table.Table, opts *Options, s *schema, stated bool) int {
	belowTitles := true // whether every row so far has one cell, as a title has
	for i, row := range t.Sample[:min(len(t.Sample), table.MaxTitles+1)] {
		cells, below := row.Cells, t.Sample[i+1:]
		// Below rows that could be data, only a full header of known words is sure.
		mayBeKnown := belowTitles || len(cells) > 2 || i == 1 && t.Separator == ' ' && isNumeric(below, 0)
		switch {
		case namesChosenColumns(newHeader(cells), opts),
			mayBeKnown && s.knows(cells),
			belowTitles && len(cells) > 1 && (stated || labelsNumbers(cells, below) || s.lacksAnEnd(cells) || s.isReversed(newHeader(cells))):
			return i
		case len(cells) >= 3 && table.LooksNumeric(cells[2]) && (len(cells) == 3 || table.LooksNumeric(cells[0])):
			return none
		}
		belowTitles = belowTitles && len(cells) <= 1
	}
	return none
}

// lacksAnEnd reports whether cells name the last column and only one other.
func (s *schema) lacksAnEnd(cells []string) bool {
	at, _ := s.locate(newHeader(cells))
	return len(cells) == 2 && at[2] != none && max(at[0], at[1]) != none
}

// labelsNumbers reports whether cells are words above columns of numbers.
func labelsNumbers(cells []string, below []table.Row) bool {
	if hasNumber(cells) {
		return false
	}
	if isNumeric(below, 0) && isNumeric(below, 1) {
		return true
	}
	// A digit could be that of a mistyped weight.
	label := numericColumn(cells, below)
	return label != none && !hasDigit(cells[label])
}

// numericColumn returns the first of the columns of cells, past the ends, that holds only numbers below, or none.
func numericColumn(cells []string, below []table.Row) int {
	for column := 2; column < len(cells); column++ {
		if isNumeric(below, column) {
			return column
		}
	}
	return none
}

// isNumeric reports whether there are rows, and a column of them is all numbers.
func isNumeric(rows []table.Row, column int) bool {
	return len(rows) > 0 && !slices.ContainsFunc(rows, func(row table.Row) bool { return !table.LooksNumeric(row.Cell(column)) })
}

func hasNumber(cells []string) bool { return slices.ContainsFunc(cells, table.LooksNumeric) }

func hasDigit(s string) bool { return strings.ContainsAny(s, "0123456789") }

// tightRow matches a row such as "A,B" in a table that has another separator.
var tightRow = regexp.MustCompile(`^[^\s,;|]+([,;|][^\s,;|]+){1,2}$`)

// findTitles returns the rows of one cell above the first row of data. It stops at one that could be
// data whose separators went wrong, which is left to be refused.
func findTitles(sample []table.Row) []table.Row {
	first := slices.IndexFunc(sample, func(row table.Row) bool { return len(row.Cells) > 1 })
	if first < 1 || first > table.MaxTitles {
		return nil
	}
	setApart := sample[first].Line.Number > sample[first-1].Line.Number+1
	for i, title := range sample[:first] {
		words := strings.FieldsFunc(title.Line.Text, text.IsSeparator)
		if title.Cells == nil || tightRow.MatchString(title.Cell(0)) || !setApart && table.LooksNumeric(words[len(words)-1]) {
			return sample[:i]
		}
	}
	return sample[:first]
}

// commentHeader returns the last of the comments that names each column of the rows below, as
// "# FromNodeId ToNodeId Sign" and "#,from,to" do.
func commentHeader(comments []text.Line, t *table.Table, opts *Options, s *schema) header {
	const mostTried = 20
	width := 0
	for _, row := range t.Sample {
		width = max(width, row.Width)
	}
	for _, line := range slices.Backward(comments[max(0, len(comments)-mostTried):]) {
		bare := text.Line{Text: strings.TrimLeft(line.Text, "# \t")}
		readings := []table.Row{table.Split(bare, t.Separator), table.Split(bare, ','), table.Split(bare, ' ')}
		if t.Separator != ' ' {
			readings = slices.Insert(readings, 0, table.Split(line, t.Separator))
		}
		for _, row := range readings {
			row.Line = line
			h := headerOf(row)
			if s.isReversed(h) || row.Width == width && !hasNumber(h.cells) && (namesChosenColumns(h, opts) || s.knowsComment(h, t.Sample[0])) {
				return h
			}
		}
	}
	return header{}
}

// knowsComment is stricter than knows, as a comment may be a sentence with "from" and "to" in it.
func (s *schema) knowsComment(h header, below table.Row) bool {
	at, _ := s.locate(h)
	first := min(at[0], at[1])
	switch {
	case len(h.cells) < 2, at[2] != none && at[2] < 2 && !table.LooksNumeric(below.Cell(at[2])):
		return false
	case h.cells[0] == "#": // the sign for a row's number
		return !slices.Contains(h.cells, "") && (first != none || !strings.Contains(h.line.Text, "\t"))
	case first == none:
		return strings.Contains(h.line.Text, "\t") && len(h.words) == 3 && slices.Contains(notWeights, h.words[2])
	case !strings.Contains(strings.TrimLeft(h.line.Text, "# "), " "):
		return true
	}
	for i, word := range h.words[:max(at[0], at[1])] {
		if !slices.Contains(at[:], i) && !slices.Contains(notWeights, word) {
			return false
		}
	}
	return true
}
