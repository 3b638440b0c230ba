package blocks

import (
	"context"
	"encoding/binary"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// A key is a block: the index of its size above the number of its top left cell. The largest
// tray has room for fewer than 2¹² sizes.
type key uint32

const cellBits = 20

// sparse is the space of a large tray. A state is the sorted keys in which its blocks differ
// from the first ones: those that are gone, and those that are new.
type sparse struct {
	*Puzzle
	sizeIndex map[Block]key
	first     []key // sorted, as are the rest
	goals     []key
	vacant    []key   // the goals that no block fills at first
	stray     []key   // the first blocks that fill no goal, of the sizes that goals have
	wanted    []bool  // by size, whether a goal has it
	holes     []Block // the first free cells, or nil if there are more than blocks
}

func newSparseSpace(p *Puzzle) space {
	s := &sparse{Puzzle: p, sizeIndex: map[Block]key{}, wanted: make([]bool, len(p.sizes))}
	for i, size := range p.sizes {
		s.sizeIndex[size] = key(i)
	}
	s.first, s.goals = s.keys(p.tray.Blocks), s.keys(p.goal)
	for _, k := range s.goals {
		s.wanted[k>>cellBits] = true
	}
	s.vacant, s.stray = s.mismatches(differ(nil, s.first, s.goals))
	s.holes = []Block{}
	for cell, owner := range p.tray.owners {
		if owner == 0 {
			if s.holes = append(s.holes, Block{1, 1, cell / p.tray.Cols, cell % p.tray.Cols}); len(s.holes) > len(s.first) {
				s.holes = nil
				break
			}
		}
	}
	return s
}

func (s *sparse) key(b Block) key {
	return s.sizeIndex[size(b)]<<cellBits | key(b.Row*s.tray.Cols+b.Col)
}

func (s *sparse) block(k key) Block {
	cell, cols := uint32(k%(1<<cellBits)), uint32(s.tray.Cols)
	return s.sizes[k>>cellBits].shifted(int(cell/cols), int(cell%cols))
}

func (s *sparse) keys(blocks []Block) (keys []key) {
	for _, b := range blocks {
		keys = append(keys, s.key(b))
	}
	slices.Sort(keys)
	return keys
}

func has(sorted []key, k key) bool {
	_, found := slices.BinarySearch(sorted, k)
	return found
}

// differ appends the keys that are in just one of a and b.
func differ(dst, a, b []key) []key {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			dst, a = append(dst, a[0]), a[1:]
		case b[0] < a[0]:
			dst, b = append(dst, b[0]), b[1:]
		default:
			a, b = a[1:], b[1:]
		}
	}
	return append(append(dst, a...), b...)
}

func toState(keys []key) State {
	b := make([]byte, 0, 64)
	for _, k := range keys {
		b = binary.LittleEndian.AppendUint32(b, uint32(k))
	}
	return State(b)
}

func toKeys(s State) []key {
	keys := make([]key, len(s)/4)
	for i := range keys {
		keys[i] = key(binary.LittleEndian.Uint32([]byte(s[4*i : 4*i+4])))
	}
	return keys
}

func (s *sparse) encode(blocks []Block) State { return toState(differ(nil, s.first, s.keys(blocks))) }

func (s *sparse) decode(state State) (blocks []Block) {
	for _, k := range differ(nil, s.first, toKeys(state)) {
		blocks = append(blocks, s.block(k))
	}
	return blocks
}

func (s *sparse) valid(state State) bool {
	return !slices.ContainsFunc(toKeys(state), func(k key) bool { return int(k>>cellBits) >= len(s.sizes) })
}

func (s *sparse) move(from, to State) (m Move) {
	before := toKeys(from)
	for _, k := range differ(nil, before, toKeys(to)) {
		if b := s.block(k); has(s.first, k) != has(before, k) {
			m.Row, m.Col = b.Row, b.Col
		} else {
			m.NewRow, m.NewCol = b.Row, b.Col
		}
	}
	return m
}

// A scene is a state laid over the first layout.
type scene struct {
	*layout
	gone  []int // sorted indexes of layout.Blocks
	added []Block
}

