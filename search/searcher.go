package search

import (
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/internal/engine"
)

// A Searcher answers queries about one graph, and keeps its memory between
// them. It belongs to one goroutine, and runs one query at a time: a call from
// within one of its own callbacks gets [ErrBadQuery]. Any number of Searchers may
// share a graph.
//
// In the bounds that its methods give, V and E are the nodes and edges that a search
// touches, b is the most edges that leave a node, and d the length of the path.
type Searcher[N comparable, C Cost] struct {
	graph Graph[N, C]
	front *front[N, C] // of the last query, unless it is running or was not worth keeping
	busy  bool         // whether a query is running
}

// New returns a Searcher for g.
func New[N comparable, C Cost](g Graph[N, C]) *Searcher[N, C] {
	return &Searcher[N, C]{graph: g}
}

// Release hands the Searcher's memory to later searches, and ends a paused one.
// Calling it is optional, and the Searcher remains usable.
func (s *Searcher[N, C]) Release() {
	if s.front != nil {
		s.front.release()
		s.front = nil
	}
}

var errBusy = fmt.Errorf("%w: the Searcher is in the middle of another query", ErrBadQuery)

// find answers q with an algorithm. The width is for a beam.
func (s *Searcher[N, C]) find(ctx context.Context, a *engine.Algorithm, q *Query[N, C], width int) (Result[N, C], error) {
	return s.lend(func(f *front[N, C]) (engine.Result, error) {
		f.pose(s.graph, q)
		f.run.Query().Width = width
		return f.run.Find(ctx, a)
	})
}

// lend lets work use the Searcher's front. Meanwhile no callback can reach that,
// and if one panics, it is not used again.
func (s *Searcher[N, C]) lend(work func(*front[N, C]) (engine.Result, error)) (Result[N, C], error) {
	if s.busy {
		return Result[N, C]{}, errBusy
	}
	f := s.front
	if f == nil {
		f = borrow[N, C]()
	}
	s.front = nil
	s.busy = true
	defer func() { s.busy = false }()

	found, err := work(f)
	res := f.result(found)
	if f.run.IsWorthKeeping() {
		s.front = f
	}
	return res, err
}

// Resume goes on with the last search, which MaxExpanded or its context must
// have stopped, for at most maxExpanded more expansions (0 is the default, as
// in [Query]). The final result, Stats included, is that of an uninterrupted search.
//
// The graph must not have changed. If an [Editable] one has, Resume ends the search
// with [ErrChanged]. With no search to resume it returns [ErrBadQuery]. A search cannot
// be resumed if its context stopped it in the middle of a node of over 65,536 edges.
func (s *Searcher[N, C]) Resume(ctx context.Context, maxExpanded int) (Result[N, C], error) {
	return s.lend(func(f *front[N, C]) (engine.Result, error) { return f.run.Resume(ctx, maxExpanded) })
}

// Paused reports whether the last search stopped where [Searcher.Resume] can go on.
func (s *Searcher[N, C]) Paused() bool { return s.front != nil && s.front.run.Paused() }

// once answers one query from start to goal in pooled memory.
func once[N comparable, C Cost](ctx context.Context, g Graph[N, C], a *engine.Algorithm, start, goal N, q Query[N, C]) (Result[N, C], error) {
	f := borrow[N, C]()
	f.pair = [2]N{start, goal}
	q.Starts = f.pair[:1]
	q.Goals = f.pair[1:]
	f.pose(g, &q)
	found, err := f.run.Find(ctx, a)
	res := f.result(found)
	f.release()
	return res, err
}
