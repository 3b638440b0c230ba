// Package parallel spreads independent jobs over all cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls job(0) … job(n-1), starting them in order, and waits for them all.
func For(n int, job func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
				job(int(i))
			}
		})
	}
	workers.Wait()
}
