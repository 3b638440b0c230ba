package hex

import "image"

// A shape is the geometry of a map. It numbers the cells row by row.
type shape struct {
	width, height int
	layout        Layout
	wraps         bool
	lap           Cell // from a cell to its next spelling to the east, if the map wraps

	// steps leads to the positions of the neighbours. Those differ between even and odd lines,
	// which is the first index.
	steps [2][6]image.Point
}

func newShape(width, height int, layout Layout, wraps bool) shape {
	s := shape{width: width, height: height, layout: layout, wraps: wraps}
	s.lap = layout.Cell(image.Pt(width, 0))
	for parity := range s.steps {
		from := image.Pt(parity, parity)
		for i, d := range directions {
			to := layout.Position(layout.Cell(from).add(d))
			s.steps[parity][i] = to.Sub(from)
		}
	}
	return s
}

// stepsFrom returns the steps to the neighbours of a position.
func (s *shape) stepsFrom(p image.Point) *[6]image.Point {
	if s.layout.shiftsRows() {
		return &s.steps[p.Y&1]
	}
	return &s.steps[p.X&1]
}

// numberAt returns the number of the cell at a position, and whether there is one.
func (s *shape) numberAt(p image.Point) (int32, bool) {
	if uint(p.X) >= uint(s.width) {
		if !s.wraps {
			return 0, false
		}
		p.X = s.wrappedColumn(p.X)
	}
	return int32(p.Y*s.width + p.X), uint(p.Y) < uint(s.height)
}

// positionOf is the inverse of numberAt.
func (s *shape) positionOf(number int32) image.Point {
	row := int(uint32(number) / uint32(s.width))
	return image.Pt(int(number)-row*s.width, row)
}

// wrapped returns the spelling of c that lies between the map's west and east edges.
func (s *shape) wrapped(c Cell) Cell {
	p := s.layout.Position(c)
	if uint(p.X) < uint(s.width) {
		return c
	}
	p.X = s.wrappedColumn(p.X)
	return s.layout.Cell(p)
}

func (s *shape) wrappedColumn(x int) int {
	return (x%s.width + s.width) % s.width
}
