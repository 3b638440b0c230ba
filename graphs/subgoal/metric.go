package subgoal

import (
	"image"
)

// A metric has the costs of the steps on an open map.
type metric struct {
	straight, diagonal float64
	eightMoves         bool // whether there are diagonal steps
}

// A leg is a number of equal steps.
type leg struct {
	step  image.Point
	count int
	cost  float64 // of one step
}

// legs returns a cheapest way across an open map: first diagonally, or with four moves
// vertically, and then straight on. Either leg may have no steps.
func (m metric) legs(from, to image.Point) (first, second leg) {
	delta := to.Sub(from)
	if m.eightMoves {
		first = leg{signs(delta), min(abs(delta.X), abs(delta.Y)), m.diagonal}
	} else {
		first = leg{signs(image.Pt(0, delta.Y)), abs(delta.Y), m.straight}
	}
	rest := delta.Sub(first.step.Mul(first.count))
	return first, leg{signs(rest), abs(rest.X + rest.Y), m.straight}
}

// steps returns the number of steps in the legs between two cells.
func (m metric) steps(from, to image.Point) int {
	dx, dy := abs(to.X-from.X), abs(to.Y-from.Y)
	if m.eightMoves {
		return max(dx, dy)
	}
	return dx + dy
}

// cost returns the cost of the legs between two cells.
func (m metric) cost(from, to image.Point) float64 {
	dx, dy := abs(to.X-from.X), abs(to.Y-from.Y)
	if !m.eightMoves {
		return float64(m.straight * float64(dx+dy))
	}
	// The conversions of products forbid fused multiply-adds, which differ between platforms.
	return float64(m.diagonal*float64(min(dx, dy))) + float64(m.straight*float64(abs(dx-dy)))
}

func abs(n int) int { return max(n, -n) }

func sign(n int) int { return max(-1, min(n, 1)) }

func signs(p image.Point) image.Point { return image.Pt(sign(p.X), sign(p.Y)) }
