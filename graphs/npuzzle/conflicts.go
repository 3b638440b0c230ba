package npuzzle

// conflicts is the refiner for linear conflict. A move changes only the moved tile's
// own row or column, and only if the tile enters or leaves it.
type conflicts struct {
	*solver
	lines   []line
	counts  []int
	total   int
	history []recount
}

type recount struct{ line, change int }

func newConflicts(s *solver) refiner {
	c := &conflicts{solver: s}
	for i := range s.rows + s.cols {
		c.lines = append(c.lines, lineOf(i, s.rows, s.cols))
		c.counts = append(c.counts, mustLeave(s.tiles[:], &s.homes, c.lines[i]))
		c.total += c.counts[i]
	}
	return c
}

func (c *conflicts) detours() int { return c.total }

func (c *conflicts) try(tile, from, to uint8, limit int) bool {
	home := c.homes[tile%cellRoom]
	r := recount{line: int(home / uint8(c.cols))}
	if from == to+1 || to == from+1 {
		r.line = c.rows + int(home%uint8(c.cols))
	}
	if l := c.lines[r.line]; l.cells&(1<<from|1<<to) != 0 {
		r.change = mustLeave(c.tiles[:], &c.homes, l) - c.counts[r.line]
	}
	if c.total+r.change > limit {
		return false
	}
	c.counts[r.line] += r.change
	c.total += r.change
	c.history = append(c.history, r)
	return true
}

func (c *conflicts) undo(_, _, _ uint8) {
	r := c.history[len(c.history)-1]
	c.history = c.history[:len(c.history)-1]
	c.counts[r.line] -= r.change
	c.total -= r.change
}
