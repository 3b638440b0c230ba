package blocks

import (
	"context"
	"math"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/search"
)

// A limitedGraph is a puzzle under the context and the MaxMemory of one query. It looks
// at those while it lists a state's moves, which the engines cannot.
type limitedGraph struct {
	puzzle  *Puzzle
	meter   budget.Meter
	stopped error // why it cut an expansion short, or nil
}

func unlimited() budget.Meter { return budget.New(context.Background(), 0, math.MaxInt64) }

// searchWithinLimits answers any query with a generic engine.
func (p *Puzzle) searchWithinLimits(ctx context.Context, q search.Query[State, int], a aim) (search.Result[State, int], error) {
	g := &limitedGraph{puzzle: p, meter: budget.New(ctx, 0, q.MaxMemory)}
	if q.Estimate != nil {
		q.Estimate = g.untilCancelled(q.Estimate)
	}
	res, err := searchGuided(ctx, g, q, a)
	switch {
	case g.stopped == nil:
		return res, err
	case q.Closest:
		return res, g.stopped
	}
	return search.Result[State, int]{Stats: res.Stats}, g.stopped
}

// untilCancelled returns an estimate that does no more work once the context has ended,
// as an engine asks about every end of the edges that it was given. It then calls every
// state distant, so that none is taken for the closest.
func (g *limitedGraph) untilCancelled(estimate func(State) int) func(State) int {
	return func(s State) int {
		if err := g.meter.Ctx.Err(); err != nil {
			g.stopped = err
			return math.MaxInt
		}
		return estimate(s)
	}
}

func (g *limitedGraph) TryAppendEdges(dst []search.Edge[State, int], from State) ([]search.Edge[State, int], error) {
	dst, err := g.puzzle.space.appendEdges(dst, from, g.meter)
	if err != nil {
		g.stopped = err
	}
	return dst, err
}

func (g *limitedGraph) AppendEdges(dst []search.Edge[State, int], from State) []search.Edge[State, int] {
	return g.puzzle.AppendEdges(dst, from)
}

func (g *limitedGraph) Self() search.Graph[State, int] { return g }

func (g *limitedGraph) Validate(s State) error { return g.puzzle.Validate(s) }
