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
// A Puzzle is immutable, and safe for concurrent use.
package blocks

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// A State is an arrangement of the blocks of one Puzzle. Its text means nothing outside it:
// see [Puzzle.Tray].
type State string

// A Puzzle is a tray, a goal and a metric. Every move costs 1.
type Puzzle struct {
	tray   *layout
	goal   []Block
	metric Metric
	sizes  []Block // the distinct ones, at 0,0
	space  space
}

// A space is one way of writing the states of a puzzle.
type space interface {
	search.Graph[State, int]
	encode(blocks []Block) State
	decode(State) []Block
	valid(State) bool
	move(from, to State) Move
	isGoal(State) bool
	estimate(State) int
	find(ctx context.Context, opts *FindOptions) (search.Result[State, int], error)
}

// New returns the puzzle of bringing the tray's blocks to the goal, which may name only some.
// It refuses a tray whose blocks overlap or stick out. A goal that the tray cannot hold, or
// has too few blocks for, gives search.ErrNoPath.
func New(tray Tray, goal []Block, metric Metric) (*Puzzle, error) {
	if metric > Pieces {
		return nil, fmt.Errorf("no metric has the number %d", metric)
	}
	l, _, err := newLayout(tray)
	if err != nil {
		return nil, err
	}
	p := &Puzzle{tray: l, goal: slices.Clone(goal), metric: metric}
	stock, area := map[Block]int{}, 0
	for _, b := range tray.Blocks {
		if stock[size(b)]++; stock[size(b)] == 1 {
			p.sizes = append(p.sizes, size(b))
		}
		area += b.Height * b.Width
	}
	for _, b := range goal {
		if b.Height < 1 || b.Width < 1 {
			return nil, fmt.Errorf("in the goal, the block %v has no area", b)
		}
		if stock[size(b)]--; stock[size(b)] < 0 {
			return nil, fmt.Errorf("%w: the tray has too few %dx%d blocks for the goal", search.ErrNoPath, b.Height, b.Width)
		}
	}
	if _, _, err := newLayout(Tray{tray.Rows, tray.Cols, goal}); err != nil {
		return nil, fmt.Errorf("%w: in the goal, %w", search.ErrNoPath, err)
	}
	if p.space = newPackedSpace(p, area); p.space == nil {
		p.space = newSparseSpace(p)
	}
	return p, nil
}

func size(b Block) Block { return Block{Height: b.Height, Width: b.Width} }

// FindOptions adjust [Puzzle.Find]. A nil *FindOptions is the same as the zero FindOptions.
type FindOptions struct {
	// Any asks for some solution, found greedily, rather than one of the fewest moves.
	Any bool
	// These are the limits of a search.Query.
	MaxExpanded int
	MaxMemory   int64
}

// Find returns a solution of the fewest moves, by breadth-first search in a small crowded
// tray (from both ends, if the goal names every block) and otherwise by A*. If a small tray and
// its goal are symmetric, mirror images count as one state. See [Puzzle.Moves].
func (p *Puzzle) Find(ctx context.Context, opts *FindOptions) (search.Result[State, int], error) {
	if opts == nil {
		opts = new(FindOptions)
	}
	return p.space.find(ctx, opts)
}

// find runs q with the options. Where estimates are poor guides, BFS beats A*.
func find[S comparable](ctx context.Context, g search.Graph[S, int], q search.Query[S, int], opts *FindOptions, crowded bool) (search.Result[S, int], error) {
	bothEnds := crowded && q.IsGoal == nil && !opts.Any
	if bothEnds {
		g = search.WithReverse(g, g)
	}
	s := search.New(g)
	defer s.Release()
	q.MaxExpanded, q.MaxMemory = opts.MaxExpanded, opts.MaxMemory
	switch {
	case opts.Any:
		return s.Greedy(ctx, q)
	case bothEnds:
		return s.BidirectionalBFS(ctx, q)
	case crowded:
		return s.BFS(ctx, q)
	}
	return s.AStar(ctx, q)
}

// Query returns the puzzle as a query for any method of a search.Searcher, with an admissible
// estimate. It has Goals if the goal names every block, and otherwise IsGoal.
func (p *Puzzle) Query() search.Query[State, int] {
	q := search.Query[State, int]{Starts: []State{p.space.encode(p.tray.Blocks)}, Estimate: p.space.estimate}
	if len(p.goal) == len(p.tray.Blocks) {
		q.Goals = []State{p.space.encode(p.goal)}
	} else {
		q.IsGoal = p.space.isGoal
	}
	return q
}

// Goal returns the blocks that must be in place.
func (p *Puzzle) Goal() []Block { return slices.Clone(p.goal) }

// Moves returns the moves that lead along a path through p.
func (p *Puzzle) Moves(path []State) []Move {
	var moves []Move
	for i := 1; i < len(path) && p.space.valid(path[i-1]) && p.space.valid(path[i]); i++ {
		moves = append(moves, p.space.move(path[i-1], path[i]))
	}
	return moves
}

// Tray returns the blocks of a state of p, in reading order.
func (p *Puzzle) Tray(s State) Tray {
	t := Tray{Rows: p.tray.Rows, Cols: p.tray.Cols}
	if p.space.valid(s) {
		t.Blocks = p.space.decode(s)
		slices.SortFunc(t.Blocks, func(a, b Block) int { return (a.Row-b.Row)*t.Cols + a.Col - b.Col })
	}
	return t
}

// AppendEdges implements [search.Graph], for states that came from p.
func (p *Puzzle) AppendEdges(dst []search.Edge[State, int], from State) []search.Edge[State, int] {
	return p.space.AppendEdges(dst, from)
}

// Self implements [search.Extended].
func (p *Puzzle) Self() search.Graph[State, int] { return p }

// Reverse implements [search.Reversible].
func (p *Puzzle) Reverse() search.Graph[State, int] { return p }

// Validate implements [search.Validator].
func (p *Puzzle) Validate(s State) error {
	t := p.Tray(s)
	if _, _, err := newLayout(t); err != nil || len(t.Blocks) != len(p.tray.Blocks) || p.space.encode(t.Blocks) != s {
		return errors.New("not a state of this puzzle")
	}
	return nil
}
