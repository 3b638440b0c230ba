package search

import (
	"context"
	"fmt"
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
	run   *run[N, C] // the last query, unless it is running or was not worth keeping
	busy  bool       // whether a query is running
}

// New returns a Searcher for g.
func New[N comparable, C Cost](g Graph[N, C]) *Searcher[N, C] {
	return &Searcher[N, C]{graph: g}
}

// Release hands the Searcher's memory to later searches, and ends a paused one.
// Calling it is optional, and the Searcher remains usable.
func (s *Searcher[N, C]) Release() {
	if s.run != nil {
		s.run.release()
		s.run = nil
	}
}

var errBusy = fmt.Errorf("%w: the Searcher is in the middle of another query", ErrBadQuery)

// search answers q with an algorithm.
func (s *Searcher[N, C]) search(ctx context.Context, a algorithm[N, C], q *Query[N, C]) (Result[N, C], error) {
	if s.run == nil && !s.busy {
		s.run = borrow[N, C]()
	}
	return s.use(func(r *run[N, C]) (Result[N, C], error) {
		return r.search(ctx, s.graph, a, q)
	})
}

// use lends the Searcher's run to work. Meanwhile no callback can reach the run,
// and if one panics, the run is not used again.
func (s *Searcher[N, C]) use(work func(*run[N, C]) (Result[N, C], error)) (Result[N, C], error) {
	if s.busy {
		return Result[N, C]{}, errBusy
	}
	r := s.run
	s.run = nil
	s.busy = true
	defer func() { s.busy = false }()

	res, err := work(r)
	if !r.isOversized() || r.monitor.paused {
		s.run = r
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
	switch {
	case s.busy:
		return Result[N, C]{}, errBusy
	case s.run == nil || !s.run.monitor.paused:
		return Result[N, C]{}, fmt.Errorf("%w: no paused search to resume", ErrBadQuery)
	case maxExpanded < 0:
		return Result[N, C]{}, fmt.Errorf("%w: a negative limit", ErrBadQuery)
	}
	return s.use(func(r *run[N, C]) (Result[N, C], error) {
		if err := r.checkUnchanged(); err != nil {
			r.monitor.paused = false
			return Result[N, C]{Stats: r.stats()}, err
		}
		return r.resume(ctx, maxExpanded)
	})
}

// Paused reports whether the last search stopped where [Searcher.Resume] can go on.
func (s *Searcher[N, C]) Paused() bool {
	return s.run != nil && s.run.monitor.paused && !s.run.monitor.isOutOfMemory()
}

// once answers one query from start to goal in pooled memory.
func once[N comparable, C Cost](ctx context.Context, g Graph[N, C], a algorithm[N, C], start, goal N, q Query[N, C]) (Result[N, C], error) {
	r := borrow[N, C]()
	r.pair = [2]N{start, goal}
	q.Starts = r.pair[:1]
	q.Goals = r.pair[1:]
	res, err := r.search(ctx, g, a, &q)
	r.release()
	return res, err
}
