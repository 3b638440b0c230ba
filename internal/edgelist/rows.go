package edgelist

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
)

// rows reads the three columns of a schema from the rows of a table.
type rows struct {
	*table.Table
	top
	schema   *schema
	first    []table.Row // the sample of the data
	at       [3]int      // the index of each column, or none
	required int         // how many of the columns must be filled
	width    int         // the most cells in a row

	isNotData func(line string) bool // for the lines that a dialect puts among its rows; may be nil
}

// newRows reads past any titles and header, and finds the columns. Any comments are a dialect's, from above those.
func newRows(lines *text.Scanner, opts *Options, s *schema, comments ...text.Line) (*rows, error) {
	isHeader := func(cells, below []string) bool {
		return s.knows(cells) || namesChosenColumns(newHeader(cells), opts) ||
			len(cells) > 2 && labelsNumbers(cells, []table.Row{{Cells: below}})
	}
	source, err := table.New(lines, table.Format{Separator: opts.Separator, DecimalMark: opts.DecimalMark, IsHeader: isHeader})
	if err != nil {
		return nil, err
	}
	source.Comments = slices.Insert(source.Comments, 0, comments...)
	t := &rows{Table: source, top: findTop(source, opts, s), schema: s}
	if s.checkShape != nil && !opts.choosesColumns() && !s.knows(t.header.cells) {
		if err := s.checkShape(t.Sample, t.comments); err != nil {
			return nil, err
		}
	}
	t.Skip(t.rowCount())
	t.skipRule()
	t.first = t.Sample
	return t, t.findColumns(opts)
}

// bareRows is for a dialect that has % comments and no header. Spaces and tabs, which such
// files mix, separate the cells, unless the first row has none.
func (r *reader) bareRows(o opening) (*rows, error) {
	r.skip(o.percents)
	format := table.Format{Separator: r.opts.Separator, DecimalMark: r.opts.DecimalMark}
	if format.Separator == 0 && len(o.rows) > 0 && len(strings.Fields(o.rows[0].Text)) > 1 {
		format.Separator = ' '
	}
	source, err := table.New(r.lines, format)
	if err != nil {
		return nil, err
	}
	t := &rows{Table: source, schema: &edgeSchema, first: source.Sample}
	t.isNotData = func(line string) bool { return strings.HasPrefix(line, "%") }
	return t, t.findColumns(&r.opts)
}

var (
	ruleLine   = regexp.MustCompile(`^[\s|+:]*---[-\s|+:]*$`)
	footerLine = regexp.MustCompile(`^\(\d+ rows?\)\s*$`)
)

// skipRule passes over the line below a header in Markdown or from psql, and later psql's count of rows.
func (t *rows) skipRule() {
	if t.header.cells != nil && len(t.Sample) > 0 && ruleLine.MatchString(t.Sample[0].Line.Text) {
		t.Skip(1)
		t.isNotData = footerLine.MatchString
	}
}

func (t *rows) findColumns(opts *Options) (err error) {
	t.at = [3]int{0, 1, 2}
	t.required = t.schema.required
	t.width = max(3, len(t.header.cells))
	if t.header.width == 2 && !hasNumber(t.header.cells) && !t.header.line.Comment() && !t.hasUnnamedWeights() {
		t.width = 2
	}
	switch {
	case len(t.first) == 0 && t.header.cells == nil:
	case opts.choosesColumns():
		t.at, err = t.schema.chosenColumns(opts, t.header, t.first)
		if t.at[2] != none {
			t.required = 3
		}
		t.width = max(t.width, slices.Max(t.at[:])+1)
		switch {
		case t.header.cells == nil:
			t.width = math.MaxInt
		case !namesChosenColumns(t.header, opts) && (t.width == 2 || !slices.Contains(t.at[:], 0)):
			t.width = max(t.width, t.header.width+1) // for a weight, or R's name for the row
		}
	case t.header.cells != nil:
		t.at, err = t.schema.namedColumns(t.header, t.first)
		if t.hasTimestamps() {
			t.at[weightColumn] = none
		}
	}
	return err
}

