// Package workload holds the inputs of the benchmarks and of the tests that share them: the public
// data where it is at hand, and seeded stand-ins of the same kind and size where it is not.
package workload

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/grid"
)

// Random returns the generator for a seed.
func Random(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

// Roads returns a DIMACS file of about n junctions on a lattice, with streets missing or one-way at
// random and ever faster roads on every 8th, 64th and 512th line.
func Roads(n int) string {
	rng, side := Random(1), int(math.Sqrt(float64(n)))
	var arcs strings.Builder
	count := 0
	road := func(from, to, line int) {
		speed := 1
		for ; line%8 == 0 && speed < 8; line /= 8 {
			speed *= 2
		}
		if speed == 1 && rng.IntN(100) < 35 {
			return
		}
		cost := (4000 + rng.IntN(8000)) / speed
		for way := range 2 {
			if speed > 1 || rng.IntN(100) >= 3 {
				fmt.Fprintf(&arcs, "a %d %d %d\n", 1+from+way*(to-from), 1+to+way*(from-to), cost)
				count++
			}
		}
	}
	for y := range side {
		for x := range side {
			if x+1 < side {
				road(y*side+x, y*side+x+1, y)
			}
			if y+1 < side {
				road(y*side+x, (y+1)*side+x, x)
			}
		}
	}
	return fmt.Sprintf("p sp %d %d\n%s", side*side, count, arcs.String())
}

// cities returns an edge list of towns, each joined to about 28 near it.
func cities() string {
	rng := Random(2)
	towns := make([]image.Point, 1000)
	for i := range towns {
		towns[i] = image.Pt(rng.IntN(3000), rng.IntN(3000))
	}
	var out strings.Builder
	for i, a := range towns {
		for j, b := range towns {
			if d := a.Sub(b); i != j && d.X*d.X+d.Y*d.Y < 300*300 {
				fmt.Fprintf(&out, "town %d\ttown %d\t%d\n", i, j, int(math.Sqrt(float64(d.X*d.X+d.Y*d.Y)))+rng.IntN(30))
			}
		}
	}
	return out.String()
}

// links returns an edge list of pages, of which a few draw most of the links.
func links() string {
	const pages = 4600
	rng := Random(3)
	var out strings.Builder
	for range 120_000 {
		fmt.Fprintf(&out, "page %d\tpage %d\n", rng.IntN(pages), rng.IntN(1+rng.IntN(pages)))
	}
	return out.String()
}

// Words returns n made-up words of 3 to 12 letters, a line each.
func Words(n int) string {
	rng, letters := Random(4), []rune("aeiouåäöbdfgklmnprst")
	var out strings.Builder
	for range n {
		for range 3 + rng.IntN(10) {
			out.WriteRune(letters[rng.IntN(len(letters))])
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// Map returns a square map of which about a quarter is blocked by rectangles up to size cells a side.
func Map(side, size int) string {
	rng := Random(5)
	cells := []byte(strings.Repeat(strings.Repeat(".", side)+"\n", side))
	for range side * side / ((size + 1) * (size + 1)) {
		x, y := rng.IntN(side), rng.IntN(side)
		r := image.Rect(x, y, min(side, x+1+rng.IntN(size)), min(side, y+1+rng.IntN(size)))
		for y := r.Min.Y; y < r.Max.Y; y++ {
			copy(cells[y*(side+1)+r.Min.X:], strings.Repeat("@", r.Dx()))
		}
	}
	return string(cells)
}

// OpenPairs returns n seeded pairs of cells that a path joins.
func OpenPairs(g *grid.Grid, n int) (pairs [][2]image.Point) {
	rng, size := Random(6), g.Bounds().Max
	for len(pairs) < n {
		a, b := image.Pt(rng.IntN(size.X), rng.IntN(size.Y)), image.Pt(rng.IntN(size.X), rng.IntN(size.Y))
		if !g.Separated(a, b) {
			pairs = append(pairs, [2]image.Point{a, b})
		}
	}
	return pairs
}
