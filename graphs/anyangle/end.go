package anyangle

import (
	"errors"
	"fmt"
	"image"
	"math/bits"

	"github.com/pathfinder/pathfinder/internal/terrain"
)

// An end is a point at which a path starts or finishes, in one medium.
type end struct {
	Point
	exits quadrantSet // by which a path can leave it; none if it is not in the medium
}

var errInWall = errors.New("in a wall")

// locate returns p as an end in each medium. A point on a shore is in both.
func (c *cache) locate(p Point) (ends [len(openMedia)]end, err error) {
	size := c.cells.Bounds().Size()
	onMap := 0 <= p.X && p.X <= float64(size.X) && 0 <= p.Y && p.Y <= float64(size.Y) // false for NaN
	if !onMap {
		return ends, fmt.Errorf("off the map, which is %d wide and %d high", size.X, size.Y)
	}
	var filled [terrain.Water + 1]quadrantSet
	for q := range quadrants {
		filled[c.cells.MediumAt(q.firstCell(p))] |= 1 << q
	}
	for i, m := range openMedia {
		ends[i] = end{p, exitsAmong(filled[m])}
	}
	if ends[land].exits == 0 && ends[water].exits == 0 {
		return ends, errInWall
	}
	return ends, nil
}

// exitsAmong returns the exits of a point whose open quadrants are given. Where two
// walls meet diagonally, the point belongs to the south-east alone.
func exitsAmong(open quadrantSet) quadrantSet {
	if open == 1<<southEast|1<<northWest || open == 1<<southWest|1<<northEast {
		return open & (1 << southEast)
	}
	return open
}

// faces reports whether a path can leave e in the direction of p.
func (e end) faces(p Point) bool {
	for q := range quadrants {
		if e.exits.has(q) && q.holds(e.Point, p) {
			return true
		}
	}
	return false
}

// openCell returns an open cell that e belongs to.
func (e end) openCell() image.Point {
	return quadrant(bits.TrailingZeros8(uint8(e.exits))).firstCell(e.Point)
}
