package blocks

import (
	"fmt"
	"slices"
	"strings"
)

// maxSide keeps a cell's number within cellBits.
const maxSide = 1 << (cellBits / 2)

// A Block is a rectangle, placed by its top left cell. Rows and columns count from 0.
type Block struct{ Height, Width, Row, Col int }

// String returns such as "2x1 at 0,3".
func (b Block) String() string { return fmt.Sprintf("%dx%d at %d,%d", b.Height, b.Width, b.Row, b.Col) }

func (b Block) shifted(rows, cols int) Block {
	return Block{b.Height, b.Width, b.Row + rows, b.Col + cols}
}

func (b Block) overlaps(c Block) bool {
	return b.Row < c.Row+c.Height && c.Row < b.Row+b.Height && b.Col < c.Col+c.Width && c.Col < b.Col+b.Width
}

// A Tray is a rectangle, at most 1,024 cells a side, with blocks in it.
type Tray struct {
	Rows, Cols int
	Blocks     []Block
}

func (t *Tray) holds(b Block) bool {
	return b.Row >= 0 && b.Col >= 0 && b.Height <= t.Rows-b.Row && b.Width <= t.Cols-b.Col
}

// A layout is a tray that knows what is on each cell.
type layout struct {
	Tray
	owners []int32 // by cell, one more than the index of its block, or 0
}

// newLayout returns an error for a tray that cannot be, and the index of the block at
// fault, or else -1.
func newLayout(t Tray) (l *layout, culprit int, err error) {
	if min(t.Rows, t.Cols) < 1 || max(t.Rows, t.Cols) > maxSide {
		return nil, -1, fmt.Errorf("a tray must have 1 to %d rows and columns, not %d by %d", maxSide, t.Rows, t.Cols)
	}
	l = &layout{Tray{t.Rows, t.Cols, slices.Clone(t.Blocks)}, make([]int32, t.Rows*t.Cols)}
	for i, b := range t.Blocks {
		switch {
		case b.Height < 1 || b.Width < 1:
			return nil, i, fmt.Errorf("the block %v has no area", b)
		case !t.holds(b):
			return nil, i, fmt.Errorf("the block %v sticks out of the %d by %d tray", b, t.Rows, t.Cols)
		}
		if other := l.occupant(b, func(int) bool { return false }); other >= 0 {
			return nil, i, fmt.Errorf("the blocks %v and %v overlap", t.Blocks[other], b)
		}
		l.paint(b, i)
	}
	return l, -1, nil
}

// at returns the index of the block on a cell, or -1.
func (l *layout) at(row, col int) int { return int(l.owners[row*l.Cols+col]) - 1 }

// paint gives the cells of area to a block, or with -1 to none.
func (l *layout) paint(area Block, block int) {
	for row := area.Row; row < area.Row+area.Height; row++ {
		cells := l.owners[row*l.Cols+area.Col:][:area.Width]
		for i := range cells {
			cells[i] = int32(block + 1)
		}
	}
}

// occupant returns a block within area that is not to be ignored, or -1.
func (l *layout) occupant(area Block, ignore func(block int) bool) int {
	for row := area.Row; row < area.Row+area.Height; row++ {
		for col := area.Col; col < area.Col+area.Width; col++ {
			if i := l.at(row, col); i >= 0 {
				if !ignore(i) {
					return i
				}
				col = l.Blocks[i].Col + l.Blocks[i].Width - 1
			}
		}
	}
	return -1
}

// Draw returns the tray as text, with a letter for each block and a dot for each free
// cell. Letters repeat after 62 blocks. A tray that cannot be is drawn as the reason.
func (t Tray) Draw() string {
	const labels = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	l, _, err := newLayout(t)
	if err != nil {
		return err.Error() + "\n"
	}
	var out strings.Builder
	for row := range t.Rows {
		for col := range t.Cols {
			if i := l.at(row, col); i >= 0 {
				out.WriteByte(labels[i%len(labels)])
			} else {
				out.WriteByte('.')
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}
