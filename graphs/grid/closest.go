package grid

// A candidate is a cell to which an engine has a route.
type candidate struct {
	id   int32 // as the engine knows it
	at   spot
	cost units
}

// closest picks the cell that Query.Closest asks for: of least estimate, and among those
// of least cost. It reads an engine's records only once that has stopped, so a search that
// succeeds pays nothing for it.
type closest struct {
	read       int // how many of the records have been considered
	found      bool
	best       candidate
	remoteness float64 // of the best
}

// catchUp considers the cells that an engine has reached since the last call.
func (c *closest) catchUp(p *problem, e engine) {
	for ; c.read < e.reached(); c.read++ {
		next, ok := e.candidate(c.read)
		if !ok || next.cost > p.maxCost {
			continue
		}
		remoteness := p.remoteness(next.at)
		if !c.found || remoteness < c.remoteness || remoteness == c.remoteness && next.cost < c.best.cost {
			c.found = true
			c.best = next
			c.remoteness = remoteness
		}
	}
}
