package picture

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
)

// These sizes are in pixels.
const (
	sheetWidth    = 1000 // the preferred width of a row of panels
	minPanelSide  = 480  // the preferred side of a panel never falls below this
	maxTileSide   = 48
	maxSheetArea  = 1 << 30
	legendSpacing = margin / 2 // below the legend
)

// A sheet lays out panels in rows and columns, above a legend.
type sheet struct {
	panels []panel

	expansions    int // of the longest search
	scale         int // pixels along a side of a tile
	rows, columns int
	pitch         image.Point // the size of a panel with its caption and margin
	size          image.Point
}

func newSheet(panels []panel) (*sheet, error) {
	s := &sheet{panels: panels}
	s.columns = int(math.Ceil(math.Sqrt(float64(len(panels)))))
	s.rows = divideUp(len(panels), s.columns)

	var tiles image.Point // of the largest terrain
	for _, p := range panels {
		tiles = image.Pt(max(tiles.X, p.terrain.size.X), max(tiles.Y, p.terrain.size.Y))
	}
	panelSide := max(sheetWidth/s.columns, minPanelSide)
	s.scale = panelSide / max(tiles.X, tiles.Y)
	s.scale = min(max(s.scale, 1), maxTileSide)

	s.pitch = tiles.Mul(s.scale).Add(image.Pt(margin, margin+captionHeight))
	for _, p := range panels {
		titleWidth := min(textSize(p.title, captionDot).X, maxSide)
		s.pitch.X = max(s.pitch.X, titleWidth+2*margin)
		s.expansions = max(s.expansions, len(p.explored))
	}

	s.size.X = margin + max(s.columns*s.pitch.X, legendWidth)
	s.size.Y = margin + s.rows*s.pitch.Y + captionHeight + legendSpacing
	if int64(s.size.X)*int64(s.size.Y) > maxSheetArea {
		return nil, fmt.Errorf("%d panels are too many for one picture", len(panels))
	}
	return s, nil
}

func (s *sheet) writePNG(w io.Writer) error {
	if w == nil {
		return errNoWriter
	}
	return png.Encode(w, s.draw(s.expansions).Paletted)
}

func (s *sheet) writeGIF(w io.Writer) error {
	const (
		maxSteps = 50
		delay    = 10
	)
	steps := min(max(s.expansions, 1), maxSteps)
	return animate(w, s.expansions, steps, delay, s.draw)
}

// draw returns the sheet as it is after a number of expansions of each search.
func (s *sheet) draw(expansions int) canvas {
	c := newCanvas(s.size)
	for i, p := range s.panels {
		row, column := i/s.columns, i%s.columns
		topLeft := image.Pt(margin+column*s.pitch.X, margin+row*s.pitch.Y)
		c.text(topLeft, p.title, captionDot)
		p.draw(c, topLeft.Add(image.Pt(0, captionHeight)), s.scale, expansions)
	}
	l := legend{canvas: c, cursor: image.Pt(margin, margin+s.rows*s.pitch.Y)}
	l.explainPath()
	if s.expansions > 0 {
		l.explainShades()
	}
	return c
}
