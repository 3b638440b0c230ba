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
// sees it.
//
// A Grid takes about 9 bytes a cell, and is built in linear time. Any number of
// goroutines may search it, as long as none edits it meanwhile.
package grid

import (
	"errors"
	"fmt"
	"image"
	"math"
	"sync"

	"github.com/pathfinder/pathfinder/internal/input"
)

// A Grid is a map and its [Rules].
type Grid struct {
	terrain
	revision uint64 // counts the edits

	// These tables are derived from the terrain. An edit only notes what it has changed,
	// and each table is brought up to date by the next query that reads it.
	prices       prices
	pricesUpkeep upkeep

	regions       regions
	regionChanges changes
	regionsUpkeep upkeep

	jumps       jumpTable
	jumpChanges jumpChanges
	jumpsUpkeep upkeep

	viewsMu   sync.Mutex // held while ForSize adds a view
	views     []*Grid    // the grids that ForSize has made of this one
	footprint *footprint // nil unless this grid is such a view
}

// New returns a grid of open cells, all '.', to be filled in with [Grid.Set],
// [Grid.SetCost] and [Grid.Fill].
func New(width, height int, rules Rules) (*Grid, error) {
	p, err := paletteFor(width, height, rules)
	if err != nil {
		return nil, err
	}
	open, _ := p.kind('.')
	return build(width, height, p, func(_ int, row []kind) {
		for x := range row {
			row[x] = open
		}
	}), nil
}

// FromFunc returns a grid in which each cell has the given cost, as [Grid.SetCost]
// takes it: +Inf blocks the cell. It calls cost once for each cell, row by row.
func FromFunc(width, height int, rules Rules, cost func(image.Point) float64) (*Grid, error) {
	if cost == nil {
		return nil, errors.New("the function that gives the costs is nil")
	}
	p, err := paletteFor(width, height, rules)
	if err != nil {
		return nil, err
	}
	g := newGrid(width, height, p)
	for y := range height {
		for x := range width {
			at := image.Pt(x, y)
			t, err := p.rules.tileCosting(cost(at))
			if err != nil {
				return nil, fmt.Errorf("at %v: %w", at, err)
			}
			g.place(g.cell(at), p.intern(t))
		}
	}
	g.finishBuilding()
	return g, nil
}

// paletteFor checks the arguments of a constructor, and returns the new grid's palette.
func paletteFor(width, height int, rules Rules) (*palette, error) {
	if width < 1 || height < 1 {
		return nil, fmt.Errorf("a grid cannot be %d by %d", width, height)
	}
	if err := input.CheckCells(height, width, input.MaxCount); err != nil {
		return nil, err
	}
	return newPalette(rules)
}

// build returns the grid whose rows fill writes, in kinds that the palette already has.
func build(width, height int, p *palette, fill func(y int, row []kind)) *Grid {
	g := newGrid(width, height, p)
	row := make([]kind, width)
	counts := make([]int32, len(p.tiles))
	for y := range height {
		fill(y, row)
		first := g.cell(image.Pt(0, y))
		for x, k := range row {
			g.kinds.set(first+int32(x), k)
			counts[k]++
		}
	}
	for k, count := range counts {
		g.prices.add(kind(k), &p.tiles[k], count)
	}
	g.finishBuilding()
	return g
}

// newGrid returns a grid that is all wall. Place its cells, and then call finishBuilding.
func newGrid(width, height int, p *palette) *Grid {
	g := &Grid{terrain: newTerrain(width, height, p)}
	g.prices.stale = true
	g.regions = newRegions(&g.layout)
	g.jumps = make(jumpTable, g.cellCount())
	g.regionChanges = newChanges(&g.layout, lastToFirst)
	g.jumpChanges = newJumpChanges(&g.layout)
	return g
}

func (g *Grid) finishBuilding() {
	g.noteChange(g.Bounds())

	// Whole rows are quicker than chunks.
	g.jumps.updateSouthEast(&g.terrain, g.Bounds())
	g.jumps.updateNorthWest(&g.terrain, g.Bounds())
	g.jumpChanges = newJumpChanges(&g.layout)
	g.jumpsUpkeep.stale.Store(false)
	g.RebuildComponents()
}

// Clone returns a copy of g that later edits of either do not reach, in linear time.
// It only reads g, as a search does.
func (g *Grid) Clone() *Grid {
	if g.palette == nil {
		return new(Grid)
	}
	g.RebuildComponents()
	return &Grid{
		terrain:       g.cloneTerrain(),
		revision:      g.revision,
		prices:        g.prices.clone(),
		regions:       g.regions.clone(),
		jumps:         g.jumps.clone(),
		regionChanges: newChanges(&g.layout, lastToFirst),
		jumpChanges:   newJumpChanges(&g.layout),
	}
}

// Bounds returns the rectangle of the map, whose Min is (0,0).
func (g *Grid) Bounds() image.Rectangle { return g.bounds() }

// At returns the character at p, or 0 off the map.
func (g *Grid) At(p image.Point) rune {
	if !g.contains(p) {
		return 0
	}
	return g.tileAt(g.cell(p)).char
}

// Cost returns the cost of a straight step into p, which is +Inf if p is blocked or
// off the map.
func (g *Grid) Cost(p image.Point) float64 {
	if !g.isOpen(p) {
		return math.Inf(1)
	}
	return g.tileAt(g.cell(p)).steps[straightStep]
}

// CanStep reports whether one move leads from a cell to another. A unit that follows a
// path can so find out that an edit has closed its next step.
func (g *Grid) CanStep(from, to image.Point) bool {
	if !g.contains(from) || !g.contains(to) {
		return false
	}
	for moves := g.movesFrom(g.cell(from)); moves != 0; moves &= moves - 1 {
		if spotOf(from).moved(firstOf(moves), 1) == spotOf(to) {
			return true
		}
	}
	return false
}

// Key numbers the cells as mountain worlds do: from 0 at the bottom left, row by row
// upward.
func (g *Grid) Key(p image.Point) int { return (g.height-1-p.Y)*g.width + p.X }
