package world

import (
	"fmt"
	"image"
	"math"

	"github.com/pathfinder/pathfinder/internal/terrain"
)

// A View is a world as it is to one who holds some keys. Its methods need no CatchUp.
type View struct {
	*World
	Keys uint64
}

// IsOpen reports whether a cell is on the world, and is neither blocked nor locked.
func (v View) IsOpen(c Cell) bool { return v.Contains(c) && v.admits(PlaceOf(c)) }

func (v View) admits(p Place) bool {
	needs, isOpen := v.needsAt(p)
	return isOpen && needs&^v.Keys == 0
}

// needsAt returns the keys that a place needs, and whether it is open to one who has them.
func (w *World) needsAt(p Place) (needs uint64, isOpen bool) {
	f := w.Floors[p.Floor]
	cell := f.CellOf(p.Spot)
	return f.needs(cell), f.original.TileAt(cell).Medium != terrain.Wall
}

// CanTake reports whether a link is usable.
func (v View) CanTake(l *Link) bool {
	needs, isOpen := v.needsOf(l)
	return isOpen && needs&^v.Keys == 0
}

// needsOf is needsAt for a link and its ends.
func (w *World) needsOf(l *Link) (needs uint64, isOpen bool) {
	fromNeeds, fromIsOpen := w.needsAt(l.From)
	toNeeds, toIsOpen := w.needsAt(l.To)
	return l.Needs | fromNeeds | toNeeds, fromIsOpen && toIsOpen && l.Index != removed && l.Cost <= math.MaxFloat64
}

// Original returns the map that the floor was made of, which needs no CatchUp.
func (f *Floor) Original() *terrain.Map { return f.original }

// A Rejection says why a cell is not open. It is put into words only when asked, so that making one takes
// no memory.
type Rejection struct {
	hasFloor bool
	floors   int    // of the world, if the cell has none
	lacks    uint64 // the keys, if it is locked
	terrain  terrain.Rejection
}

// RejectionOf returns why a cell is not open.
func (v View) RejectionOf(c Cell) Rejection {
	if uint(c.Floor) >= uint(len(v.Floors)) {
		return Rejection{floors: len(v.Floors)}
	}
	f := v.Floors[c.Floor]
	if f.original.IsOpen(c.At) {
		return Rejection{hasFloor: true, lacks: f.needs(f.Cell(c.At)) &^ v.Keys}
	}
	return Rejection{hasFloor: true, terrain: f.original.RejectionOf(c.At)}
}

func (r Rejection) Error() string {
	switch {
	case !r.hasFloor:
		return fmt.Sprintf("off the map, whose %d floors count from 0", r.floors)
	case r.lacks != 0:
		return fmt.Sprintf("locked to one who lacks the keys %#b", r.lacks)
	}
	return r.terrain.Error()
}

// Name returns a cell of a world with floors in words.
func Name(floor int, at image.Point) string { return fmt.Sprintf("%v on floor %d", at, floor) }
