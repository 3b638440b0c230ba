package grid

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"

	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// A Field is a flow field, also known as a Dijkstra map: for every cell, the cost of going
// to the best of some targets, and the first step. One Field guides any number of units.
//
// It takes 9 bytes a cell, or MaxMemory if that is less, and 24 a target. Once warm, building it again
// allocates nothing. Any number of goroutines may read it, while none builds it.
//
// An edit of the grid empties the Field, so that it never leads into a new wall.
// [Field.Err] then says that it must be built again.
type Field struct {
	grid    *Grid
	monitor monitor
	engine  dijkstra
	err     error // of the last call
}

// fieldFeatures are those that a Field supports, or has no use for.
const fieldFeatures = plain.Basic | plain.ManyStarts | plain.NoGoals | plain.StartCosts | plain.MaxCost |
	plain.Avoid | plain.Reprice | plain.Heuristic | plain.Weight | plain.FIFO | plain.Closest | plain.RecordEdges

var errNotBuilt = fmt.Errorf("%w: the Field has not been built", search.ErrBadQuery)

// NewField returns an empty Field for g.
func (g *Grid) NewField() *Field { return &Field{grid: g} }

// Build works the field out, by Dijkstra's algorithm along canonical paths (Sturtevant and
// Rabin, 2016), in time about linear in the cells that it reaches. Its costs are those of a
// [search.Searcher.Tree] of the reverse graph.
//
// The Starts of q are the targets. StartCosts adds a cost to arriving at each, so that a
// target that is worth less draws units only from nearby. MaxCost bounds the field, and
// Avoid and Reprice apply to steps as a unit takes them. A query with Goals, IsGoal,
// MaxDepth or an Observer gets [search.ErrBadQuery].
//
// If MaxExpanded or the context stops it, [Field.Resume] can go on. Meanwhile the cells
// nearest to the targets already have their final answers, and the others none. An error
// that names a bad target is valid until the next call.
func (f *Field) Build(ctx context.Context, q search.Query[image.Point, float64]) error {
	if err := f.monitor.checkIdle(f.grid); err != nil {
		return err
	}
	f.monitor.begin(ctx, f.grid, &q)
	defer f.monitor.leave()
	f.grid.updatePrices()

	f.engine.clear(f.grid)
	f.err = errNotBuilt // in case a callback panics
	if err := f.checkQuery(ctx, &q); err != nil {
		f.err = err
		return err
	}
	f.engine.start(&q, &f.monitor)
	f.err = f.engine.advance()
	return f.Err()
}

// Resume goes on with a paused build for at most maxExpanded more cells, of which 0 is no
// limit. If the grid has been edited, it returns [search.ErrChanged]. With nothing to resume
// it returns [search.ErrBadQuery].
func (f *Field) Resume(ctx context.Context, maxExpanded int) error {
	if err := f.monitor.resume(ctx, f.grid, maxExpanded); err != nil {
		return err
	}
	defer f.monitor.leave()
	f.err = f.engine.advance()
	return f.Err()
}

// Paused reports whether the build stopped where [Field.Resume] can go on.
func (f *Field) Paused() bool { return f.monitor.meter.Paused }

// Err returns nil if the field is complete and up to date. It returns [search.ErrChanged]
// if the grid has been edited since Build, and otherwise the error that stopped the build.
func (f *Field) Err() error {
	switch {
	case f.engine.grid == nil:
		return errNotBuilt
	case f.monitor.revision != f.grid.revision:
		return search.ErrChanged
	}
	return f.err
}

// Cost returns the cost of going from p to the best target, counting that target's entry of
// StartCosts. It is +Inf if the field has no way from p.
func (f *Field) Cost(p image.Point) float64 {
	if !f.hasWayFrom(p) {
		return math.Inf(1)
	}
	return *f.engine.cost(f.grid.cell(p))
}

// Next returns the cell to step to from p. It returns p and false on arrival, or if the
// field has no way from p.
func (f *Field) Next(p image.Point) (image.Point, bool) {
	if !f.hasWayFrom(p) {
		return p, false
	}
	entered := f.engine.mark(f.grid.cell(p)).entered()
	if entered == nowhere {
		return p, false
	}
	return spotOf(p).moved(opposite(entered), 1).point(), true
}

func (f *Field) hasWayFrom(p image.Point) bool {
	g := f.engine.grid
	return g != nil && g.revision == f.monitor.revision && g.contains(p) && f.engine.isFinal(g.cell(p))
}

func (f *Field) checkQuery(ctx context.Context, q *query) error {
	if len(q.Goals) > 0 || q.IsGoal != nil || q.MaxDepth != nil || q.Observer != nil {
		return fmt.Errorf("%w: a Field heads for Starts, and takes no Goals, IsGoal, MaxDepth or Observer", search.ErrBadQuery)
	}
	if !plain.FeaturesOf(q).Only(fieldFeatures) {
		// The query is malformed, and the generic engine says how.
		_, err := search.New(f.grid).Tree(ctx, *q)
		return cmp.Or(err, search.ErrBadQuery)
	}
	return nil
}
