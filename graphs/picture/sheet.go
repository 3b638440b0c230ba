package picture

import (
	"image"
	"math"
)

const (
	margin      = 12
	captionDot  = 2
	captionRoom = glyphHeight*captionDot + 8
	legendWidth = 460
	maxSide     = 2048 // of a panel; a larger map is drawn with several cells to a pixel
	wall        = -1
)

// A sheet lays out the panels of one map. It works in tiles, which are cells unless the map is huge.
type sheet[N comparable] struct {
	traces  []*Trace[N]
	cell    func(N) image.Point
	longest int // the most cells that a trace explored

	shrink, scale int // cells to a tile, and pixels to a tile, along a side
	tiles         image.Point
	levels        []int8 // of each tile, or wall
	columns       int
	panel         image.Point // its size with the caption and margin
}

func newSheet[N comparable](cells image.Point, value func(image.Point) float64, cell func(N) image.Point, traces []*Trace[N]) *sheet[N] {
	s := &sheet[N]{traces: traces, cell: cell, shrink: (max(cells.X, cells.Y) + maxSide - 1) / maxSide}
	s.tiles = cells.Add(image.Pt(s.shrink-1, s.shrink-1)).Div(s.shrink)
	s.columns = max(1, int(math.Ceil(math.Sqrt(float64(len(traces))))))
	s.scale = min(max(max(1000/s.columns, 480)/max(s.tiles.X, s.tiles.Y), 1), 48)
	s.panel = s.tiles.Mul(s.scale).Add(image.Pt(margin, margin+captionRoom))
	for _, t := range traces {
		s.longest, s.panel.X = max(s.longest, len(t.order)), max(s.panel.X, min(textSize(t.Title, captionDot).X, maxSide)+2*margin)
	}

	values := make([]float64, s.tiles.X*s.tiles.Y)
	least, most := math.Inf(1), math.Inf(-1)
	for i := range values {
		if values[i] = value(image.Pt(i%s.tiles.X, i/s.tiles.X).Mul(s.shrink)); !math.IsInf(values[i], 1) {
			least, most = min(least, values[i]), max(most, values[i])
		}
	}
	s.levels = make([]int8, len(values))
	for i, v := range values {
		if math.IsInf(v, 1) {
			s.levels[i] = wall
		} else if v > least {
			s.levels[i] = int8(math.Ceil((v - least) / (most - least) * (levels - 1)))
		}
	}
	return s
}

// draw returns the sheet as it is after so many cells have been explored.
func (s *sheet[N]) draw(explored int) canvas {
	rows := (len(s.traces) + s.columns - 1) / s.columns
	size := image.Pt(max(s.columns*s.panel.X, legendWidth)+margin, rows*s.panel.Y+margin+captionRoom+margin/2)
	c := newCanvas(size)
	for i, t := range s.traces {
		corner := image.Pt(margin+i%s.columns*s.panel.X, margin+i/s.columns*s.panel.Y)
		c.text(corner, t.Title, captionDot)
		s.drawPanel(c, corner.Add(image.Pt(0, captionRoom)), t, explored)
	}
	drawLegend(c, image.Pt(margin, margin+rows*s.panel.Y))
	return c
}

func (s *sheet[N]) drawPanel(c canvas, corner image.Point, t *Trace[N], explored int) {
	bounds := image.Rectangle{Max: s.tiles}
	area := func(tile image.Point) image.Rectangle {
		return image.Rectangle{tile.Mul(s.scale), tile.Add(image.Pt(1, 1)).Mul(s.scale)}.Add(corner)
	}
	centre := func(n N) image.Point {
		p := s.cell(n).Div(s.shrink)
		p = image.Pt(min(max(p.X, 0), s.tiles.X-1), min(max(p.Y, 0), s.tiles.Y-1))
		return area(p).Min.Add(image.Pt(s.scale/2, s.scale/2))
	}
	shade := make([]uint8, len(s.levels))
	for n, order := range t.order {
		if tile := s.cell(n).Div(s.shrink); order < explored && tile.In(bounds) {
			at := &shade[tile.Y*s.tiles.X+tile.X]
			*at = max(*at, uint8(1+int64(order)*shades/int64(len(t.order))))
		}
	}
	c.fill(image.Rectangle{corner, corner.Add(s.tiles.Mul(s.scale))}.Inset(-1), grey)
	for i, level := range s.levels {
		r := area(image.Pt(i%s.tiles.X, i/s.tiles.X))
		if level == wall {
			c.fill(r, black)
			continue
		} else if s.scale >= 16 { // leave lines between the cells
			r.Max = r.Max.Sub(image.Pt(1, 1))
		}
		c.fill(r, cellInk(int(level), int(shade[i])))
	}

	if radius := max(1, s.scale/8); explored >= len(t.order) {
		for pass, with := range []ink{paper, pathInk} {
			for i := 1; i < len(t.Path); i++ {
				c.line(centre(t.Path[i-1]), centre(t.Path[i]), radius+1-pass, with)
			}
		}
	}
	radius := max(8, s.scale/3, max(s.tiles.X, s.tiles.Y)*s.scale/90)
	drawStart(c, centre(t.Start), radius)
	drawGoal(c, centre(t.Goal), radius)
}

func drawStart(c canvas, at image.Point, radius int) {
	c.disc(at, radius+1, paper)
	c.disc(at, radius, black)
	c.disc(at, radius-2, startInk)
}

func drawGoal(c canvas, at image.Point, radius int) {
	c.fill(square(at, radius), paper)
	c.fill(square(at, radius-1), black)
	c.fill(square(at, radius-3), goalInk)
}

func drawLegend(c canvas, at image.Point) {
	const radius = 7
	write := func(gap int, s string) {
		c.text(at.Add(image.Pt(gap, 0)), s, captionDot)
		at.X += gap + textSize(s, captionDot).X + 14
	}
	drawStart(c, at.Add(image.Pt(radius, radius)), radius)
	write(2*radius+6, "start")
	drawGoal(c, at.Add(image.Pt(radius, radius)), radius+1)
	write(2*radius+6, "goal")
	c.line(at.Add(image.Pt(0, radius)), at.Add(image.Pt(14, radius)), 1, pathInk)
	write(20, "path")
	write(4, "early")
	for shade := range shades {
		c.fill(image.Rect(2*shade, 0, 2*shade+2, 2*radius).Add(at).Sub(image.Pt(8, 0)), cellInk(0, shade+1))
	}
	write(2*shades-2, "late")
}
