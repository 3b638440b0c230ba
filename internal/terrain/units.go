package terrain

import "math"

// Units are costs in integers, as the grid's own engines add and compare them.
type Units = uint64

const (
	// CheapestStep is the cheapest step of any map, in units. It is the denominator of a
	// convergent of √2, 1855077841/1311738121, so the default costs put all paths in
	// exactly their true order.
	CheapestStep Units = 1311738121

	// MaxUnits is the cost of the dearest path that the engines follow.
	MaxUnits Units = 1 << 55

	// maxStepRatio is how many times the cheapest step the dearest may cost.
	maxStepRatio = 1 << 20
)

// A Scale is the cost that CheapestStep stands for.
type Scale float64

// Fits reports whether steps up to some cost can be put in units, on a map whose longer side is given.
func (s Scale) Fits(dearest float64, side int) bool {
	// One jump across the map must not overflow.
	const maxJump = 1 << 62
	ratio := dearest / float64(s)
	return ratio <= maxStepRatio && ratio*float64(CheapestStep)*float64(side) < maxJump
}

// InUnits converts a cost that is not negative. Any over MaxUnits becomes MaxUnits+1.
func (s Scale) InUnits(cost float64) Units {
	scaled := math.Round(cost / float64(s) * float64(CheapestStep))
	if scaled > float64(MaxUnits) {
		return MaxUnits + 1
	}
	return Units(scaled)
}

// findUnits puts the costs of the tiles in units, if they fit.
func (p *Prices) findUnits(t *cells, scale Scale) {
	p.Scale = scale
	p.FitsUnits = scale.Fits(p.Dearest(), max(t.Width, t.Height))
	if !p.FitsUnits {
		return
	}
	p.LeastUnits = [2]Units{MaxUnits, MaxUnits}
	for k, count := range p.counts {
		if tile := &t.palette.tiles[k]; count > 0 && tile.Medium != Wall {
			p.steps[k] = p.stepsInUnits(tile)
			p.LeastUnits = cheaperSteps(p.LeastUnits, p.steps[k])
		}
	}
}

func (p *Prices) stepsInUnits(t *Tile) [2]Units {
	straight := p.Scale.InUnits(t.Steps[StraightStep])
	diagonal := p.Scale.InUnits(t.Steps[DiagonalStep])
	if t.isOrdered() {
		// Canonical paths need a diagonal strictly between one straight step and two.
		diagonal = min(max(diagonal, straight+1), 2*straight-1)
	}
	return [2]Units{straight, diagonal}
}

// UnitsInto returns the costs of the steps into an open cell.
func (m *Map) UnitsInto(cell int32) *[2]Units {
	if m.Prices.Uniform {
		return &m.Prices.LeastUnits
	}
	return &m.Prices.steps[m.kinds.at(cell)]
}
