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
	steps   [2][6]image.Point
	offsets [2][6]int32 // the same in numbers, away from the edges
}

func newShape(width, height int, layout Layout, wraps bool) shape {
	s := shape{width: width, height: height, layout: layout, wraps: wraps}
	s.lap = layout.Cell(image.Pt(width, 0))
	for parity := range s.steps {
		from := image.Pt(parity, parity)
		for i, d := range directions {
			to := layout.Position(layout.Cell(from).add(d))
			step := to.Sub(from)
			s.steps[parity][i] = step
			s.offsets[parity][i] = int32(step.Y*width + step.X)
		}
	}
	return s
}

// parityOf returns the first index of steps for a position.
func (s *shape) parityOf(p image.Point) int {
	if s.layout.shiftsRows() {
		return p.Y & 1
	}
	return p.X & 1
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

func (s *shape) has(c Cell) bool {
	_, onMap := s.numberAt(s.layout.Position(c))
	return onMap
}

// neighborsOf returns the numbers of the cells next to one, clockwise, in the memory given.
func (s *shape) neighborsOf(number int32, scratch *[len(directions)]int32) []int32 {
	p := s.positionOf(number)
	parity := s.parityOf(p)
	if 0 < p.X && p.X < s.width-1 && 0 < p.Y && p.Y < s.height-1 { // as most are
		for i, offset := range &s.offsets[parity] {
			scratch[i] = number + offset
		}
		return scratch[:]
	}
	neighbors := scratch[:0]
	for _, step := range &s.steps[parity] {
		if to, onMap := s.numberAt(p.Add(step)); onMap {
			neighbors = append(neighbors, to)
		}
	}
	return neighbors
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

// nearestSpelling returns the spelling of c that is nearest to a cell between the edges. Of equals it takes the
// one that crosses no edge.
func (s *shape) nearestSpelling(c, to Cell) Cell {
	nearest := s.wrapped(c)
	if !s.wraps {
		return nearest
	}
	for _, other := range [...]Cell{nearest.add(s.lap), nearest.add(Cell{Q: -s.lap.Q, R: -s.lap.R})} {
		if Distance(other, to) < Distance(nearest, to) {
			nearest = other
		}
	}
	return nearest
}

func (s *shape) wrappedColumn(x int) int {
	return (x%s.width + s.width) % s.width
}
