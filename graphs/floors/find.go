package floors

import (
	"context"
	"fmt"
	"image"

	"github.com/pathfinder/pathfinder/internal/gridsearch"
	"github.com/pathfinder/pathfinder/internal/world"
	"github.com/pathfinder/pathfinder/search"
)

var finders gridsearch.Pool[Cell]

// Find returns a cheapest path, as [grid.Grid.Find] does: by jump point search, or by A* where that suits the
// floors better. A goal that no path leads to gets search.ErrNoPath with no search.
//
// The jumps stop at doors and at the ends of links. The estimate is the cost of the cheapest way if the floors
// were empty. That takes each query some microseconds for a few dozen links, and up to a millisecond for thousands.
func (m *Map) Find(ctx context.Context, start, goal Cell) (search.Result[Cell, float64], error) {
	return finders.Find(ctx, (*front)(m), start, goal)
}

// FindQuery is [Map.Find] for any query, on the terms of [grid.Grid.FindQuery]. An Observer, though, always
// goes to the generic A*, as does every query if any one floor would on its own.
//
// Closest gives the path to the nearest cell that it has reached on a goal's own floor, or failing that, to the one
// that seems nearest on another. The generic A* ranks cells by [Map.Estimate] alone, which says little among many
// or cheap links.
func (m *Map) FindQuery(ctx context.Context, q search.Query[Cell, float64]) (search.Result[Cell, float64], error) {
	return finders.FindQuery(ctx, (*front)(m), &q, gridsearch.ByTheMap)
}

// A Finder is a [grid.Finder] for a Map: it answers queries in slices, and without garbage. The slices of its
// result, and an error that names a bad start or goal, are valid until its next call. It belongs to one goroutine.
type Finder struct {
	// SkipBlocked passes over the goals that are blocked, locked, avoided or off the map, which would
	// otherwise fail the query. If no other is left, the error is search.ErrNoPath. Closest overrides it.
	SkipBlocked bool

	finder gridsearch.Finder[Cell]
}

var errNoMap = fmt.Errorf("%w: a Finder or Field must come from a Map", search.ErrBadQuery)

// NewFinder returns a Finder for m and its keys. The world may be edited between its queries.
//
//go:noinline // or its caller's package would compile the generic code
func (m *Map) NewFinder() *Finder { return &Finder{finder: gridsearch.NewFinder[Cell]((*front)(m))} }

// Find is [Finder.FindQuery] from one start to one goal.
func (f *Finder) Find(ctx context.Context, start, goal Cell) (search.Result[Cell, float64], error) {
	if f.finder == nil {
		return search.Result[Cell, float64]{}, errNoMap
	}
	return f.finder.Find(ctx, start, goal, f.SkipBlocked)
}

// FindQuery begins a search, and abandons any that is paused. If MaxExpanded or the
// context stops it, [Finder.Resume] can go on. The caller may reuse the slices of q at once.
func (f *Finder) FindQuery(ctx context.Context, q search.Query[Cell, float64]) (search.Result[Cell, float64], error) {
	if f.finder == nil {
		return search.Result[Cell, float64]{}, errNoMap
	}
	return f.finder.FindQuery(ctx, q, f.SkipBlocked)
}

// Resume is [grid.Finder.Resume]. Any edit of a floor, a link or a lock ends the search with search.ErrChanged.
func (f *Finder) Resume(ctx context.Context, maxExpanded int) (search.Result[Cell, float64], error) {
	if f.finder == nil {
		return search.Result[Cell, float64]{}, errNoMap
	}
	return f.finder.Resume(ctx, maxExpanded)
}

// Paused reports whether the last search stopped where [Finder.Resume] can go on.
func (f *Finder) Paused() bool { return f.finder != nil && f.finder.Paused() }

// A front is a Map as the engines see it.
type front Map

func (f *front) View() world.View                   { return (*Map)(f).view() }
func (f *front) Graph() search.Graph[Cell, float64] { return (*Map)(f) }
func (f *front) CellOf(c Cell) world.Cell           { return world.Cell(c) }
func (f *front) NodeOf(c world.Cell) Cell           { return Cell(c) }

func (f *front) FillLine(dst []Cell, from world.Cell, step image.Point) {
	for i := range dst {
		from.At = from.At.Add(step)
		dst[i] = Cell(from)
	}
}

func (f *front) Asking(avoid *func(Cell) bool) func(world.Cell) bool {
	return func(c world.Cell) bool { return (*avoid)(Cell(c)) }
}
