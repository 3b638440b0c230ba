// Package blocks solves sliding-block puzzles such as Klotski: rectangles slide in a tray
// until every block that the goal names is in place. Blocks of one size are
// interchangeable.
//
// A [Puzzle] works with every algorithm of package search, and [Puzzle.Find] picks the
// quickest. A tray of up to 64 cells is packed into one to four words, and its moves are
// found with masks. A state of a larger tray lists only the blocks that have left their
// first places, so its size does not depend on how many there are. The problem is
// PSPACE-complete, and a search keeps every state that it meets.
//
// One state of a large, open tray can have millions of moves under [Slides] or [Pieces].
// The Puzzle's own searches stop partway through listing them if the context ends or they
// would pass MaxMemory. Those of package search can stop only once they have the whole list.
//
// A Puzzle is immutable, and safe for concurrent use.
package blocks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/search"
)

// A State is an arrangement of the blocks of one Puzzle. Its bytes mean something only to that
// Puzzle: [Puzzle.Tray] decodes them.
type State string

// A Puzzle is a tray, a goal and a metric. Every move costs 1. Make one with [New].
type Puzzle struct {
	rules
	space space
	query search.Query[State, int] // what Query returns a copy of
}

var errNoPuzzle = fmt.Errorf("%w: a puzzle must come from New", search.ErrBadQuery)

func (p *Puzzle) isZero() bool { return p == nil || p.space == nil }

// canDecode reports whether a state from elsewhere is safe to decode.
func (p *Puzzle) canDecode(s State) bool { return !p.isZero() && p.space.canDecode(s) }

// rules are the parts of a puzzle that do not depend on how its states are encoded.
type rules struct {
	tray   *layout // at the start
	goal   []Block
	metric Metric
	sizes  []Block // the distinct ones, each at 0,0
}

// A space is one way of encoding the states of a puzzle.
type space interface {
	encode(blocks []Block) State
	decode(State) []Block
	canDecode(State) bool
	// appendEdges lists the moves from a state, unless that would pass the meter's limits.
	appendEdges(dst []search.Edge[State, int], from State, meter budget.Meter) ([]search.Edge[State, int], error)
	// move returns the move between two neighbouring states.
	move(from, to State) Move
	isGoal(State) bool
	// estimate sums, over the vacant goals, the distance to the nearest block of the right
	// size that fills no goal. It is admissible: each goal needs a block of its own, and by
	// the triangle inequality nothing is gained by taking one from another goal.
	estimate(State) int
}

// New returns the puzzle of bringing the tray's blocks to the goal, which may name only some.
// It refuses a tray whose blocks overlap or stick out. A goal that the tray cannot hold, or
// has too few blocks for, gives search.ErrNoPath.
func New(tray Tray, goal []Block, metric Metric) (*Puzzle, error) {
	if metric > Pieces {
		return nil, fmt.Errorf("no metric has the number %d", metric)
	}
	start, _, err := newLayout(tray)
	if err != nil {
		return nil, err
	}
	sizes, stock := countSizes(tray.Blocks)
	if err := checkGoal(Tray{tray.Rows, tray.Cols, goal}, stock); err != nil {
		return nil, err
	}
	p := new(Puzzle)
	p.rules = rules{tray: start, goal: slices.Clone(goal), metric: metric, sizes: sizes}
	if tray.cells() <= maxPackedCells {
		p.space = newPackedSpace(p.rules)
	} else {
		p.space = newSparseSpace(p.rules)
	}
	p.query.Starts = []State{p.space.encode(tray.Blocks)}
	p.query.Estimate = p.space.estimate
	if p.goalNamesEveryBlock() {
		p.query.Goals = []State{p.space.encode(goal)}
	} else {
		p.query.IsGoal = p.space.isGoal
	}
	return p, nil
}

// countSizes returns the distinct sizes in order of appearance, and how many blocks have each.
func countSizes(blocks []Block) (sizes []Block, stock map[Block]int) {
	stock = map[Block]int{}
	for _, b := range blocks {
		stock[b.size()]++
		if stock[b.size()] == 1 {
			sizes = append(sizes, b.size())
		}
	}
	return sizes, stock
}

