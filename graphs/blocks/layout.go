package blocks

import (
	"fmt"
	"slices"
)

// noBlock stands for no index into the blocks of a tray.
const noBlock = -1

// A layout is a tray that knows which block is on each cell.
type layout struct {
	Tray
	owners []int32 // by cell, one more than the index of its block, so that 0 is free
}

// newLayout checks a tray. With an error it returns the index of the block at fault,
// or noBlock if the fault is the tray's size.
func newLayout(t Tray) (l *layout, culprit int, err error) {
	if min(t.Rows, t.Cols) < 1 || max(t.Rows, t.Cols) > maxSide {
		return nil, noBlock, fmt.Errorf("a tray must have 1 to %d rows and columns, not %d by %d", maxSide, t.Rows, t.Cols)
	}
	t.Blocks = slices.Clone(t.Blocks)
	l = &layout{Tray: t, owners: make([]int32, t.cells())}
	for i, b := range t.Blocks {
		switch {
		case !b.hasArea():
			return nil, i, fmt.Errorf("the block %v has no area", b)
		case !t.holds(b):
			return nil, i, fmt.Errorf("the block %v sticks out of the %d by %d tray", b, t.Rows, t.Cols)
		}
		if other := l.occupant(b, func(int) bool { return false }); other != noBlock {
			return nil, i, fmt.Errorf("the blocks %v and %v overlap", t.Blocks[other], b)
		}
		l.paint(b, i)
	}
	return l, noBlock, nil
}

func (l *layout) clone() *layout {
	c := *l
	c.Blocks = slices.Clone(l.Blocks)
	c.owners = slices.Clone(l.owners)
	return &c
}

// blockOn returns the index of the block that covers a cell of the tray, or noBlock.
func (l *layout) blockOn(row, col int) int { return int(l.owners[row*l.Cols+col]) - 1 }

// blockWithCorner returns the index of the block whose top left cell is at row and col,
// or noBlock. The cell may be outside the tray.
func (l *layout) blockWithCorner(row, col int) int {
	if !l.holds(oneCell.placed(row, col)) {
		return noBlock
	}
	i := l.blockOn(row, col)
	if i == noBlock || l.Blocks[i].Row != row || l.Blocks[i].Col != col {
		return noBlock
	}
	return i
}

// paint gives the cells of area to the block with an index, which may be noBlock.
func (l *layout) paint(area Block, block int) {
	for row := area.Row; row < area.Row+area.Height; row++ {
		cells := l.owners[row*l.Cols+area.Col:][:area.Width]
		for i := range cells {
			cells[i] = int32(block + 1)
		}
	}
}

// occupant returns the index of a block within area that is not to be ignored, or noBlock.
func (l *layout) occupant(area Block, ignore func(block int) bool) int {
	for row := area.Row; row < area.Row+area.Height; row++ {
		for col := area.Col; col < area.Col+area.Width; col++ {
			i := l.blockOn(row, col)
			if i == noBlock {
				continue
			}
			if !ignore(i) {
				return i
			}
			col = l.Blocks[i].Col + l.Blocks[i].Width - 1 // the last cell of the ignored block
		}
	}
	return noBlock
}
