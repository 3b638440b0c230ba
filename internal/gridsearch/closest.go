package gridsearch

import "github.com/pathfinder/pathfinder/internal/world"

// A candidate is a cell to which an engine has a route.
type candidate struct {
	id   int32 // as the engine knows it
	at   world.Place
	cost units
}

// closest picks the cell that Query.Closest asks for: of least estimate, among those of least cost, and
// then the first reached. It reads an engine's records only when that stops or ends a stage, so a short
// search that succeeds pays nothing for it.
type closest struct {
	read       int   // how many of the records have been considered
	verdict    error // of the engine, once that has finished
	found      bool
	best       candidate
	record     int     // the index of the best
	remoteness float64 // of the best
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
		if !c.found || remoteness < c.remoteness || remoteness == c.remoteness && isBetterTie {
			c.found = true
			c.best = next
			c.record = c.read
			c.remoteness = remoteness
		}
	}
	return c.read == e.reached()
}
