package terrain

import (
	"image"
	"iter"
	"math"
	"math/bits"
)

// A Spot is a point of the map, in half the memory of an image.Point.
type Spot struct{ X, Y int32 }

// SpotOf converts a point of the map.
func SpotOf(p image.Point) Spot { return Spot{int32(p.X), int32(p.Y)} }

// Point is the inverse of SpotOf.
func (s Spot) Point() image.Point { return image.Pt(int(s.X), int(s.Y)) }

// Moved returns the spot that lies so many steps away in a direction.
func (s Spot) Moved(d Direction, steps int32) Spot {
	return Spot{s.X + steps*stepX[d%8], s.Y + steps*stepY[d%8]}
}

// Leads reports whether one of some moves leads from a point of the map to another.
func Leads(moves uint8, from, to image.Point) bool {
	for ; moves != 0; moves &= moves - 1 {
		if SpotOf(from).Moved(FirstOf(moves), 1) == SpotOf(to) {
			return true
		}
	}
	return false
}

// A Box holds the least and the greatest coordinates of some spots.
type Box struct{ Min, Max Spot }

// Gap returns how many columns and rows lie between a spot and the nearest in the box.
func (b *Box) Gap(s Spot) (dx, dy int32) {
	return max(b.Min.X-s.X, s.X-b.Max.X, 0), max(b.Min.Y-s.Y, s.Y-b.Max.Y, 0)
}

// PointsIn yields the points of an area, row by row.
func PointsIn(area image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// Distance returns how far apart two coordinates are. It saturates, so that no point, however far off the
// map, overflows it.
func Distance(a, b int) int64 {
	return int64(min(uint64(max(a, b))-uint64(min(a, b)), math.MaxInt64))
}

// A layout numbers the cells of a map row by row, with a border of wall around it so
// that no move needs a test of bounds.
type layout struct {
	Width, Height int
	Stride        int32    // from a cell to the one below
	Offsets       [8]int32 // from a cell to its neighbours, by direction
	perStride     uint64   // 2⁶⁴ over Stride, rounded up
}

func newLayout(width, height int) layout {
	l := layout{Width: width, Height: height, Stride: int32(width + 2)}
	l.perStride = math.MaxUint64/uint64(l.Stride) + 1
	for d := range l.Offsets {
		l.Offsets[d] = stepY[d]*l.Stride + stepX[d]
	}
	return l
}

func (l *layout) Bounds() image.Rectangle {
	return image.Rectangle{Max: image.Pt(l.Width, l.Height)}
}

func (l *layout) Contains(p image.Point) bool {
	return uint(p.X) < uint(l.Width) && uint(p.Y) < uint(l.Height)
}

// Around returns an area and the cells of the map that are next to it.
func (l *layout) Around(area image.Rectangle) image.Rectangle {
	return area.Inset(-1).Intersect(l.Bounds())
}

// CellCount returns the number of cells, counting the border.
func (l *layout) CellCount() int { return int(l.Stride) * (l.Height + 2) }

func (l *layout) Cell(p image.Point) int32 { return l.CellOf(SpotOf(p)) }
func (l *layout) CellOf(s Spot) int32      { return (s.Y+1)*l.Stride + s.X + 1 }

// SpotAt is the inverse of CellOf.
func (l *layout) SpotAt(cell int32) Spot {
	row, _ := bits.Mul64(uint64(cell), l.perStride) // a quick and exact division (Lemire, Kaser and Kurz, 2019)
	return Spot{cell - int32(row)*l.Stride - 1, int32(row) - 1}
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
func (l *layout) chunks() image.Rectangle { return chunksUnder(l.Bounds()) }

func (l *layout) chunkCount() int { return l.chunks().Dx() * l.chunks().Dy() }

func (l *layout) chunkNumber(chunk image.Point) int {
	columns := (l.Width + chunkSide - 1) / chunkSide
	return chunk.Y*columns + chunk.X
}

// chunkArea returns the part of the map that a chunk covers.
func (l *layout) chunkArea(chunk image.Point) image.Rectangle {
	corner := chunk.Mul(chunkSide)
	return image.Rect(corner.X, corner.Y, corner.X+chunkSide, corner.Y+chunkSide).Intersect(l.Bounds())
}
