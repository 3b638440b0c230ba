package adjacency

import (
	"cmp"
	"io"
	"strconv"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/edgelist"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/text"
	"github.com/pathfinder/pathfinder/search"
)

// Options state what a reader would otherwise work out. A nil *Options is the
// same as the zero Options.
type Options struct {
	Separator   rune          // between cells; a space stands for any run of spaces and tabs
	DecimalMark rune          // '.' or ','; the other may then group thousands
	Header      graphs.Header // whether the first row names the columns
	Undirected  bool          // whether each edge goes both ways
	Limits      graphs.Limits

	// Columns chooses the columns from, to and weight, each by its name in the header
	// or by its number from 1. If the third is empty, every edge costs 1. For
	// [ReadCoordinates] they are the name, the latitude and the longitude.
	Columns [3]string

	// AllowNegative admits weights below 0, for [search.Searcher.BellmanFord]. An edge that
	// has one and goes both ways is a negative cycle. In pgRouting's columns a negative
	// number still means that there is no edge.
	AllowNegative bool
}

// Read reads a graph with named nodes, as in Read[float64](r, nil).
//
// An edge list has a row "from, to, weight" per edge; the weight is 1 if left out. A file
// that shows itself to be of DIMACS, Matrix Market, KONECT, SNAP, algs4, NetworkX, pgRouting,
// Gephi or OSMnx is read by that format's rules. A weight that is NaN or -Inf, does not fit
// C, or is negative without AllowNegative is refused. So is a line whose meaning is in doubt.
// docs/formats.md has the common cases.
//
// # Plain lists
//
// The separator is the one that the header shows, or else the first of tab, semicolon, bar and comma
// that splits most of the first 64 rows, or else spaces. A quoted cell may hold up to 1,000 line breaks,
// and a row 65,536 cells. Up to five lines of title may come first, and a rule of dashes may follow the
// header. In a file whose nodes are numbers, % also begins a comment at the top.
//
// A column's name matches regardless of case and punctuation, unless another matches exactly. Names such
// as id, sign and timestamp are not the weight unless Columns says so. Of three columns, names such as dest_city and
// origin_city say which end comes first. A row wider than its header is refused, unless all add a weight to a
// header of two names.
//
// # Lines in doubt
//
// Each of these is refused, as it has two readings. Its error says how to settle it.
//
//   - A header of unknown words, or a title, that names a node; or "A B n/a" above weighted rows.
//   - Rows such as "1 10 20" and "2 20 30" under a header of two names, which may have R's row names.
//   - The nodes 2 and 2.0.
//   - "5 3" above three rows of five nodes, or above weighted rows, which may be the counts.
//   - An empty weight among weights, or under a header with a weight column.
//   - A comment that could be a row, such as "#00ff00,B,C,1". But "#A,B,1" is a comment if A is a node.
//   - Rows such as "A, 45.1, 21.0" before or after the edges, which may be places.
//   - Three rows of three numbers with 0 on the diagonal, which may be a matrix.
//
// # Dialects
//
//   - Matrix Market: the matrix must be square, and its nodes run from 1. A pattern costs 1, and a
//     skew-symmetric entry goes back with the opposite sign, so it needs AllowNegative. A repeated entry
//     is a parallel edge. In an array, 0 is no edge. To ignore negative or complex values,
//     set Columns to 1 and 2.
//   - KONECT: the third column is the weight unless the file is unweighted, signed or positive, and the fourth
//     is ignored. Declared nodes exist without edges, unless there are over 65,536 of those. A dynamic file
//     needs Columns.
//   - SNAP: "# Nodes: n Edges: m" may count an edge once that is listed both ways, and
//     "# FromNodeId ToNodeId Sign" is a header.
//   - algs4 and NetworkX do not say whether they are undirected. A NetworkX edge with no weight costs 1.
//     If none has one, another known name such as length serves. Columns may be 1, 2 and any attribute.
//   - pgRouting: a chosen weight such as cost_s is paired with reverse_cost_s, or else serves both ways.
//     Choosing reverse_cost itself makes a row at most one edge.
//   - OSMnx: if oneway is false or empty, the way back is added unless the file lists it, and -1 turns the
//     edge round. Under other names than u and v, only a row with the same weight is the way back.
func Read[C search.Cost](r io.Reader, opts *Options) (*Graph[string, C], error) {
	opts = cmp.Or(opts, new(Options))
	s := text.NewScanner(r, opts.Limits)
	if opts.Separator == 0 && isDIMACS(s, "a") {
		return readDIMACS[string, C](s, opts, strconv.Itoa)
	}
	edges := collector[C]{builder: Builder[string, C]{AllowNegative: opts.AllowNegative}}
	if err := edgelist.Read(s, edgelist.Options(*opts), &edges); err != nil {
		return nil, err
	}
	if err := edges.checkSpellings(); err != nil && opts.Columns == [3]string{} {
		return nil, err
	}
	return build(&edges.builder)
}

// ReadDIMACS reads a DIMACS .gr file, with or without its "p" line, and keeps its
// nodes as numbers. That takes less memory than [Read].
//
// Any line that begins with c is a comment. With the "p" line, nodes run from 1, the count of arcs must match,
// and at most 65,536 more nodes may be declared than the arcs could join. Without it, the nodes are the numbers
// that occur.
func ReadDIMACS[C search.Cost](r io.Reader, opts *Options) (*Graph[int, C], error) {
	opts = cmp.Or(opts, new(Options))
	return readDIMACS[int, C](text.NewScanner(r, opts.Limits), opts, func(n int) int { return n })
}

// build is Build with a reader's errors.
func build[N comparable, C search.Cost](b *Builder[N, C]) (*Graph[N, C], error) {
	if b.table().Len() == 0 {
		return nil, input.Errorf("the file has no edges")
	}
	g, err := b.Build()
	return g, input.Fail(err)
}
