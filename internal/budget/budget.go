// Package budget holds the limits on time, expansions and memory. Every search keeps them by
// its Meter, whether that is an engine of package search or a graph's own loop.
package budget

import (
	"cmp"
	"context"
	"math"
	"strconv"

	"github.com/pathfinder/pathfinder/internal/memory"
)

// These are the names of the limits, which search.Limit publishes.
const (
	Expanded = "MaxExpanded"
	Depth    = "MaxDepth"
	Cost     = "MaxCost"
	Memory   = "MaxMemory"
	Width    = "width"
)

// Exceeded returns the *search.LimitError for a limit and its value. Package search sets it,
// because that package declares the type, and imports this one through its engines.
var Exceeded func(limit, value string) error

// A Meter holds the limits of one run.
type Meter struct {
	Ctx         context.Context
	MaxExpanded int
	MaxMemory   int64
	Paused      bool // whether the search has stopped where it can go on
}

// New returns a Meter for the limits of a query, in which 0 is the default.
func New(ctx context.Context, maxExpanded int, maxMemory int64) Meter {
	return Meter{Ctx: ctx, MaxExpanded: After(0, maxExpanded), MaxMemory: cmp.Or(maxMemory, memory.DefaultLimit)}
}

// Extend lets a search that has come so far go on under ctx for more expansions.
func (m *Meter) Extend(ctx context.Context, expanded, more int) {
	m.Ctx = ctx
	m.MaxExpanded = After(expanded, more)
	m.Paused = false
}

// Poll pauses the search if its context has ended. It is for work that may be long but expands nothing.
func (m *Meter) Poll() error {
	err := m.Ctx.Err()
	m.Paused = err != nil
	return err
}

// PollInLoop is Poll for step i of a loop whose steps are quick.
func (m *Meter) PollInLoop(i int) error {
	const stride = 64
	if i%stride != stride-1 {
		return nil
	}
	return m.Poll()
}

// After returns the count of expansions after so many more, of which 0 is no limit.
func After(expanded, more int) int {
	if more == 0 || more > math.MaxInt-expanded {
		return math.MaxInt
	}
	return expanded + more
}

// Check returns why a search that has come this far may not expand another
// node, or nil if it may.
func (m *Meter) Check(expanded int, bytes int64) error {
	if err := m.Ctx.Err(); err != nil {
		return err
	}
	if expanded >= m.MaxExpanded {
		return Exceeded(Expanded, strconv.Itoa(m.MaxExpanded))
	}
	return m.CheckMemory(bytes)
}

// CheckMemory is the part of Check that concerns memory.
func (m *Meter) CheckMemory(bytes int64) error {
	if bytes > m.MaxMemory {
		return Exceeded(Memory, strconv.FormatInt(m.MaxMemory, 10))
	}
	return nil
}

// Next returns the count of expansions at which to call Check again, for a loop
// that can afford to go stride expansions without.
func (m *Meter) Next(expanded, stride int) int {
	return expanded + min(stride, m.MaxExpanded-expanded)
}

// PollAt returns the context's error on every 1,024th step of a loop, the first included. It is for
// work that has no Meter.
func PollAt(ctx context.Context, step int) error {
	if step%1024 != 0 {
		return nil
	}
	return ctx.Err()
}
