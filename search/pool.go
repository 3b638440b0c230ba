package search

import (
	"reflect"
	"sync"

	"github.com/pathfinder/pathfinder/internal/engine"
	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/num"
)

// pools holds a *sync.Pool of fronts for each pair of node and cost types.
var pools sync.Map

// poolFor returns the pool for one type of front. Inlining it would make every package that
// searches compile the generic code behind sync.Map.
//
//go:noinline
func poolFor(frontType reflect.Type) *sync.Pool {
	pool, ok := pools.Load(frontType)
	if !ok {
		pool, _ = pools.LoadOrStore(frontType, new(sync.Pool))
	}
	return pool.(*sync.Pool)
}

// borrow returns a front that nobody else is using.
func borrow[N comparable, C Cost]() *front[N, C] {
	pool := poolFor(reflect.TypeOf((*front[N, C])(nil)))
	f, ok := pool.Get().(*front[N, C])
	if !ok {
		f = &front[N, C]{pool: pool}
		f.run = engine.NewRun(f, &f.table.Index, num.ArithmeticOf[C]())
		f.estimate = estimatorOf(f)
		for d := range f.sides {
			f.sides[d].listHashed = hashedLister(f, &f.sides[d])
			f.sides[d].listNumbered = numberedLister(&f.sides[d])
		}
	}
	return f
}

// release returns f to its pool with no reference to a graph or its nodes, unless its
// memory is not worth keeping.
func (f *front[N, C]) release() {
	if !f.run.Release() {
		return
	}
	f.posed = posed[N, C]{}
	f.pair = [2]N{}
	intern.Reset(&f.table)
	clear(f.ends)
	for d := range f.sides {
		s := &f.sides[d]
		s.sideGraph = sideGraph[N, C]{}
		clear(s.listed[:cap(s.listed)])
	}
	clear(f.pinned)
	f.pinned = f.pinned[:0]
	f.pool.Put(f)
}

// An importer can inline the helpers that the front calls only if this package has done so once.
var _ = borrow[int, float64]
