package npuzzle

import (
	"reflect"

	"github.com/pathfinder/pathfinder/internal/budget"
)

// A node is what a round of IDA* knows of a board, besides the tiles that the walker holds.
//
// A detour is a move of a tile away from its home. A solution is as long as the Manhattan
// distance plus two moves for each detour, so a round bounds the detours. A heuristic
// that is better than Manhattan distance is one that proves some to be necessary.
type node struct {
	*junction
	distance int // the Manhattan distance
	spare    int // how many more detours the round allows
}

// length returns the most moves that the round allows from n to the goal.
func (n node) length() int { return n.distance + 2*n.spare }

// child returns the node that an exit leads to, given the home of the tile that moves.
func (n node) child(e *exit, home uint8) node {
	detour := int(e.detours >> (home % fieldValues) & 1)
	return node{junction: e.to, distance: n.distance + 2*detour - 1, spare: n.spare - detour}
}

// A walker searches depth first under one heuristic, moving the tiles of its own board.
type walker interface {
	// beginRound lets the heuristic get ready for a round, given the expansions of the last.
	beginRound(meter *budget.Meter, lastRound int)
	// setBoard lays out the tiles, and returns the detours that the heuristic proves.
	setBoard(p *placement) (detours int)
	// search looks for the goal below n, which must be the node of the board. It reports
	// whether the search is over, because it came to the goal or was told to stop.
	// If not, the board is as it was.
	search(n node) (over bool)
	state() *walk
	bytes() int64
}

// A walk is the state that every walker has.
type walk struct {
	board     placement
	expanded  int
	generated int
	route     []uint8 // the blank's cells on the way to where the search ended, last first

	supervisor supervisor
	checkAt    int // from this count of expansions on, the supervisor is asked before each
}

// A supervisor decides what a walker does at a node that it is about to expand. It may
// raise w.checkAt, so as not to be asked for a while.
type supervisor func(w *walk, n node) verdict

type verdict uint8

const (
	descend verdict = iota // expand the node
	skip                   // go on as if there were no solution below it
	stop                   // end the search
)

func (w *walk) state() *walk { return w }

func (w *walk) superviseBy(s supervisor) {
	w.supervisor = s
	w.checkAt = 0
}

func (w *walk) beginRound(*budget.Meter, int) {}

// mustAsk reports whether n is the goal or the supervisor is due, so that the walker must call
// ask before it expands n. It is a function of its own so that it is inlined.
func (w *walk) mustAsk(n node) bool { return n.distance == 0 || w.expanded >= w.checkAt }

func (w *walk) ask(n node) verdict {
	if n.distance == 0 {
		return stop
	}
	return w.supervisor(w, n)
}

// count notes the expansion of n.
func (w *walk) count(n node) {
	w.expanded++
	w.generated += len(n.exits)
}

// endThrough notes that the search ended below the exit of n with index i. The children
// after that one then count as never generated.
func (w *walk) endThrough(n node, i int) {
	w.route = append(w.route, n.exits[i].cell)
	w.generated -= len(n.exits) - 1 - i
}

// slide moves the tile with the given home from one cell to another.
func (p *placement) slide(home, from, to uint8) {
	p[to%fieldValues] = home
	p[from%fieldValues] = noHome
}

// A manhattanWalker is guided by Manhattan distance, and by linear conflict if it has conflicts.
type manhattanWalker struct {
	walk
	conflicts *conflicts
}

func newManhattanWalker() walker { return new(manhattanWalker) }

func (w *manhattanWalker) setBoard(p *placement) (detours int) {
	w.board = *p
	if w.conflicts == nil {
		return 0
	}
	return w.conflicts.count(p)
}

func (w *manhattanWalker) search(n node) (over bool) {
	if w.mustAsk(n) {
		if v := w.ask(n); v != descend {
			return v == stop
		}
	}
	w.count(n)
	exits := n.exits
	for i := range exits {
		e := &exits[i]
		home := w.board[e.cell%fieldValues]
		child := n.child(e, home)
		if child.spare < 0 {
			continue
		}
		w.board.slide(home, e.cell, n.blank)
		if w.conflicts == nil {
			over = w.search(child)
		} else {
			over = w.searchIfConflictsAllow(child, home, n.blank)
		}
		if over {
			w.endThrough(n, i)
			return true
		}
		w.board.slide(home, n.blank, e.cell)
	}
	return false
}

func (w *manhattanWalker) bytes() int64 {
	bytes := reflect.TypeFor[manhattanWalker]().Size()
	if w.conflicts != nil {
		bytes += reflect.TypeFor[conflicts]().Size()
	}
	return int64(bytes)
}
