// Package terrain holds a rectangle of cells, the moves between them, and the tables that searches read:
// the costs as integers, the connected regions, and the straight jumps. It follows edits, and searches nothing.
package terrain

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/search"
)

// A Map is some cells and their tables. The zero Map has no cells, and each Init method gives it some.
type Map struct {
	cells
	revision uint64 // counts the edits

	// Edits records where cells have changed, and WallEdits where their media have.
	Edits, WallEdits History
	movedWalls       bool // whether the current edit has changed a medium

	// These tables are derived from the cells. An edit only notes what it has changed,
	// and each table is brought up to date by the next query that reads it.
	Prices       Prices
	pricesUpkeep upkeep

	regions       regions
	regionChanges changes
	regionsUpkeep upkeep

	Jumps       JumpTable
	jumpChanges jumpChanges
	jumpsUpkeep upkeep

	views     []*Map     // those that InitForSize has made of this one
	footprint *footprint // nil unless this is such a view
}

// Of returns the Map of a *grid.Grid. Package grid sets it, so that the packages built on that one can read
// what it does not export.
var Of func(g search.Graph[image.Point, float64]) *Map

// A Plan describes a map to build.
type Plan struct {
	Width, Height int
	Palette       *Palette
	FillRow       func(y int, row []Kind) // called from top to bottom; it uses only kinds that the palette has
}

// OpenPlan returns the plan of a map whose cells are all '.'.
func OpenPlan(width, height int, rules Rules) (*Plan, error) {
	p, err := paletteFor(width, height, rules)
	if err != nil {
		return nil, err
	}
	open, _ := p.Kind('.')
	return &Plan{Width: width, Height: height, Palette: p, FillRow: func(_ int, row []Kind) {
		for x := range row {
			row[x] = open
		}
	}}, nil
}

// paletteFor checks the size and the rules of a new map, and returns its palette.
func paletteFor(width, height int, rules Rules) (*Palette, error) {
	if width < 1 || height < 1 {
		return nil, fmt.Errorf("a grid cannot be %d by %d", width, height)
	}
	if err := input.CheckCells(height, width, input.MaxCount); err != nil {
		return nil, err
	}
	return NewPalette(rules)
}

// Init makes m the map of a plan.
func (m *Map) Init(plan *Plan) {
	m.initWalls(plan.Width, plan.Height, plan.Palette)
	row := make([]Kind, m.Width)
	counts := make([]int32, len(m.palette.tiles))
	for y := range m.Height {
		plan.FillRow(y, row)
		first := m.Cell(image.Pt(0, y))
		for x, k := range row {
			m.kinds.set(first+int32(x), k)
			counts[k]++
		}
	}
	for k, count := range counts {
		m.Prices.add(Kind(k), &m.palette.tiles[k], count)
	}
	m.finishBuilding()
}

// InitCosts gives each cell of m the cost that a function returns for it, row by row.
func (m *Map) InitCosts(width, height int, rules Rules, cost func(image.Point) float64) error {
	if cost == nil {
		return errors.New("the function that gives the costs is nil")
	}
	p, err := paletteFor(width, height, rules)
	if err != nil {
		return err
	}
	m.initWalls(width, height, p)
	for y := range height {
		for x := range width {
			at := image.Pt(x, y)
			t, err := p.rules.tileCosting(cost(at))
			if err != nil {
				return fmt.Errorf("at %v: %w", at, err)
			}
			m.place(m.Cell(at), p.intern(t))
		}
	}
	m.finishBuilding()
	return nil
}

// initWalls makes m all wall. Place its cells, and then call finishBuilding.
func (m *Map) initWalls(width, height int, p *Palette) {
	m.cells = newCells(width, height, p)
	m.Prices.stale = true
	m.regions = newRegions(&m.layout)
	m.Jumps = make(JumpTable, m.CellCount())
	m.initChanges()
}

func (m *Map) initChanges() {
	m.Edits = newHistory(&m.layout)
	m.WallEdits = newHistory(&m.layout)
	m.regionChanges = newChanges(&m.layout, lastToFirst)
	m.jumpChanges = newJumpChanges(&m.layout)
}

func (m *Map) finishBuilding() {
	m.finishEdit(m.Bounds())

	// Whole rows are quicker than chunks.
	m.Jumps.updateSouthEast(&m.cells, m.Bounds())
	m.Jumps.updateNorthWest(&m.cells, m.Bounds())
	m.jumpChanges = newJumpChanges(&m.layout)
	m.jumpsUpkeep.stale.Store(false)
	m.UpdateAll()
}

// InitCopy makes m a copy of another map, which it only reads.
func (m *Map) InitCopy(from *Map) {
	m.initTwin(from, from.palette.clone())
}

// initTwin is InitCopy with a palette that numbers the tiles as that of the other map does.
func (m *Map) initTwin(from *Map, p *Palette) {
	from.UpdateAll()
	m.cells = from.clone(p)
	m.revision = from.revision
	m.Prices = from.Prices.clone()
	m.regions = from.regions.clone()
	m.Jumps = from.Jumps.clone()
	m.initChanges()
}

// IsZero reports whether m has no cells.
func (m *Map) IsZero() bool { return m.palette == nil }

// Revision returns the number of edits.
func (m *Map) Revision() uint64 { return m.revision }

// At returns the character at p, or 0 off the map.
func (m *Map) At(p image.Point) rune {
	if !m.Contains(p) {
		return 0
	}
	return m.TileAt(m.Cell(p)).Char
}

// Cost returns the cost of a straight step into p, which is +Inf if p is blocked or off the map.
func (m *Map) Cost(p image.Point) float64 {
	if !m.IsOpen(p) {
		return math.Inf(1)
	}
	return m.TileAt(m.Cell(p)).Steps[StraightStep]
}

// IsCluttered reports whether jumps are too short to pay for their queue. Game maps, rooms
// and mazes have under 0.3 corners a cell, and randomly strewn maps over 0.4.
func (m *Map) IsCluttered() bool {
	rule, open := m.Moves.Rule, m.Prices.Open
	stops := m.corners + m.rims
	switch {
	case rule == Never && m.innerCorners < m.corners/32:
		// With four moves and no traps, as in a warehouse, A* heads straight for the goal.
		return stops > open/16
	case (rule == Strict || rule == Loose) && m.innerCorners > open/4:
		// Walls this dense form corridors and dead ends, which jumps pass over.
		return m.rims > open/16
	}
	return stops > open/3
}
