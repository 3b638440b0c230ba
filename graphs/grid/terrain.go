package grid

import (
	"image"
	"math"
	"slices"
)

// A terrain is the cells of a map and the moves between them. It is always up to date.
type terrain struct {
	layout
	palette *palette
	moves   *moveTables

	kinds  kindArray
	masks  []uint8 // the moves from each cell
	unlike []uint8 // those of them that lead to a cell of another cost

	// These measure how far jump point search can jump.
	corners      int // the sum of moveTables.corners
	innerCorners int // the sum of moveTables.innerCorners
	rims         int // the cells that have an unlike neighbour
}

func newTerrain(width, height int, p *palette) terrain {
	t := terrain{layout: newLayout(width, height), palette: p, moves: &tables()[p.rules.Diagonal]}
	t.kinds.narrow = make([]uint8, t.cellCount())
	t.masks = make([]uint8, t.cellCount())
	t.unlike = make([]uint8, t.cellCount())
	return t
}

func (t *terrain) cloneTerrain() terrain {
	c := *t
	c.palette = t.palette.clone()
	c.kinds = kindArray{narrow: slices.Clone(t.kinds.narrow), wide: slices.Clone(t.kinds.wide)}
	c.masks = slices.Clone(t.masks)
	c.unlike = slices.Clone(t.unlike)
	return c
}

func (t *terrain) tileAt(cell int32) *tile { return &t.palette.tiles[t.kinds.at(cell)] }

func (t *terrain) isOpen(p image.Point) bool {
	return t.contains(p) && t.tileAt(t.cell(p)).medium != wall
}

// movesFrom returns the moves that the rules allow from a cell.
func (t *terrain) movesFrom(cell int32) uint8 { return t.moves.onward[nowhere][t.masks[cell]] }

// unlikeAt returns the moves from a cell to cells of another cost. Most maps have none, and
// their searches are spared a read that would miss the cache.
func (t *terrain) unlikeAt(cell int32) uint8 {
	if t.rims == 0 {
		return 0
	}
	return t.unlike[cell]
}

// refresh works out the moves from the cells of an area.
func (t *terrain) refresh(area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		first := t.cell(image.Pt(area.Min.X, y))
		for x := range int32(area.Dx()) {
			// A wall that had no moves has none now.
			if cell := first + x; t.masks[cell] != 0 || t.tileAt(cell).medium != wall {
				t.refreshCell(cell)
			}
		}
	}
}

func (t *terrain) refreshCell(cell int32) {
	open, unlike := t.neighbours(cell)
	mask := t.moves.rule.mask(open)
	unlike &= mask

	old := t.masks[cell]
	t.corners += int(t.moves.corners[mask]) - int(t.moves.corners[old])
	t.innerCorners += int(t.moves.innerCorners[mask]) - int(t.moves.innerCorners[old])
	t.rims += int(min(unlike, 1)) - int(min(t.unlike[cell], 1))
	t.masks[cell] = mask
	t.unlike[cell] = unlike
}

// neighbours returns the directions of the neighbours that are of a cell's medium, and
// of those among them whose cost is not the cell's. A wall has neither.
func (t *terrain) neighbours(cell int32) (open, unlike uint8) {
	own := t.kinds.at(cell)
	here := &t.palette.tiles[own]
	if here.medium == wall {
		return 0, 0
	}
	if t.kinds.fillsSquare(cell, t.stride) { // most cells of most maps
		return allMoves, 0
	}

	// This loop does not branch on the cells, which on a cluttered map cannot be predicted.
	var sameKind uint8
	for d, offset := range &t.offsets {
		other := t.kinds.at(cell + offset)
		sameKind |= bit(other == own) << d
		open |= bit(t.palette.tiles[other].medium == here.medium) << d
	}
	for others := open &^ sameKind; others != 0; others &= others - 1 {
		d := firstOf(others)
		unlike |= bit(t.tileAt(cell+t.offsets[d]).steps != here.steps) << d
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
	wide   []kind // takes the place of narrow
}

func (a *kindArray) at(cell int32) kind {
	if uint(cell) < uint(len(a.narrow)) {
		return kind(a.narrow[cell])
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

func (a *kindArray) set(cell int32, k kind) {
	if a.wide == nil && k > math.MaxUint8 {
		a.widen()
	}
	if a.wide == nil {
		a.narrow[cell] = uint8(k)
	} else {
		a.wide[cell] = k
	}
}

func (a *kindArray) widen() {
	a.wide = make([]kind, len(a.narrow))
	for cell, k := range a.narrow {
		a.wide[cell] = kind(k)
	}
	a.narrow = nil
}