// checkGoal returns why a goal cannot be reached with the blocks that stock counts by size, or
// nil if it may be. It lowers those counts.
func checkGoal(goal Tray, stock map[Block]int) error {
	for _, b := range goal.Blocks {
		if !b.hasArea() {
			return fmt.Errorf("in the goal, the block %v has no area", b)
		}
		if stock[b.size()] == 0 {
			return fmt.Errorf("%w: the tray has too few %dx%d blocks for the goal", search.ErrNoPath, b.Height, b.Width)
		}
		stock[b.size()]--
	}
	if _, _, err := newLayout(goal); err != nil {
		return fmt.Errorf("%w: in the goal, %w", search.ErrNoPath, err)
	}
	return nil
}

func (r *rules) goalNamesEveryBlock() bool { return len(r.goal) == len(r.tray.Blocks) }

// Query returns the puzzle as a query for [Puzzle.FindQuery] or any method of a search.Searcher,
// with an admissible estimate. It has Goals if the goal names every block, and otherwise IsGoal.
func (p *Puzzle) Query() search.Query[State, int] {
	if p.isZero() {
		return search.Query[State, int]{}
	}
	q := p.query
	q.Starts = slices.Clone(q.Starts)
	q.Goals = slices.Clone(q.Goals)
	return q
}

// Goal returns the blocks that must be in place.
func (p *Puzzle) Goal() []Block { return slices.Clone(p.goal) }

// Moves returns the moves that lead along a path through p.
func (p *Puzzle) Moves(path []State) []Move {
	var moves []Move
	for i := 1; i < len(path); i++ {
		if !p.canDecode(path[i-1]) || !p.canDecode(path[i]) {
			break
		}
		moves = append(moves, p.space.move(path[i-1], path[i]))
	}
	return moves
}

// Tray returns the blocks of a state of p, in reading order.
func (p *Puzzle) Tray(s State) Tray {
	if p.isZero() {
		return Tray{}
	}
	t := Tray{Rows: p.tray.Rows, Cols: p.tray.Cols}
	if p.space.canDecode(s) {
		t.Blocks = p.space.decode(s)
		slices.SortFunc(t.Blocks, func(a, b Block) int { return cmp.Compare(t.cellOf(a), t.cellOf(b)) })
	}
	return t
}

// AppendEdges implements [search.Graph], for states that came from p.
func (p *Puzzle) AppendEdges(dst []search.Edge[State, int], from State) []search.Edge[State, int] {
	if p.canDecode(from) {
		dst, _ = p.space.appendEdges(dst, from, unlimited()) // only a limit can make it fail
	}
	return dst
}

// TryAppendEdges implements [search.Fallible]. It returns search.ErrLimit for a state whose
// moves alone would pass the default MaxMemory, as listing those might end the process.
func (p *Puzzle) TryAppendEdges(dst []search.Edge[State, int], from State) ([]search.Edge[State, int], error) {
	if !p.canDecode(from) {
		return dst, fmt.Errorf("%w: %w", search.ErrBadNode, p.Validate(from))
	}
	return p.space.appendEdges(dst, from, budget.New(context.Background(), 0, 0))
}

// Self implements [search.Extended].
func (p *Puzzle) Self() search.Graph[State, int] { return p }

// Reverse implements [search.Reversible].
func (p *Puzzle) Reverse() search.Graph[State, int] { return p }

// Validate implements [search.Validator].
func (p *Puzzle) Validate(s State) error {
	if p.isZero() {
		return errNoPuzzle
	}
	if slices.Contains(p.query.Starts, s) || slices.Contains(p.query.Goals, s) {
		return nil // New has checked these
	}
	t := p.Tray(s)
	_, _, err := newLayout(t)
	if err != nil || len(t.Blocks) != len(p.tray.Blocks) || p.space.encode(t.Blocks) != s {
		return errors.New("not a state of this puzzle")
	}
	return nil
}
