package npuzzle

import (
	"cmp"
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
	if len(tiles) != p.cells {
		return Board{}, fmt.Errorf("a %d by %d board has %d cells, not %d", p.rows, p.cols, p.cells, len(tiles))
	}
	b := p.empty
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
	s := text.NewScanner(r, graphs.Limits{MaxBytes: 1 << 20})
	var rows [][]int
	for s.ScanData() {
		offset := 0
		for part := range strings.SplitSeq(s.Line.Text, "/") {
			row, err := parseRow(s.Line, offset, part)
			if err != nil {
				return Board{}, err
			}
			if offset += len(part) + 1; len(row) > 0 {
				rows = append(rows, row)
			}
		}
	}
	b, err := p.Board(slices.Concat(rows...)...)
	if err == nil && len(rows) > 1 && slices.ContainsFunc(rows, func(row []int) bool { return len(row) != p.cols }) {
		err = fmt.Errorf("each row must have %d cells", p.cols)
	}
	if err != nil {
		err = input.Fail(err)
	}
	return b, cmp.Or(s.Err(), err)
}

func parseRow(line text.Line, offset int, part string) (tiles []int, err error) {
	inNumbers := strings.ContainsAny(line.Text, "0123456789")
	number := false // whether the last tile may take another digit
	for i, r := range part {
		letter := strings.IndexRune(letters, r)
		if 'a' <= r && r <= 'z' {
			letter = int(r-'a') + 1
		}
		switch digit := '0' <= r && r <= '9'; {
		case digit && number:
			tiles[len(tiles)-1] = min(10*tiles[len(tiles)-1]+int(r-'0'), 1e6)
		case digit:
			tiles, number = append(tiles, int(r-'0')), true
		case text.IsSeparator(r), r == '"':
			number = false
		case r == '_', r == '.':
			tiles, number = append(tiles, 0), false
		case letter > 0 && !inNumbers:
			tiles = append(tiles, letter)
		default:
			return nil, line.FailAt(offset+i, fmt.Errorf("%q is not a tile", r))
		}
	}
	return tiles, nil
}
