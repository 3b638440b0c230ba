package picture

import (
	"image"
	"unicode"
	"unicode/utf8"
)

// A canvas is an image with shapes and text to draw on it. What falls outside is clipped.
type canvas struct{ *image.Paletted }

func newCanvas(size image.Point) canvas {
	c := canvas{image.NewPaletted(image.Rectangle{Max: size}, palette)}
	c.fill(c.Rect, white)
	return c
}

// row returns the pixels of r that are in row y.
func (c canvas) row(r image.Rectangle, y int) []ink {
	return c.Pix[c.PixOffset(r.Min.X, y):][:r.Dx()]
}

func (c canvas) fill(r image.Rectangle, colour ink) {
	r = r.Intersect(c.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.row(r, y)
		for x := range row {
			row[x] = colour
		}
	}
}

// unitSquare returns the rectangle that holds p alone.
func unitSquare(p image.Point) image.Rectangle { return image.Rect(p.X, p.Y, p.X+1, p.Y+1) }

func magnify(r image.Rectangle, scale int) image.Rectangle {
	return image.Rectangle{Min: r.Min.Mul(scale), Max: r.Max.Mul(scale)}
}

func (c canvas) square(centre image.Point, radius int, colour ink) {
	c.fill(unitSquare(centre).Inset(-radius), colour)
}

func (c canvas) disc(centre image.Point, radius int, colour ink) {
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			if x*x+y*y <= radius*radius+radius {
				c.SetColorIndex(centre.X+x, centre.Y+y, colour)
			}
		}
	}
}

// polyline joins the points with a round pen.
func (c canvas) polyline(points []image.Point, radius int, colour ink) {
	for i := 1; i < len(points); i++ {
		from := points[i-1]
		offset := points[i].Sub(from)
		steps := max(offset.X, -offset.X, offset.Y, -offset.Y, 1)
		for step := range steps + 1 {
			c.disc(from.Add(offset.Mul(step).Div(steps)), radius, colour)
		}
	}
}

// textSize returns the pixels that s takes, in dots of the given size.
func textSize(s string, dot int) image.Point {
	width := utf8.RuneCountInString(s)*glyphAdvance - 1
	return image.Pt(width, glyphHeight).Mul(dot)
}

// text writes s in capitals.
func (c canvas) text(topLeft image.Point, s string, dot int) {
	for _, r := range s {
		c.glyph(topLeft, unicode.ToUpper(r), dot)
		topLeft.X += glyphAdvance * dot
	}
}

func (c canvas) glyph(topLeft image.Point, r rune, dot int) {
	for y, row := range glyphs[r] {
		for x := range glyphWidth {
			bit := uint8(1) << (glyphWidth - 1 - x)
			if row&bit != 0 {
				square := magnify(unitSquare(image.Pt(x, y)), dot)
				c.fill(square.Add(topLeft), black)
			}
		}
	}
}

// label writes s in the middle of r, in dots of up to maxDot, if it fits at all.
func (c canvas) label(r image.Rectangle, s string, maxDot int) {
	smallest := textSize(s, 1)
	dot := min(maxDot, (r.Dx()-2)/smallest.X, (r.Dy()-2)/smallest.Y)
	if dot > 0 {
		spare := r.Size().Sub(textSize(s, dot))
		c.text(r.Min.Add(spare.Div(2)), s, dot)
	}
}
