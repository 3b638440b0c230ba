package blocks

import (
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/search"
)

// edgeBytes is about what a search needs for an edge to a new state, besides the state's
// text: the lists that it passes through, a place in the hash table, and a record.
const edgeBytes = 128

// appendEdges finds all the moves before it makes any state. A move takes only 8 bytes, so
// refusing a state that has too many needs a small part of MaxMemory.
func (s *sparseSpace) appendEdges(dst []search.Edge[State, int], from State, meter budget.Meter) ([]search.Edge[State, int], error) {
	e := s.expanders.Get().(*expander)
	defer s.expanders.Put(e)
	keys := keysOf(from)
	e.setState(keys)
	moveBytes := int64(edgeBytes + len(from) + 2*keyBytes) // a move adds at most two keys
	if err := e.findMoves(meter, moveBytes); err != nil {
		return dst, err
	}
	edges := slices.Grow(dst, len(e.moves))
	for _, move := range e.moves {
		if err := meter.Ctx.Err(); err != nil {
			return dst, err
		}
		e.next = symmetricDifference(e.next[:0], keys, move[:])
		edges = append(edges, search.Edge[State, int]{To: stateOfKeys(e.next), Cost: 1})
	}
	return edges, nil
}

// An expander finds the moves from one state of a sparse space at a time.
type expander struct {
	space *sparseSpace
	mover mover

	// The state, as changes to the start.
	gone  []int // sorted indexes of the start's blocks
	added []Block

	candidates []int    // indexes of the start's blocks that may be able to move
	moves      [][2]key // for each, the block before and after it, with the lesser key first
	next       []key    // the state after a move
}

func newExpander(s *sparseSpace) *expander {
	return &expander{space: s, mover: mover{metric: s.metric, tray: &s.tray.Tray}}
}

func (e *expander) setState(keys []key) {
	start := e.space.tray
	e.gone = e.gone[:0]
	e.added = e.added[:0]
	for _, k := range keys {
		b := e.space.block(k)
		if i := start.blockOn(b.Row, b.Col); i != noBlock && start.Blocks[i] == b {
			e.gone = append(e.gone, i)
		} else {
			e.added = append(e.added, b)
		}
	}
	slices.Sort(e.gone)
}

// findMoves fills e.moves. It stops if the context ends, or if the moves would pass
// MaxMemory at moveBytes each.
func (e *expander) findMoves(meter budget.Meter, moveBytes int64) error {
	e.moves = e.moves[:0]
	for _, b := range e.added {
		if err := e.addMovesOf(b, &meter, moveBytes); err != nil {
			return err
		}
	}
	e.findCandidates()
	for _, i := range e.candidates {
		if contains(e.gone, i) {
			continue
		}
		if err := e.addMovesOf(e.space.tray.Blocks[i], &meter, moveBytes); err != nil {
			return err
		}
	}
	return nil
}

func (e *expander) addMovesOf(b Block, meter *budget.Meter, moveBytes int64) error {
	check := func() error { return meter.Check(0, int64(len(e.moves))*moveBytes) }
	isFree := func(area Block) bool { return e.isFree(area, b) }
	e.mover.reach(b, isFree, func(to Block) bool {
		before := e.space.key(b)
		after := newKey(before.size(), e.space.tray.cellOf(to))
		e.moves = append(e.moves, [2]key{min(before, after), max(before, after)})
		return check() == nil
	})
	return check()
}

// findCandidates lists the blocks of the start that may be able to move. In a crowded tray
// those are the ones beside a cell that was free at the start or has been left since.
func (e *expander) findCandidates() {
	s := e.space
	e.candidates = e.candidates[:0]
	if !s.isCrowded || len(s.holes)+len(e.gone) >= len(s.tray.Blocks) {
		for i := range s.tray.Blocks {
			e.candidates = append(e.candidates, i)
		}
		return
	}
	for _, hole := range s.holes {
		e.addCandidatesBeside(hole)
	}
	for _, i := range e.gone {
		e.addCandidatesBeside(s.tray.Blocks[i])
	}
	slices.Sort(e.candidates)
	e.candidates = slices.Compact(e.candidates)
}

func (e *expander) addCandidatesBeside(area Block) {
	start := e.space.tray
	addAndIgnore := func(i int) bool {
		e.candidates = append(e.candidates, i)
		return true
	}
	for d := range directions {
		if edge := area.leadingEdge(d); start.holds(edge) {
			start.occupant(edge, addAndIgnore)
		}
	}
}

// isFree reports whether area is in the tray, and clear of all blocks but the moving one.
func (e *expander) isFree(area, moving Block) bool {
	start := e.space.tray
	if !start.holds(area) {
		return false
	}
	isAway := func(i int) bool { return start.Blocks[i] == moving || contains(e.gone, i) }
	if start.occupant(area, isAway) != noBlock {
		return false
	}
	return !slices.ContainsFunc(e.added, func(b Block) bool { return b.overlaps(area) && b != moving })
}
