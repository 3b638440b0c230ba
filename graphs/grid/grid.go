// Package grid is a rectangle of cells with four or eight moves and any terrain
// costs: a maze, a game map, an image. Its nodes are image.Points, with (0,0) at
// the top left.
//
// A [Grid] works with every algorithm of package search, and has two quicker ones
// of its own, [Grid.AStar] and [Grid.JPS]. [Grid.Find] picks the better for the
// map. All return a cheapest path, and answer at once for a goal that is cut off.
//
// For games, a [Finder] searches in slices and without garbage, a [Field] leads any
// number of units to the same places, and [Grid.ForSize] is the map as a big unit
// sees it. Package floors joins grids by stairs, and gives them doors.
//
// A Grid takes about 9 bytes a cell, and is built in linear time. Any number of
// goroutines may search it, as long as none edits it meanwhile.
package grid

import (
	"image"
	"sync"

	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/internal/world"
	"github.com/pathfinder/pathfinder/search"
)

// A Grid is a map and its [Rules].
//
// It takes about 9 bytes a cell. With more than 255 kinds of cell it takes 12, and about 100 for each kind.
type Grid struct {
	cells terrain.Map
	world world.World // of those alone

	base    *Grid      // nil unless ForSize has made this grid of that one
	viewsMu sync.Mutex // held while ForSize adds a view
	views   []*Grid    // the grids that it has made of this one
}

func init() {
	terrain.Of = func(g search.Graph[image.Point, float64]) *terrain.Map { return &g.(*Grid).cells }
}

// New returns a grid of open cells, all '.', to be filled in with [Grid.Set],
// [Grid.SetCost] and [Grid.Fill].
func New(width, height int, rules Rules) (*Grid, error) {
	return build(terrain.OpenPlan(width, height, rules.internal()))
}

// build returns the grid of a plan, unless there is an error.
func build(plan *terrain.Plan, err error) (*Grid, error) {
	if err != nil {
		return nil, err
	}
	g := newGrid()
	g.cells.Init(plan)
	return g, nil
}

// newGrid returns a grid whose cells are yet to be made.
func newGrid() *Grid {
	g := new(Grid)
	g.world.InitFlat(&g.cells)
	return g
}

// FromFunc returns a grid in which each cell has the given cost, as [Grid.SetCost]
// takes it: +Inf blocks the cell. It calls cost once for each cell, row by row.
func FromFunc(width, height int, rules Rules, cost func(image.Point) float64) (*Grid, error) {
	g := newGrid()
	if err := g.cells.InitCosts(width, height, rules.internal(), cost); err != nil {
		return nil, err
	}
	return g, nil
}

// Clone returns a copy of g that later edits of either do not reach, in linear time.
// It only reads g, as a search does.
func (g *Grid) Clone() *Grid {
	if g.cells.IsZero() {
		return new(Grid)
	}
	clone := newGrid()
	clone.cells.InitCopy(&g.cells)
	return clone
}

// ForSize returns the map as it is for a unit of n×n cells, which is placed by its top
// left one. A cell is open if all the cells that the unit would cover there are open, and
// all land or all water. It costs as much as the dearest of them. A query's Avoid is asked
// about the top left cell alone.
//
// The result is a Grid like any other, but for editing: it follows the edits of g, and
// refuses its own. It takes as much memory as g, and is made once for each size. A size
// of 1 or less returns g. The size of a view's own view counts in cells of g.
func (g *Grid) ForSize(n int) *Grid {
	if g.base != nil {
		return g.base.ForSize(n)
	}
	n = min(n, min(g.cells.Width, g.cells.Height)+1) // all the units that fit nowhere share a view
	if n <= 1 {
		return g
	}
	g.viewsMu.Lock()
	defer g.viewsMu.Unlock()
	for _, view := range g.views {
		if view.cells.UnitSize() == n {
			return view
		}
	}
	view := newGrid()
	view.base = g
	view.cells.InitForSize(&g.cells, n)
	g.views = append(g.views, view)
	return view
}

// Bounds returns the rectangle of the map, whose Min is (0,0).
func (g *Grid) Bounds() image.Rectangle { return g.cells.Bounds() }

// At returns the character at p, or 0 off the map.
func (g *Grid) At(p image.Point) rune { return g.cells.At(p) }

// Cost returns the cost of a straight step into p, which is +Inf if p is blocked or
// off the map.
func (g *Grid) Cost(p image.Point) float64 { return g.cells.Cost(p) }

// CanStep reports whether one move leads from a cell to another. A unit that follows a
// path can so find out that an edit has closed its next step.
func (g *Grid) CanStep(from, to image.Point) bool {
	m := &g.cells
	return m.Contains(from) && m.Contains(to) && terrain.Leads(m.MovesFrom(m.Cell(from)), from, to)
}

// Key numbers the cells as mountain worlds do: from 0 at the bottom left, row by row
// upward.
func (g *Grid) Key(p image.Point) int { return (g.cells.Height-1-p.Y)*g.cells.Width + p.X }
