package edgelist

import (
	"strconv"
	"strings"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/text"
)

// The files of algs4 (Sedgewick and Wayne, Algorithms, 4th edition) begin with a line for the
// count of nodes, which are numbered from 0, and one for the count of edges. They do not say
// whether the edges go both ways. Other courses' files have just one such line.

// leadingCounts returns the numbers that stand alone on the first line or two.
func leadingCounts(o opening) []int {
	var counts []int
	for _, line := range o.rows[:min(2, len(o.rows))] {
		n, ok := parseCount(strings.TrimFunc(line.Text, text.IsSeparator))
		if !ok {
			break
		}
		counts = append(counts, n)
	}
	return counts
}

// isCounted takes a single count for a header only if there is said to be one, and it is not a
// title, such as a year, above the names of the columns.
func isCounted(o opening, opts *Options) bool {
	if len(o.percents) > 0 || opts.Header == graphs.WithoutHeader {
		return false
	}
	counts := len(leadingCounts(o))
	return counts == 2 || counts == 1 && opts.Header == graphs.WithHeader && len(o.rows) > 1 && !beginsWithNames(o.rows[1:])
}

// beginsWithNames reports whether the first row is known words, or any words above numbers.
func beginsWithNames(rows []text.Line) bool {
	isKnown := edgeSchema.knows(strings.FieldsFunc(rows[0].Text, text.IsSeparator))
	return !hasDigit(rows[0].Text) && (isKnown || len(rows) > 1 && hasDigit(rows[1].Text))
}

func readCounted(r *reader, o opening) error {
	counts := leadingCounts(o)
	r.skip(o.rows[:len(counts)])
	r.opts.Header = graphs.WithoutHeader
	found, err := r.readPlain()
	if err != nil || len(counts) == 1 {
		return err
	}
	nodes, edges := counts[0], counts[1]
	if err := checkCount(o.rows[1], edges, found); err != nil {
		return err
	}
	if r.graph.Len() > nodes {
		return o.rows[0].Errorf("this line declares %d nodes, but the file has %d", nodes, r.graph.Len())
	}
	if nodes-r.graph.Len() > input.MaxIsolated || !r.isNumberedFromZero(nodes) {
		return nil // The names of any nodes without edges are unknown.
	}
	return r.addDeclared(o.rows[0], "", 0, nodes)
}

// isNumberedFromZero reports whether all nodes are numbers below count.
func (r *reader) isNumberedFromZero(count int) bool {
	numbered := 0
	for n := range count {
		if r.graph.Has(strconv.Itoa(n)) {
			numbered++
		}
	}
	return numbered == r.graph.Len()
}
