package grid

import (
	"math"
	"slices"
)

// prices is what follows from the costs of the tiles that are on a map now.
type prices struct {
	counts     []int32 // of the cells, by kind
	open       int     // the number of open cells
	disordered int     // the number of open kinds on the map that fail isOrdered
	borderline int     // and of those that fail isClearlyOrdered
	vanished   []kind  // those whose count has fallen to 0 during the current edit
	stale      bool    // whether the fields below need recompute

	least, most [2]float64 // the costs of the cheapest and the dearest steps
	uniform     bool       // whether all open cells cost the same

	perDiagonal, perStraight, perColour float64 // for estimate

	fitsUnits  bool       // whether the costs can be put in units, as those below are
	steps      [][2]units // by kind
	leastUnits [2]units   // of the cheapest steps
}

func (p *prices) clone() prices {
	c := *p
	c.counts = slices.Clone(p.counts)
	c.vanished = nil
	c.steps = slices.Clone(p.steps)
	return c
}

// isOrdered reports whether a diagonal step into a tile costs from one to two straight
// ones, as canonical paths need.
func (t *tile) isOrdered() bool {
	straight, diagonal := t.steps[straightStep], t.steps[diagonalStep]
	return straight <= diagonal && diagonal <= 2*straight
}

// isClearlyOrdered is isOrdered with margins that rounding in floating point cannot cross.
func (t *tile) isClearlyOrdered() bool {
	straight, diagonal := t.steps[straightStep], t.steps[diagonalStep]
	return 1.01*straight < diagonal && diagonal < 1.99*straight
}

// add counts cells that have become of kind k.
func (p *prices) add(k kind, t *tile, cells int32) {
	for int(k) >= len(p.counts) {
		p.counts = append(p.counts, 0)
		p.steps = append(p.steps, [2]units{})
	}
	isNew := p.counts[k] == 0 && cells > 0
	p.counts[k] += cells
	if t.medium == wall {
		return
	}
	p.open += int(cells)
	if isNew {
		p.countKind(t, +1)
		if p.fitsUnits && !p.stale {
			p.steps[k] = p.stepsInUnits(t)
		}
	}
}

// remove counts a cell that is no longer of kind k.
func (p *prices) remove(k kind, t *tile) {
	if k == border {
		return
	}
	p.counts[k]--
	if p.counts[k] == 0 {
		p.vanished = append(p.vanished, k)
	}
	if t.medium == wall {
		return
	}
	p.open--
	if p.counts[k] == 0 {
		p.countKind(t, -1)
	}
}

// countKind notes that an open tile has come onto the map or has left it.
func (p *prices) countKind(t *tile, change int) {
	p.stale = p.stale || p.isExtreme(t)
	if !t.isOrdered() {
		p.disordered += change
	}
	if !t.isClearlyOrdered() {
		p.borderline += change
	}
}

// ordered reports whether canonical paths suffice.
func (p *prices) ordered() bool { return p.disordered == 0 }

// isExtreme reports whether it matters to the other tiles that this one is on the map.
func (p *prices) isExtreme(t *tile) bool {
	for i, cost := range t.steps {
		if cost <= p.least[i] || cost >= p.most[i] {
			return true
		}
	}
	return false
}

// recompute works everything out from the counts, in time linear in the kinds.
func (p *prices) recompute(t *terrain) {
	p.stale = false
	p.findExtremes(t.palette.tiles)
	p.findEstimates()
	p.findUnits(t)
}

func (p *prices) findExtremes(tiles []tile) {
	p.least = [2]float64{math.Inf(1), math.Inf(1)}
	p.most = [2]float64{}
	for k, count := range p.counts {
		if t := &tiles[k]; count > 0 && t.medium != wall {
			p.least = cheaperSteps(p.least, t.steps)
			p.most = [2]float64{max(p.most[0], t.steps[0]), max(p.most[1], t.steps[1])}
		}
	}
	if p.open == 0 {
		p.least = [2]float64{1, sqrt2}
		p.most = p.least
	}
	p.uniform = p.least == p.most
}

func cheaperSteps[C float64 | units](a, b [2]C) [2]C {
	return [2]C{min(a[0], b[0]), min(a[1], b[1])}
}

func (p *prices) cheapest() float64 { return min(p.least[straightStep], p.least[diagonalStep]) }
func (p *prices) dearest() float64  { return max(p.most[straightStep], p.most[diagonalStep]) }

// beyondAnyPath returns a cost that no path without a loop reaches.
func (p *prices) beyondAnyPath() float64 { return float64(p.open) * p.dearest() }

// estimate returns the cost of going so far across an empty map of the cheapest terrain.
func (p *prices) estimate(dx, dy int64) float64 {
	far, near := max(dx, dy), min(dx, dy)
	// The conversions forbid fused multiply-adds, which differ between platforms.
	diagonals := float64(p.perDiagonal * float64(near))
	rest := float64(p.perStraight * float64(far-near))
	return diagonals + rest + float64(p.perColour*float64((far-near)&1))
}

// findEstimates prepares estimate.
func (p *prices) findEstimates() {
	straight, diagonal := p.least[straightStep], p.least[diagonalStep]
	p.perDiagonal = min(diagonal, 2*straight)
	p.perStraight = min(diagonal, straight)
	// If diagonals are the cheaper, a path zigzags, and goes straight only to change colour.
	p.perColour = straight - p.perStraight
}

// lowerBound is no more than the estimate for these distances or any greater ones.
func (p *prices) lowerBound(dx, dy int64) float64 {
	const allowanceForRounding = 1 - 1e-12
	far, near := max(dx, dy), min(dx, dy)
	return allowanceForRounding * (p.perDiagonal*float64(near) + p.perStraight*float64(far-near))
}
