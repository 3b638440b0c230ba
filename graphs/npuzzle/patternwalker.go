package npuzzle

import (
	"reflect"

	"github.com/pathfinder/pathfinder/internal/budget"
)

// A patternWalker is guided by pattern databases. A move changes one group in each view,
// and the walker works out that group's new entry from its old state.
type patternWalker struct {
	walk
	db   *Patterns
	flat flatTables // nil if the groups' states are ranked

	groups [views]groupStates
	totals [views]int // of the groups' detours

	groupOf [fieldValues][views]*groupState // by a tile's home, pointing into groups
}

func (db *Patterns) newWalker() walker {
	w := &patternWalker{db: db}
	for home, tiles := range db.tiles[:db.puzzle.cells] {
		for view, tile := range tiles {
			w.groupOf[home][view] = &w.groups[view][tile.group]
		}
	}
	return w
}

func (w *patternWalker) beginRound(meter *budget.Meter, lastRound int) {
	w.db.flattenIfWorthwhile(meter, lastRound)
}

func (w *patternWalker) setBoard(p *placement) (detours int) {
	w.board = *p
	w.flat = w.db.flattener.tables()
	for view := range views {
		w.totals[view] = w.db.lookUp(p, view, &w.groups[view])
		if w.flat != nil {
			w.db.toFlatStates(p, view, &w.groups[view])
		}
	}
	return max(w.totals[0], w.totals[1])
}

// childStates holds, for each exit of a node, the new states of the moved tile's groups.
type childStates [4][views]groupState

// search looks up all the children of a node before it decides on any. Much of the time
// goes to waiting for the tables' memory, and those waits then overlap. The two views
// are written out, as the compiler does not unroll loops.
func (w *patternWalker) search(n node) (over bool) {
	if w.mustAsk(n) {
		if v := w.ask(n); v != descend {
			return v == stop
		}
	}
	w.count(n)
	var children childStates
	if w.flat != nil {
		w.lookUpFlat(n.junction, &children)
	} else {
		w.lookUpRanked(n.junction, &children)
	}
	total0, total1 := w.totals[0], w.totals[1]
	exits := n.exits
	for i := range exits {
		e := &exits[i]
		home := w.board[e.cell%fieldValues]
		child := n.child(e, home)
		groups := &w.groupOf[home%fieldValues]
		old0, old1 := *groups[0], *groups[1]
		new0, new1 := children[i][0], children[i][1]
		w.totals[0] = total0 - old0.detours() + new0.detours()
		w.totals[1] = total1 - old1.detours() + new1.detours()
		if max(w.totals[0], w.totals[1]) > child.spare {
			continue
		}
		w.board.slide(home, e.cell, n.blank)
		*groups[0], *groups[1] = new0, new1
		if w.search(child) {
			w.endThrough(n, i)
			return true
		}
		*groups[0], *groups[1] = old0, old1
		w.board.slide(home, n.blank, e.cell)
	}
	w.totals[0], w.totals[1] = total0, total1
	return false
}

func (w *patternWalker) lookUpFlat(at *junction, children *childStates) {
	db, flat, exits := w.db, w.flat, at.exits
	to := &db.images[at.blank%fieldValues]
	for i := range exits {
		cell := exits[i].cell % fieldValues
		from := &db.images[cell]
		home := w.board[cell] % fieldValues
		tiles, groups := &db.tiles[home], &w.groupOf[home]
		children[i][0] = flat.move(*groups[0], (to[0]-from[0])*tiles[0].weight)
		children[i][1] = flat.move(*groups[1], (to[1]-from[1])*tiles[1].weight)
	}
}

func (w *patternWalker) lookUpRanked(at *junction, children *childStates) {
	db, exits := w.db, at.exits
	to := &db.images[at.blank%fieldValues]
	for i := range exits {
		cell := exits[i].cell % fieldValues
		from := &db.images[cell]
		home := w.board[cell] % fieldValues
		tiles, groups := &db.tiles[home], &w.groupOf[home]
		children[i][0] = tiles[0].table.move(*groups[0], from[0], to[0])
		children[i][1] = tiles[1].table.move(*groups[1], from[1], to[1])
	}
}

func (w *patternWalker) bytes() int64 { return int64(reflect.TypeFor[patternWalker]().Size()) }
