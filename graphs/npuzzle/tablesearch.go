package npuzzle

import (
	"math/bits"
	"slices"
)

// A tableSearch fills a table by breadth-first search back from the goal.
//
// A state is a situation and an order of the tiles. The search handles all the orders of a
// situation at once, as a bit set. Each situation pulls from its neighbours, so workers
// share no writes.
//
// Colour the cells like a chessboard. A move takes a tile to the other colour, so a set is
// reached at even depths alone or at odd depths alone, and its neighbours at the others.
// One frontier can therefore hold both the last level and the next.
type tableSearch struct {
	graph  *situationGraph
	table  *table
	orders []order // by rank
	depth  int     // of the level being made

	blackCells uint64
	goalParity int // of how many tiles are on black cells at home

	words          int      // the length of one bit set
	seen, frontier []uint64 // a bit set of orders for each situation

	isOpen []bool // by situation, whether its frontier has any order
}

func wordsFor(bits int) int { return (bits + 63) / 64 }

// newTableSearch returns a search that has found the goal alone.
func newTableSearch(g *situationGraph, t *table, blank int) *tableSearch {
	s := &tableSearch{
		graph:  g,
		table:  t,
		orders: allOrders(len(t.homes)),
		words:  wordsFor(t.orders),
	}
	s.seen = make([]uint64, len(g.situations)*s.words)
	s.frontier = make([]uint64, len(s.seen))
	s.isOpen = make([]bool, len(g.situations))
	for cell := range g.shape.cells {
		s.blackCells |= uint64(g.shape.distance(0, cell)%2) << cell
	}

	var homes uint64
	for _, home := range t.homes {
		homes |= 1 << home
	}
	s.goalParity = s.parity(homes)
	goal := g.indexOf(homes, blank)
	const ascending = 1 // the bit of the order with rank 0
	s.bitSet(s.seen, goal)[0] = ascending
	s.bitSet(s.frontier, goal)[0] = ascending
	s.isOpen[goal] = true
	return s
}

func (s *tableSearch) parity(cells uint64) int { return bits.OnesCount64(cells&s.blackCells) % 2 }

func (s *tableSearch) bitSet(all []uint64, situation int32) []uint64 {
	return all[int(situation)*s.words:][:s.words]
}

// nextDepth begins another level, or returns false if the frontier is empty.
func (s *tableSearch) nextDepth() bool {
	s.depth++
	return slices.Contains(s.isOpen, true)
}

// advance finds the states of a set at this depth, and returns how many entries that filled.
func (s *tableSearch) advance(set int) (filled int) {
	if s.parity(s.graph.sets[set]) != (s.goalParity+s.depth)%2 {
		return 0
	}
	first, end := s.graph.first[set], s.graph.first[set+1]
	for situation := first; situation < end; situation++ {
		s.pull(situation)
	}
	if !slices.Contains(s.isOpen[first:end], true) {
		return 0
	}
	block := s.table.block(set)
	distances := s.distancesFrom(set)
	for w := range s.words {
		// An entry takes the least depth of any region.
		var known, fresh uint64
		for situation := first; situation < end; situation++ {
			i := int(situation)*s.words + w
			known |= s.seen[i]
			fresh |= s.frontier[i]
			s.seen[i] |= s.frontier[i]
		}
		fresh &^= known
		for ; fresh != 0; fresh &= fresh - 1 {
			rank := w*64 + bits.TrailingZeros64(fresh)
			detours := (s.depth - distances.manhattan(&s.orders[rank])) / 2
			block.fill(uint(rank), uint8(min(detours, maxNibble)))
			filled++
		}
	}
	return filled
}

// pull replaces a situation's frontier with the unseen orders that are one move from the last level.
func (s *tableSearch) pull(situation int32) {
	next := s.bitSet(s.frontier, situation)
	if s.isOpen[situation] {
		clear(next)
	}
	isReached := false
	for _, l := range s.graph.situations[situation].links {
		if !s.isOpen[l.from] {
			continue
		}
		isReached = true
		last := s.bitSet(s.frontier, l.from)
		if l.i == l.j { // as for every sideways move
			addOrders(next, last)
		} else {
			addReordered(next, last, s.table.reorderings(int(l.i), int(l.j)))
		}
	}
	var anyNew uint64
	if isReached {
		for w, seen := range s.bitSet(s.seen, situation) {
			next[w] &^= seen
			anyNew |= next[w]
		}
	}
	s.isOpen[situation] = anyNew != 0
}

func addOrders(dst, src []uint64) {
	for w, word := range src {
		dst[w] |= word
	}
}

func addReordered(dst, src []uint64, reorderings []uint16) {
	for w, word := range src {
		for ; word != 0; word &= word - 1 {
			rank := reorderings[w*64+bits.TrailingZeros64(word)]
			dst[rank/64] |= 1 << (rank % 64)
		}
	}
}

// homeDistances has, for the ith cell of a set, its distance from the home with each label.
// It is 0 beyond the size of the group.
type homeDistances [maxGroup][maxGroup]uint8

func (s *tableSearch) distancesFrom(set int) homeDistances {
	var d homeDistances
	cells := s.graph.sets[set]
	for i := range s.table.homes {
		fromCell := &s.graph.shape.distances[bits.TrailingZeros64(cells)]
		for label, home := range s.table.homes {
			d[i][label] = fromCell[home]
		}
		cells &= cells - 1
	}
	return d
}

// manhattan returns the Manhattan distance of tiles that are in some order on the set.
// It is written out, as the compiler does not unroll loops.
func (d *homeDistances) manhattan(o *order) int {
	const n = maxGroup
	return int(d[0][o[0]%n] + d[1][o[1]%n] + d[2][o[2]%n] + d[3][o[3]%n] +
		d[4][o[4]%n] + d[5][o[5]%n] + d[6][o[6]%n] + d[7][o[7]%n])
}
