package ch_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/ch"
)

// A fuse is a context that ends after it has been asked a number of times.
type fuse struct {
	context.Context
	left atomic.Int64
}

func newFuse(t *testing.T, polls int64) *fuse {
	f := &fuse{Context: t.Context()}
	f.left.Store(polls)
	return f
}

func (f *fuse) Err() error {
	if f.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingStopsTheSetUp(t *testing.T) {
	g := roads(t, 10_000)
	for _, polls := range []int64{0, 5, 15, 30} {
		allocations := testing.AllocsPerRun(1, func() {
			ctx := newFuse(t, polls)
			if _, err := ch.Build(ctx, g, nil); !errors.Is(err, context.Canceled) || ctx.left.Load() != -1 {
				t.Errorf("after %d polls: %v, with %d more", polls, err, -1-ctx.left.Load())
			}
		})
		if polls <= 15 && allocations > 20 {
			t.Errorf("after %d polls: %v allocations", polls, allocations)
		}
	}
}

func TestAPanicInProgressReachesTheCaller(t *testing.T) {
	defer func() {
		if got := recover(); got != "from Progress" {
			t.Errorf("recovered %v", got)
		}
	}()
	_, err := ch.Build(t.Context(), roads(t, 3000), &ch.Options{Progress: func(int64, int64) { panic("from Progress") }})
	t.Errorf("Build returned, with %v", err)
}
