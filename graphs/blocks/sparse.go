package blocks

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"
)

// A key encodes a block, with the index of its size above the number of its top left cell. The
// largest tray has room for fewer than 2¹² sizes.
type key uint32

const (
	cellBits = 20
	keyBytes = 4
)

func newKey(size, cell int) key { return key(size)<<cellBits | key(cell) }

func (k key) size() int { return int(k >> cellBits) }
func (k key) cell() int { return int(k % (1 << cellBits)) }

// sparseSpace is the space of a large tray. A state is the sorted keys in which its blocks
// differ from those of the start: the ones that are gone, and the ones that are new.
type sparseSpace struct {
	rules
	sizeIndex map[Block]int
	isWanted  []bool // by size, whether a goal has it

	// These are sorted.
	startKeys []key
	goalKeys  []key
	vacant    []key // the goals that no block fills at the start
	strays    []key // the blocks of the start that fill no goal, of the sizes that goals have

	holes     []Block // the free cells of the start, if it is crowded
	isCrowded bool    // whether the start has no more free cells than blocks

	expanders sync.Pool
}

func newSparseSpace(r rules) *sparseSpace {
	s := &sparseSpace{rules: r, sizeIndex: map[Block]int{}, isWanted: make([]bool, len(r.sizes))}
	s.expanders.New = func() any { return newExpander(s) }
	for i, size := range r.sizes {
		s.sizeIndex[size] = i
	}
	s.startKeys = s.sortedKeys(r.tray.Blocks)
	s.goalKeys = s.sortedKeys(r.goal)
	for _, k := range s.goalKeys {
		s.isWanted[k.size()] = true
	}
	s.vacant, s.strays = s.splitByGoal(symmetricDifference(nil, s.startKeys, s.goalKeys))
	s.holes, s.isCrowded = freeCells(r.tray, len(r.tray.Blocks))
	return s
}

// freeCells returns the free cells of a layout, or false if there are more than limit.
func freeCells(l *layout, limit int) (cells []Block, few bool) {
	for cell, owner := range l.owners {
		if owner != 0 {
			continue
		}
		if len(cells) == limit {
			return nil, false
		}
		cells = append(cells, l.place(oneCell, cell))
	}
	return cells, true
}

func (s *sparseSpace) key(b Block) key { return newKey(s.sizeIndex[b.size()], s.tray.cellOf(b)) }

func (s *sparseSpace) block(k key) Block {
	cell, cols := uint32(k.cell()), uint32(s.tray.Cols) // which divide faster than ints
	return s.sizes[k.size()].placed(int(cell/cols), int(cell%cols))
}

func (s *sparseSpace) sortedKeys(blocks []Block) []key {
	keys := make([]key, len(blocks))
	for i, b := range blocks {
		keys[i] = s.key(b)
	}
	slices.Sort(keys)
	return keys
}

func contains[T key | int](sorted []T, item T) bool {
	_, found := slices.BinarySearch(sorted, item)
	return found
}

// symmetricDifference appends the keys that are in just one of two sorted lists.
func symmetricDifference(dst, a, b []key) []key {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			dst = append(dst, a[0])
			a = a[1:]
		case b[0] < a[0]:
			dst = append(dst, b[0])
			b = b[1:]
		default:
			a, b = a[1:], b[1:]
		}
	}
	dst = append(dst, a...)
	return append(dst, b...)
}

func stateOfKeys(keys []key) State {
	text := make([]byte, 0, 16*keyBytes) // on the stack, and enough for most states
	for _, k := range keys {
		text = binary.LittleEndian.AppendUint32(text, uint32(k))
	}
	return State(text)
}

func keysOf(s State) []key {
	keys := make([]key, len(s)/keyBytes)
	for i := range keys {
		keys[i] = keyAt(s, i)
	}
	return keys
}

// keyAt returns the ith key of a state.
func keyAt(s State, i int) key {
	return key(binary.LittleEndian.Uint32([]byte(s[keyBytes*i:][:keyBytes])))
}

func (s *sparseSpace) encode(blocks []Block) State {
	return stateOfKeys(symmetricDifference(nil, s.startKeys, s.sortedKeys(blocks)))
}

func (s *sparseSpace) decode(state State) []Block {
	var blocks []Block
	for _, k := range symmetricDifference(nil, s.startKeys, keysOf(state)) {
		blocks = append(blocks, s.block(k))
	}
	return blocks
}

func (s *sparseSpace) canDecode(state State) bool {
	for i := range len(state) / keyBytes {
		if k := keyAt(state, i); k.size() >= len(s.sizes) || k.cell() >= s.tray.cells() {
			return false
		}
	}
	return len(state)%keyBytes == 0
}

func (s *sparseSpace) move(from, to State) Move {
	var m Move
	before := keysOf(from)
	for _, k := range symmetricDifference(nil, before, keysOf(to)) {
		b := s.block(k)
		wasThere := contains(s.startKeys, k) != contains(before, k)
		if wasThere {
			m.Row, m.Col = b.Row, b.Col
		} else {
			m.NewRow, m.NewCol = b.Row, b.Col
		}
	}
	return m
}

// splitByGoal divides keys into the goals, and the others of a size that some goal has.
func (s *sparseSpace) splitByGoal(keys []key) (goals, others []key) {
	for _, k := range keys {
		if contains(s.goalKeys, k) {
			goals = append(goals, k)
		} else if s.isWanted[k.size()] {
			others = append(others, k)
		}
	}
	return goals, others
}

func (s *sparseSpace) isGoal(state State) bool {
	changedGoals, _ := s.splitByGoal(keysOf(state))
	return slices.Equal(changedGoals, s.vacant)
}

func (s *sparseSpace) estimate(state State) int {
	changedGoals, changedOthers := s.splitByGoal(keysOf(state))
	vacant := symmetricDifference(nil, s.vacant, changedGoals)
	if len(vacant) == 0 || s.metric == Pieces { // under which every distance is 1
		return len(vacant)
	}
	strays := symmetricDifference(nil, s.strays, changedOthers)
	const maxPairs = 1 << 16 // beyond which the better estimate is not worth its time
	if len(strays) > maxPairs/len(vacant) {
		return len(vacant)
	}
	sum := 0
	for _, goal := range vacant {
		sum += s.nearest(goal, strays)
	}
	return sum
}

// nearest returns the distance to a goal from the nearest of the strays that has its size.
func (s *sparseSpace) nearest(goal key, strays []key) int {
	to := s.block(goal)
	least := math.MaxInt16
	first, _ := slices.BinarySearch(strays, newKey(goal.size(), 0))
	for _, stray := range strays[first:] {
		if stray.size() != goal.size() {
			break
		}
		from := s.block(stray)
		least = min(least, s.metric.distance(from.Row-to.Row, from.Col-to.Col))
	}
	return least
}
