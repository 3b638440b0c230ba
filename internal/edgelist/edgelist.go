// Package edgelist reads the many kinds of file that list a graph's edges, one to a row.
//
// [Read] picks a dialect by how the file begins. Each dialect has a file here, and passes
// the text of its edges to a [Graph]. A line is passed over only where that is certain; any
// doubt becomes an error that says how to settle it.
package edgelist

import (
	"cmp"
	"regexp"
	"strconv"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
)

// Options are adjacency.Options.
type Options struct {
	Separator     rune
	DecimalMark   rune
	Header        graphs.Header
	Undirected    bool
	Limits        graphs.Limits
	Columns       [3]string
	AllowNegative bool
}

func (o *Options) choosesColumns() bool { return o.Columns != [3]string{} }

func (o *Options) ignoresWeights() bool { return o.choosesColumns() && o.Columns[weightColumn] == "" }

// An Edge is an edge as a file spells it.
type Edge struct {
	From, To string
	Weight   string // "" is 1
	BothWays bool
	Line     text.Line
}

// A Graph receives what a file holds.
type Graph interface {
	AddNode(name string)
	// AddEdge returns an error if the weight, which numbers can parse, is not a usable cost.
	AddEdge(e Edge, numbers *table.Numbers) error
	Has(name string) bool
	Len() int
}

// An opening is the first lines of a file that are neither blank nor # comments: any that
// begin with %, and a sample of the rest.
type opening struct {
	percents []text.Line
	rows     []text.Line
}

var percentLine = regexp.MustCompile(`^\s*%`)

func peekOpening(lines *text.Scanner) opening {
	var o opening
	lines.Peek(func(line text.Line) bool {
		if len(o.rows) == 0 && percentLine.MatchString(line.Text) {
			o.percents = append(o.percents[:min(len(o.percents), table.MaxComments)], line)
		} else {
			o.rows = append(o.rows, line)
		}
		return len(o.rows) < table.SampleSize
	})
	return o
}

// Read reads the edges of a file into graph.
func Read(lines *text.Scanner, opts Options, graph Graph) error {
	trimAll(opts.Columns[:])
	r := &reader{lines: lines, opts: opts, graph: graph}
	// The dialects that a header's columns show are in direction.go.
	switch o := peekOpening(lines); {
	case lines.Err() != nil:
		return lines.Err()
	case len(o.percents) > 0 && matrixMarketBanner.MatchString(o.percents[0].Text):
		return readMatrixMarket(r, o)
	case len(o.percents) > 0 && konectKinds.MatchString(o.percents[0].Text):
		return readKONECT(r, o)
	case hasPercentComments(o):
		return readWithPercentComments(r, o)
	case isNetworkX(o):
		return readNetworkX(r, o)
	case isCounted(o, &opts):
		return readCounted(r, o)
	case !opts.choosesColumns() && foreignFormat(o) != "":
		return refuse(o.rows[0], foreignFormat(o))
	}
	_, err := r.readPlain()
	return err
}

// A reader holds what every dialect needs.
type reader struct {
	lines *text.Scanner
	opts  Options
	graph Graph
}

// skip passes over the lines of the opening, up to the last of these.
func (r *reader) skip(lines []text.Line) {
	for more := true; more; {
		more = r.lines.Scan() && r.lines.Line.Number < lines[len(lines)-1].Number
	}
}

func (r *reader) add(e Edge, numbers *table.Numbers) error {
	e.BothWays = e.BothWays || r.opts.Undirected
	if err := r.graph.AddEdge(e, numbers); err != nil {
		return e.Line.FailAtCell(e.Weight, err)
	}
	return r.checkNodes(e.Line, r.graph.Len())
}

func (r *reader) checkNodes(line text.Line, nodes int) error {
	if limit := r.lines.Limits.MaxNodes; nodes > limit {
		return line.Fail(input.TooLarge("MaxNodes", limit, "nodes"))
	}
	return nil
}

// addDeclared adds those of the count nodes from first that no edge has named. Their names have a prefix.
func (r *reader) addDeclared(declaration text.Line, prefix string, first, count int) error {
	if count-r.graph.Len() > input.MaxIsolated {
		return cmp.Or(r.checkNodes(declaration, count), declaration.Errorf("this line declares %d nodes, far more than the edges join", count))
	}
	for i := range count {
		r.graph.AddNode(prefix + strconv.Itoa(first+i))
	}
	return r.checkNodes(declaration, r.graph.Len())
}

// parseCount parses a number of nodes or edges.
func parseCount(s string) (int, bool) {
	n, err := strconv.ParseUint(s, 10, 31)
	return int(n), err == nil
}

// checkCount compares the edges that a line declares with those that the file has.
func checkCount(declaration text.Line, declared, found int) error {
	if declared != found {
		return declaration.Errorf("this line declares %d edges, but the file has %d", declared, found)
	}
	return nil
}
