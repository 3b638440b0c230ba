package terrain

import (
	"math"
	"slices"
)

// Prices is what follows from the costs of the tiles that are on a map now.
type Prices struct {
	counts     []int32 // of the cells, by kind
	Open       int     // the number of open cells
	disordered int     // the number of open kinds on the map that fail isOrdered
	borderline int     // and of those that fail isClearlyOrdered
	vanished   []Kind  // those whose count has fallen to 0 during the current edit
	stale      bool    // whether the fields below need recompute

	Least, most [2]float64 // the costs of the cheapest and the dearest steps
	Uniform     bool       // whether all open cells cost the same

	perDiagonal, perStraight, perColour float64 // for Estimate

	Scale      Scale
	FitsUnits  bool       // whether the costs can be put in units, as those below are
	steps      [][2]Units // by kind
	LeastUnits [2]Units   // of the cheapest steps
}

// PricesOfPlain returns prices that can only give estimates, for a map whose cheapest steps are given.
func PricesOfPlain(least [2]float64) Prices {
	p := Prices{Least: least}
	p.findEstimates()
	return p
}

func (p *Prices) clone() Prices {
	c := *p
	c.counts = slices.Clone(p.counts)
	c.vanished = nil
	c.steps = slices.Clone(p.steps)
	return c
}

// isOrdered reports whether a diagonal step into a tile costs from one to two straight
// ones, as canonical paths need.
func (t *Tile) isOrdered() bool {
	straight, diagonal := t.Steps[StraightStep], t.Steps[DiagonalStep]
	return straight <= diagonal && diagonal <= 2*straight
}

// isClearlyOrdered is isOrdered with margins that rounding in floating point cannot cross.
func (t *Tile) isClearlyOrdered() bool {
	straight, diagonal := t.Steps[StraightStep], t.Steps[DiagonalStep]
	return 1.01*straight < diagonal && diagonal < 1.99*straight
}

// add counts cells that have become of kind k.
func (p *Prices) add(k Kind, t *Tile, cells int32) {
	for int(k) >= len(p.counts) {
		p.counts = append(p.counts, 0)
		p.steps = append(p.steps, [2]Units{})
	}
	isNew := p.counts[k] == 0 && cells > 0
	p.counts[k] += cells
	if t.Medium == Wall {
		return
	}
	p.Open += int(cells)
	if isNew {
		p.countKind(t, +1)
		if p.FitsUnits && !p.stale {
			p.steps[k] = p.stepsInUnits(t)
		}
	}
}

// remove counts a cell that is no longer of kind k.
func (p *Prices) remove(k Kind, t *Tile) {
	if k == border {
		return
	}
	p.counts[k]--
	if p.counts[k] == 0 {
		p.vanished = append(p.vanished, k)
	}
	if t.Medium == Wall {
		return
	}
	p.Open--
	if p.counts[k] == 0 {
		p.countKind(t, -1)
	}
}

// countKind notes that an open tile has come onto the map or has left it.
func (p *Prices) countKind(t *Tile, change int) {
	p.stale = p.stale || p.isExtreme(t)
	if !t.isOrdered() {
		p.disordered += change
	}
	if !t.isClearlyOrdered() {
		p.borderline += change
	}
}

// Ordered reports whether canonical paths suffice.
func (p *Prices) Ordered() bool { return p.disordered == 0 }

// ClearlyOrdered reports whether they do so even if costs are added in floating point.
func (p *Prices) ClearlyOrdered() bool { return p.borderline == 0 }

// isExtreme reports whether it matters to the other tiles that this one is on the map.
func (p *Prices) isExtreme(t *Tile) bool {
	for i, cost := range t.Steps {
		if cost <= p.Least[i] || cost >= p.most[i] {
			return true
		}
	}
	return false
}

// recompute works everything out from the counts, in time linear in the kinds.
func (p *Prices) recompute(t *cells) {
	p.stale = false
	p.findExtremes(t.palette.tiles)
	p.findEstimates()
	p.findUnits(t, Scale(p.Cheapest()))
}

func (p *Prices) findExtremes(tiles []Tile) {
	p.Least = [2]float64{math.Inf(1), math.Inf(1)}
	p.most = [2]float64{}
	for k, count := range p.counts {
		if t := &tiles[k]; count > 0 && t.Medium != Wall {
			p.Least = cheaperSteps(p.Least, t.Steps)
			p.most = [2]float64{max(p.most[0], t.Steps[0]), max(p.most[1], t.Steps[1])}
		}
	}
	if p.Open == 0 {
		p.Least = [2]float64{1, sqrt2}
		p.most = p.Least
	}
	p.Uniform = p.Least == p.most
}

func cheaperSteps[C float64 | Units](a, b [2]C) [2]C {
	return [2]C{min(a[0], b[0]), min(a[1], b[1])}
}

// Cheapest returns the cost of the cheapest step.
func (p *Prices) Cheapest() float64 { return min(p.Least[StraightStep], p.Least[DiagonalStep]) }

// Dearest returns that of the dearest.
func (p *Prices) Dearest() float64 { return max(p.most[StraightStep], p.most[DiagonalStep]) }

// BeyondAnyPath returns a cost that no path without a loop reaches.
func (p *Prices) BeyondAnyPath() float64 { return float64(p.Open) * p.Dearest() }

// Estimate returns the cost of going so far across an empty map of the cheapest terrain.
func (p *Prices) Estimate(dx, dy int64) float64 {
	far, near := max(dx, dy), min(dx, dy)
	// The conversions forbid fused multiply-adds, which differ between platforms.
	diagonals := float64(p.perDiagonal * float64(near))
	rest := float64(p.perStraight * float64(far-near))
	return diagonals + rest + float64(p.perColour*float64((far-near)&1))
}

// findEstimates prepares Estimate.
func (p *Prices) findEstimates() {
	straight, diagonal := p.Least[StraightStep], p.Least[DiagonalStep]
	p.perDiagonal = min(diagonal, 2*straight)
	p.perStraight = min(diagonal, straight)
	// If diagonals are the cheaper, a path zigzags, and goes straight only to change colour.
	p.perColour = straight - p.perStraight
}

// LowerBound is no more than the estimate for these distances or any greater ones.
func (p *Prices) LowerBound(dx, dy int64) float64 {
	const allowanceForRounding = 1 - 1e-12
	far, near := max(dx, dy), min(dx, dy)
	return allowanceForRounding * (p.perDiagonal*float64(near) + p.perStraight*float64(far-near))
}
