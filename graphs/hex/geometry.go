package hex

// AppendNeighbors appends the cells of the map that are next to c, clockwise, whether or not they are walls.
func (m *Map) AppendNeighbors(dst []Cell, c Cell) []Cell { return m.AppendRing(dst, c, 1) }

// AppendRing appends the cells of the map whose [Map.Distance] from a cell of it is radius, each once and
// clockwise, whether or not they are walls. The rings up to a radius are the area of a blast. If the
// centre is off the map, it appends nothing.
func (m *Map) AppendRing(dst []Cell, center Cell, radius int) []Cell {
	if !m.has(center) || radius < 0 || radius > m.width+m.height {
		return dst
	}
	center = m.wrapped(center)
	if radius == 0 {
		return append(dst, center)
	}
	c := center.add(Cell{Q: radius})
	for turn := range directions {
		for range radius {
			if m.has(c) && m.nearestSpelling(c, center) == c {
				dst = append(dst, m.wrapped(c))
			}
			c = c.add(directions[(turn+2)%len(directions)])
		}
	}
	return dst
}

// AppendLine appends the cells of the straight line between two cells of the map, both included, whether or not
// they are walls. Each is next to the one before, and the line back has the same cells. If an end is off the
// map, it appends nothing.
func (m *Map) AppendLine(dst []Cell, from, to Cell) []Cell {
	if !m.has(from) || !m.has(to) {
		return dst
	}
	l := m.lineBetween(from, to)
	for i := range l.steps + 1 {
		dst = append(dst, m.cellOn(l, i))
	}
	return dst
}

// Visible reports whether two cells of the map see each other: nothing between them on the straight line blocks
// the view. Where that runs between two cells, it is enough that one side of it is clear all the way. If blocks is
// nil, walls do.
func (m *Map) Visible(a, b Cell, blocks func(Cell) bool) bool {
	if !m.has(a) || !m.has(b) {
		return false
	}
	if blocks == nil {
		blocks = func(c Cell) bool { return isWall(m.Cost(c)) }
	}
	l := m.lineBetween(a, b)
	isClear := func(s side) bool {
		for i := 1; i < l.steps; i++ {
			if c := l.at(i, s); !m.has(c) || blocks(m.wrapped(c)) {
				return false
			}
		}
		return true
	}
	return isClear(roundingUp) || isClear(roundingDown)
}

// A line runs straight between the centres of two cells of the endless plane.
type line struct {
	from, span Cell
	steps      int
}

// A side says which cell a line takes where it runs between two: whether halves are rounded up or down.
type side bool

const (
	roundingUp   side = true
	roundingDown side = false
)

// lineBetween returns the line between two cells of the map, by the shorter way round.
func (s *shape) lineBetween(from, to Cell) line {
	from = s.wrapped(from)
	to = s.nearestSpelling(to, from)
	return line{from: from, span: Cell{Q: to.Q - from.Q, R: to.R - from.R}, steps: Distance(from, to)}
}

// cellOn returns the cell of the map that lies so many steps along a line.
func (s *shape) cellOn(l line, i int) Cell {
	c := l.at(i, roundingUp)
	if !s.has(c) { // the line runs along the jagged edge of the map
		c = l.at(i, roundingDown)
	}
	return s.wrapped(c)
}

// at returns the cell that lies so many steps along the line. One of Q, R and their sum changes by 1 at each step,
// so rounding one other settles the cell. That is done in integers, so it is exact.
func (l line) at(i int, s side) Cell {
	if i == 0 {
		return l.from
	}
	part := func(span int) int {
		twice, steps := 2*int64(span)*int64(i), int64(l.steps)
		lifted := twice + steps + 2*steps*steps // so that the division rounds down
		if s == roundingDown {
			lifted--
		}
		return int(lifted/(2*steps) - steps)
	}
	q, r := part(l.span.Q), part(l.span.R)
	if abs(l.span.Q+l.span.R) == l.steps {
		r = part(l.span.Q+l.span.R) - q
	}
	return l.from.add(Cell{Q: q, R: r})
}
