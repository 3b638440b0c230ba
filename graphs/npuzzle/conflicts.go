package npuzzle

// maxLines is the most rows and columns together, which a board of two rows has.
const maxLines = 2 + maxCells/2

// conflicts keeps count of the tiles that must leave their lines: see [LinearConflict].
// Each such tile needs a detour, as [node] defines it.
type conflicts struct {
	shape  *shape
	byLine [maxLines]int
	total  int
}

func (p *Puzzle) newConflictWalker() walker {
	return &manhattanWalker{conflicts: &conflicts{shape: &p.shape}}
}

// count starts afresh on a board, and returns the total.
func (c *conflicts) count(p *placement) int {
	c.total = 0
	for i, l := range c.shape.lines {
		c.byLine[i] = p.mustLeave(l)
		c.total += c.byLine[i]
	}
	return c.total
}

// searchIfConflictsAllow updates the conflicts after the tile with the given home has moved
// to cell, and searches below n unless they need more detours than are left. A move changes
// only the count of the tile's home row or column, and only if the tile enters or leaves it.
func (w *manhattanWalker) searchIfConflictsAllow(n node, home, cell uint8) (over bool) {
	c := w.conflicts
	cols := uint8(c.shape.cols)
	isSideways := cell == n.blank+1 || cell == n.blank-1
	i := int(home / cols) // the index of the home row among the lines
	if isSideways {
		i = c.shape.rows + int(home%cols) // that of the home column
	}
	change := 0
	touched := uint64(1)<<(cell%fieldValues) | uint64(1)<<(n.blank%fieldValues)
	if l := &c.shape.lines[i]; l.cells&touched != 0 {
		change = w.board.mustLeave(*l) - c.byLine[i]
	}
	if c.total+change > n.spare {
		return false
	}
	c.byLine[i] += change
	c.total += change
	over = w.search(n)
	c.byLine[i] -= change
	c.total -= change
	return over
}
