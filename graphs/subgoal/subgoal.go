// Package subgoal prepares a [grid.Grid] that does not change, and then finds cheapest
// paths on it in microseconds.
//
// A cheapest path needs to turn only at the convex corners of walls. [Build] puts a subgoal
// at each corner, and joins those that are directly reachable from one another (Uras, Koenig
// and Hernández, 2013). It then labels each subgoal with its costs to a few others, its hubs,
// so that any two subgoals share a hub on a cheapest path between them (Akiba, Iwata and
// Yoshida, 2013). A query links each end to the subgoals around it and compares their labels.
// It does no search, and takes time linear in those labels and in the path.
//
// Every diagonal rule is covered. On a map that has terrain costs, is too cluttered, or has
// been edited since, the grid's own search answers instead: see [Index.Fallback].
package subgoal

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/search"
)

// These are the reasons that [Index.Fallback] gives.
var (
	// ErrUneven means that steps of one kind differ in cost or are free, or that a
	// diagonal step does not cost from one to two straight ones.
	ErrUneven = errors.New("the map's step costs are uneven")
	// ErrOverBudget means that the build reached the bounds that [Options.MaxMemory]
	// sets, or that a side of the map is longer than 32,767 cells.
	ErrOverBudget = errors.New("the map is too cluttered or too large for the build's budget")
	// ErrEdited means that the grid has been edited since the index was built or read.
	ErrEdited = errors.New("the map was edited after it was prepared")
)

var (
	errNoGrid   = fmt.Errorf("%w: there is no grid to prepare", search.ErrBadQuery)
	errNotBuilt = fmt.Errorf("%w: an index must come from Build or Read", search.ErrBadQuery)
)

// Options adjust [Build]. A nil *Options is the same as the zero Options.
type Options struct {
	// MaxMemory bounds the bytes that the build holds, and in proportion its time. The
	// default is 256 for each cell, and 16 MiB at least. No build gets more than 2 GiB,
	// or 512 MiB where addresses have 32 bits.
	MaxMemory int64

	// Progress is told from time to time how many subgoals have been ranked. Unless Build
	// returns an error, the last call has done equal to total.
	Progress func(done, total int64)
}

// An Index is a grid prepared for queries. Any number of goroutines may use it, as long as
// none edits the grid meanwhile.
//
// It keeps 28 bytes a cell, or 16 with four moves, and 24 for each entry of a label.
type Index struct {
	grid        *grid.Grid
	revision    uint64 // of the grid that was prepared
	fingerprint fingerprint

	declined error // why there are no subgoals and labels, or nil
	subgoals *subgoals
	labels   *labels
	queries  sync.Pool // of *query
}

// Build prepares g, which takes a second or two at most for a game map of 512×512 cells.
//
// Its time and memory are at most linear in the number of cells. A map that it cannot help
// with is not an error: the index then passes its queries to g, and [Index.Fallback] says why.
//
// Work is counted and not timed, so a map gets the same index on every machine.
func Build(ctx context.Context, g *grid.Grid, opts *Options) (*Index, error) {
	if opts == nil {
		opts = new(Options)
	}
	if opts.MaxMemory < 0 {
		return nil, fmt.Errorf("%w: MaxMemory is %d", search.ErrBadQuery, opts.MaxMemory)
	}
	x, l, err := newIndex(ctx, g)
	if err != nil {
		return nil, err
	}
	report := progress{callback: opts.Progress}
	switch err := x.prepare(l, newMeter(ctx, opts.MaxMemory, len(l.moves)), &report); {
	case errors.Is(err, ErrUneven), errors.Is(err, ErrOverBudget):
		x.declined = err
	case err != nil:
		return nil, err
	}
	report.finish()
	return x, nil
}

// newIndex returns an index of g that has no subgoals yet, and the layout to make them from.
func newIndex(ctx context.Context, g *grid.Grid) (*Index, *layout, error) {
	if g == nil || g.Bounds().Empty() {
		return nil, nil, errNoGrid
	}
	l, err := survey(ctx, g)
	if err != nil {
		return nil, nil, err
	}
	return &Index{grid: g, revision: g.Revision(), fingerprint: l.fingerprint}, l, nil
}

// prepare builds the subgoals and labels.
func (x *Index) prepare(l *layout, m *meter, report *progress) error {
	s, edges, err := newGraph(l, m)
	if err != nil {
		return err
	}
	f, err := growForest(edges, m, report)
	if err != nil {
		return err
	}
	return x.adopt(s, f, m)
}

// adopt makes x answer from a forest. After an error it leaves x as it was.
func (x *Index) adopt(s *subgoals, f forest, m *meter) error {
	labels, err := newLabels(s, f, m)
	if err != nil {
		return err
	}
	x.subgoals = s
	x.labels = labels
	return nil
}

// Fallback returns nil if x answers from what it has prepared. Otherwise x passes each query
// to the grid, whose answers are as right but slower, and Fallback returns the reason:
// [ErrUneven], [ErrOverBudget] or [ErrEdited].
func (x *Index) Fallback() error {
	switch {
	case !x.isBuilt():
		return errNotBuilt
	case x.grid.Revision() != x.revision:
		return ErrEdited
	}
	return x.declined
}

func (x *Index) isBuilt() bool { return x != nil && x.grid != nil }
