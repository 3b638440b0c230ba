package picture

import "image/color"

// An ink is an index into the palette.
type ink = uint8

const (
	transparent ink = iota // for what a frame of an animation leaves as it was
	white
	black
	grey
	pathInk
	startInk
	goalInk
	firstPieceInk
	firstCellInk = firstPieceInk + pieceInks

	pieceInks = 5
	levels    = 8  // of terrain, from light to dark
	shades    = 24 // of explored cells, from early to late
)

// cellInk returns the ink for a level of terrain and a shade, which is 0 if unexplored.
func cellInk(level, shade int) ink { return firstCellInk + ink(level*(shades+1)+shade) }

var palette = newPalette()

func newPalette() color.Palette {
	p := color.Palette{
		transparent: color.RGBA{},
		white:       rgb(0xffffff),
		black:       rgb(0x1c1c1c),
		grey:        rgb(0xd9d9d9),
		pathInk:     rgb(0xd55e00),
		startInk:    rgb(0x009e73),
		goalInk:     rgb(0xf0e442),
	}
	for _, piece := range [pieceInks]uint32{0x56b4e9, 0xf0e442, 0xcc79a7, 0x5fc9a8, 0xb8b8d8} {
		p = append(p, rgb(piece))
	}

	lightGround, darkGround := rgb(0xf7f5f0), rgb(0x6b6257)
	early, late := rgb(0xc4e4f7), rgb(0x0072b2)
	shadow := rgb(0x202830)
	for level := range levels {
		p = append(p, blend(lightGround, darkGround, level, levels))
		for shade := range shades {
			explored := blend(early, late, shade, shades-1)
			p = append(p, blend(explored, shadow, level, 2*levels))
		}
	}
	return p
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// blend returns the colour that is part/whole of the way from a to b.
func blend(a, b color.RGBA, part, whole int) color.RGBA {
	mix := func(x, y uint8) uint8 { return uint8((int(x)*(whole-part) + int(y)*part) / whole) }
	return color.RGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: 0xff}
}
