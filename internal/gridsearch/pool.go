package gridsearch

import (
	"context"
	"math/bits"
	"sync"

	"github.com/pathfinder/pathfinder/search"
)

// A Pool answers queries in borrowed memory, with results that the caller may keep.
type Pool[N comparable] struct {
	// Finders are pooled by the size of their worlds, so that searches of small ones do not keep the
	// memory for a huge one alive.
	bySize [bits.UintSize + 1]sync.Pool
}

// Find returns a cheapest path.
func (p *Pool[N]) Find(ctx context.Context, front Front[N], start, goal N) (search.Result[N, float64], error) {
	f, pool := p.borrow(front)
	res, err := f.Find(ctx, start, goal, false)
	return res, f.giveBack(pool, err)
}

// FindQuery answers any query, by the method wanted if that can.
func (p *Pool[N]) FindQuery(ctx context.Context, front Front[N], q *search.Query[N, float64], wanted Method) (search.Result[N, float64], error) {
	f, pool := p.borrow(front)
	res, err := f.findBy(ctx, q, wanted, false)
	return res, f.giveBack(pool, err)
}

func (p *Pool[N]) borrow(front Front[N]) (*finder[N], *sync.Pool) {
	pool := &p.bySize[bits.Len(uint(front.View().Len()))]
	f, ok := pool.Get().(*finder[N])
	if !ok {
		f = newFinder(front)
	}
	f.front = front
	return f, pool
}

// giveBack returns a finder to its pool with no reference to the caller's values, and returns its error for
// the caller to keep.
func (f *finder[N]) giveBack(pool *sync.Pool, err error) error {
	if bad, ok := err.(*badEnd); ok { //nolint:errorlint // it is never wrapped
		err = new(*bad)
	}
	f.path = nil
	f.release()
	f.dispatcher.release()
	if f.searcher != nil {
		f.searcher.Release()
		f.searcher = nil
	}
	pool.Put(f)
	return err
}
