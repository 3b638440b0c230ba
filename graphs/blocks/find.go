package blocks

import (
	"context"
	"reflect"
	"slices"

	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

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
	q := p.Query()
	q.MaxExpanded = opts.MaxExpanded
	q.MaxMemory = opts.MaxMemory
	if opts.Any {
		return p.Greedy(ctx, q)
	}
	return p.FindQuery(ctx, q)
}

// FindQuery is [Puzzle.Find] for any query. It is as quick for what [Puzzle.Query] returns,
// with limits added or another start. Any other query goes to the generic A*.
func (p *Puzzle) FindQuery(ctx context.Context, q search.Query[State, int]) (search.Result[State, int], error) {
	return p.find(ctx, q, fewestMoves)
}

// Greedy is [Puzzle.FindQuery] by greedy best-first search. It returns some solution,
// usually much sooner than one of the fewest moves can be found.
//
// In a crowded tray many states have the same estimate, so listing the same blocks in another order can
// change its time, its memory and the length of its solution tenfold or more.
func (p *Puzzle) Greedy(ctx context.Context, q search.Query[State, int]) (search.Result[State, int], error) {
	return p.find(ctx, q, anySolution)
}

// An aim is the kind of solution that a search is after.
type aim uint8

const (
	fewestMoves aim = iota
	anySolution
)

// A wordSearcher is a space that can search among its packed words, with no States made.
type wordSearcher interface {
	// searchWords takes the start and the limits from q, and aims at the puzzle's own goal.
	searchWords(ctx context.Context, q *search.Query[State, int], a aim) (search.Result[State, int], error)
}

// wordFeatures are the features that searchWords supports. The last three must be as
// Query gives them.
const wordFeatures = plain.Basic | plain.MaxDepth | plain.MaxCost | plain.NoGoals | plain.IsGoal | plain.Heuristic

func (p *Puzzle) find(ctx context.Context, q search.Query[State, int], a aim) (search.Result[State, int], error) {
	if p.isZero() {
		return search.Result[State, int]{}, errNoPuzzle
	}
	words, isPacked := p.space.(wordSearcher)
	if isPacked && p.suitsWords(&q) {
		return words.searchWords(ctx, &q, a)
	}
	return p.searchWithinLimits(ctx, q, a)
}

// suitsWords reports whether searchWords can answer q.
func (p *Puzzle) suitsWords(q *search.Query[State, int]) bool {
	return plain.FeaturesOf(q).Only(wordFeatures) && p.hasOwnGoal(q) && p.Validate(q.Starts[0]) == nil
}

// hasOwnGoal reports whether q has the goal and the estimate that Query gives.
func (p *Puzzle) hasOwnGoal(q *search.Query[State, int]) bool {
	return slices.Equal(q.Goals, p.query.Goals) &&
		isCopy(q.IsGoal, p.query.IsGoal) &&
		isCopy(q.Estimate, p.query.Estimate) &&
		q.Heuristic == nil
}

// isCopy reports whether two func values are copies of one. It compares the Values
// because their Pointers name only the code, which all puzzles share.
func isCopy[R bool | int](f, g func(State) R) bool {
	return reflect.ValueOf(f) == reflect.ValueOf(g)
}

// searchGuided answers q by A*, or greedily if any solution will do.
func searchGuided[N comparable](ctx context.Context, g search.Graph[N, int], q search.Query[N, int], a aim) (search.Result[N, int], error) {
	s := search.New(g)
	defer s.Release()
	if a == anySolution {
		return s.Greedy(ctx, q)
	}
	return s.AStar(ctx, q)
}

// searchBreadthFirst answers q from both ends if it has Goals, and otherwise from the start.
func searchBreadthFirst[N comparable](ctx context.Context, g search.Graph[N, int], q search.Query[N, int]) (search.Result[N, int], error) {
	if q.IsGoal != nil {
		s := search.New(g)
		defer s.Release()
		return s.BFS(ctx, q)
	}
	s := search.New(search.WithReverse(g, g)) // every move can be taken back
	defer s.Release()
	return s.BidirectionalBFS(ctx, q)
}
