package anyangle_test

import (
	"image"
	"math"
	"math/big"
	"slices"

	"github.com/pathfinder/pathfinder/graphs/anyangle"
)

// An oracle is the package's rules written plainly, for small maps. It tells whether
// each cell is open.
type oracle func(cell image.Point) bool

func pointOf(x, y int) anyangle.Point { return anyangle.Point{X: float64(x), Y: float64(y)} }

func cellOf(p anyangle.Point) image.Point {
	return image.Pt(int(math.Floor(p.X)), int(math.Floor(p.Y)))
}

// side returns the sign of the cross product of b-a and c-a.
func side(a, b, c anyangle.Point) int {
	exact := func(x float64) *big.Float { return new(big.Float).SetPrec(4400).SetFloat64(x) }
	minus := func(x, y float64) *big.Float { return exact(0).Sub(exact(x), exact(y)) }
	rough := (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X)
	switch {
	case rough > 1e-6:
		return 1
	case rough < -1e-6:
		return -1
	case !slices.ContainsFunc([]float64{a.X, a.Y, b.X, b.Y, c.X, c.Y}, func(x float64) bool { return 4*x != math.Floor(4*x) }):
		return 0
	}
	left := exact(0).Mul(minus(b.X, a.X), minus(c.Y, a.Y))
	return left.Cmp(exact(0).Mul(minus(b.Y, a.Y), minus(c.X, a.X)))
}

// crosses reports whether the segment from a to b meets the inside of a rectangle: no
// axis separates them, nor does the segment's line.
func crosses(a, b anyangle.Point, r image.Rectangle) bool {
	low, high := pointOf(r.Min.X, r.Min.Y), pointOf(r.Max.X, r.Max.Y)
	if max(a.X, b.X) <= low.X || min(a.X, b.X) >= high.X || max(a.Y, b.Y) <= low.Y || min(a.Y, b.Y) >= high.Y {
		return false
	}
	sides := []int{side(a, b, low), side(a, b, high), side(a, b, pointOf(r.Min.X, r.Max.Y)), side(a, b, pointOf(r.Max.X, r.Min.Y))}
	return slices.Contains(sides, 1) && slices.Contains(sides, -1)
}

// isPinch reports whether two walls, and no more, meet diagonally at a grid point.
func (open oracle) isPinch(x, y int) bool {
	se, sw, ne, nw := open(image.Pt(x, y)), open(image.Pt(x-1, y)), open(image.Pt(x, y-1)), open(image.Pt(x-1, y-1))
	return se == nw && sw == ne && se != sw
}

// holds reports whether p can be an end of a path.
func (open oracle) holds(p anyangle.Point) bool {
	cell := cellOf(p)
	if p == pointOf(cell.X, cell.Y) && open.isPinch(cell.X, cell.Y) {
		return open(cell)
	}
	left, top := int(math.Ceil(p.X))-1, int(math.Ceil(p.Y))-1
	return open(cell) || open(image.Pt(left, cell.Y)) || open(image.Pt(cell.X, top)) || open(image.Pt(left, top))
}

func (open oracle) visible(a, b anyangle.Point) bool {
	if !open.holds(a) || !open.holds(b) {
		return false
	}
	box := image.Rectangle{cellOf(a), cellOf(b)}.Canon()
	for y := box.Min.Y - 1; y <= box.Max.Y; y++ {
		for x := box.Min.X - 1; x <= box.Max.X; x++ {
			if open.blocksAt(x, y, a, b) {
				return false
			}
		}
	}
	return true
}

// blocksAt reports whether the segment from a to b is stopped by cell (x,y), by the
// seam on its right or below it, or by a pinch at its top left.
func (open oracle) blocksAt(x, y int, a, b anyangle.Point) bool {
	if p := pointOf(x, y); open.isPinch(x, y) {
		between := min(a.X, b.X) <= p.X && p.X <= max(a.X, b.X) && min(a.Y, b.Y) <= p.Y && p.Y <= max(a.Y, b.Y)
		southEast := min(a.X, b.X) == p.X && min(a.Y, b.Y) == p.Y && (p == a || p == b)
		if between && !southEast && side(a, b, p) == 0 {
			return true
		}
	}
	return !open(image.Pt(x, y)) && (crosses(a, b, image.Rect(x, y, x+1, y+1)) ||
		!open(image.Pt(x+1, y)) && crosses(a, b, image.Rect(x, y, x+2, y+1)) ||
		!open(image.Pt(x, y+1)) && crosses(a, b, image.Rect(x, y, x+1, y+2)))
}

// length is Dijkstra's algorithm over the whole visibility graph of the two ends and
// the corners of walls. It returns +Inf if there is no path.
func (open oracle) length(size image.Point, start, goal anyangle.Point) float64 {
	points := []anyangle.Point{goal, start}
	for y := range size.Y {
		for x := range size.X {
			around := []image.Point{{x, y}, {x - 1, y}, {x, y - 1}, {x - 1, y - 1}}
			if walls := slices.DeleteFunc(around, open); len(walls) == 1 {
				points = append(points, pointOf(x, y))
			}
		}
	}
	costs := slices.Repeat([]float64{math.Inf(1)}, len(points))
	costs[1] = 0
	for {
		nearest := slices.Index(costs, slices.Min(costs))
		from, cost := points[nearest], costs[nearest]
		if nearest == 0 {
			return cost
		}
		points = slices.Delete(points, nearest, nearest+1)
		costs = slices.Delete(costs, nearest, nearest+1)
		for i, p := range points {
			if through := cost + math.Hypot(p.X-from.X, p.Y-from.Y); through < costs[i] && open.visible(from, p) {
				costs[i] = through
			}
		}
	}
}
