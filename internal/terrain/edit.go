package terrain

import (
	"errors"
	"fmt"
	"image"
)

// Fill gives each cell of r that is on the map a character.
func (m *Map) Fill(r image.Rectangle, char rune) error {
	if err := m.checkEditable(); err != nil {
		return err
	}
	k, known := m.palette.Kind(char)
	if !known {
		return fmt.Errorf("unknown character %q; give it a cost in Rules.Terrain when the grid is made, or use SetCost", char)
	}
	m.paint(r, func(int32) Kind { return k })
	return nil
}

// FillCost gives each cell of r that is on the map a cost. A cell keeps its character and its medium,
// unless this blocks or opens it.
func (m *Map) FillCost(r image.Rectangle, cost float64) error {
	if err := m.checkEditable(); err != nil {
		return err
	}
	priced, err := m.palette.rules.tileCosting(cost)
	if err != nil {
		return err
	}
	m.paint(r, func(cell int32) Kind {
		t, old := priced, m.TileAt(cell)
		if (old.Medium == Wall) == (t.Medium == Wall) {
			t.Char = old.Char
			t.Medium = old.Medium
		}
		return m.palette.intern(t)
	})
	return nil
}

func (m *Map) checkEditable() error {
	switch {
	case m.IsZero():
		return errors.New("the zero Grid has no cells")
	case m.footprint != nil:
		return errors.New("a grid from ForSize cannot be edited: edit the one that it follows")
	}
	return nil
}

// paint gives each cell of an area the kind that choose returns for it.
func (m *Map) paint(area image.Rectangle, choose func(cell int32) Kind) {
	area = area.Intersect(m.Bounds())
	changed := false
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			cell := m.Cell(image.Pt(x, y))
			changed = m.place(cell, choose(cell)) || changed
		}
	}
	if !changed {
		return
	}
	m.finishEdit(area)
	for _, view := range m.views {
		view.follow(area)
	}
	// Only now has no view a cell of these kinds.
	for _, k := range m.Prices.vanished {
		if m.Prices.counts[k] == 0 {
			m.palette.recycle(k)
		}
	}
	m.Prices.vanished = m.Prices.vanished[:0]
}

// place gives a cell a kind, and reports whether it had another. Call finishEdit afterwards.
func (m *Map) place(cell int32, k Kind) bool {
	old := m.kinds.at(cell)
	if old == k {
		return false
	}
	m.kinds.set(cell, k)
	m.movedWalls = m.movedWalls || m.palette.tiles[old].Medium != m.palette.tiles[k].Medium
	m.Prices.remove(old, &m.palette.tiles[old])
	m.Prices.add(k, &m.palette.tiles[k], 1)
	return true
}

// finishEdit works out the moves around an area whose cells have changed.
func (m *Map) finishEdit(area image.Rectangle) {
	m.refresh(m.Around(area))
	m.noteChange(area)
	if m.movedWalls {
		m.WallEdits.add(area, m.revision)
		m.movedWalls = false
	}
	m.pricesUpkeep.stale.Store(m.Prices.stale)
}

// noteChange records an edit, and leaves the tables to the queries that read them.
func (m *Map) noteChange(area image.Rectangle) {
	m.revision++
	m.Edits.add(area, m.revision)

	around := m.Around(area)
	m.regionChanges.add(&m.layout, around)
	m.regionsUpkeep.stale.Store(true)
	m.jumpChanges.southEast.add(&m.layout, around)
	m.jumpChanges.northWest.add(&m.layout, around)
	m.jumpsUpkeep.stale.Store(true)
}
