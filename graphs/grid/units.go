package grid

import "math"

// units are costs in integers, as the grid's own engines add and compare them.
type units = uint64

const (
	// cheapestStep is the cheapest step of any map, in units. It is the denominator of a
	// convergent of √2, 1855077841/1311738121, so the default costs put all paths in
	// exactly their true order.
	cheapestStep units = 1311738121

	// maxUnits is the cost of the dearest path that the engines follow.
	maxUnits units = 1 << 55

	// maxStepRatio is how many times the cheapest step the dearest may cost.
	maxStepRatio = 1 << 20
)

// findUnits puts the costs of the tiles in units, if they fit.
func (p *prices) findUnits(t *terrain) {
	// One jump across the map must not overflow.
	const maxJump = 1 << 62
	ratio := p.dearest() / p.cheapest()
	p.fitsUnits = ratio <= maxStepRatio && ratio*float64(cheapestStep)*float64(max(t.width, t.height)) < maxJump
	if !p.fitsUnits {
		return
	}
	p.leastUnits = [2]units{maxUnits, maxUnits}
	for k, count := range p.counts {
		if tile := &t.palette.tiles[k]; count > 0 && tile.medium != wall {
			p.steps[k] = p.stepsInUnits(tile)
			p.leastUnits = cheaperSteps(p.leastUnits, p.steps[k])
		}
	}
}

// inUnits converts a cost that is not negative. Any over maxUnits becomes maxUnits+1.
func (p *prices) inUnits(cost float64) units {
	scaled := math.Round(cost / p.cheapest() * float64(cheapestStep))
	if scaled > float64(maxUnits) {
		return maxUnits + 1
	}
	return units(scaled)
}

func (p *prices) stepsInUnits(t *tile) [2]units {
	straight := p.inUnits(t.steps[straightStep])
	diagonal := p.inUnits(t.steps[diagonalStep])
	if t.isOrdered() {
		// Canonical paths need a diagonal strictly between one straight step and two.
		diagonal = min(max(diagonal, straight+1), 2*straight-1)
	}
	return [2]units{straight, diagonal}
}

// unitsInto returns the costs of the steps into an open cell.
func (g *Grid) unitsInto(cell int32) *[2]units {
	if g.prices.uniform {
		return &g.prices.leastUnits
	}
	return &g.prices.steps[g.kinds.at(cell)]
}
