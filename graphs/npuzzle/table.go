package npuzzle

// A table has an entry for each placing of one group's tiles: the detours (see [node]) that
// they need, in four bits. Entries come in a block for each set of cells, with one for each
// order of the tiles on those cells.
type table struct {
	ranker
	homes      []uint8 // of the group's tiles, ascending
	blockBytes int
	entries    nibbles

	flatStart int // where the group's entries begin among the flatTables
}

// nibbles is a list of numbers of four bits, with the first of a byte in its low half.
type nibbles []byte

const maxNibble = 15

func (n nibbles) at(i uint) uint8 { return n[i/2] >> (i % 2 * 4) & maxNibble }

// fill sets a number that is still 0.
func (n nibbles) fill(i uint, value uint8) { n[i/2] |= value << (i % 2 * 4) }

// blockBytes returns the size of a block for k tiles. No two blocks share a byte.
func blockBytes(k int) int { return (factorial(k) + 1) / 2 }

// tableBytes returns the size of the entries for k tiles.
func tableBytes(cells, k int) int64 { return int64(choose[cells][k]) * int64(blockBytes(k)) }

// block returns the entries of the set with a rank.
func (t *table) block(set int) nibbles { return t.entries[set*t.blockBytes:][:t.blockBytes] }

// A groupState is where a group's tiles are, with the entry for that in its top four bits.
// Below those, a ranked state has the rank of the tiles' order above the mask of their
// cells. A flat state has its index among the flatTables.
type groupState uint64

const (
	orderShift   = maxCells
	detoursShift = 60
)

func (s groupState) detours() int { return int(s >> detoursShift) }

// groupStates is by group.
type groupStates [maxCells]groupState

// state returns the ranked state for a set of cells and the rank of an order.
func (t *table) state(cells uint64, order uint16) groupState {
	detours := t.entries.at(uint(t.rankSet(cells)*t.blockBytes)*2 + uint(order))
	return groupState(detours)<<detoursShift | groupState(order)<<orderShift | groupState(cells)
}

// move returns a ranked state after one of its tiles has moved to another cell.
func (t *table) move(s groupState, from, to int) groupState {
	fromBit := uint64(1) << (uint(from) % fieldValues)
	toBit := uint64(1) << (uint(to) % fieldValues)
	before := uint64(s) % (1 << orderShift)
	after := before ^ fromBit ^ toBit
	order := t.reorder(uint16(s>>orderShift), countBelow(before, fromBit), countBelow(after, toBit))
	return t.state(after, order)
}
