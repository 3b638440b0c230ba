package grid

import (
	"errors"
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
	if !g.contains(p) {
		return image.Rectangle{}, fmt.Errorf("%v is %w", p, g.Validate(p))
	}
	return image.Rect(p.X, p.Y, p.X+1, p.Y+1), nil
}

// Fill is [Grid.Set] for each cell of r that is on the map.
func (g *Grid) Fill(r image.Rectangle, char rune) error {
	if err := g.checkEditable(); err != nil {
		return err
	}
	k, known := g.palette.kind(char)
	if !known {
		return fmt.Errorf("unknown character %q; give it a cost in Rules.Terrain when the grid is made, or use SetCost", char)
	}
	g.paint(r, func(int32) kind { return k })
	return nil
}

// FillCost is [Grid.SetCost] for each cell of r that is on the map.
func (g *Grid) FillCost(r image.Rectangle, cost float64) error {
	if err := g.checkEditable(); err != nil {
		return err
	}
	priced, err := g.palette.rules.tileCosting(cost)
	if err != nil {
		return err
	}
	g.paint(r, func(cell int32) kind {
		t, old := priced, g.tileAt(cell)
		if (old.medium == wall) == (t.medium == wall) {
			t.char = old.char
			t.medium = old.medium
		}
		return g.palette.intern(t)
	})
	return nil
}

func (g *Grid) checkEditable() error {
	switch {
	case g.palette == nil:
		return errors.New("the zero Grid has no cells")
	case g.footprint != nil:
		return errors.New("a grid from ForSize cannot be edited: edit the one that it follows")
	}
	return nil
}

// paint gives each cell of an area the kind that choose returns for it.
func (g *Grid) paint(area image.Rectangle, choose func(cell int32) kind) {
	area = area.Intersect(g.Bounds())
	changed := false
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			cell := g.cell(image.Pt(x, y))
			changed = g.place(cell, choose(cell)) || changed
		}
	}
	if !changed {
		return
	}
	g.noteChange(area)
	for _, view := range g.views {
		view.follow(area)
	}
	// Only now has no view a cell of these kinds.
	for _, k := range g.prices.vanished {
		if g.prices.counts[k] == 0 {
			g.palette.recycle(k)
		}
	}
	g.prices.vanished = g.prices.vanished[:0]
}

// place gives a cell a kind, and reports whether it had another. Call noteChange afterwards.
func (g *Grid) place(cell int32, k kind) bool {
	old := g.kinds.at(cell)
	if old == k {
		return false
	}
	g.kinds.set(cell, k)
	g.prices.remove(old, &g.palette.tiles[old])
	g.prices.add(k, &g.palette.tiles[k], 1)
	return true
}

// noteChange works out the moves around an area whose cells have changed, and leaves the
// tables to the queries that read them.
func (g *Grid) noteChange(area image.Rectangle) {
	around := area.Inset(-1).Intersect(g.Bounds())
	g.refresh(around)
	g.revision++

	g.pricesUpkeep.stale.Store(g.prices.stale)
	g.regionChanges.add(&g.layout, around)
	g.regionsUpkeep.stale.Store(true)
	g.jumpChanges.southEast.add(&g.layout, around)
	g.jumpChanges.northWest.add(&g.layout, around)
	g.jumpsUpkeep.stale.Store(true)
}
