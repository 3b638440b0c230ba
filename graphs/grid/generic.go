package grid

import (
	"context"

	"github.com/pathfinder/pathfinder/search"
)

// generic runs the generic A* for a Finder, on the queries that its own engines cannot answer.
type generic struct {
	searcher searcher     // nil until a query needs it
	started  bool         // whether it has been given the current query
	before   search.Stats // the work of other engines on that query
}

// searcher hides a *search.Searcher. If an exported type led to that one, every package that
// imports this one would compile its 300 functions again.
type searcher interface {
	AStar(ctx context.Context, q query) (result, error)
	Resume(ctx context.Context, maxExpanded int) (result, error)
	Paused() bool
	Release()
}

func (e *generic) start(g *Grid, before search.Stats) {
	if e.searcher == nil {
		e.searcher = search.New(g)
	}
	e.started = false
	e.before = before
}

// advance searches for at most so many expansions, of which 0 is no limit.
func (e *generic) advance(ctx context.Context, q query, maxExpanded int) (res result, err error) {
	if e.started {
		res, err = e.searcher.Resume(ctx, maxExpanded)
	} else {
		e.started = true
		q.MaxExpanded = maxExpanded
		res, err = e.searcher.AStar(ctx, q)
	}
	res.Stats.Expanded += e.before.Expanded
	res.Stats.Generated += e.before.Generated
	res.Stats.Stored = max(res.Stats.Stored, e.before.Stored)
	res.Stats.PeakMemory = max(res.Stats.PeakMemory, e.before.PeakMemory)
	return res, err
}

func (e *generic) release() {
	if e.searcher != nil {
		e.searcher.Release()
		e.searcher = nil
	}
}
