package plane

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func exact(x float64) *big.Rat { return new(big.Rat).SetFloat64(x) }

// determinant returns the sign of that of three rows.
func determinant(rows [3][3]*big.Rat) int {
	sum := new(big.Rat)
	for i := range 3 {
		minor := new(big.Rat).Mul(rows[1][(i+1)%3], rows[2][(i+2)%3])
		minor.Sub(minor, new(big.Rat).Mul(rows[1][(i+2)%3], rows[2][(i+1)%3]))
		sum.Add(sum, minor.Mul(minor, rows[0][i]))
	}
	return sum.Sign()
}

// lifted returns the coordinates of p from an origin, and the square of its distance.
func lifted(origin, p Point) [3]*big.Rat {
	x, y := exact(p.X), exact(p.Y)
	x.Sub(x, exact(origin.X))
	y.Sub(y, exact(origin.Y))
	square := new(big.Rat).Mul(x, x)
	return [3]*big.Rat{x, y, square.Add(square, new(big.Rat).Mul(y, y))}
}

// Points of a small lattice are often in line or on one circle. Scaling and nudging them makes that nearly so.
func TestAgainstRationalNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(choices ...float64) float64 { return choices[random.IntN(len(choices))] }
	for range 10000 {
		scale, offset := pick(1, 0.1, math.Pi, 1e-100, 1e50, 1<<27+1), pick(0, 0, 0.3, 1e6)
		coordinate := func() float64 {
			x := scale * (offset + float64(random.IntN(5)))
			return math.Nextafter(x, pick(x, x, x, x, 0, 2*x))
		}
		var p [4]Point
		for i := range p {
			p[i] = Point{coordinate(), coordinate()}
		}
		row := func(p Point) [3]*big.Rat { return [3]*big.Rat{exact(p.X), exact(p.Y), exact(1)} }
		if got, want := Orientation(p[0], p[1], p[2]), determinant([3][3]*big.Rat{row(p[0]), row(p[1]), row(p[2])}); got != want {
			t.Fatalf("the orientation of %v is %d, want %d", p[:3], got, want)
		}
		rows := [3][3]*big.Rat{lifted(p[3], p[0]), lifted(p[3], p[1]), lifted(p[3], p[2])}
		if got := IsNearer(p[3], p[0], p[1]); got != (rows[0][2].Cmp(rows[1][2]) < 0) {
			t.Fatalf("whether %v is nearer to %v than %v is not %v", p[0], p[3], p[1], got)
		}
		if IsSurelyInCircle(p[0], p[1], p[2], p[3]) && determinant(rows) <= 0 {
			t.Fatalf("the last of %v is not in the others' circle", p)
		}
	}
	if !IsSurelyInCircle(Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -0.999999}) {
		t.Error("a point that is plainly in a circle is in doubt")
	}
}

func TestProductsThatRoundAlike(t *testing.T) {
	const n = 1 << 30
	if got := Orientation(Point{}, Point{n + 1, n}, Point{n, n - 1}); got != -1 {
		t.Errorf("got %d", got)
	}
}
