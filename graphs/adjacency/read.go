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
// docs/formats.md has the details.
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
