package navmesh

import (
	"cmp"
	"fmt"
	"math"

	"github.com/pathfinder/pathfinder/internal/plane"
)

// A Point is a position in the plane.
type Point struct{ X, Y float64 }

// String returns the point in the form "(3.5,4)".
func (p Point) String() string { return fmt.Sprintf("(%v,%v)", p.X, p.Y) }

// Coordinates are kept between these sizes, so that no product of four overflows and no length is 0.
const (
	largest  = 1e60
	smallest = 1e-100
)

// isInRange is false for a NaN too.
func (p Point) isInRange() bool { return math.Abs(p.X) <= largest && math.Abs(p.Y) <= largest }

// flushed returns p with 0 for a coordinate that is next to nothing.
func (p Point) flushed() Point {
	if math.Abs(p.X) < smallest {
		p.X = 0
	}
	if math.Abs(p.Y) < smallest {
		p.Y = 0
	}
	return p
}

// These treat a point as a vector. Their conversions forbid fused multiply-adds, which would differ between platforms.

func (p Point) plus(q Point) Point    { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float64) Point { return Point{float64(p.X * k), float64(p.Y * k)} }
func (p Point) over(k float64) Point  { return Point{p.X / k, p.Y / k} }
func (p Point) dot(q Point) float64   { return float64(p.X*q.X) + float64(p.Y*q.Y) }
func (p Point) cross(q Point) float64 { return float64(p.X*q.Y) - float64(p.Y*q.X) }

// turned returns a vector turned anticlockwise by the angle that has some cosine and sine.
func (p Point) turned(cos, sin float64) Point {
	return Point{p.dot(Point{cos, -sin}), p.dot(Point{sin, cos})}
}

func distance(a, b Point) float64 { return plane.Distance(plane.Point(a), plane.Point(b)) }

// direction returns the vector of length 1 from one point toward another.
func direction(from, to Point) Point { return to.minus(from).over(distance(from, to)) }

// cosine returns that of the angle between two vectors, or -1 if one is too short to have a direction.
func cosine(u, v Point) float64 {
	lengths := math.Sqrt(u.dot(u)) * math.Sqrt(v.dot(v))
	if lengths < 0x1p-900 {
		return -1
	}
	return u.dot(v) / lengths
}

// between returns the point that is some fraction of the way from a to b.
func between(a, b Point, fraction float64) Point { return a.plus(b.minus(a).times(fraction)) }

// nearestOn returns the point of the line from a to b that is nearest to p.
func nearestOn(a, b, p Point) Point {
	along := b.minus(a)
	fraction := p.minus(a).dot(along) / along.dot(along)
	if fraction >= 1 {
		return b
	}
	return between(a, b, max(fraction, 0))
}

// orientation is 1 if c is to the left of the line from a to b, -1 if it is to the right, and 0 if
// it is on that line. Left, right and anticlockwise are as if y grew upward.
func orientation(a, b, c Point) int {
	return plane.Orientation(plane.Point(a), plane.Point(b), plane.Point(c))
}

// isAhead reports whether c, which is in line with a and b, is on the side of a that b is.
func isAhead(a, b, c Point) bool {
	return cmp.Compare(b.X, a.X) == cmp.Compare(c.X, a.X) && cmp.Compare(b.Y, a.Y) == cmp.Compare(c.Y, a.Y)
}

// A box is a rectangle that holds some points.
type box struct{ min, max Point }

// boxOf returns the least box that holds some points, or the origin if there are none.
func boxOf(points []Point) (b box) {
	for i, p := range points {
		if i == 0 {
			b = box{p, p}
		}
		b.min = Point{min(b.min.X, p.X), min(b.min.Y, p.Y)}
		b.max = Point{max(b.max.X, p.X), max(b.max.Y, p.Y)}
	}
	return b
}

// clamp returns the point of the box that is nearest to p.
func (b box) clamp(p Point) Point {
	return Point{min(max(p.X, b.min.X), b.max.X), min(max(p.Y, b.min.Y), b.max.Y)}
}

func (b box) size() Point { return b.max.minus(b.min) }

// magnitude returns the size of the largest coordinate.
func (b box) magnitude() float64 { return max(-b.min.X, -b.min.Y, b.max.X, b.max.Y) }

// cell returns the column and row of a point of the box, if that is cut into n by n cells.
func (b box) cell(p Point, n int) (column, row int) {
	along := func(x, low, high float64) int {
		if x >= high {
			return n - 1
		}
		return min(int((x-low)/(high-low)*float64(n)), n-1)
	}
	return along(p.X, b.min.X, b.max.X), along(p.Y, b.min.Y, b.max.Y)
}
