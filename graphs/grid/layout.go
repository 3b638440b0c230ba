package grid

import "image"

// A spot is a point of the map, in half the memory of an image.Point.
type spot struct{ x, y int32 }

func spotOf(p image.Point) spot   { return spot{int32(p.X), int32(p.Y)} }
func (s spot) point() image.Point { return image.Pt(int(s.x), int(s.y)) }

// moved returns the spot that lies so many steps away in a direction.
func (s spot) moved(d direction, steps int32) spot {
	return spot{s.x + steps*stepX[d%8], s.y + steps*stepY[d%8]}
}

// A layout numbers the cells of a map row by row, with a border of wall around it so
// that no move needs a test of bounds.
type layout struct {
	width, height int
	stride        int32    // from a cell to the one below
	offsets       [8]int32 // from a cell to its neighbours, by direction
}

func newLayout(width, height int) layout {
	l := layout{width: width, height: height, stride: int32(width + 2)}
	for d := range l.offsets {
		l.offsets[d] = stepY[d]*l.stride + stepX[d]
	}
	return l
}

func (l *layout) bounds() image.Rectangle {
	return image.Rectangle{Max: image.Pt(l.width, l.height)}
}

func (l *layout) contains(p image.Point) bool {
	return uint(p.X) < uint(l.width) && uint(p.Y) < uint(l.height)
}

// cellCount returns the number of cells, counting the border.
func (l *layout) cellCount() int { return int(l.stride) * (l.height + 2) }

func (l *layout) cell(p image.Point) int32 { return l.cellOf(spotOf(p)) }
func (l *layout) cellOf(s spot) int32      { return (s.y+1)*l.stride + s.x + 1 }

// spotAt is the inverse of cellOf.
func (l *layout) spotAt(cell int32) spot {
	row := int32(uint32(cell) / uint32(l.stride))
	return spot{cell - row*l.stride - 1, row - 1}
}

// chunkSide is the side of the squares in which edits are noted and regions are labelled.
// Chunks are numbered row by row.
const chunkSide = 32

// chunkOf returns the column and row of the chunk that holds a point of the map.
func chunkOf(p image.Point) image.Point { return p.Div(chunkSide) }

// chunksUnder returns the columns and rows of the chunks that an area of the map touches.
func chunksUnder(area image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: chunkOf(area.Min), Max: chunkOf(area.Max.Add(image.Pt(chunkSide-1, chunkSide-1)))}
}

// chunks returns the columns and rows of all the chunks.
func (l *layout) chunks() image.Rectangle { return chunksUnder(l.bounds()) }

func (l *layout) chunkCount() int { return l.chunks().Dx() * l.chunks().Dy() }

func (l *layout) chunkNumber(chunk image.Point) int {
	columns := (l.width + chunkSide - 1) / chunkSide
	return chunk.Y*columns + chunk.X
}

// chunkArea returns the part of the map that a chunk covers.
func (l *layout) chunkArea(chunk image.Point) image.Rectangle {
	corner := chunk.Mul(chunkSide)
	return image.Rect(corner.X, corner.Y, corner.X+chunkSide, corner.Y+chunkSide).Intersect(l.bounds())
}
