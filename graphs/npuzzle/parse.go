package npuzzle

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/text"
)

// Board returns the board with the given tiles, row by row. 0 is a blank, of which
// there must be one or more; the others are distinct, and below the number of cells.
func (p *Puzzle) Board(tiles ...int) (Board, error) {
	if p.isZero() {
		return Board{}, errNoPuzzle
	}
	if len(tiles) != p.cells {
		return Board{}, fmt.Errorf("a %d by %d board has %d cells, not %d", p.rows, p.cols, p.cells, len(tiles))
	}
	b := p.emptyBoard()
	for cell, tile := range tiles {
		switch {
		case tile < 0 || tile >= p.cells:
			return Board{}, fmt.Errorf("tile %d is not on a %d by %d board, whose last is %d", tile, p.rows, p.cols, p.cells-1)
		case tile > 0 && slices.Contains(tiles[:cell], tile):
			return Board{}, fmt.Errorf("tile %d is repeated", tile)
		}
		b.toggle(cell, uint8(tile))
	}
	return b, nil
}

// Parse reads a board spelled in letters, "/ABC/DEF/GH_/", where A is tile 1, or in
// numbers, "1 2 3 4 5 6 7 8 0". Slashes or line ends may divide either into rows.
// An error is a *graphs.ParseError.
func (p *Puzzle) Parse(s string) (Board, error) { return p.Read(strings.NewReader(s)) }

// Read is [Puzzle.Parse] for a file of one board.
func (p *Puzzle) Read(r io.Reader) (Board, error) {
	rows, err := readRows(text.NewScanner(r, graphs.Limits{MaxBytes: 1 << 20}))
	if err != nil {
		return Board{}, err
	}
	b, err := p.Board(slices.Concat(rows...)...)
	if err != nil {
		return Board{}, input.Fail(err)
	}
	for _, row := range rows {
		if len(rows) > 1 && len(row) != p.cols {
			return Board{}, input.Errorf("each row must have %d cells", p.cols)
		}
	}
	return b, nil
}

// readRows returns the tiles of each row that has any.
func readRows(s *text.Scanner) ([][]int, error) {
	var rows [][]int
	for s.ScanData() {
		offset := 0
		for part := range strings.SplitSeq(s.Line.Text, "/") {
			row, err := parseRow(s.Line, offset, part)
			if err != nil {
				return nil, err
			}
			if len(row) > 0 {
				rows = append(rows, row)
			}
			offset += len(part) + len("/")
		}
	}
	return rows, s.Err()
}

// parseRow returns the tiles of the part of a line that begins at a byte offset.
func parseRow(line text.Line, offset int, part string) ([]int, error) {
	const tooLarge = 1_000_000 // a number stops growing here, and cannot overflow
	allowsLetters := !strings.ContainsAny(line.Text, "0123456789")
	var tiles []int
	afterDigit := false
	for i, r := range part {
		isDigit := '0' <= r && r <= '9'
		switch {
		case isDigit && afterDigit:
			last := &tiles[len(tiles)-1]
			*last = min(*last*10+int(r-'0'), tooLarge)
		case isDigit:
			tiles = append(tiles, int(r-'0'))
		case r == '_', r == '.':
			tiles = append(tiles, 0)
		case allowsLetters && 'A' <= r && r <= 'Z':
			tiles = append(tiles, int(r-'A')+1)
		case allowsLetters && 'a' <= r && r <= 'z':
			tiles = append(tiles, int(r-'a')+1)
		case !text.IsSeparator(r) && r != '"':
			return nil, line.FailAt(offset+i, fmt.Errorf("%q is not a tile", r))
		}
		afterDigit = isDigit
	}
	return tiles, nil
}
