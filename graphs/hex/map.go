package hex

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// maxCost keeps the cost of any path finite.
const maxCost = 1e100

// Options give the shape of a map. A nil *Options is the same as the zero Options.
type Options struct {
	Layout Layout
	// Wrap joins the east edge to the west one. A cell beyond either is then another spelling of
	// one on the map, and paths use the latter. With columns shifted, the width must be even.
	Wrap bool
}

// A Map is a rectangle of hexagons in some [Layout]. A step costs what the cell that it enters does.
type Map struct {
	shape
	costs    []float64 // by number
	census   census
	revision uint64
}

// New returns a map of width columns and height rows, on which every cell costs 1. It may have up
// to 2²⁷ cells.
func New(width, height int, opts *Options) (*Map, error) {
	if opts == nil {
		opts = new(Options)
	}
	switch {
	case width < 1 || height < 1:
		return nil, fmt.Errorf("a map must be at least 1 by 1, not %d by %d", width, height)
	case opts.Layout > EvenColumns:
		return nil, fmt.Errorf("no layout has the number %d", opts.Layout)
	case opts.Wrap && !opts.Layout.shiftsRows() && width%2 == 1:
		return nil, fmt.Errorf("a map of shifted columns can wrap only if its width is even, not %d", width)
	}
	if limit := input.Resolve(graphs.Limits{}).MaxCells; width > limit/height {
		return nil, fmt.Errorf("%w: a map of %d by %d has over %d cells", graphs.ErrTooLarge, width, height, limit)
	}
	return &Map{
		shape:  newShape(width, height, opts.Layout, opts.Wrap),
		costs:  slices.Repeat([]float64{1}, width*height),
		census: newCensus(1, width*height),
	}, nil
}

// Bounds returns the positions of the map's cells. Its Min is (0,0).
func (m *Map) Bounds() image.Rectangle { return image.Rect(0, 0, m.width, m.height) }

// Layout returns what converts between the map's cells and their positions.
func (m *Map) Layout() Layout { return m.layout }

// Cost returns the cost of a step into c, which is +Inf if c is a wall or off the map.
func (m *Map) Cost(c Cell) float64 {
	number, onMap := m.Number(c)
	if !onMap {
		return math.Inf(1)
	}
	return m.costs[number]
}

// SetCost sets the cost of a step into c; +Inf makes it a wall. A cost that is negative, NaN, or
// finite and over 1e100 gives search.ErrBadCost. It takes O(1) time, unless c was the last of the
// cheapest cells: then it goes through the map's distinct costs.
func (m *Map) SetCost(c Cell, cost float64) error {
	number, onMap := m.Number(c)
	if !onMap {
		return fmt.Errorf("%v is %w", c, m.offMap())
	}
	if num.IsBad(cost) || cost > maxCost && !isWall(cost) {
		return fmt.Errorf("%w: %v cannot cost %v", search.ErrBadCost, c, cost)
	}
	if old := m.costs[number]; old != cost {
		m.costs[number] = cost
		m.census.replace(old, cost)
		m.revision++
	}
	return nil
}

func isWall(cost float64) bool { return cost > math.MaxFloat64 }

func (m *Map) offMap() error {
	return fmt.Errorf("off the map, which is %d wide and %d high", m.width, m.height)
}

// Distance returns the fewest steps between two cells if nothing is in the way. If the map wraps,
// that is by the shorter way round.
func (m *Map) Distance(a, b Cell) int {
	if !m.wraps {
		return Distance(a, b)
	}
	a = m.wrapped(a)
	b = m.wrapped(b)
	return min(Distance(a, b), Distance(a.add(m.lap), b), Distance(a, b.add(m.lap)))
}

// A census counts the cells of each cost, so that the least cost follows edits both up and down.
type census struct {
	cells map[float64]int
	least float64
}

func newCensus(cost float64, cells int) census {
	return census{cells: map[float64]int{cost: cells}, least: cost}
}

// replace notes that the cost of one cell has changed.
func (c *census) replace(old, cost float64) {
	c.cells[cost]++
	c.cells[old]--
	c.least = min(c.least, cost)
	if c.cells[old] > 0 {
		return
	}
	delete(c.cells, old)
	if old == c.least {
		c.least = cost
		for other := range c.cells {
			c.least = min(c.least, other)
		}
	}
}
