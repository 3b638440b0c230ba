package picture

import (
	"fmt"
	"image"
	"io"
	"strconv"
)

// A piece is a tile or a block.
type piece struct {
	area   image.Rectangle // in cells
	number int
	colour ink
}

// A playback is the solution of a sliding puzzle, to be shown move by move.
type playback struct {
	size    image.Point // of the tray, in cells
	moves   int
	targets []image.Rectangle // to outline, in cells

	// piecesAfter returns the pieces after a number of moves. That number never falls from
	// one call to the next.
	piecesAfter func(moves int) []piece
}

func (p *playback) writeGIF(w io.Writer) error {
	const (
		maxSteps = 2000 // a longer solution shows several moves a frame

		// These are in hundredths of a second.
		duration = 3000 // the preferred total
		minDelay = 4
		maxDelay = 40
	)
	steps := min(p.moves, maxSteps)
	delay := min(max(duration/(steps+1), minDelay), maxDelay)
	return animate(w, p.moves, steps, delay, p.draw)
}

// scale returns the pixels along a side of a cell.
func (p *playback) scale() int {
	const (
		traySide    = 600 // the preferred length of the longer side
		maxCellSide = 72
	)
	return min(max(traySide/max(p.size.X, p.size.Y), 1), maxCellSide)
}

func (p *playback) pixels(cells image.Rectangle) image.Rectangle {
	return magnify(cells, p.scale()).Add(image.Pt(margin, margin+captionHeight))
}

func (p *playback) caption(move int) string { return fmt.Sprintf("move %d/%d", move, p.moves) }

// draw returns the tray as it is after a number of moves.
func (p *playback) draw(move int) canvas {
	const rim = 3
	tray := p.pixels(image.Rectangle{Max: p.size})
	captionEnd := margin + textSize(p.caption(p.moves), captionDot).X
	c := newCanvas(image.Pt(max(tray.Max.X, captionEnd)+margin, tray.Max.Y+margin))
	c.text(image.Pt(margin, margin), p.caption(move), captionDot)
	c.fill(tray.Inset(-rim), black)

	outline := max(p.scale()/12, 1)
	for _, target := range p.targets {
		c.fill(p.pixels(target).Inset(-1), pathInk)
		c.fill(p.pixels(target).Inset(outline), black)
	}
	for _, piece := range p.piecesAfter(move) {
		p.drawPiece(c, piece)
	}
	return c
}

func (p *playback) drawPiece(c canvas, piece piece) {
	const minScaleForGaps = 4
	inset := p.scale() / 18
	r := p.pixels(piece.area).Inset(inset)
	if inset == 0 && p.scale() >= minScaleForGaps {
		r.Max = r.Max.Sub(image.Pt(1, 1))
	}
	c.fill(r, piece.colour)
	c.label(r, strconv.Itoa(piece.number), max(inset, 1))
}
