package blocks

import "fmt"

// Check replays moves from the start. It returns an error that names the first one that is
// not a single legal move in p's metric, or else a block of the goal that is not in place.
func (p *Puzzle) Check(moves []Move) error {
	if p.isZero() {
		return errNoPuzzle
	}
	l := p.tray.clone()
	mover := mover{metric: p.metric, tray: &l.Tray}
	for n, m := range moves {
		i := l.blockWithCorner(m.Row, m.Col)
		if i == noBlock {
			return fmt.Errorf("move %d (%v): no block has its top left cell at %d,%d", n+1, m, m.Row, m.Col)
		}
		from := l.Blocks[i]
		to := from.placed(m.NewRow, m.NewCol)
		if !mover.canMove(l, i, to) {
			return fmt.Errorf("move %d (%v): the block %v cannot get there in one move", n+1, m, from)
		}
		l.paint(from, noBlock)
		l.paint(to, i)
		l.Blocks[i] = to
	}
	for _, want := range p.goal {
		if i := l.blockWithCorner(want.Row, want.Col); i == noBlock || l.Blocks[i] != want {
			return fmt.Errorf("after %d moves there is no block %v", len(moves), want)
		}
	}
	return nil
}

// canMove reports whether one move takes the block with the given index to a place.
func (m *mover) canMove(l *layout, block int, to Block) bool {
	isMoving := func(i int) bool { return i == block }
	isFree := func(area Block) bool { return l.holds(area) && l.occupant(area, isMoving) == noBlock }
	found := false
	m.reach(l.Blocks[block], isFree, func(place Block) bool {
		found = place == to
		return !found
	})
	return found
}
