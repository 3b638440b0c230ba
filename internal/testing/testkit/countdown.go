package testkit

import (
	"context"
	"sync/atomic"
	"testing"
)

// A Countdown is a context that ends once it has been polled a number of times. It lets a
// test stop some work at an exact point, which a timer cannot.
type Countdown struct {
	context.Context
	left atomic.Int64
}

// NewCountdown returns a context whose Err is nil for the first polls calls.
func NewCountdown(tb testing.TB, polls int) *Countdown {
	c := &Countdown{Context: tb.Context()}
	c.left.Store(int64(polls))
	return c
}

// Err counts a poll.
func (c *Countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

// Refusals returns how often Err has said that the context has ended.
func (c *Countdown) Refusals() int { return int(max(0, -c.left.Load())) }
