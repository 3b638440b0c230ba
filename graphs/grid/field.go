package grid

import (
	"context"
	"image"

	"github.com/pathfinder/pathfinder/internal/gridsearch"
	"github.com/pathfinder/pathfinder/internal/world"
	"github.com/pathfinder/pathfinder/search"
)

// A Field is a flow field, also known as a Dijkstra map: for every cell, the cost of going
// to the best of some targets, and the first step. One Field guides any number of units.
//
// It takes 9 bytes a cell, or MaxMemory if that is less, and up to 32 a target. Once warm, building it again
// allocates nothing. Any number of goroutines may read it, while none builds it.
//
// An edit of the grid empties the Field, so that it never leads into a new wall.
// [Field.Err] then says so, until [Field.Update] repairs it.
type Field struct {
	// SkipBlocked makes Build, and the updates after it, pass over the targets that are blocked, avoided or
	// off the map, which would otherwise fail it. An update takes a target up again once it is open.
	// If none is left, the field is empty and there is no error. Set it before Build.
	SkipBlocked bool

	field   gridsearch.Field
	builder gridsearch.Builder[image.Point]
}

// NewField returns an empty Field for g.
//
//go:noinline // or its caller's package would compile the generic code
func (g *Grid) NewField() *Field {
	if g == nil {
		return new(Field)
	}
	return &Field{builder: gridsearch.NewBuilder[image.Point]((*front)(g))}
}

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
//
// A MaxMemory must hold the rows that the field reaches, and three more on each side.
func (f *Field) Build(ctx context.Context, q search.Query[image.Point, float64]) error {
	if f.builder == nil {
		return errNoGrid
	}
	return f.builder.Build(ctx, &f.field, q, f.SkipBlocked)
}

// Update gives the field, after edits, the costs or the error that the last [Field.Build] would give now.
// It repairs only the routes that the edits have changed, and at worst takes little longer than Build.
//
// The MaxExpanded of that query applies to each call, and Update goes on with any work that is paused,
// even if there have been more edits since. So a game can call it once a frame, if MaxExpanded is
// well above the number of cells whose routes a frame's edits change.
//
// With Avoid or Reprice, though, every edit starts the build again, so it must finish between two edits.
// Update cannot tell that their answers have changed with no edit: call Build then.
func (f *Field) Update(ctx context.Context) error { return f.field.Update(ctx) }

// Resume goes on with a paused build or update for at most maxExpanded more cells, of which 0 is no
// limit. If the grid has been edited, it returns [search.ErrChanged]. With nothing to resume
// it returns [search.ErrBadQuery].
func (f *Field) Resume(ctx context.Context, maxExpanded int) error {
	return f.field.Resume(ctx, maxExpanded)
}

// Paused reports whether the last call stopped where [Field.Resume] can go on.
func (f *Field) Paused() bool { return f.field.Paused() }

// Err returns nil if the field is complete and up to date. It returns [search.ErrChanged]
// if the grid has been edited since Build or Update, and otherwise the error that stopped that.
func (f *Field) Err() error { return f.field.Err() }

// Cost returns the cost of going from p to the best target, counting that target's entry of
// StartCosts. It is +Inf if the field has no way from p.
func (f *Field) Cost(p image.Point) float64 { return f.field.Cost(world.Cell{At: p}) }

// Next returns the cell to step to from p. It returns p and false on arrival, or if the
// field has no way from p.
func (f *Field) Next(p image.Point) (image.Point, bool) {
	next, ok := f.field.Next(world.Cell{At: p})
	return next.At, ok
}
