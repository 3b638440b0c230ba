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

// A dialect is a kind of file that can be told by its opening.
type dialect struct {
	matches func(opening, *Options) bool
	read    func(*reader, opening) error
}

// dialects are tried in order. The dialects that a header's columns show are in direction.go.
var dialects = []dialect{
	{isMatrixMarket, readMatrixMarket},
	{isKONECT, readKONECT},
	{hasPercentComments, readWithPercentComments},
	{isNetworkX, readNetworkX},
	{isCounted, readCounted},
	{isForeign, refuseForeign},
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
			o.percents = append(o.percents, line)
		} else {
			o.rows = append(o.rows, line)
		}
		return len(o.rows) < table.SampleSize
	})
	return o
}

// Read reads the edges of a file into graph.
func Read(lines *text.Scanner, opts Options, graph Graph) error {
	r := &reader{lines: lines, opts: opts, graph: graph}
	o := peekOpening(lines)
	if err := lines.Err(); err != nil {
		return err
	}
	for _, d := range dialects {
		if d.matches(o, &opts) {
			return d.read(r, o)
		}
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

// skip passes over lines of the opening.
func (r *reader) skip(lines []text.Line) {
	for range lines {
		r.lines.ScanData()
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

// addDeclared adds those of the count nodes from first that no edge has named.
func (r *reader) addDeclared(declaration text.Line, first, count int) error {
	if count-r.graph.Len() > input.MaxIsolated {
		return cmp.Or(r.checkNodes(declaration, count), declaration.Errorf("this line declares %d nodes, far more than the edges join", count))
	}
	for i := range count {
		r.graph.AddNode(strconv.Itoa(first + i))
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
