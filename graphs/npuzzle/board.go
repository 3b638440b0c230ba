package npuzzle

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	maxCells     = 36
	tileBits     = 6
	tilesPerWord = 10

	// The shape follows the tiles, in two more fields.
	rowsField, colsField = maxCells, maxCells + 1
)

// A Board is an arrangement of tiles, packed into four words. Boards are comparable.
// Make one with [Puzzle.Parse] or [Puzzle.Board].
type Board struct{ words [4]uint64 }

func (b *Board) at(field int) uint8 {
	return uint8(b.words[field/tilesPerWord%4]>>(field%tilesPerWord*tileBits)) % (1 << tileBits)
}

// toggle puts a value in an empty field, or takes it out again.
func (b *Board) toggle(field int, value uint8) {
	b.words[field/tilesPerWord%4] ^= uint64(value) << (field % tilesPerWord * tileBits)
}

// slide returns b with the tile at from moved to the blank at to.
func (b Board) slide(from, to int) Board {
	tile := b.at(from)
	b.toggle(from, tile)
	b.toggle(to, tile)
	return b
}

// unpack returns the tiles, in buffer.
func (b *Board) unpack(buffer *[maxCells]uint8) []uint8 {
	tiles := buffer[:b.at(rowsField)*b.at(colsField)]
	var word uint64
	for cell := range tiles {
		if cell%tilesPerWord == 0 {
			word = b.words[cell/tilesPerWord]
		}
		tiles[cell], word = uint8(word%(1<<tileBits)), word>>tileBits
	}
	return tiles
}

func (b Board) tiles() []uint8 { return b.unpack(new([maxCells]uint8)) }

// with returns a board of the same shape with other tiles.
func (b Board) with(tiles []uint8) Board {
	for cell, tile := range tiles {
		b.toggle(cell, b.at(cell)^tile)
	}
	return b
}

// blank returns the cell of the only blank, or false if there are several.
func (b Board) blank() (cell int, only bool) {
	tiles := b.tiles()
	cell = slices.Index(tiles, 0)
	return cell, cell >= 0 && !slices.Contains(tiles[cell+1:], 0)
}

// Size returns the number of rows and columns.
func (b Board) Size() (rows, cols int) { return int(b.at(rowsField)), int(b.at(colsField)) }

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
	slices.SortFunc(tiles, func(s, t uint8) int { return int(s-1) - int(t-1) })
	return b.with(tiles)
}

// String spells the board in numbers: "1 2 3 0".
func (b Board) String() string { return strings.Trim(fmt.Sprint(b.Tiles()), "[]") }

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

const letters = "_ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// Draw returns the board as lines of numbers, with a dot for a blank.
func (b Board) Draw() string {
	rows, cols := b.Size()
	var out strings.Builder
	for cell, tile := range b.tiles() {
		label, end := strconv.Itoa(int(tile)), " "
		if tile == 0 {
			label = "."
		}
		if cell%cols == cols-1 {
			end = "\n"
		}
		fmt.Fprintf(&out, "%*s%s", len(strconv.Itoa(rows*cols-1)), label, end)
	}
	return out.String()
}

// A Move slides a tile into a blank.
type Move struct {
	Tile       int
	DRow, DCol int // how far the tile goes: one is 1 or -1, and the other 0
}

// String returns such as "5 up".
func (m Move) String() string {
	names := map[[2]int]string{{-1, 0}: "up", {1, 0}: "down", {0, -1}: "left", {0, 1}: "right"}
	return fmt.Sprint(m.Tile, " ", names[[2]int{m.DRow, m.DCol}])
}

// Moves returns the moves that lead along a path.
func Moves(path []Board) []Move {
	var moves []Move
	for i := 1; i < len(path); i++ {
		_, cols := path[i].Size()
		before, after := path[i-1].tiles(), path[i].tiles()
		for to, tile := range after {
			if from := slices.Index(before, tile); tile != 0 && from != to {
				moves = append(moves, Move{int(tile), to/cols - from/cols, to%cols - from%cols})
			}
		}
	}
	return moves
}
