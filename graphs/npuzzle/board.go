package npuzzle

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	maxCells = 36

	// A Board has a bit field for each cell, and two more for its numbers of rows and columns.
	fieldBits     = 6
	fieldsPerWord = 10
	rowsField     = maxCells
	colsField     = maxCells + 1

	// fieldValues is the length of the arrays that a cell or a tile indexes. Hot loops take such
	// an index modulo this, which changes no value but lets the compiler drop its bounds check.
	fieldValues = 1 << fieldBits
)

// A Board is an arrangement of tiles, packed into four words. Boards are comparable.
// Make one with [Puzzle.Parse] or [Puzzle.Board].
type Board struct{ words [4]uint64 }

// field returns the ith field. It and toggle name few steps, so that slide can be inlined.
func (b *Board) field(i int) uint8 {
	word := b.words[i/fieldsPerWord%len(b.words)]
	return uint8(word>>(i%fieldsPerWord*fieldBits)) % fieldValues
}

// toggle puts a value in an empty field, or takes it out again.
func (b *Board) toggle(i int, value uint8) {
	b.words[i/fieldsPerWord%len(b.words)] ^= uint64(value) << (i % fieldsPerWord * fieldBits)
}

// slide returns b with the tile at from moved to the blank at to.
func (b Board) slide(from, to int) Board {
	tile := b.field(from)
	b.toggle(from, tile)
	b.toggle(to, tile)
	return b
}

// unpack writes the tiles into buffer, and returns the part that they fill.
func (b *Board) unpack(buffer *[maxCells]uint8) []uint8 {
	tiles := buffer[:b.field(rowsField)*b.field(colsField)]
	var word uint64
	for cell := range tiles {
		if cell%fieldsPerWord == 0 {
			word = b.words[cell/fieldsPerWord]
		}
		tiles[cell] = uint8(word % fieldValues)
		word >>= fieldBits
	}
	return tiles
}

func (b Board) tiles() []uint8 { return b.unpack(new([maxCells]uint8)) }

// withTiles returns a board of the same shape with other tiles.
func (b Board) withTiles(tiles []uint8) Board {
	for cell, tile := range tiles {
		b.toggle(cell, b.field(cell)^tile)
	}
	return b
}

// onlyBlank returns the cell of the blank, or false unless there is exactly one.
func (b Board) onlyBlank() (cell int, ok bool) {
	var buffer [maxCells]uint8
	tiles := b.unpack(&buffer)
	cell = slices.Index(tiles, 0)
	return cell, cell >= 0 && !slices.Contains(tiles[cell+1:], 0)
}

// Size returns the number of rows and columns.
func (b Board) Size() (rows, cols int) { return int(b.field(rowsField)), int(b.field(colsField)) }

// Tiles returns the tiles row by row, with 0 for a blank.
func (b Board) Tiles() []int {
	var tiles []int
	for _, tile := range b.tiles() {
		tiles = append(tiles, int(tile))
	}
	return tiles
}

// Sorted returns the board with the same tiles in ascending order, and the blanks last.
func (b Board) Sorted() Board {
	tiles := b.tiles()
	slices.SortFunc(tiles, func(s, t uint8) int {
		return cmp.Compare(s-1, t-1) // a blank wraps round to the greatest value
	})
	return b.withTiles(tiles)
}

// String spells the board in numbers: "1 2 3 0".
func (b Board) String() string { return strings.Trim(fmt.Sprint(b.Tiles()), "[]") }

// letters has the letter of each tile, beginning with the blank.
const letters = "_ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// Letters spells the board as "/AB/C_/", or as String does if it has a tile past Z.
func (b Board) Letters() string {
	_, cols := b.Size()
	var out []byte
	for cell, tile := range b.tiles() {
		if int(tile) >= len(letters) {
			return b.String()
		}
		if cell%cols == 0 {
			out = append(out, '/')
		}
		out = append(out, letters[tile])
	}
	return string(out) + "/"
}

// Draw returns the board as lines of numbers, with a dot for a blank.
func (b Board) Draw() string {
	rows, cols := b.Size()
	width := len(strconv.Itoa(rows*cols - 1))
	var out strings.Builder
	for cell, tile := range b.tiles() {
		label := strconv.Itoa(int(tile))
		if tile == 0 {
			label = "."
		}
		separator := " "
		if cell%cols == cols-1 {
			separator = "\n"
		}
		fmt.Fprintf(&out, "%*s%s", width, label, separator)
	}
	return out.String()
}
