package npuzzle

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// Patterns are additive pattern databases (Korf and Felner, 2002): for each group of
// tiles, a table of the fewest moves of those tiles that bring them home. Their sum is
// admissible, and far above the Manhattan distance.
//
// They serve every goal that has its blank where theirs has. If a reflection of the
// board leaves that cell in place, as it does any on a diagonal of a square, they also
// look up the reflected board and take the greater sum.
//
// Once searches have used them for a while, small tables such as the default ones get a second,
// quicker copy of up to 32 MiB, if the MaxMemory of both the query and the Options leaves room.
type Patterns struct {
	puzzle    *Puzzle
	blank     int
	tables    []table // by group
	flattener flattener

	images [fieldValues][views]int        // by cell
	tiles  [fieldValues][views]viewedTile // by home
}

var errNoPatterns = fmt.Errorf("%w: pattern databases must be built or read by a Puzzle", search.ErrBadQuery)

func (db *Patterns) isZero() bool { return db == nil || db.puzzle == nil }

// newPatterns returns databases for groups of homes. Their tables have no entries or rankers yet.
func (p *Puzzle) newPatterns(blank int, groups [][]uint8) (*Patterns, error) {
	if !p.isEachCellOnce(append(slices.Concat(groups...), uint8(blank))) {
		return nil, errors.New("the groups must hold each tile once")
	}
	db := &Patterns{puzzle: p, blank: blank}
	for _, group := range groups {
		if len(group) < 1 || len(group) > maxGroup {
			return nil, fmt.Errorf("a group must have 1 to %d tiles, not %d", maxGroup, len(group))
		}
		homes := slices.Sorted(slices.Values(group))
		db.tables = append(db.tables, table{homes: homes, blockBytes: blockBytes(len(homes))})
	}
	db.setViews()
	db.flattener.bytes = db.layOutFlat()
	return db, nil
}

// isEachCellOnce reports whether a list has every cell exactly once. It sorts the list.
func (s *shape) isEachCellOnce(cells []uint8) bool {
	slices.Sort(cells)
	for i, cell := range cells {
		if int(cell) != i {
			return false
		}
	}
	return len(cells) == s.cells
}

// addRankers gives each table its ranker. Groups of one size share a ranker's memory.
func (db *Patterns) addRankers() {
	var bySize [maxGroup + 1]*ranker
	for i := range db.tables {
		k := len(db.tables[i].homes)
		if bySize[k] == nil {
			bySize[k] = newRanker(db.puzzle.cells, k)
		}
		db.tables[i].ranker = *bySize[k]
	}
}

// Bytes returns the size of the tables, as they are saved.
func (db *Patterns) Bytes() (n int64) {
	for i := range db.tables {
		n += int64(len(db.tables[i].entries))
	}
	return n
}

func (db *Patterns) serves(goal Board) bool {
	blank, ok := goal.onlyBlank()
	return ok && !db.isZero() && blank == db.blank && db.puzzle.fits(&goal)
}

// Estimate is an admissible heuristic. For a goal that db does not serve it is [Manhattan].
func (db *Patterns) Estimate(from, goal Board) int {
	_, hasOneBlank := from.onlyBlank()
	if !hasOneBlank || !db.serves(goal) || !db.puzzle.fits(&from) {
		return Manhattan(from, goal)
	}
	var p placement
	p.set(&from, &goal)
	var groups groupStates
	detours := max(db.lookUp(&p, 0, &groups), db.lookUp(&p, 1, &groups))
	return p.manhattan(from.Size()) + 2*detours
}

// IDAStar is [Puzzle.IDAStar] guided by db. A goal that db does not serve is search.ErrBadQuery.
func (db *Patterns) IDAStar(ctx context.Context, q search.Query[Board, int]) (search.Result[Board, int], error) {
	if db.isZero() {
		return search.Result[Board, int]{}, errNoPatterns
	}
	for _, goal := range q.Goals {
		if db.puzzle.fits(&goal) && !db.serves(goal) {
			return search.Result[Board, int]{}, fmt.Errorf("%w: these pattern databases do not serve the goal %v", search.ErrBadQuery, goal)
		}
	}
	return db.puzzle.idaStar(ctx, q, db.Estimate, db.newWalker)
}

// lookUp finds the ranked state of each group in one view of a board, and returns the sum
// of their entries.
func (db *Patterns) lookUp(p *placement, view int, groups *groupStates) (detours int) {
	var cells [maxCells]uint64 // by group
	var labels [maxCells]uint8 // by cell of the view
	for cell, home := range p[:db.puzzle.cells] {
		if home != noHome {
			tile := &db.tiles[home][view]
			image := db.images[cell][view]
			cells[tile.group] |= 1 << image
			labels[image] = tile.label
		}
	}
	for i := range db.tables {
		inOrder := make([]uint8, 0, maxGroup)
		for rest := cells[i]; rest != 0; rest &= rest - 1 {
			inOrder = append(inOrder, labels[bits.TrailingZeros64(rest)])
		}
		groups[i] = db.tables[i].state(cells[i], rankOrder(inOrder))
		detours += groups[i].detours()
	}
	return detours
}
