package blocks

import (
	"fmt"
	"slices"
)

// A Metric says what counts as one move.
type Metric uint8

// The metrics.
const (
	Steps  Metric = iota // one block by one cell
	Slides               // one block any distance in a straight line
	Pieces               // one block by any route
)

// A Move takes the block whose top left cell is at Row and Col to NewRow and NewCol.
type Move struct{ Row, Col, NewRow, NewCol int }

// String returns "row col newrow newcol".
func (m Move) String() string { return fmt.Sprint(m.Row, m.Col, m.NewRow, m.NewCol) }

var directions = [4]struct{ rows, cols int }{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// leadingEdge returns the cells that b newly covers when it takes a step.
func leadingEdge(b Block, d int) Block {
	return [4]Block{
		{1, b.Width, b.Row - 1, b.Col}, {1, b.Width, b.Row + b.Height, b.Col},
		{b.Height, 1, b.Row, b.Col - 1}, {b.Height, 1, b.Row, b.Col + b.Width},
	}[d]
}

// reach appends the places that one move can take b to. isFree says whether a strip of
// cells is in the tray and free of other blocks.
func (m Metric) reach(places []Block, b Block, isFree func(Block) bool) []Block {
	first := len(places)
	for d, step := range directions {
		for at := b; isFree(leadingEdge(at, d)); {
			at = at.shifted(step.rows, step.cols)
			if places = append(places, at); m != Slides {
				break
			}
		}
	}
	if m != Pieces || len(places) == first {
		return places
	}
	seen := map[Block]bool{b: true}
	for _, at := range places[first:] {
		seen[at] = true
	}
	for i := first; i < len(places); i++ {
		for d, step := range directions {
			if to := places[i].shifted(step.rows, step.cols); !seen[to] && isFree(leadingEdge(places[i], d)) {
				places, seen[to] = append(places, to), true
			}
		}
	}
	return places
}

// distance returns the fewest moves that take a block so far across an empty tray.
func (m Metric) distance(rows, cols int) int {
	rows, cols = max(rows, -rows), max(cols, -cols)
	switch m {
	case Steps:
		return rows + cols
	case Slides:
		return min(rows, 1) + min(cols, 1)
	default:
		return min(rows+cols, 1)
	}
}

// Check replays moves from the start. It returns an error that names the first one that is
// not a single legal move in p's metric, or else a block of the goal that is not in place.
func (p *Puzzle) Check(moves []Move) error {
	l := &layout{Tray{p.tray.Rows, p.tray.Cols, slices.Clone(p.tray.Blocks)}, slices.Clone(p.tray.owners)}
	blockAt := func(row, col int) int {
		if l.holds(Block{1, 1, row, col}) {
			if i := l.at(row, col); i >= 0 && l.Blocks[i].Row == row && l.Blocks[i].Col == col {
				return i
			}
		}
		return -1
	}
	for n, m := range moves {
		i := blockAt(m.Row, m.Col)
		if i < 0 {
			return fmt.Errorf("move %d (%v): no block has its top left cell at %d,%d", n+1, m, m.Row, m.Col)
		}
		from := l.Blocks[i]
		to := Block{from.Height, from.Width, m.NewRow, m.NewCol}
		isFree := func(area Block) bool {
			return l.holds(area) && l.occupant(area, func(j int) bool { return j == i }) < 0
		}
		if !slices.Contains(p.metric.reach(nil, from, isFree), to) {
			return fmt.Errorf("move %d (%v): the block %v cannot get there in one move", n+1, m, from)
		}
		l.paint(from, -1)
		l.paint(to, i)
		l.Blocks[i] = to
	}
	for _, want := range p.goal {
		if i := blockAt(want.Row, want.Col); i < 0 || l.Blocks[i] != want {
			return fmt.Errorf("after %d moves there is no block %v", len(moves), want)
		}
	}
	return nil
}
