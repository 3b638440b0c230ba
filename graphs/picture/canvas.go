// Package picture draws searches and solutions: maps as PNG or animated GIF, tile and block puzzles
// as animated GIF, and paths through any graph as Graphviz DOT.
//
// Colours come from the palette of Okabe and Ito, and whatever they tell apart also differs in
// lightness or shape, so that colour-blind readers lose nothing. Drawing takes time linear in the
// pixels, and writes only to the io.Writer given. The functions are safe for concurrent use; a
// [Trace] belongs to one goroutine while it records.
package picture

import (
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"
	"unicode"
)

// An ink is an index of the palette.
type ink = uint8

const (
	unchanged ink = iota // transparent, in the later frames of an animation
	paper
	black
	grey
	pathInk
	startInk
	goalInk
	firstPiece // and the next pieceInks
	firstCell  = firstPiece + pieceInks

	pieceInks = 5
	levels    = 8  // of terrain, from light to dark
	shades    = 24 // of explored cells, from early to late
)

// cellInk returns the ink for a level of terrain and a shade, which is 0 if unexplored.
func cellInk(level, shade int) ink { return firstCell + ink(level*(shades+1)+shade) }

var palette = func() color.Palette {
	rgb := func(hex uint32) color.RGBA { return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff} }
	blend := func(a, b color.RGBA, part, whole int) color.RGBA {
		mix := func(x, y uint8) uint8 { return uint8((int(x)*(whole-part) + int(y)*part) / whole) }
		return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 0xff}
	}
	p := color.Palette{color.RGBA{}}
	for _, hex := range []uint32{0xffffff, 0x1c1c1c, 0xd9d9d9, 0xd55e00, 0x009e73, 0xf0e442, 0x56b4e9, 0xf0e442, 0xcc79a7, 0x5fc9a8, 0xb8b8d8} {
		p = append(p, rgb(hex))
	}
	for level := range levels {
		p = append(p, blend(rgb(0xf7f5f0), rgb(0x6b6257), level, levels))
		for shade := range shades {
			p = append(p, blend(blend(rgb(0xc4e4f7), rgb(0x0072b2), shade, shades-1), rgb(0x202830), level, 2*levels))
		}
	}
	return p
}()

type canvas struct{ *image.Paletted }

func newCanvas(size image.Point) canvas {
	c := canvas{image.NewPaletted(image.Rectangle{Max: size}, palette)}
	c.fill(c.Rect, paper)
	return c
}

func (c canvas) fill(r image.Rectangle, with ink) {
	r = r.Intersect(c.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.Pix[c.PixOffset(r.Min.X, y):][:r.Dx()]
		for x := range row {
			row[x] = with
		}
	}
}

func square(centre image.Point, radius int) image.Rectangle {
	return image.Rectangle{centre, centre.Add(image.Pt(1, 1))}.Inset(-radius)
}

func (c canvas) disc(centre image.Point, radius int, with ink) {
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			if x*x+y*y <= radius*radius+radius {
				c.SetColorIndex(centre.X+x, centre.Y+y, with)
			}
		}
	}
}

func (c canvas) line(from, to image.Point, radius int, with ink) {
	d := to.Sub(from)
	steps := max(d.X, -d.X, d.Y, -d.Y, 1)
	for i := range steps + 1 {
		c.disc(from.Add(d.Mul(i).Div(steps)), radius, with)
	}
}

// textSize returns the size of s in dots of the given size.
func textSize(s string, dot int) image.Point {
	return image.Pt(len([]rune(s))*(glyphWidth+1)-1, glyphHeight).Mul(dot)
}

func (c canvas) text(corner image.Point, s string, dot int) {
	for i, r := range []rune(s) {
		for y, row := range glyphs[unicode.ToUpper(r)] {
			for x := range glyphWidth {
				if row>>(glyphWidth-1-x)&1 != 0 {
					at := corner.Add(image.Pt(i*(glyphWidth+1)+x, y).Mul(dot))
					c.fill(image.Rectangle{at, at.Add(image.Pt(dot, dot))}, black)
				}
			}
		}
	}
}

// label writes s in the middle of r in dots up to the given size, if it fits at all.
func (c canvas) label(r image.Rectangle, s string, dot int) {
	unit := textSize(s, 1)
	if dot = min(dot, (r.Dx()-2)/unit.X, (r.Dy()-2)/unit.Y); dot > 0 {
		c.text(r.Min.Add(r.Size().Sub(textSize(s, dot)).Div(2)), s, dot)
	}
}

// animate writes n frames, of which it stores only what changes. Delays are in hundredths of a second.
func animate(w io.Writer, n, delay int, frame func(i int) canvas) error {
	var film gif.GIF
	var last canvas
	for i := range n {
		next := frame(i)
		if i == 0 {
			film.Image = append(film.Image, next.Paletted)
			film.Config = image.Config{ColorModel: palette, Width: next.Rect.Dx(), Height: next.Rect.Dy()}
		} else {
			film.Image = append(film.Image, changes(last, next))
		}
		last = next
	}
	film.Delay = slices.Repeat([]int{delay}, n)
	film.Delay[0], film.Delay[n-1] = 80, 250
	return gif.EncodeAll(w, &film)
}

func changes(before, after canvas) *image.Paletted {
	var box image.Rectangle
	for y := range after.Rect.Dy() {
		old, now := before.Pix[y*before.Stride:][:before.Stride], after.Pix[y*after.Stride:][:after.Stride]
		if slices.Equal(old, now) {
			continue
		}
		left, right := 0, len(now)
		for old[left] == now[left] {
			left++
		}
		for old[right-1] == now[right-1] {
			right--
		}
		box = box.Union(image.Rect(left, y, right, y+1))
	}
	if box.Empty() {
		box = image.Rect(0, 0, 1, 1)
	}
	patch := image.NewPaletted(box, palette)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if now := after.ColorIndexAt(x, y); now != before.ColorIndexAt(x, y) {
				patch.SetColorIndex(x, y, now)
			}
		}
	}
	return patch
}
