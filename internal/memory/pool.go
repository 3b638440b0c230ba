package memory

import (
	"reflect"
	"sync"
)

var pools sync.Map // from reflect.Type to *sync.Pool

// PoolFor returns the pool for one instance of a generic type. Inlining it would make every
// package that searches compile the generic code behind sync.Map.
//
//go:noinline
func PoolFor(t reflect.Type) *sync.Pool {
	pool, ok := pools.Load(t)
	if !ok {
		pool, _ = pools.LoadOrStore(t, new(sync.Pool))
	}
	return pool.(*sync.Pool)
}
