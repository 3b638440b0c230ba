package npuzzle

import (
	"context"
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
type Patterns struct {
	puzzle *Puzzle
	blank  int
	groups []pattern
	views  []view
}

// A pattern is the table of one group. An entry is the number of detours (see refiner),
// in four bits. Entries are in blocks, one per set of cells that the group can occupy,
// with one for each order of its tiles on those cells.
type pattern struct {
	homes  []uint8 // the group's cells in the goal, ascending
	block  int     // entries
	packed []byte
}

// maxGroup is the most tiles in a group; their orders must fit in a uint16.
const maxGroup = 8

// choose holds the binomial coefficients, which rank sets of cells.
var choose = func() (c [cellRoom][maxGroup + 1]uint32) {
	for n := range maxCells + 1 {
		c[n][0] = 1
		for k := 1; k <= maxGroup && n > 0; k++ {
			c[n][k] = c[n-1][k-1] + c[n-1][k]
		}
	}
	return c
}()

// blockSize returns k!, rounded up so that no two blocks share a byte.
func blockSize(k int) int {
	size := 2
	for i := 3; i <= k; i++ {
		size *= i
	}
	return size
}

// tableBytes returns the size of the table for k tiles.
func tableBytes(cells, k int) int64 { return int64(choose[cells][k]) * int64(blockSize(k)) / 2 }

// index returns the set's rank, and that of the order of the labels on its cells.
func index(cells uint64, labels *[cellRoom]uint8) (set, order uint32) {
	var seen uint8
	for k := uint32(1); cells != 0; k, cells = k+1, cells&(cells-1) {
		cell := bits.TrailingZeros64(cells) % cellRoom
		label := labels[cell] % maxGroup
		set += choose[cell][k]
		order = order*k + uint32(bits.OnesCount8(seen>>label))
		seen |= 1 << label
	}
	return set, order
}

func (t *pattern) lookUp(cells uint64, labels *[cellRoom]uint8) int {
	set, order := index(cells, labels)
	return int(t.packed[int(set)*(t.block/2)+int(order/2)] >> (order % 2 * 4) & 15)
}

// A view is a symmetry of the board: where it takes each cell.
type view [cellRoom]uint8

// views returns the identity, and a reflection that leaves the blank in place if there is one.
func (s *shape) views(blank int) []view {
	lastRow, lastCol := s.rows-1, s.cols-1
	var all []view
	for i, turn := range []func(r, c int) (int, int){
		func(r, c int) (int, int) { return r, c },
		func(r, c int) (int, int) { return c, r },
		func(r, c int) (int, int) { return lastCol - c, lastRow - r },
		func(r, c int) (int, int) { return r, lastCol - c },
		func(r, c int) (int, int) { return lastRow - r, c },
	} {
		var v view
		for cell := range s.cells {
			r, c := turn(cell/s.cols, cell%s.cols)
			v[cell] = uint8(r*s.cols + c)
		}
		if transposes := i == 1 || i == 2; int(v[blank]) == blank && len(all) < 2 && (s.rows == s.cols || !transposes) {
			all = append(all, v)
		}
	}
	return all
}

// Bytes returns the size of the tables.
func (db *Patterns) Bytes() (n int64) {
	for _, t := range db.groups {
		n += int64(len(t.packed))
	}
	return n
}

func (db *Patterns) serves(goal Board) bool {
	blank, only := goal.blank()
	return only && blank == db.blank && db.puzzle.fits(&goal)
}

// Estimate is an admissible heuristic. For a goal that db does not serve it is [Manhattan].
func (db *Patterns) Estimate(from, goal Board) int {
	if _, only := from.blank(); !only || !db.puzzle.fits(&from) || !db.serves(goal) {
		return Manhattan(from, goal)
	}
	h, tiles := homesIn(&goal), from.tiles()
	var l lookups
	l.start(db, tiles, &h)
	return manhattan(tiles, &h, uint8(db.puzzle.cols)) + 2*l.detours()
}

// IDAStar is [Puzzle.IDAStar] guided by db. A goal that db does not serve is search.ErrBadQuery.
func (db *Patterns) IDAStar(ctx context.Context, q search.Query[Board, int]) (search.Result[Board, int], error) {
	if i := slices.IndexFunc(q.Goals, func(goal Board) bool { return db.puzzle.fits(&goal) && !db.serves(goal) }); i >= 0 {
		return search.Result[Board, int]{}, fmt.Errorf("%w: these pattern databases do not serve the goal %v", search.ErrBadQuery, q.Goals[i])
	}
	return db.puzzle.idaStar(ctx, q, db.Estimate, db.newRefiner)
}

// lookups is the refiner for pattern databases. A move changes one group in each view.
type lookups struct {
	db      *Patterns
	views   [2]viewed
	history []uint8 // the entries that try replaced, one per view
}

// viewed is the board as one view sees it.
type viewed struct {
	group, label [cellRoom]uint8  // by tile
	labels       [cellRoom]uint8  // by cell
	cells        [maxCells]uint64 // by group
	entries      [maxCells]uint8
	total        int
}

func (db *Patterns) newRefiner(s *solver) refiner {
	l := new(lookups)
	l.start(db, s.tiles[:s.cells], &s.homes)
	return l
}

func (l *lookups) start(db *Patterns, tiles []uint8, h *homes) {
	l.db = db
	for i := range db.views {
		v, turned := &l.views[i], &db.views[i]
		for cell, tile := range tiles {
			for g := 0; g < len(db.groups) && tile != 0; g++ {
				if label := slices.Index(db.groups[g].homes, turned[h[tile]]); label >= 0 {
					v.group[tile], v.label[tile], v.labels[turned[cell]] = uint8(g), uint8(label), uint8(label)
					v.cells[g] |= 1 << turned[cell]
				}
			}
		}
		for g := range db.groups {
			v.entries[g] = uint8(db.groups[g].lookUp(v.cells[g], &v.labels))
			v.total += int(v.entries[g])
		}
	}
}

func (l *lookups) detours() int { return max(l.views[0].total, l.views[1].total) }

func (l *lookups) try(tile, from, to uint8, limit int) bool {
	tile, from, to = tile%cellRoom, from%cellRoom, to%cellRoom
	var entries [2]int
	for i := range l.db.views {
		v, turned := &l.views[i], &l.db.views[i]
		g := v.group[tile]
		v.labels[turned[to]%cellRoom] = v.label[tile] // a blank's label is never read
		entries[i] = l.db.groups[g].lookUp(v.cells[g]^(1<<(turned[from]%cellRoom)|1<<(turned[to]%cellRoom)), &v.labels)
		if v.total-int(v.entries[g])+entries[i] > limit {
			return false
		}
	}
	for i := range l.db.views {
		l.history = append(l.history, l.move(i, tile, from, to, uint8(entries[i])))
	}
	return true
}

func (l *lookups) undo(tile, from, to uint8) {
	kept := len(l.history) - len(l.db.views)
	for i, entry := range l.history[kept:] {
		l.move(i, tile%cellRoom, to%cellRoom, from%cellRoom, entry)
	}
	l.history = l.history[:kept]
}

// move updates view i, and returns the entry that it replaced.
func (l *lookups) move(i int, tile, from, to, entry uint8) (old uint8) {
	v, turned := &l.views[i], &l.db.views[i]
	g := v.group[tile]
	v.labels[turned[to]%cellRoom] = v.label[tile]
	v.cells[g] ^= 1<<(turned[from]%cellRoom) | 1<<(turned[to]%cellRoom)
	old, v.entries[g] = v.entries[g], entry
	v.total += int(entry) - int(old)
	return old
}
