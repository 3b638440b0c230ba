// Package parallel spreads independent jobs over all cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls job(0) … job(n-1), starting them in order, and waits for them all. If a job
// panics or calls runtime.Goexit, no more are started, and For does the same on the
// caller's goroutine once the others have returned.
func For(n int, job func(i int)) {
	_ = Try(n, func(i int) error { // no job returns an error
		job(i)
		return nil
	})
}

// Try is For for jobs that can fail. After an error it starts no more. It returns the
// error of the failed job with the least index.
func Try(n int, job func(i int) error) error {
	t := team{jobs: int64(n), job: job, failedAt: int64(n)}
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(t.work)
	}
	workers.Wait()
	switch {
	case t.panicValue != nil:
		panic(t.panicValue)
	case t.exited:
		runtime.Goexit()
	}
	return t.err
}

// A team is the state that the workers share.
type team struct {
	jobs    int64
	job     func(i int) error
	next    atomic.Int64
	stopped atomic.Bool

	mu         sync.Mutex // guards what follows
	err        error
	failedAt   int64
	exited     bool // whether a job ended its goroutine
	panicValue any
}

// work takes jobs until there are none left.
func (t *team) work() {
	returned := false
	defer func() {
		if !returned {
			t.abort(recover())
		}
	}()
	for !t.stopped.Load() {
		i := t.next.Add(1) - 1
		if i >= t.jobs {
			break
		}
		if err := t.job(int(i)); err != nil {
			t.fail(i, err)
		}
	}
	returned = true
}

func (t *team) fail(i int64, err error) {
	t.stopped.Store(true)
	t.mu.Lock()
	defer t.mu.Unlock()
	if i < t.failedAt {
		t.failedAt = i
		t.err = err
	}
}

// abort notes a job that did not return. The value is nil after runtime.Goexit.
func (t *team) abort(panicValue any) {
	t.stopped.Store(true)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.exited = true
	if t.panicValue == nil {
		t.panicValue = panicValue
	}
}
