package gridsearch

import (
	"cmp"
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// A Builder builds a Field from a query in nodes. It is an interface for the reason that Finder is.
type Builder[N comparable] interface {
	Build(ctx context.Context, f *Field, q search.Query[N, float64], skipBadTargets bool) error
}

// NewBuilder returns a Builder for one Field of a front. It holds that field's query.
func NewBuilder[N comparable](front Front[N]) Builder[N] {
	b := new(builder[N])
	b.init(front)
	return b
}

type builder[N comparable] struct{ translator[N] }

// fieldFeatures are those that a Field supports, or has no use for.
const fieldFeatures = plain.Basic | plain.ManyStarts | plain.NoGoals | plain.StartCosts | plain.MaxCost |
	plain.Avoid | plain.Reprice | plain.Heuristic | plain.Weight | plain.FIFO | plain.Closest | plain.RecordEdges

func (b *builder[N]) Build(ctx context.Context, f *Field, q search.Query[N, float64], skipBadTargets bool) error {
	if err := f.monitor.checkIdle(); err != nil {
		return err
	}
	view, inCells := b.front.View(), b.translate(&q)
	if len(q.Goals) > 0 || q.IsGoal != nil || q.MaxDepth != nil || q.Observer != nil {
		return f.refuse(view, fmt.Errorf("%w: a Field heads for Starts, and takes no Goals, IsGoal, MaxDepth or Observer", search.ErrBadQuery))
	}
	if !inCells.features.Only(fieldFeatures) {
		// The query is malformed, and the generic engine says how.
		_, err := search.New(b.front.Graph()).Tree(ctx, b.forGenericEngine())
		return f.refuse(view, cmp.Or(err, search.ErrBadQuery))
	}
	return f.build(ctx, view, inCells, skipBadTargets)
}
