// Package world joins maps into the floors of one world, with links between their cells and locks on their
// doors. A plain grid is a flat world: one floor, and neither of those. It searches nothing but regions.
package world

import (
	"context"
	"image"
	"sort"
	"sync"
	"sync/atomic"

	"github.com/pathfinder/pathfinder/internal/terrain"
)

// A Cell is a cell as a caller names it, which may be on no map.
type Cell struct {
	Floor int
	At    image.Point
}

// A Place is a cell of the world, in half the memory of a Cell.
type Place struct {
	terrain.Spot
	Floor int32
}

// PlaceOf converts a cell of the world.
func PlaceOf(c Cell) Place { return Place{Spot: terrain.SpotOf(c.At), Floor: int32(c.Floor)} }

// Cell is the inverse of PlaceOf.
func (p Place) Cell() Cell { return Cell{Floor: int(p.Floor), At: p.Point()} }

// A World is some floors and the links between them. It follows the edits of their maps.
type World struct {
	Floors []*Floor
	Links  []*Link
	edits  uint64 // counts the changes of links and locks

	// These are derived from the rest by the first query that needs them after an edit.
	Prices         Prices
	pricesUpkeep   upkeep
	shadowsUpkeep  upkeep
	passages       passages
	passagesUpkeep upkeep
}

// InitFlat makes w the flat world of a map.
func (w *World) InitFlat(m *terrain.Map) { w.Floors = []*Floor{{Map: m, original: m}} }

// New returns the world of some maps, whose cells and borders must number fewer than 2³¹.
func New(maps []*terrain.Map) *World {
	w := new(World)
	first := int32(0)
	for i, m := range maps {
		w.Floors = append(w.Floors, newFloor(m, int32(i), first))
		first += int32(m.CellCount())
	}
	return w
}

// IsFlat reports whether w stands for a plain grid.
func (w *World) IsFlat() bool { return len(w.Floors) == 0 || w.Floors[0].shadow == nil }

// Revision returns a number that grows with every edit. It takes time linear in the floors.
func (w *World) Revision() uint64 {
	revision := w.edits
	for _, f := range w.Floors {
		revision += f.original.Revision()
	}
	return revision
}

// Contains reports whether a cell is on the map of a floor.
func (w *World) Contains(c Cell) bool {
	return uint(c.Floor) < uint(len(w.Floors)) && w.Floors[c.Floor].Contains(c.At)
}

// Len returns a bound above the number of every cell.
func (w *World) Len() int {
	if len(w.Floors) == 0 {
		return 0
	}
	last := w.Floors[len(w.Floors)-1]
	return int(last.First) + last.CellCount()
}

// Number returns the number of a place. The floors' cells are numbered one floor after another.
func (w *World) Number(p Place) int32 {
	f := w.Floors[p.Floor]
	return f.First + f.CellOf(p.Spot)
}

// FloorOf returns the floor that has a number.
func (w *World) FloorOf(number int32) *Floor {
	return w.Floors[sort.Search(len(w.Floors), func(i int) bool { return w.Floors[i].First > number })-1]
}

// PlaceAt is the inverse of Number.
func (w *World) PlaceAt(number int32) Place {
	f := w.FloorOf(number)
	return f.PlaceAt(number - f.First)
}

// updatePrices must come before any read of w.Prices. Its time is linear in the floors and the links.
func (w *World) updatePrices() {
	w.pricesUpkeep.keep(w.Revision(), func() (done bool) {
		for _, f := range w.Floors {
			f.original.UpdatePrices()
		}
		w.Prices = w.findPrices()
		return true
	})
}

// CatchUp must succeed before any read of w.Prices or of a floor's Map. It copies the cells that have been
// edited, and if ctx ends first, the next call goes on from there.
func (w *World) CatchUp(ctx context.Context) error {
	w.updatePrices()
	for !w.IsFlat() && !w.shadowsUpkeep.keep(w.Revision(), w.copySomeEdits) {
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// copySomeEdits does a fraction of a millisecond of the work of CatchUp.
func (w *World) copySomeEdits() (done bool) {
	const areasPerStep = 64
	areas := areasPerStep
	for _, f := range w.Floors {
		areas -= f.followOriginal(areas)
		if areas == 0 {
			return false
		}
	}
	for _, f := range w.Floors {
		f.shadow.CopyPrices(w.Prices.Scale)
	}
	return true
}

// UpdateRegions must succeed, after CatchUp, before any use of a Reach.
func (w *World) UpdateRegions(ctx context.Context) error {
	for _, f := range w.Floors {
		if err := f.UpdateRegions(ctx); err != nil {
			return err
		}
	}
	return nil
}

// UpdateJumps must succeed, after CatchUp, before any read of a floor's Jumps.
func (w *World) UpdateJumps(ctx context.Context) error {
	for _, f := range w.Floors {
		if err := f.UpdateJumps(ctx); err != nil {
			return err
		}
	}
	return nil
}

// An upkeep lets the first of some concurrent queries work something out, once for each revision.
type upkeep struct {
	next atomic.Uint64 // the first revision for which it has not been
	mu   sync.Mutex
}

// keep takes a step of the work unless that is done, and reports whether it is.
func (u *upkeep) keep(revision uint64, step func() (done bool)) bool {
	if u.next.Load() > revision {
		return true
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.next.Load() <= revision && step() {
		u.next.Store(revision + 1)
	}
	return u.next.Load() > revision
}
