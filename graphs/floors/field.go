package floors

import (
	"context"

	"github.com/pathfinder/pathfinder/internal/gridsearch"
	"github.com/pathfinder/pathfinder/internal/world"
	"github.com/pathfinder/pathfinder/search"
)

// A Field is a [grid.Field] across floors: for every cell, the cost of going to the best of some targets, and
// the first step or link. Any number of goroutines may read it, while none builds it.
//
// An edit of a floor, a link or a lock empties it, until [Field.Update] repairs it.
type Field struct {
	// SkipBlocked makes Build, and the updates after it, pass over the targets that are blocked, locked, avoided
	// or off the map, which would otherwise fail it. An update takes a target up again once it is open.
	// If none is left, the field is empty and there is no error. Set it before Build.
	SkipBlocked bool

	field   gridsearch.Field
	builder gridsearch.Builder[Cell]
}

// NewField returns an empty Field for m and its keys.
//
//go:noinline // or its caller's package would compile the generic code
func (m *Map) NewField() *Field { return &Field{builder: gridsearch.NewBuilder[Cell]((*front)(m))} }

// Build is [grid.Field.Build]: the Starts of q are the targets. It takes 9 bytes for each cell of every floor.
// A MaxMemory must hold all the rows from the first that it reaches to the last, with any floors between.
//
// A link that costs under a hundredth of a step but is not free, or over a billion steps, makes it up
// to ten times as slow.
func (f *Field) Build(ctx context.Context, q search.Query[Cell, float64]) error {
	if f.builder == nil {
		return errNoMap
	}
	return f.builder.Build(ctx, &f.field, q, f.SkipBlocked)
}

// Update is [grid.Field.Update]: it repairs the routes that edits have changed.
func (f *Field) Update(ctx context.Context) error { return f.field.Update(ctx) }

// Resume is [grid.Field.Resume]: it goes on with a paused build or update.
func (f *Field) Resume(ctx context.Context, maxExpanded int) error {
	return f.field.Resume(ctx, maxExpanded)
}

// Paused reports whether the last call stopped where [Field.Resume] can go on.
func (f *Field) Paused() bool { return f.field.Paused() }

// Err returns nil if the field is complete and up to date. It returns [search.ErrChanged]
// if the world has been edited since Build or Update, and otherwise the error that stopped that.
func (f *Field) Err() error { return f.field.Err() }

// Cost returns the cost of going from c to the best target, counting that target's entry of
// StartCosts. It is +Inf if the field has no way from c.
func (f *Field) Cost(c Cell) float64 { return f.field.Cost(world.Cell(c)) }

// Next returns the cell to go to from c, by a step or a link. It returns c and false on arrival, or if the
// field has no way from c.
func (f *Field) Next(c Cell) (Cell, bool) {
	next, ok := f.field.Next(world.Cell(c))
	return Cell(next), ok
}
