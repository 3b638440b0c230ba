package anyangle

import "image"

// A quadrant is a quarter of the directions from a point, with the two half-axes
// that bound it.
//
// Sweeps and lines of sight are written for the south-east, where both coordinates
// grow. They serve any other quadrant by working in its mirror image.
type quadrant uint8

const (
	southEast quadrant = iota
	southWest
	northEast
	northWest
	quadrants // how many there are

	// A quadrant is made of these two bits.
	westward  = southWest
	northward = northEast
)

// quadrantOf returns a quadrant of from that holds to.
func quadrantOf(from, to Point) quadrant {
	q := southEast
	if to.X < from.X {
		q |= westward
	}
	if to.Y < from.Y {
		q |= northward
	}
	return q
}

// diagonals holds the direction that halves each quadrant.
var diagonals = [quadrants]Point{southEast: {1, 1}, southWest: {-1, 1}, northEast: {1, -1}, northWest: {-1, -1}}

// mirror maps a point to or from the mirror image in which q is the south-east.
func (q quadrant) mirror(p Point) Point {
	sign := diagonals[q%quadrants]
	return Point{p.X * sign.X, p.Y * sign.Y}
}

// mirrorCell is mirror for a cell. Column x becomes column -1-x, which is ^x.
func (q quadrant) mirrorCell(cell image.Point) image.Point {
	return image.Pt(cell.X^-int(q&westward), cell.Y^-int(q&northward/northward))
}

// holds reports whether to lies in this quadrant of from.
func (q quadrant) holds(from, to Point) bool {
	offset := q.mirror(Point{to.X - from.X, to.Y - from.Y})
	return offset.X >= 0 && offset.Y >= 0
}

// firstCell returns the cell that a line from p into the quadrant enters first.
func (q quadrant) firstCell(p Point) image.Point { return q.mirrorCell(q.mirror(p).cell()) }

// A quadrantSet has a bit for each quadrant.
type quadrantSet uint8

func (s quadrantSet) has(q quadrant) bool { return s&(1<<q) != 0 }
