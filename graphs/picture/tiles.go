package picture

import (
	"errors"
	"image"
	"io"

	"github.com/pathfinder/pathfinder/graphs/npuzzle"
)

// TilesGIF plays a path of boards. A tile is blue once it is where the last board has it.
func TilesGIF(w io.Writer, path []npuzzle.Board) error {
	if len(path) == 0 {
		return errNothing
	}
	size := boardSize(path[0])
	if size.Y == 0 {
		return errNothing
	}
	for _, board := range path {
		if boardSize(board) != size {
			return errors.New("the boards are not all of one shape")
		}
	}
	last := len(path) - 1
	solution := playback{
		size:        size,
		moves:       last,
		piecesAfter: func(moves int) []piece { return tilePieces(path[moves], path[last]) },
	}
	return solution.writeGIF(w)
}

func boardSize(b npuzzle.Board) image.Point {
	rows, cols := b.Size()
	return image.Pt(cols, rows)
}

func tilePieces(board, goal npuzzle.Board) []piece {
	const blank = 0
	cols := boardSize(board).X
	goalTiles := goal.Tiles()
	var pieces []piece
	for i, tile := range board.Tiles() {
		if tile == blank {
			continue
		}
		p := piece{area: unitSquare(image.Pt(i%cols, i/cols)), number: tile, colour: white}
		if tile == goalTiles[i] {
			p.colour = firstPieceInk
		}
		pieces = append(pieces, p)
	}
	return pieces
}
