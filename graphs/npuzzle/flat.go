package npuzzle

import (
	"context"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/parallel"
)

// flatTables are a copy of the tables that is quicker to look up. The cells of a group's
// tiles are the digits of its index, so a move just adds to that. Indexes with a digit
// repeated go unused, which makes the copy several times as large.
type flatTables nibbles

const (
	// maxFlatBytes is enough for the default tables of every shape.
	maxFlatBytes = 32 << 20

	// bytesPerExpansion sets when the copy is made: after one counted expansion for this many
	// of its bytes. By then it would have saved about the time that it takes to make. Only a
	// quarter or so of all expansions are counted, as a search's last round is not.
	bytesPerExpansion = 32
)

// move returns a flat state after a change to its index.
func (f flatTables) move(s groupState, change int) groupState {
	index := uint32(s) + uint32(change)
	return groupState(nibbles(f).at(uint(index)))<<detoursShift | groupState(index)
}

// A flattener puts off making the flat tables until searches have run long enough to repay that.
type flattener struct {
	bytes int // of the flat tables, or 0 if they would be too large
	made  atomic.Pointer[flatTables]

	mu         sync.Mutex
	expansions int // counted so far, up to the number that repays the copy
}

// tables returns the flat tables, or nil.
func (f *flattener) tables() flatTables {
	if made := f.made.Load(); made != nil {
		return *made
	}
	return nil
}

// layOutFlat sets the tables' flatStart. It returns the size of the flat tables, or 0 if
// they would be too large.
func (db *Patterns) layOutFlat() (bytes int) {
	var total int64
	for i := range db.tables {
		db.tables[i].flatStart = int(2 * total)
		total += (power(db.puzzle.cells, len(db.tables[i].homes)) + 1) / 2
	}
	if total > maxFlatBytes {
		return 0
	}
	return int(total)
}

func power(base, exponent int) int64 {
	product := int64(1)
	for range exponent {
		product *= int64(base)
	}
	return product
}

// flattenIfWorthwhile counts the expansions of a finished round. Once there have been enough,
// it makes the flat tables, if the MaxMemory of both the query and the puzzle leaves room.
func (db *Patterns) flattenIfWorthwhile(meter *budget.Meter, expansions int) {
	f := &db.flattener
	if f.bytes == 0 || f.tables() != nil {
		return
	}
	if !f.mu.TryLock() {
		return // rather than wait for the search that may be making them
	}
	defer f.mu.Unlock()
	needed := f.bytes / bytesPerExpansion
	f.expansions += min(expansions, needed-f.expansions)
	puzzleRoom := db.puzzle.buildMeter(meter.Ctx).MaxMemory - db.Bytes()
	room := min(meter.MaxMemory, puzzleRoom)
	if f.expansions < needed || int64(f.bytes) > room || f.tables() != nil {
		return
	}
	flat := make(flatTables, f.bytes)
	// A fresh page that is read before it is written faults twice, and fill reads first.
	clear(flat)
	parallel.For(len(db.tables), func(i int) {
		flat.copyTable(meter.Ctx, &db.tables[i], db.puzzle.cells)
	})
	if meter.Ctx.Err() == nil {
		f.made.Store(&flat)
	}
}

// copyTable copies the entries of t, until the context ends. No two tables share a byte.
func (f flatTables) copyTable(ctx context.Context, t *table, cells int) {
	k := len(t.homes)
	// By order, the weight of the tile on each cell of a set.
	weights := make([][maxGroup]uint32, t.orders)
	for rank, order := range allOrders(k) {
		for i, label := range order[:k] {
			weights[rank][i] = uint32(power(cells, int(label)))
		}
	}
	for rank, set := range allSets(cells, k) {
		if ctx.Err() != nil {
			return
		}
		var digits [maxGroup]uint32
		for i := range k {
			digits[i] = uint32(bits.TrailingZeros64(set))
			set &= set - 1
		}
		block := t.block(rank)
		for order := range weights {
			if detours := block.at(uint(order)); detours != 0 {
				index := uint(t.flatStart) + uint(dot(&digits, &weights[order]))
				nibbles(f).fill(index, detours)
			}
		}
	}
}

// dot returns the dot product. It is written out, as the compiler does not unroll loops.
func dot(a, b *[maxGroup]uint32) uint32 {
	return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3] + a[4]*b[4] + a[5]*b[5] + a[6]*b[6] + a[7]*b[7]
}

// toFlatStates turns the ranked states of one view of a board into flat ones.
func (db *Patterns) toFlatStates(p *placement, view int, groups *groupStates) {
	for i := range db.tables {
		groups[i] = groupState(groups[i].detours())<<detoursShift | groupState(db.tables[i].flatStart)
	}
	for cell, home := range p[:db.puzzle.cells] {
		if home != noHome {
			tile := &db.tiles[home][view]
			groups[tile.group] += groupState(db.images[cell][view] * tile.weight)
		}
	}
}
