package picture

import (
	"fmt"
	"image"
	"io"

	"github.com/pathfinder/pathfinder/graphs/blocks"
)

// BlocksGIF plays a path through p. Blocks are numbered, and coloured by size.
func BlocksGIF(w io.Writer, p *blocks.Puzzle, path []blocks.State) error {
	if p == nil || len(path) == 0 {
		return errNothing
	}
	if err := p.Validate(path[0]); err != nil {
		return fmt.Errorf("the path's start: %w", err)
	}
	start := p.Tray(path[0])
	tray := newMovingTray(start, p.Moves(path))
	solution := playback{
		size:        image.Pt(start.Cols, start.Rows),
		moves:       len(tray.moves),
		piecesAfter: tray.advanceTo,
	}

	// A goal that places every block would outline the whole tray.
	if goal := p.Goal(); len(goal) < len(start.Blocks) {
		for _, b := range goal {
			solution.targets = append(solution.targets, blockArea(b))
		}
	}
	return solution.writeGIF(w)
}

func blockArea(b blocks.Block) image.Rectangle {
	return image.Rect(b.Col, b.Row, b.Col+b.Width, b.Row+b.Height)
}

// A movingTray follows each block through the moves, so that it keeps its number.
// A blocks.State does not tell blocks of one size apart.
type movingTray struct {
	pieces  []piece
	pieceAt map[image.Point]int // the index of each piece, by its top left cell
	moves   []blocks.Move
	played  int
}

func newMovingTray(start blocks.Tray, moves []blocks.Move) *movingTray {
	t := &movingTray{pieceAt: map[image.Point]int{}, moves: moves}
	colourOfSize := map[image.Point]ink{}
	for i, b := range start.Blocks {
		area := blockArea(b)
		colour, known := colourOfSize[area.Size()]
		if !known {
			colour = firstPieceInk + ink(len(colourOfSize)%pieceInks)
			colourOfSize[area.Size()] = colour
		}
		t.pieces = append(t.pieces, piece{area: area, number: i + 1, colour: colour})
		t.pieceAt[area.Min] = i
	}
	return t
}

// advanceTo plays on until the given number of moves have been made, and returns the pieces.
func (t *movingTray) advanceTo(moves int) []piece {
	for _, m := range t.moves[t.played:moves] {
		from := image.Pt(m.Col, m.Row)
		to := image.Pt(m.NewCol, m.NewRow)
		if i, ok := t.pieceAt[from]; ok {
			delete(t.pieceAt, from)
			t.pieceAt[to] = i
			t.pieces[i].area = t.pieces[i].area.Add(to.Sub(from))
		}
	}
	t.played = moves
	return t.pieces
}
