package npuzzle

import (
	"context"
	"errors"

	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// trialExpansions is how long FindQuery tries to do without pattern databases: about
// a millisecond.
const trialExpansions = 20_000

// Find returns a shortest solution by the quickest means. With several blanks that is
// A* with [LinearConflict]. With one it is [Puzzle.IDAStar]: briefly with linear conflict,
// and if that does not suffice, with [Puzzle.Patterns].
func (p *Puzzle) Find(ctx context.Context, start, goal Board) (search.Result[Board, int], error) {
	return p.FindQuery(ctx, plain.Between[Board, int](start, goal))
}

// FindQuery is [Puzzle.Find] for any query. It does without pattern databases if either its
// MaxMemory or that of the Options leaves no room to build them; Stats does not count their memory.
func (p *Puzzle) FindQuery(ctx context.Context, q search.Query[Board, int]) (search.Result[Board, int], error) {
	if !p.canSolveInPlace(&q) {
		return plain.AStar(ctx, p, withHeuristic(q, LinearConflict))
	}
	if !allowsPatterns(&q) {
		return p.IDAStarConflict(ctx, q)
	}
	trial, err := p.tryWithoutPatterns(ctx, q)
	if !errors.Is(err, search.ErrLimit) {
		return trial, err
	}
	db, err := p.Patterns(ctx, q.Goals[0])
	switch {
	case errors.Is(err, search.ErrLimit):
		return p.solve(ctx, &q, p.newConflictWalker, trial)
	case err != nil:
		return trial, err
	}
	return p.solve(ctx, &q, db.newWalker, trial)
}

// Prepare loads or builds the pattern databases if [Puzzle.FindQuery] will need them for q,
// so that the search can be timed apart from that. It fails only if ctx ends.
func (p *Puzzle) Prepare(ctx context.Context, q search.Query[Board, int]) error {
	if !p.canSolveInPlace(&q) || !allowsPatterns(&q) {
		return ctx.Err()
	}
	if _, err := p.tryWithoutPatterns(ctx, q); errors.Is(err, search.ErrLimit) {
		_, _ = p.Patterns(ctx, q.Goals[0]) // FindQuery does without those that do not fit
	}
	return ctx.Err()
}

// allowsPatterns reports whether the limits of q leave any use for pattern databases.
func allowsPatterns(q *search.Query[Board, int]) bool {
	outlastsTrial := q.MaxExpanded == 0 || q.MaxExpanded > trialExpansions
	hasRoom := q.MaxMemory == 0 || q.MaxMemory >= defaultBuildBytes
	return outlastsTrial && hasRoom
}

func (p *Puzzle) tryWithoutPatterns(ctx context.Context, q search.Query[Board, int]) (search.Result[Board, int], error) {
	q.MaxExpanded = trialExpansions
	return p.solve(ctx, &q, p.newConflictWalker, search.Result[Board, int]{})
}

// withHeuristic gives q the heuristic h where it would otherwise have the graph's own.
func withHeuristic(q search.Query[Board, int], h search.Heuristic[Board, int]) search.Query[Board, int] {
	if q.Heuristic == nil && q.Estimate == nil && q.IsGoal == nil && q.Reprice == nil {
		q.Heuristic = h
	}
	return q
}
