package blocks

import (
	"context"
	"math"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/search"
)

// A limitedGraph is a puzzle with the context and the MaxMemory of one query. It checks
// those while it lists a state's moves, which the engines cannot.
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

// untilCancelled wraps an estimate so that it returns at once when the context has ended. An
// engine estimates all the neighbours of a state, perhaps millions, before it checks the context.
// The wrapper then returns the greatest int, so that Closest picks none of those states.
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