func (s *sparse) scene(keys []key) scene {
	sc := scene{layout: s.tray}
	for _, k := range keys {
		b := s.block(k)
		if i := s.tray.at(b.Row, b.Col); i >= 0 && s.tray.Blocks[i] == b {
			sc.gone = append(sc.gone, i)
		} else {
			sc.added = append(sc.added, b)
		}
	}
	slices.Sort(sc.gone)
	return sc
}

func (sc *scene) isGone(i int) bool {
	_, found := slices.BinarySearch(sc.gone, i)
	return found
}

// isFree reports whether area is in the tray, and clear of all blocks but self.
func (sc *scene) isFree(area, self Block) bool {
	return sc.holds(area) &&
		sc.occupant(area, func(i int) bool { return sc.Blocks[i] == self || sc.isGone(i) }) < 0 &&
		!slices.ContainsFunc(sc.added, func(b Block) bool { return b != self && b.overlaps(area) })
}

// candidates returns the blocks that may be able to move. In a crowded tray those are the
// ones beside a cell that was free at first or has been left since, and the new ones.
func (s *sparse) candidates(sc *scene) []Block {
	var near []int
	if s.holes == nil || len(s.holes)+len(sc.gone) >= len(s.first) {
		for i := range sc.Blocks {
			near = append(near, i)
		}
	} else {
		note := func(i int) bool { near = append(near, i); return true }
		around := func(area Block) {
			for d := range directions {
				if edge := leadingEdge(area, d); sc.holds(edge) {
					sc.occupant(edge, note)
				}
			}
		}
		for _, hole := range s.holes {
			around(hole)
		}
		for _, i := range sc.gone {
			around(sc.Blocks[i])
		}
		slices.Sort(near)
	}
	blocks := slices.Clone(sc.added)
	for _, i := range slices.Compact(near) {
		if !sc.isGone(i) {
			blocks = append(blocks, sc.Blocks[i])
		}
	}
	return blocks
}

func (s *sparse) AppendEdges(dst []search.Edge[State, int], from State) []search.Edge[State, int] {
	keys := toKeys(from)
	sc := s.scene(keys)
	var places []Block
	var next []key
	for _, b := range s.candidates(&sc) {
		places = s.metric.reach(places[:0], b, func(area Block) bool { return sc.isFree(area, b) })
		for _, to := range places {
			old, now := s.key(b), s.key(to)
			next = differ(next[:0], keys, []key{min(old, now), max(old, now)})
			dst = append(dst, search.Edge[State, int]{To: toState(next), Cost: 1})
		}
	}
	return dst
}

// mismatches divides keys into the goals, and the others of a size that some goal has.
func (s *sparse) mismatches(keys []key) (goals, others []key) {
	for _, k := range keys {
		if has(s.goals, k) {
			goals = append(goals, k)
		} else if s.wanted[k>>cellBits] {
			others = append(others, k)
		}
	}
	return goals, others
}

func (s *sparse) isGoal(state State) bool {
	goals, _ := s.mismatches(toKeys(state))
	return slices.Equal(goals, s.vacant)
}

// estimate sums, over the vacant goals, the distance to the nearest block of the right size
// that fills no goal. It is admissible: each goal needs a block of its own, and by the
// triangle inequality nothing is gained by taking one from another goal.
func (s *sparse) estimate(state State) (sum int) {
	const mostPairs = 1 << 16
	goals, others := s.mismatches(toKeys(state))
	vacant, stray := differ(nil, s.vacant, goals), differ(nil, s.stray, others)
	if len(vacant) > 0 && len(stray) > mostPairs/len(vacant) {
		return len(vacant)
	}
	for _, goal := range vacant {
		to, least := s.block(goal), math.MaxInt16
		for i, _ := slices.BinarySearch(stray, goal>>cellBits<<cellBits); i < len(stray) && stray[i]>>cellBits == goal>>cellBits; i++ {
			from := s.block(stray[i])
			least = min(least, s.metric.distance(from.Row-to.Row, from.Col-to.Col))
		}
		sum += least
	}
	return sum
}

func (s *sparse) find(ctx context.Context, opts *FindOptions) (search.Result[State, int], error) {
	return find(ctx, s, s.Query(), opts, false)
}
