// Package floors is a game world of several grids, joined by stairs, drops and teleporters, with doors that
// open to some keys. It has the searches of package grid, at nearly their speed, and is a search.Graph too.
//
// A [Map] follows the edits of its grids, and takes about 13 bytes a cell beside them, however many sets of keys
// there are. Any number of goroutines may search it, as long as none edits it or its grids meanwhile.
package floors

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/internal/world"
	"github.com/pathfinder/pathfinder/search"
)

// A Cell is a cell of one floor.
type Cell struct {
	Floor int // counts the grids given to New, from 0
	At    image.Point
}

// String returns the cell in the form "(3,4) on floor 1".
func (c Cell) String() string { return world.Name(c.Floor, c.At) }

// A Link leads one way between any two cells, on the same floor or not. Stairs are two links. It cannot be
// used while either end is blocked or locked.
type Link struct {
	From, To Cell
	// Cost is all that the step costs, whatever the terrain at its ends. It may be less than the way on foot, or 0.
	Cost float64
	// Needs has a bit for each key that the link needs.
	Needs uint64
}

// A Map is a world as it is to one who holds some keys.
type Map struct {
	grids []*grid.Grid
	world *world.World // nil in the zero Map
	keys  uint64
}

// New returns the world of some grids, of any sizes and rules, for one who holds no keys. It takes time linear
// in their cells, of which there may be 2²⁹ in all.
func New(grids ...*grid.Grid) (*Map, error) {
	if len(grids) == 0 {
		return nil, fmt.Errorf("%w: a map needs at least one floor", search.ErrBadQuery)
	}
	var maps []*terrain.Map
	var cells, numbers int64
	for i, g := range grids {
		if g == nil || g.Bounds().Empty() {
			return nil, fmt.Errorf("%w: floor %d is nil or has no cells", search.ErrBadQuery, i)
		}
		maps = append(maps, terrain.Of(g))
		cells += int64(g.Bounds().Dx() * g.Bounds().Dy())
		numbers += int64(g.Len())
	}
	if cells > input.MaxCount || numbers > math.MaxInt32 {
		return nil, fmt.Errorf("%w: the floors have %d cells in all", graphs.ErrTooLarge, cells)
	}
	return &Map{grids: slices.Clone(grids), world: world.New(maps)}, nil
}

// For returns the same world for one who holds some keys, a bit for each, in place of those of m. It takes
// O(1), and copies nothing: every edit, through either Map, reaches both.
func (m *Map) For(keys uint64) *Map { return &Map{grids: m.grids, world: m.world, keys: keys} }

// noWorld stands in for that of the zero Map.
var noWorld world.World

func (m *Map) view() world.View { return world.View{World: cmp.Or(m.world, &noWorld), Keys: m.keys} }

// Grids returns the floors, in a new slice.
func (m *Map) Grids() []*grid.Grid { return slices.Clone(m.grids) }

// AddLink adds a link, even if there is one like it. Its ends may be blocked for now, but one that is off the
// map gives search.ErrBadNode. A cost that is negative, NaN, or finite and over 1e100 gives search.ErrBadCost.
// One of +Inf is impassable.
func (m *Map) AddLink(l Link) error {
	if err := cmp.Or(m.checkOnMap("the start of a link", l.From), m.checkOnMap("the end of a link", l.To)); err != nil {
		return err
	}
	if terrain.IsBadCost(l.Cost) && !math.IsInf(l.Cost, 1) {
		return fmt.Errorf("%w: the link from %v to %v cannot cost %v", search.ErrBadCost, l.From, l.To, l.Cost)
	}
	m.world.AddLink(l.internal())
	return nil
}

// RemoveLink removes one link that equals l, and reports whether there was any.
func (m *Map) RemoveLink(l Link) bool {
	v := m.view()
	return v.Contains(world.Cell(l.From)) && v.Contains(world.Cell(l.To)) && v.RemoveLink(l.internal())
}

func (l Link) internal() world.Link {
	return world.Link{From: l.From.place(), To: l.To.place(), Cost: l.Cost, Needs: l.Needs}
}

func (c Cell) place() world.Place { return world.PlaceOf(world.Cell(c)) }

// Lock makes a cell a wall to whoever lacks one of the keys in needs, in place of any earlier lock. So it also
// bars the diagonal steps that a wall would. Needs of 0 unlock it. The lock stays through edits of the grid,
// and never opens a cell that is blocked. A door that is off the map gives search.ErrBadNode.
func (m *Map) Lock(door Cell, needs uint64) error {
	if err := m.checkOnMap("the door", door); err != nil {
		return err
	}
	m.world.Lock(door.place(), needs)
	return nil
}

func (m *Map) checkOnMap(role string, c Cell) error {
	if v := m.view(); !v.Contains(world.Cell(c)) {
		return fmt.Errorf("%w: %s, %v: %w", search.ErrBadNode, role, c, v.RejectionOf(world.Cell(c)))
	}
	return nil
}

// CanStep reports whether one move or link leads from a cell to another. A unit that follows a path can so find
// out that an edit has closed its next step.
func (m *Map) CanStep(from, to Cell) bool {
	v := m.view()
	if !v.Contains(world.Cell(from)) || !v.Contains(world.Cell(to)) {
		return false
	}
	f := v.Floors[from.Floor]
	cell := f.Cell(from.At)
	if from.Floor == to.Floor && terrain.Leads(f.MovesFor(cell, v.Keys), from.At, to.At) {
		return true
	}
	return slices.ContainsFunc(f.ExitsAt(cell), func(l *world.Link) bool { return l.To == to.place() && v.CanTake(l) })
}
