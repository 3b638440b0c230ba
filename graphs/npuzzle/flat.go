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

	// bytesPerExpansion is about how much of the flat tables can be made in the time that
	// they save for one expansion of a last round, which foretells several more.
	bytesPerExpansion = 128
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
	expansions int // that searches have reported, up to the number that is needed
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

// flattenIfWorthwhile is told of a round of so many expansions, and makes the flat tables if
// their time has come and the limits of both the query and the puzzle leave room.
func (db *Patterns) flattenIfWorthwhile(meter *budget.Meter, expansions int) {
	f := &db.flattener
	if f.bytes == 0 || f.tables() != nil || !f.mu.TryLock() { // other searches go on without
		return
	}
	defer f.mu.Unlock()
	needed := f.bytes / bytesPerExpansion
	f.expansions += min(expansions, needed-f.expansions)
	room := min(meter.MaxMemory, db.puzzle.buildMeter(meter.Ctx).MaxMemory-db.Bytes())
	if f.expansions < needed || int64(f.bytes) > room || f.tables() != nil {
		return
	}
	flat := make(flatTables, f.bytes)
	clear(flat) // a page that is first read, as fill would, faults twice
	parallel.For(len(db.tables), func(i int) { flat.copyTable(meter.Ctx, &db.tables[i], db.puzzle.cells) })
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
		digits := make([]uint32, 0, maxGroup)
		for ; set != 0; set &= set - 1 {
			digits = append(digits, uint32(bits.TrailingZeros64(set)))
		}
		block := t.block(rank)
		for order := range weights {
			index := uint32(t.flatStart)
			for i, digit := range digits {
				index += digit * weights[order][i%maxGroup]
			}
			nibbles(f).fill(uint(index), block.at(uint(order)))
		}
	}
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
