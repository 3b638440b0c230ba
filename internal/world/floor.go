package world

import (
	"image"

	"github.com/pathfinder/pathfinder/internal/terrain"
)

// A Floor is one map of a world.
//
// Its junctions are the doors, the cells around those, and the ends of links. Only there can the moves
// depend on keys, or lead anywhere but to a neighbour. So one Map serves all keys: every door is shut on it,
// and every scan stops at a junction, where a search asks the Floor how to go on.
type Floor struct {
	// Map is the shadow, which lags behind the original until CatchUp. In a flat world it is the original.
	*terrain.Map

	Index int32
	First int32 // the number in the world of its cell 0

	Exits, Arrivals []*Link // the links that start here, and those that end here

	original *terrain.Map
	shadow   *terrain.Shadow
	listed   uint64            // the revision of the original up to which its edits have been listed
	edited   []image.Rectangle // those of them that the shadow has yet to follow

	junctions junctions
}

func newFloor(m *terrain.Map, index, first int32) *Floor {
	shadow := terrain.NewShadow(m)
	return &Floor{
		Map: &shadow.Map, Index: index, First: first,
		original: m, shadow: shadow, listed: m.Revision(), junctions: newJunctions(m.CellCount()),
	}
}

// Has reports whether a number of the world is on this floor.
func (f *Floor) Has(number int32) bool { return uint(number-f.First) < uint(len(f.Masks)) }

// PlaceAt returns the place of a cell.
func (f *Floor) PlaceAt(cell int32) Place { return Place{Spot: f.SpotAt(cell), Floor: f.Index} }

// IsJunction reports whether a search must ask MaskFor, and ExitsAt or ArrivalsAt, about a cell.
func (f *Floor) IsJunction(cell int32) bool { return f.junctions.has(cell) }

// MaskFor returns the mask of a junction for one who holds some keys, and the moves in it that lead to
// another cost.
func (f *Floor) MaskFor(cell int32, keys uint64) (mask, unlike uint8) {
	j := f.junctions.at(cell)
	if j.needs&^keys != 0 {
		return 0, 0
	}
	mask = f.original.Masks[cell]
	if j.needsAround&^keys != 0 {
		for d, offset := range &f.Offsets {
			if f.needs(cell+offset)&^keys != 0 {
				mask &^= 1 << d
			}
		}
		mask = f.Moves.Rule.Mask(mask) // a shut door bars diagonal steps past it, as a wall does
	}
	return mask, f.original.UnlikeAt(cell) & mask
}

// MovesFor returns the moves from any cell for one who holds some keys.
func (f *Floor) MovesFor(cell int32, keys uint64) uint8 {
	if !f.IsJunction(cell) {
		return f.original.MovesFrom(cell)
	}
	mask, _ := f.MaskFor(cell, keys)
	return mask & f.Moves.Allowed
}

// ExitsAt returns the links that start at a cell, in the order in which they were added.
func (f *Floor) ExitsAt(cell int32) []*Link { return f.junctions.at(cell).exits }

// ArrivalsAt returns those that end there.
func (f *Floor) ArrivalsAt(cell int32) []*Link { return f.junctions.at(cell).arrivals }

// needs returns the keys that a cell needs.
func (f *Floor) needs(cell int32) uint64 { return f.junctions.at(cell).needs }

func areaOf(p image.Point) image.Rectangle { return image.Rect(p.X, p.Y, p.X+1, p.Y+1) }

// followOriginal copies up to so many of the original's edited areas to the shadow, and returns how many.
func (f *Floor) followOriginal(most int) int {
	f.edited = f.original.Edits.AppendSince(f.edited, f.listed)
	f.listed = f.original.Revision()
	count := min(most, len(f.edited))
	rest := len(f.edited) - count
	for _, area := range f.edited[rest:] {
		f.refresh(area)
	}
	f.edited = f.edited[:rest]
	return count
}

// refresh works out the shadow again around an area.
func (f *Floor) refresh(area image.Rectangle) {
	around := f.shadow.Copy(area)
	for y := around.Min.Y; y < around.Max.Y; y++ {
		first := f.Cell(image.Pt(around.Min.X, y))
		for cell := first; cell < first+int32(around.Dx()); cell++ {
			if f.IsJunction(cell) {
				mask, _ := f.MaskFor(cell, 0)
				f.shadow.Stop(cell, mask)
			}
		}
	}
}
