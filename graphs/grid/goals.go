package grid

import "math"

// fewGoals is the most goals that an engine looks at one by one.
const fewGoals = 32

// goals are the cells that an engine searches for.
type goals struct {
	spots    []spot
	min, max spot // the least and the greatest of their coordinates

	straight units // the least that it costs to get a row or a column further
	extra    units // the least that it costs more to get both further
}

// aim prepares estimate, once the spots are listed.
func (g *goals) aim(t *terrain, p *prices) {
	g.straight = min(p.leastUnits[straightStep], p.leastUnits[diagonalStep])
	g.extra = min(p.leastUnits[diagonalStep]-g.straight, g.straight)
	if t.moves.rule == Never {
		g.extra = g.straight
	}
	if len(g.spots) == 0 { // every estimate is then 0
		g.min = spot{}
		g.max = spot{int32(t.width), int32(t.height)}
		return
	}
	g.min = g.spots[0]
	g.max = g.spots[0]
	for _, s := range g.spots[1:] {
		g.min = spot{min(g.min.x, s.x), min(g.min.y, s.y)}
		g.max = spot{max(g.max.x, s.x), max(g.max.y, s.y)}
	}
}

// estimate is a consistent heuristic: the cost across an empty map to the nearest goal,
// or if there are more than a few, to the rectangle around them.
func (g *goals) estimate(from spot) units {
	if len(g.spots) == 1 {
		return g.estimateOnly(from)
	}
	if len(g.spots) == 0 || len(g.spots) > fewGoals {
		return g.across(max(g.min.x-from.x, from.x-g.max.x, 0), max(g.min.y-from.y, from.y-g.max.y, 0))
	}
	least := units(math.MaxUint64)
	for _, goal := range g.spots {
		least = min(least, g.across(from.x-goal.x, from.y-goal.y))
	}
	return least
}

// estimateOnly is estimate for a single goal, and small enough to be inlined.
func (g *goals) estimateOnly(from spot) units {
	return g.across(from.x-g.min.x, from.y-g.min.y)
}

func (g *goals) across(dx, dy int32) units {
	dx, dy = max(dx, -dx), max(dy, -dy)
	return units(max(dx, dy))*g.straight + units(min(dx, dy))*g.extra
}
