package search

import (
	"reflect"
	"sync"
)

// Generic code is compiled in the package that uses it. There, a small function such
// as math.Float64bits is inlined only if a direct import has inlined it too. This
// instance, which the linker drops, sees to that. Without it a user's program has
// calls in its hottest loops.
var _ = New[int, float64]

// pools holds a *sync.Pool of runs for each pair of node and cost types.
var pools sync.Map

// poolFor returns the pool for one type of run. Inlining it would make every package that
// searches compile the generic code behind sync.Map.
//
//go:noinline
func poolFor(runType reflect.Type) *sync.Pool {
	pool, ok := pools.Load(runType)
	if !ok {
		pool, _ = pools.LoadOrStore(runType, new(sync.Pool))
	}
	return pool.(*sync.Pool)
}

// pooling is what a run knows of its own reuse.
type pooling[N comparable, C Cost] struct {
	pool      *sync.Pool
	mostBytes int64 // that any of its queries has touched
	pair      [2]N  // the start and goal of a one-call function, which spares two allocations
}

// borrow returns a run that nobody else is using.
func borrow[N comparable, C Cost]() *run[N, C] {
	pool := poolFor(reflect.TypeFor[*run[N, C]]())
	r, ok := pool.Get().(*run[N, C])
	if !ok {
		r = new(run[N, C])
		r.pool = pool
	}
	return r
}

// isOversized reports whether r holds a great deal more memory than its last query
// needed. Growing it again costs little beside a query that needs so much.
func (r *run[N, C]) isOversized() bool {
	const negligible, excess = 16 << 20, 32
	bytes := max(r.monitor.stats.PeakMemory, r.bytes())
	r.mostBytes = max(r.mostBytes, bytes)
	return r.mostBytes > negligible && r.mostBytes/excess > bytes
}

// release returns r to its pool with no reference to a graph or its nodes, or lets
// it go if it is oversized.
func (r *run[N, C]) release() {
	if r.isOversized() {
		return
	}
	r.space.release()
	r.problem.release()
	r.monitor = monitor[N, C]{}
	r.table.Reset()
	r.spares.reverse.release()
	r.paths.trail.reset()
	r.engine = nil
	r.pair = [2]N{}
	r.pool.Put(r)
}
