package gridsearch

import (
	"math"

	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/internal/world"
)

// A candidate is a cell to which an engine has a route.
type candidate struct {
	id   int32 // as the engine knows it
	at   world.Place
	cost units
}

// closest picks the cell that Query.Closest asks for: of least remoteness, among those of least cost, and
// then the first reached. It reads an engine's records only when that stops or ends a stage, so a short
// search that succeeds pays nothing for it.
type closest struct {
	read       int   // how many of the records have been considered
	verdict    error // of the engine, once that has finished
	found      bool
	best       candidate
	record     int        // the index of the best
	remoteness remoteness // of the best
}

// beginLastPass makes catchUp read every record once more, unless it has begun to.
func (c *closest) beginLastPass(verdict error) {
	if c.verdict == nil {
		c.verdict = verdict
		c.read = 0
	}
}

// catchUp considers up to so many of the cells that an engine has reached since the last call, and
// reports whether that was all.
func (c *closest) catchUp(p *problem, e engine, most int) (done bool) {
	for end := c.read + min(most, e.reached()-c.read); c.read < end; c.read++ {
		next, ok := e.candidate(c.read)
		if !ok || next.cost > p.maxCost {
			continue
		}
		remoteness := p.remoteness(next.at)
		isBetterTie := next.cost < c.best.cost || next.cost == c.best.cost && c.read < c.record
		if !c.found || remoteness.isLess(c.remoteness) || remoteness == c.remoteness && isBetterTie {
			c.found = true
			c.best = next
			c.record = c.read
			c.remoteness = remoteness
		}
	}
	return c.read == e.reached()
}

// A remoteness is what Closest ranks a cell by. The floors that have a goal of the query come first.
type remoteness struct {
	isElsewhere bool
	estimate    float64 // across the floor to such a goal, or elsewhere by way of the links
}

func (r remoteness) isLess(other remoteness) bool {
	if r.isElsewhere != other.isElsewhere {
		return other.isElsewhere
	}
	return r.estimate < other.estimate
}

func (p *problem) remoteness(at world.Place) remoteness {
	prices := &p.view.Floors[at.Floor].Prices
	least := math.Inf(1)
	for _, goal := range p.query.Goals {
		if goal.Floor == int(at.Floor) {
			least = min(least, prices.Estimate(terrain.Distance(int(at.X), goal.At.X), terrain.Distance(int(at.Y), goal.At.Y)))
		}
	}
	if math.IsInf(least, 1) {
		return remoteness{isElsewhere: true, estimate: float64(p.guides.byFloor[at.Floor].guess(at.Spot))}
	}
	return remoteness{estimate: least}
}
