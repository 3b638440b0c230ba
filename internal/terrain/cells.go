package terrain

import (
	"image"
	"math"
	"slices"
)

// cells holds the kinds of a map's cells and the moves between them. It is always up to date.
type cells struct {
	layout
	palette *Palette
	Moves   *MoveTables

	kinds  kindArray
	Masks  []uint8 // the moves from each cell
	unlike []uint8 // those of them that lead to a cell of another cost

	// These measure how far jump point search can jump.
	corners      int // the sum of MoveTables.corners
	innerCorners int // the sum of MoveTables.innerCorners
	rims         int // the cells that have an unlike neighbour
}

func newCells(width, height int, p *Palette) cells {
	t := cells{layout: newLayout(width, height), palette: p, Moves: &tables()[p.rules.Diagonal]}
	t.kinds.narrow = make([]uint8, t.CellCount())
	t.Masks = make([]uint8, t.CellCount())
	t.unlike = make([]uint8, t.CellCount())
	return t
}

func (t *cells) clone(p *Palette) cells {
	c := *t
	c.palette = p
	c.kinds = kindArray{narrow: slices.Clone(t.kinds.narrow), wide: slices.Clone(t.kinds.wide)}
	c.Masks = slices.Clone(t.Masks)
	c.unlike = slices.Clone(t.unlike)
	return c
}

func (t *cells) TileAt(cell int32) *Tile { return &t.palette.tiles[t.kinds.at(cell)] }

func (t *cells) IsOpen(p image.Point) bool {
	return t.Contains(p) && t.TileAt(t.Cell(p)).Medium != Wall
}

// MediumAt returns the medium at p, which is Wall off the map.
func (t *cells) MediumAt(p image.Point) Medium {
	if !t.Contains(p) {
		return Wall
	}
	return t.TileAt(t.Cell(p)).Medium
}

// UnlikeMedia returns a bit for each of up to 63 cells, eastward from first, that is off the map or is not of an
// open medium.
func (t *cells) UnlikeMedia(first image.Point, count int, m Medium) uint64 {
	unlike := uint64(1)<<count - 1
	onMap := image.Rect(first.X, first.Y, first.X+count, first.Y+1).Intersect(t.Bounds())
	cell := t.Cell(onMap.Min)
	for x := onMap.Min.X - first.X; x < onMap.Max.X-first.X; x++ {
		unlike ^= uint64(bit(t.TileAt(cell).Medium == m)) << (x % 64)
		cell++
	}
	return unlike
}

// MovesFrom returns the moves that the rules allow from a cell.
func (t *cells) MovesFrom(cell int32) uint8 { return t.Moves.Onward[Nowhere][t.Masks[cell]] }

// UnlikeAt returns the moves from a cell to cells of another cost. Most maps have none, and
// their searches are spared a read that would miss the cache.
func (t *cells) UnlikeAt(cell int32) uint8 {
	if t.rims == 0 {
		return 0
	}
	return t.unlike[cell]
}

// HasRims reports whether any cell may have a neighbour of another cost.
func (t *cells) HasRims() bool { return t.rims > 0 }

// refresh works out the moves from the cells of an area.
func (t *cells) refresh(area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		first := t.Cell(image.Pt(area.Min.X, y))
		for x := range int32(area.Dx()) {
			// A wall that had no moves has none now.
			if cell := first + x; t.Masks[cell] != 0 || t.TileAt(cell).Medium != Wall {
				t.refreshCell(cell)
			}
		}
	}
}

func (t *cells) refreshCell(cell int32) {
	open, unlike := t.neighbours(cell)
	mask := t.Moves.Rule.Mask(open)
	unlike &= mask

	old := t.Masks[cell]
	t.corners += int(t.Moves.corners[mask]) - int(t.Moves.corners[old])
	t.innerCorners += int(t.Moves.innerCorners[mask]) - int(t.Moves.innerCorners[old])
	t.rims += int(min(unlike, 1)) - int(min(t.unlike[cell], 1))
	t.Masks[cell] = mask
	t.unlike[cell] = unlike
}

// neighbours returns the directions of the neighbours that are of a cell's medium, and
// of those among them whose cost is not the cell's. A wall has neither.
func (t *cells) neighbours(cell int32) (open, unlike uint8) {
	own := t.kinds.at(cell)
	here := &t.palette.tiles[own]
	if here.Medium == Wall {
		return 0, 0
	}
	if t.kinds.fillsSquare(cell, t.Stride) { // most cells of most maps
		return AllMoves, 0
	}

	// This loop does not branch on the cells, which on a cluttered map cannot be predicted.
	var sameKind uint8
	for d, offset := range &t.Offsets {
		other := t.kinds.at(cell + offset)
		sameKind |= bit(other == own) << d
		open |= bit(t.palette.tiles[other].Medium == here.Medium) << d
	}
	for others := open &^ sameKind; others != 0; others &= others - 1 {
		d := FirstOf(others)
		unlike |= bit(t.TileAt(cell+t.Offsets[d]).Steps != here.Steps) << d
	}
	return open, unlike
}

func bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

// A kindArray holds the kind of each cell, in a byte for as long as the kinds fit one.
type kindArray struct {
	narrow []uint8
	wide   []Kind // takes the place of narrow
}

func (a *kindArray) at(cell int32) Kind {
	if uint(cell) < uint(len(a.narrow)) {
		return Kind(a.narrow[cell])
	}
	return a.wide[cell]
}

// fillsSquare reports whether a cell's eight neighbours are surely all of its kind.
func (a *kindArray) fillsSquare(cell, stride int32) bool {
	if a.narrow == nil {
		return false
	}
	k := a.narrow[cell]
	row := [3]uint8{k, k, k}
	return [3]uint8(a.narrow[cell-stride-1:]) == row && [3]uint8(a.narrow[cell-1:]) == row && [3]uint8(a.narrow[cell+stride-1:]) == row
}

func (a *kindArray) set(cell int32, k Kind) {
	if a.wide == nil && k > math.MaxUint8 {
		a.widen()
	}
	if a.wide == nil {
		a.narrow[cell] = uint8(k)
	} else {
		a.wide[cell] = k
	}
}

// copyRange copies the kinds of the cells from first up to end.
func (a *kindArray) copyRange(from *kindArray, first, end int32) {
	if from.wide == nil {
		copy(a.narrow[first:end], from.narrow[first:end])
		return
	}
	if a.wide == nil {
		a.widen()
	}
	copy(a.wide[first:end], from.wide[first:end])
}

func (a *kindArray) widen() {
	a.wide = make([]Kind, len(a.narrow))
	for cell, k := range a.narrow {
		a.wide[cell] = Kind(k)
	}
	a.narrow = nil
}
