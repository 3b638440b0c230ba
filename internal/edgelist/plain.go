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
)

// readPlain reads rows of from, to and weight, under any title, header or SNAP comments,
// and returns how many there are.
func (r *reader) readPlain() (int, error) {
	t, err := newRows(r.lines, &r.opts, &edgeSchema)
	if err != nil {
		return 0, err
	}
	snap := readSNAPComments(t.comments)
	r.opts.Undirected = r.opts.Undirected || snap.undirected
	direction := r.chooseDirection(t)
	weights := weightCensus{rows: t}
	var counts countsDoubt
	if r.opts.Header == graphs.DetectHeader && snap.declaration.Number == 0 {
		counts = newCountsDoubt(t)
	}
	sections := sectionsDoubt{ruledOut: r.opts.choosesColumns()}

	for {
		e, more, err := t.nextEdge()
		if err != nil {
			return 0, err
		}
		if !more {
			break
		}
		if err := direction.add(e); err != nil {
			return 0, r.adviseOnHeader(err, t, e, snap.rows == 0)
		}
		snap.see(&e)
		weights.see(&e)
		counts.see(&e)
		sections.see(&e)
	}
	return snap.rows, cmp.Or(direction.finish(), weights.check(), counts.check(), sections.check(), snap.check(), t.check(r.graph.Has))
}

// adviseOnHeader adds to the error of a first row whose weight is a word.
func (r *reader) adviseOnHeader(err error, t *rows, e Edge, first bool) error {
	if !first || t.header.cells != nil || r.opts.Header != graphs.DetectHeader || e.Weight == "" || table.LooksNumeric(e.Weight) {
		return err
	}
	return advise(err, "if this row names the columns, state that there is a header")
}

// advise adds advice to the cause of a ParseError.
func advise(err error, advice string) error {
	if parse, ok := errors.AsType[*graphs.ParseError](err); ok {
		parse.Err = fmt.Errorf("%w; %s", parse.Err, advice)
	}
	return err
}

// percentComment leaves out a name such as %C3%85re, as a web address spells it.
var percentComment = regexp.MustCompile(`^\s*%($|[ %]|[[:alpha:]]{3})`)

// hasPercentComments reports whether % comments stand above numbered nodes, none of which could begin so.
func hasPercentComments(o opening, _ *Options) bool {
	isData := func(line text.Line) bool { return !percentComment.MatchString(line.Text) }
	return len(o.percents) > 0 && len(o.rows) > 0 && !slices.ContainsFunc(o.percents, isData) &&
		table.LooksNumeric(strings.TrimSpace(o.rows[0].Text))
}

func readWithPercentComments(r *reader, o opening) error {
	r.skip(o.percents)
	for i, line := range o.percents {
		o.percents[i].Text = "# " + strings.TrimLeft(line.Text, "% \t")
	}
	r.lines.Unread(o.percents...)
	_, err := r.readPlain()
	return err
}
