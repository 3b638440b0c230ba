package blocks

import (
	"fmt"
	"strings"
)

// maxSide keeps a cell's number within cellBits.
const maxSide = 1 << (cellBits / 2)

// A Block is a rectangle, placed by its top left cell. Rows and columns count from 0.
type Block struct{ Height, Width, Row, Col int }

// String returns a text such as "2x1 at 0,3".
func (b Block) String() string { return fmt.Sprintf("%dx%d at %d,%d", b.Height, b.Width, b.Row, b.Col) }

// placed returns b with its top left cell at row and col.
func (b Block) placed(row, col int) Block { return Block{b.Height, b.Width, row, col} }

// size returns b at 0,0, which stands for all the blocks that it is interchangeable with.
func (b Block) size() Block { return b.placed(0, 0) }

func (b Block) hasArea() bool { return b.Height > 0 && b.Width > 0 }

func (b Block) overlaps(c Block) bool {
	return b.Row < c.Row+c.Height && c.Row < b.Row+b.Height && b.Col < c.Col+c.Width && c.Col < b.Col+b.Width
}

// oneCell is the size of a cell.
var oneCell = Block{Height: 1, Width: 1}

// A Tray is a rectangle, at most 1,024 cells a side, with blocks in it.
type Tray struct {
	Rows, Cols int
	Blocks     []Block
}

func (t *Tray) cells() int { return t.Rows * t.Cols }

// cellOf returns the number of b's top left cell. Cells are numbered in reading order.
func (t *Tray) cellOf(b Block) int { return b.Row*t.Cols + b.Col }

// place returns b with its top left cell on the cell with that number.
func (t *Tray) place(b Block, cell int) Block { return b.placed(cell/t.Cols, cell%t.Cols) }

func (t *Tray) holds(b Block) bool {
	return b.Row >= 0 && b.Col >= 0 && b.Height <= t.Rows-b.Row && b.Width <= t.Cols-b.Col
}

// Draw returns the tray as text, with a letter for each block and a dot for each free
// cell. Letters repeat after 62 blocks. For a tray that is not valid it returns the reason.
func (t Tray) Draw() string {
	const labels = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	l, _, err := newLayout(t)
	if err != nil {
		return err.Error() + "\n"
	}
	var out strings.Builder
	for row := range t.Rows {
		for col := range t.Cols {
			if i := l.blockOn(row, col); i == noBlock {
				out.WriteByte('.')
			} else {
				out.WriteByte(labels[i%len(labels)])
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}
