package search

import (
	"reflect"

	"github.com/pathfinder/pathfinder/internal/engine"
	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
)

// borrow returns a front that nobody else is using.
func borrow[N comparable, C Cost]() *front[N, C] {
	pool := memory.PoolFor(reflect.TypeOf((*front[N, C])(nil)))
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