// hasUnnamedWeights reports whether a header of two columns has left out the third, and not the first.
// R leaves out that one, whose cells name the rows, and so are all different.
func (t *rows) hasUnnamedWeights() bool {
	rowNames := map[string]bool{}
	for _, row := range t.first {
		if len(row.Cells) < 3 {
			return false
		}
		rowNames[row.Cell(0)] = true
	}
	isTitle := len(t.first) > 0 && t.first[0].Line.Number > t.header.line.Number+1
	return isTitle || len(rowNames) < len(t.first) || !isNumeric(t.first, 0) && !isNumeric(t.first, 1)
}

// hasTimestamps reports whether a comment's column "time" holds seconds since 1970, as in SNAP's files.
func (t *rows) hasTimestamps() bool {
	column := t.at[weightColumn]
	if !t.header.line.Comment() || column == none || column != slices.Index(t.header.words, "time") {
		return false
	}
	return !slices.ContainsFunc(t.first, func(row table.Row) bool {
		seconds, ok := parseCount(row.Cell(column))
		return !ok || seconds < 1e8
	})
}

// each calls visit with the three columns of every row, and returns how many rows there are.
func (t *rows) each(visit func(row [3]string) error) (count int, err error) {
	for {
		cells, err := t.Next()
		if cells == nil {
			return count, err
		}
		isHeader := t.Line.Text == t.header.line.Text && !t.guessed // files that were joined repeat it
		if isHeader || t.isNotData != nil && t.isNotData(t.Line.Text) {
			continue
		}
		row := [3]string{t.Cell(t.at[0]), t.Cell(t.at[1]), t.Cell(t.at[2])}
		switch empty := slices.Index(row[:t.required], ""); {
		case empty >= 0 && t.at[empty] < len(cells):
			err = t.Line.Errorf("the cell %s is empty in %s", t.schema.words[empty][0], text.Quote(t.Line.Text))
		case empty >= 0, len(cells) > t.width:
			err = t.wrongWidth()
		default:
			err = visit(row)
		}
		if err != nil {
			return count, adviseOnComment(err, t.Line)
		}
		count++
	}
}

// eachEdge is each for an edge list.
func (t *rows) eachEdge(visit func(Edge) error) (count int, err error) {
	return t.each(func(row [3]string) error {
		return visit(Edge{From: row[fromColumn], To: row[toColumn], Weight: row[weightColumn], Line: t.Line})
	})
}

func (t *rows) isAtFirst() bool { return len(t.first) > 0 && t.Line == t.first[0].Line }

func (t *rows) wrongWidth() error {
	if last := slices.Max(t.at[:]); last > weightColumn && last >= max(t.Width, len(t.header.cells)) {
		return t.Line.Errorf("there is no column %d in %s (Columns)", last+1, text.Quote(t.Line.Text))
	}
	_, isCount := parseCount(t.Cell(0))
	isWide := len(t.Cells) > t.width
	advice := "mend the row, or state the separator (Separator)"
	switch {
	case isWide && t.header.cells != nil && t.isAtFirst():
		advice = "that is more than its header names, so mend it, or if its first cell names the row, choose the columns by number (Columns)"
	case isWide && t.header.cells != nil:
		advice = "that is more than its header names, so mend the row"
	case t.header.cells != nil, t.isNotData != nil:
	case isWide:
		advice += " or the columns (Columns)" + t.schema.otherShapes
	case isCount && len(t.Cells) == 1 && t.isAtFirst() && t.schema.names == 2:
		advice = "if this is a count, state that there is a header"
	default:
		advice += t.schema.otherShapes
	}
	return t.Line.Errorf("want the cells %s separated by %q, but found %d in %s; %s", t.schema, t.Separator, len(t.Cells), text.Quote(t.Line.Text), advice)
}
