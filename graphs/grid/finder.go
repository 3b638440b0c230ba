package grid

import (
	"context"
	"fmt"
	"image"

	"github.com/pathfinder/pathfinder/internal/gridsearch"
	"github.com/pathfinder/pathfinder/search"
)

// A Finder answers queries as [Grid.FindQuery] does, in memory that it keeps, and can
// pause a search and resume it. Once that memory has grown to suit the queries, the grid's
// own engines allocate nothing. For that, a Finder reuses the slices of its result, and
// the error that names a bad start or goal: both are valid until its next call.
//
// A Finder takes up to 12 bytes a cell. It belongs to one goroutine, and runs one query
// at a time: a call from one of its own callbacks gets [search.ErrBadQuery].
type Finder struct {
	// SkipBlocked passes over the goals that are blocked, avoided or off the map, which would
	// otherwise fail the query. If no other is left, the error is search.ErrNoPath. Closest overrides it.
	SkipBlocked bool

	finder gridsearch.Finder[image.Point]
}

var errNoGrid = fmt.Errorf("%w: a Finder or Field must come from a Grid", search.ErrBadQuery)

// NewFinder returns a Finder for g, which may be edited between its queries.
//
//go:noinline // or its caller's package would compile the generic code
func (g *Grid) NewFinder() *Finder {
	if g == nil {
		return new(Finder)
	}
	return &Finder{finder: gridsearch.NewFinder[image.Point]((*front)(g))}
}

// Find is [Finder.FindQuery] from one start to one goal.
func (f *Finder) Find(ctx context.Context, start, goal image.Point) (search.Result[image.Point, float64], error) {
	if f.finder == nil {
		return search.Result[image.Point, float64]{}, errNoGrid
	}
	return f.finder.Find(ctx, start, goal, f.SkipBlocked)
}

// FindQuery begins a search, and abandons any that is paused. If MaxExpanded or the
// context stops it, [Finder.Resume] can go on. The caller may reuse the slices of q at once.
//
// To make no garbage, reuse the query's slices and closures, as new ones are allocated on the heap.
func (f *Finder) FindQuery(ctx context.Context, q search.Query[image.Point, float64]) (search.Result[image.Point, float64], error) {
	if f.finder == nil {
		return search.Result[image.Point, float64]{}, errNoGrid
	}
	return f.finder.FindQuery(ctx, q, f.SkipBlocked)
}

// Resume goes on with a paused search for at most maxExpanded more expansions, of which 0
// is no limit. The final result is that of an uninterrupted search.
//
// If the grid has been edited, it ends the search with [search.ErrChanged]. With no search
// to resume it returns [search.ErrBadQuery].
func (f *Finder) Resume(ctx context.Context, maxExpanded int) (search.Result[image.Point, float64], error) {
	if f.finder == nil {
		return search.Result[image.Point, float64]{}, errNoGrid
	}
	return f.finder.Resume(ctx, maxExpanded)
}

// Paused reports whether the last search stopped where [Finder.Resume] can go on.
func (f *Finder) Paused() bool { return f.finder != nil && f.finder.Paused() }
