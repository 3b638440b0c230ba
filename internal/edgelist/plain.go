package edgelist

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
	"github.com/pathfinder/pathfinder/search"
)

// readPlain reads rows of from, to and weight, under any title, header or SNAP comments,
// and returns how many there are.
func (r *reader) readPlain(comments ...text.Line) (int, error) {
	t, err := newRows(r.lines, &r.opts, &edgeSchema, comments...)
	if err != nil {
		return 0, err
	}
	snap := readSNAPComments(t.comments)
	r.opts.Undirected = r.opts.Undirected || snap.undirected
	direction := &direction{reader: r, rows: t}
	addRow := direction.choose()
	weights := weightCensus{rows: t}
	var counts countsDoubt
	if r.opts.Header == graphs.DetectHeader && snap.declaration.Number == 0 {
		counts = newCountsDoubt(t)
	}
	sections := sectionsDoubt{ruledOut: r.opts.choosesColumns()}

	count, err := t.eachEdge(func(e Edge) error {
		snap.see(&e)
		weights.see(&e)
		counts.see(&e)
		sections.see(&e)
		return r.adviseOnHeader(addRow(e), t, e)
	})
	if err != nil {
		return 0, err
	}
	return count, cmp.Or(direction.addWaysBack(), weights.check(), counts.check(), sections.check(), snap.check(count), t.check(r.graph.Has))
}

// adviseOnHeader adds to the error of a first row whose weight is a word.
func (r *reader) adviseOnHeader(err error, t *rows, e Edge) error {
	mayBeHeader := err != nil && t.isAtFirst() && t.header.cells == nil && r.opts.Header == graphs.DetectHeader
	return adviseIf(mayBeHeader && e.Weight != "" && !table.LooksNumeric(e.Weight), err, "if this row names the columns, state that there is a header")
}

// adviseOnWeights adds to an error about a weight, in a dialect whose first columns are the ends.
func adviseOnWeights(err error) error {
	return adviseIf(errors.Is(err, search.ErrBadCost), err, "to ignore the values, choose the columns 1 and 2 (Columns)")
}

// adviseOnComment adds to the error for a line that may end in a comment.
func adviseOnComment(err error, line text.Line) error {
	return adviseIf(strings.Contains(line.Text, " #") || strings.Contains(line.Text, "\t# "), err, "a comment must have a line of its own")
}

// adviseIf adds advice to the cause of a ParseError.
func adviseIf(applies bool, err error, advice string) error {
	if parse, ok := errors.AsType[*graphs.ParseError](err); ok && applies {
		parse.Err = fmt.Errorf("%w; %s", parse.Err, advice)
	}
	return err
}

// percentComment leaves out a name such as %C3%85re, as a web address spells it.
var percentComment = regexp.MustCompile(`^\s*%($|[ %]|[[:alpha:]]{3})`)

// hasPercentComments reports whether % comments stand above numbered nodes, none of which could begin so.
func hasPercentComments(o opening) bool {
	isData := func(line text.Line) bool { return !percentComment.MatchString(line.Text) }
	return len(o.percents) > 0 && len(o.rows) > 0 && !slices.ContainsFunc(o.percents, isData) &&
		table.LooksNumeric(strings.TrimSpace(o.rows[0].Text))
}

func readWithPercentComments(r *reader, o opening) error {
	r.skip(o.percents)
	for i, line := range o.percents {
		o.percents[i].Text = "# " + strings.TrimLeft(line.Text, "% \t")
	}
	_, err := r.readPlain(o.percents...)
	return err
}
