package anyangle

import (
	"fmt"
	"image"
	"math"

	"github.com/pathfinder/pathfinder/internal/plane"
)

// A Point is a position on a map. Cell (x,y) is the square from (x,y) to (x+1,y+1).
type Point struct{ X, Y float64 }

// Center returns the middle of a cell.
func Center(cell image.Point) Point {
	return Point{float64(cell.X) + 0.5, float64(cell.Y) + 0.5}
}

// String returns the point in the form "(3.5,4)".
func (p Point) String() string { return fmt.Sprintf("(%v,%v)", p.X, p.Y) }

// topLeft returns the top left corner of a cell.
func topLeft(cell image.Point) Point { return Point{float64(cell.X), float64(cell.Y)} }

// cell returns the cell that holds p, with its top and left edges.
func (p Point) cell() image.Point { return image.Pt(int(math.Floor(p.X)), int(math.Floor(p.Y))) }

func distance(a, b Point) float64 { return plane.Distance(plane.Point(a), plane.Point(b)) }

// columnMargin is far more than the rounding error in where a line crosses a row.
const columnMargin = 1.0 / 1024

// maxRounding bounds the error of a cross product in float64. Each of its terms is
// about the area of the map at most, which is below 2³¹, and is off by 3 parts in 2⁵³.
const maxRounding = 1.0 / (1 << 16)

// orientation is positive if c lies clockwise of b as seen from a, with y growing
// downward. It is negative if c lies anticlockwise, and 0 if the three are in line.
// The sign is exact for points on a map.
func orientation(a, b, c Point) float64 {
	cross := (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X)
	if math.Abs(cross) > maxRounding {
		return cross
	}
	return float64(plane.Orientation(plane.Point(a), plane.Point(b), plane.Point(c)))
}
