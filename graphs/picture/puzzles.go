package picture

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"

	"github.com/pathfinder/pathfinder/graphs/blocks"
	"github.com/pathfinder/pathfinder/graphs/npuzzle"
)

// maxFrames keeps a very long solution watchable, by showing several moves a frame.
const maxFrames = 2000

// A piece is a tile or a block, in cells.
type piece struct {
	area  image.Rectangle
	label int
	fill  ink
}

// TilesGIF plays a path of boards. A tile is blue once it is where the last board has it.
func TilesGIF(w io.Writer, path []npuzzle.Board) error {
	if len(path) == 0 {
		return errNothing
	}
	rows, cols := path[0].Size()
	goal := path[len(path)-1].Tiles()
	if slices.ContainsFunc(path, func(b npuzzle.Board) bool { r, c := b.Size(); return r == 0 || r != rows || c != cols }) {
		return errors.New("the boards are not all of one shape")
	}
	return play(w, image.Pt(cols, rows), len(path)-1, nil, func(move int) (pieces []piece) {
		for cell, tile := range path[move].Tiles() {
			p := piece{image.Rect(0, 0, 1, 1).Add(image.Pt(cell%cols, cell/cols)), tile, paper}
			if tile == goal[cell] {
				p.fill = firstPiece
			}
			if tile != 0 {
				pieces = append(pieces, p)
			}
		}
		return pieces
	})
}

// BlocksGIF plays a path through p. Blocks are numbered, and coloured by size.
func BlocksGIF(w io.Writer, p *blocks.Puzzle, path []blocks.State) error {
	if len(path) == 0 {
		return errNothing
	}
	tray, moves := p.Tray(path[0]), p.Moves(path)
	var pieces []piece
	at, inks := map[image.Point]int{}, map[image.Point]ink{}
	area := func(b blocks.Block) image.Rectangle { return image.Rect(b.Col, b.Row, b.Col+b.Width, b.Row+b.Height) }
	for i, b := range tray.Blocks {
		r := area(b)
		if inks[r.Size()] == 0 {
			inks[r.Size()] = firstPiece + ink(len(inks)%pieceInks)
		}
		pieces, at[r.Min] = append(pieces, piece{r, i + 1, inks[r.Size()]}), i
	}
	var targets []image.Rectangle
	if goal := p.Goal(); len(goal) < len(pieces) { // otherwise they would outline everything
		for _, b := range goal {
			targets = append(targets, area(b))
		}
	}
	played := 0
	return play(w, image.Pt(tray.Cols, tray.Rows), len(moves), targets, func(move int) []piece {
		for ; played < move; played++ {
			m := moves[played]
			from, to := image.Pt(m.Col, m.Row), image.Pt(m.NewCol, m.NewRow)
			if i, ok := at[from]; ok {
				delete(at, from)
				pieces[i].area, at[to] = pieces[i].area.Add(to.Sub(from)), i
			}
		}
		return pieces
	})
}

// play animates a solution, asking for the pieces after each number of moves in rising order.
func play(w io.Writer, cells image.Point, moves int, targets []image.Rectangle, after func(move int) []piece) error {
	scale := min(max(600/max(cells.X, cells.Y), 1), 72)
	corner, steps := image.Pt(margin, margin+captionRoom), min(moves, maxFrames)
	pixels := func(r image.Rectangle) image.Rectangle {
		return image.Rectangle{r.Min.Mul(scale), r.Max.Mul(scale)}.Add(corner)
	}
	caption := func(move int) string { return fmt.Sprintf("move %d/%d", move, moves) }
	tray := pixels(image.Rectangle{Max: cells})
	size := image.Pt(max(tray.Max.X, margin+textSize(caption(moves), captionDot).X), tray.Max.Y).Add(image.Pt(margin, margin))
	return animate(w, steps+1, min(max(3000/(steps+1), 4), 40), func(i int) canvas {
		c, move := newCanvas(size), int(int64(i)*int64(moves)/int64(max(steps, 1)))
		c.text(image.Pt(margin, margin), caption(move), captionDot)
		c.fill(tray.Inset(-3), black)
		for _, r := range targets {
			c.fill(pixels(r).Inset(-1), pathInk)
			c.fill(pixels(r).Inset(max(scale/12, 1)), black)
		}
		for _, p := range after(move) {
			r := pixels(p.area).Inset(scale / 18)
			if scale >= 4 && scale < 18 {
				r.Max = r.Max.Sub(image.Pt(1, 1))
			}
			c.fill(r, p.fill)
			c.label(r, strconv.Itoa(p.label), max(scale/18, 1))
		}
		return c
	})
}
