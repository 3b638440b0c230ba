package grid

import (
	"fmt"
	"image"
)

// Set changes the character at p: '@' blocks a cell and '.' opens it.
//
// Like every edit, it takes time that does not grow with the map, and every search stays
// right afterwards. The next query first brings the tables that it reads up to date around
// all the cells that have changed: see [Grid.RebuildComponents].
func (g *Grid) Set(p image.Point, char rune) error {
	area, err := g.areaOf(p)
	if err != nil {
		return err
	}
	return g.Fill(area, char)
}

// SetCost sets what [Grid.Cost] returns for p, which may be any number from 0 to 1e100,
// or +Inf to block the cell. A diagonal step into p costs more in the proportion that
// the [Rules] give.
//
// A cell that this blocks becomes '@', and one that it opens becomes '.'. Any other keeps
// its character, and water stays water.
func (g *Grid) SetCost(p image.Point, cost float64) error {
	area, err := g.areaOf(p)
	if err != nil {
		return err
	}
	return g.FillCost(area, cost)
}

// areaOf returns the rectangle of one cell.
func (g *Grid) areaOf(p image.Point) (image.Rectangle, error) {
	if !g.cells.Contains(p) {
		return image.Rectangle{}, fmt.Errorf("%v is %w", p, g.Validate(p))
	}
	return image.Rect(p.X, p.Y, p.X+1, p.Y+1), nil
}

// Fill is [Grid.Set] for each cell of r that is on the map.
func (g *Grid) Fill(r image.Rectangle, char rune) error { return g.cells.Fill(r, char) }

// FillCost is [Grid.SetCost] for each cell of r that is on the map.
func (g *Grid) FillCost(r image.Rectangle, cost float64) error { return g.cells.FillCost(r, cost) }

// RebuildComponents brings the grid's tables up to date after edits. Nothing needs it,
// as a query does the same for the tables that it reads, but a game can so choose when to
// spend the time. Each grid from [Grid.ForSize] has tables of its own.
//
// That is some microseconds for each square of 32×32 cells that was edited. An edit that
// may have joined or parted two regions adds a pass over the list of all such squares.
//
// If a query's context ends during this work, the next query goes on with it. [Grid.Separated],
// [Grid.Nearest] and the searches of other packages cannot stop it.
func (g *Grid) RebuildComponents() { g.cells.UpdateAll() }
