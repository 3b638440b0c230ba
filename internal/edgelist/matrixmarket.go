package edgelist

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
	"github.com/pathfinder/pathfinder/search"
)

// A Matrix Market file (Boisvert, Pozo and Remington, 1996) has a banner, % comments, a line
// of sizes, and the entries. The entry in row i and column j is the edge from i to j.

var matrixMarketBanner = regexp.MustCompile(`(?i)^\s*%%?\s*MatrixMarket\b`)

// A matrix is what the banner and the line of sizes declare.
type matrix struct {
	dense     bool // whether all entries are listed, column by column and without their places
	symmetric bool // whether only one triangle is listed
	skew      bool // whether the other triangle has the opposite signs
	values    int  // in an entry: none in a pattern, two in a complex number

	sizes   text.Line
	nodes   int
	entries int // of a matrix that is not dense
}

func readMatrixMarket(r *reader, o opening) error {
	m, err := parseBanner(o.percents[0], &r.opts)
	if err != nil {
		return err
	}
	t, err := r.bareRows(o)
	if err != nil {
		return err
	}
	if err := m.readSizes(r, t); err != nil {
		return err
	}
	readEntries := m.readSparse
	if m.dense {
		readEntries = m.readDense
	}
	if err := cmp.Or(readEntries(r, t), t.check(r.graph.Has)); err != nil {
		return err
	}
	return r.addDeclared(m.sizes, "", 1, m.nodes)
}

func parseBanner(banner text.Line, opts *Options) (m *matrix, err error) {
	words := strings.Fields(strings.ToLower(matrixMarketBanner.ReplaceAllString(banner.Text, "")))
	if len(words) == 3 {
		words = append(words, "general")
	}
	if len(words) != 4 || words[0] != "matrix" {
		return nil, banner.Errorf(`want a Matrix Market banner such as "%%%%MatrixMarket matrix coordinate real general"`)
	}
	format, field, symmetry := words[1], words[2], words[3]
	values, knownField := map[string]int{"pattern": 0, "integer": 1, "unsigned-integer": 1, "real": 1, "double": 1, "complex": 2}[field]
	m = &matrix{dense: format == "array", symmetric: symmetry != "general", skew: symmetry == "skew-symmetric", values: values}
	switch {
	case !knownField, !m.dense && format != "coordinate", m.dense && values == 0,
		!slices.Contains([]string{"general", "symmetric", "skew-symmetric", "hermitian"}, symmetry):
		return nil, banner.Errorf("Matrix Market has no matrix of the kind %s", text.Quote(strings.Join(words[1:], " ")))
	case m.dense && opts.choosesColumns():
		return nil, banner.Errorf("a Matrix Market array has no columns to choose from (Columns)")
	case field == "complex" && !opts.choosesColumns():
		err = banner.Errorf("%w: the entries of a complex Matrix Market matrix are not costs", search.ErrBadCost)
	case m.skew && !opts.AllowNegative && !opts.ignoresWeights():
		err = banner.Errorf("%w: half the entries of a skew-symmetric matrix are negative, which only the Bellman-Ford algorithm takes (AllowNegative)", search.ErrBadCost)
	}
	return m, adviseIf(!m.dense, err, "to read its pattern, choose the columns 1 and 2 (Columns)")
}

func (m *matrix) readSizes(r *reader, t *rows) error {
	cells, err := t.Next()
	if err != nil {
		return err
	}
	m.sizes = t.Line
	want, form := 3, "rows, columns and entries"
	if m.dense {
		want, form = 2, "rows and columns"
	}
	var counts []int
	for _, cell := range cells {
		if n, ok := parseCount(cell); ok {
			counts = append(counts, n)
		}
	}
	switch {
	case len(counts) != want || len(cells) != want:
		return m.sizes.Errorf("want the Matrix Market sizes, the numbers of %s, but found %s", form, text.Quote(strings.Join(cells, " ")))
	case counts[0] != counts[1]:
		return m.sizes.Errorf("a Matrix Market matrix of %d rows and %d columns is not square, so it is not a graph", counts[0], counts[1])
	}
	m.nodes = counts[0]
	m.entries = counts[want-1]
	return r.checkNodes(m.sizes, m.nodes)
}

func (m *matrix) readSparse(r *reader, t *rows) error {
	t.width = 2 + m.values
	if !r.opts.choosesColumns() && m.values > 0 {
		t.required = 3
	}
	found, err := t.eachEdge(func(e Edge) error {
		for _, end := range []*string{&e.From, &e.To} {
			n, ok := parseCount(*end)
			if !ok || n < 1 || n > m.nodes {
				return t.Line.Errorf("%s is not among the nodes 1 to %d that line %d declares", text.Quote(*end), m.nodes, m.sizes.Number)
			}
			*end = strings.TrimLeft(*end, "0")
		}
		return adviseOnWeights(m.add(r, e, &t.Numbers))
	})
	return cmp.Or(err, checkCount(m.sizes, m.entries, found))
}

// add adds the edge of an entry, and that of its mirror image if the file leaves that out.
func (m *matrix) add(r *reader, e Edge, numbers *table.Numbers) error {
	if !m.skew || e.Weight == "" || e.From == e.To {
		e.BothWays = m.symmetric
		return r.add(e, numbers)
	}
	if err := r.add(e, numbers); err != nil {
		return err
	}
	mirror := e.reversed()
	mirror.Weight = negate(e.Weight)
	return r.add(mirror, numbers)
}

// negate changes the sign of a number.
func negate(number string) string {
	magnitude := strings.TrimLeft(number, "+-−")
	if magnitude == strings.TrimPrefix(number, "+") {
		return "-" + magnitude
	}
	return magnitude
}

// readDense takes a 0 for no edge, as a sparse matrix would leave that entry out.
func (m *matrix) readDense(r *reader, t *rows) error {
	for column := 1; column <= m.nodes; column++ {
		for row := m.firstRow(column); row <= m.nodes; row++ {
			cells, err := t.Next()
			switch {
			case err != nil:
				return err
			case cells == nil:
				return m.sizes.Errorf("this line declares %d columns, but the file ends in column %d", m.nodes, column)
			case len(cells) > 1:
				return t.Line.Errorf("a Matrix Market array has one entry a line, not %d", len(cells))
			}
			if value, err := t.Numbers.Float(t.Line, cells[0]); err == nil && value == 0 {
				continue
			}
			e := Edge{From: strconv.Itoa(row), To: strconv.Itoa(column), Weight: cells[0], Line: t.Line}
			if err := m.add(r, e, &t.Numbers); err != nil {
				return err
			}
		}
	}
	cells, err := t.Next()
	if cells != nil {
		return t.Line.Errorf("this entry is past the %d columns that line %d declares", m.nodes, m.sizes.Number)
	}
	return err
}

// firstRow returns the first row that a dense matrix lists of a column.
func (m *matrix) firstRow(column int) int {
	switch {
	case m.skew: // its diagonal is 0
		return column + 1
	case m.symmetric:
		return column
	}
	return 1
}
