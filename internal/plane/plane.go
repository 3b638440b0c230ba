// Package plane decides exactly on which side of a line a point is, and measures distances.
//
// Products are converted with float64(…), which forbids fused multiply-adds, so that every
// platform rounds alike.
package plane

import (
	"cmp"
	"math"
	"math/big"
)

// A Point has finite coordinates.
type Point struct{ X, Y float64 }

// Distance returns the length of the line between two points.
func Distance(a, b Point) float64 {
	dx, dy := b.X-a.X, b.Y-a.Y
	return math.Sqrt(float64(dx*dx) + float64(dy*dy))
}

// These bound the error of a difference of two products of differences (Shewchuk, 1997).
const (
	relativeError = 0x1p-51  // of the products' sizes
	underflow     = 0x1p-900 // anything smaller may have lost more
)

// Orientation returns 1 if c is to the left of the line from a to b, with y growing upward. It returns
// -1 if c is to the right, and 0 if it is on the line. The answer is exact.
func Orientation(a, b, c Point) int {
	left := float64((b.X - a.X) * (c.Y - a.Y))
	right := float64((b.Y - a.Y) * (c.X - a.X))
	doubt := relativeError*(math.Abs(left)+math.Abs(right)) + underflow
	switch cross := left - right; {
	case cross > doubt:
		return 1
	case cross < -doubt:
		return -1
	}
	return closeOrientation(a, b, c)
}

// closeOrientation is Orientation for points that are nearly in line. On a lattice, where that is
// common, it needs no big numbers.
func closeOrientation(a, b, c Point) int {
	bx, by, cx, cy := b.X-a.X, b.Y-a.Y, c.X-a.X, c.Y-a.Y
	if (bx == 0 || cy == 0) && (by == 0 || cx == 0) || b == c {
		return 0
	}
	left, right := float64(bx*cy), float64(by*cx)
	size := math.Abs(left)
	if size < underflow || size > 1/underflow || !subtractsExactly(b, a) || !subtractsExactly(c, a) {
		return product(b.X, a.X, c.Y, a.Y).Cmp(product(b.Y, a.Y, c.X, a.X))
	}
	// If the products round alike, what the rounding took decides.
	return cmp.Or(cmp.Compare(left, right), cmp.Compare(math.FMA(bx, cy, -left), math.FMA(by, cx, -right)))
}

// subtractsExactly reports whether p - q has no rounding. If it has, undoing it misses the lesser operand.
func subtractsExactly(p, q Point) bool {
	x, y := p.X-q.X, p.Y-q.Y
	return p.X-x == q.X && x+q.X == p.X && p.Y-y == q.Y && y+q.Y == p.Y
}

// IsNearer reports whether p is nearer to a point than q is. The answer is exact.
func IsNearer(to, p, q Point) bool {
	const margin = 1 + 0x1p-40
	if dp, dq := Distance(to, p), Distance(to, q); dp > dq*margin || dq > dp*margin {
		return dp < dq
	}
	square := func(p Point) *big.Rat {
		sum := product(p.X, to.X, p.X, to.X)
		return sum.Add(sum, product(p.Y, to.Y, p.Y, to.Y))
	}
	return square(p).Cmp(square(q)) < 0
}

// product returns (a - b)(c - d).
func product(a, b, c, d float64) *big.Rat {
	difference := func(x, y float64) *big.Rat {
		r := new(big.Rat).SetFloat64(x)
		return r.Sub(r, new(big.Rat).SetFloat64(y))
	}
	r := difference(a, b)
	return r.Mul(r, difference(c, d))
}

// IsSurelyInCircle reports whether d is inside the circle through a, b and c, which run
// anticlockwise. It returns false if rounding leaves any doubt.
func IsSurelyInCircle(a, b, c, d Point) bool {
	a, b, c = Point{a.X - d.X, a.Y - d.Y}, Point{b.X - d.X, b.Y - d.Y}, Point{c.X - d.X, c.Y - d.Y}
	termA, sizeA := circleTerm(a, b, c)
	termB, sizeB := circleTerm(b, c, a)
	termC, sizeC := circleTerm(c, a, b)
	return termA+termB+termC > float64(4*relativeError*(sizeA+sizeB+sizeC))+underflow
}

// circleTerm returns one term of that determinant, and the size by which its error is bounded.
func circleTerm(p, q, r Point) (term, size float64) {
	lift := float64(p.X*p.X) + float64(p.Y*p.Y)
	left, right := float64(q.X*r.Y), float64(q.Y*r.X)
	return float64(lift * (left - right)), float64(lift * (math.Abs(left) + math.Abs(right)))
}
