package hex

import "math"

// A Tiling places hexagons on a screen, with y growing downward and the centre of the Cell {0, 0} at (0,0).
type Tiling struct {
	Layout Layout
	// Width and Height are those of a hexagon, in pixels. A regular one is √3/2 times as far across its flat sides
	// as between its points.
	Width, Height float64
}

// Center returns the middle of a cell.
func (t Tiling) Center(c Cell) (x, y float64) {
	q, r := float64(c.Q), float64(c.R)
	if t.Layout.shiftsRows() {
		return t.Width * (q + r/2), t.Height * (r * 3 / 4)
	}
	return t.Width * (q * 3 / 4), t.Height * (r + q/2)
}

// CellAt returns the cell that holds a point. It returns false if the point is not a number or is over 2²⁹ cells
// away, or if the hexagons' size is not positive and finite.
func (t Tiling) CellAt(x, y float64) (Cell, bool) {
	if hasSize := min(t.Width, t.Height) > 0 && max(t.Width, t.Height) <= math.MaxFloat64; !hasSize {
		return Cell{}, false
	}
	x, y = x/t.Width, y/t.Height
	q, r := x-y*2/3, y*4/3
	if !t.Layout.shiftsRows() {
		q, r = x*4/3, y-x*2/3
	}
	const farthest = 1 << 29
	if isNear := math.Abs(q) <= farthest && math.Abs(r) <= farthest; !isNear { // as a NaN is not
		return Cell{}, false
	}

	// Of Q, R and their sum, the one that rounding moves most follows from the other two.
	nearQ, nearR, nearSum := math.Round(q), math.Round(r), math.Round(q+r)
	switch offQ, offR, offSum := math.Abs(nearQ-q), math.Abs(nearR-r), math.Abs(nearSum-q-r); {
	case offQ > offR && offQ > offSum:
		nearQ = nearSum - nearR
	case offR > offSum:
		nearR = nearSum - nearQ
	}
	return Cell{Q: int(nearQ), R: int(nearR)}, true
}
