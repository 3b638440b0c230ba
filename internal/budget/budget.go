// Package budget enforces the limits on time, expansions and memory that the
// specialised loops share with the generic engines.
package budget

import (
	"context"
	"math"
	"strconv"

	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/search"
)

// A Meter holds the limits of one run.
type Meter struct {
	Ctx         context.Context
	MaxExpanded int
	MaxMemory   int64
}

// New returns a Meter for the limits of a query, in which 0 is the default.
func New(ctx context.Context, maxExpanded int, maxMemory int64) Meter {
	if maxExpanded == 0 {
		maxExpanded = math.MaxInt
	}
	if maxMemory == 0 {
		maxMemory = memory.DefaultLimit
	}
	return Meter{ctx, maxExpanded, maxMemory}
}

// Check returns why a search that has come this far may not expand another
// node, or nil if it may.
func (m *Meter) Check(expanded int, bytes int64) error {
	switch err := m.Ctx.Err(); {
	case err != nil:
		return err
	case expanded >= m.MaxExpanded:
		return &search.LimitError{Limit: search.LimitExpanded, Value: strconv.Itoa(m.MaxExpanded)}
	case bytes > m.MaxMemory:
		return &search.LimitError{Limit: search.LimitMemory, Value: strconv.FormatInt(m.MaxMemory, 10)}
	}
	return nil
}

// Next returns the count of expansions at which to call Check again, for a loop
// that can afford to go stride expansions without.
func (m *Meter) Next(expanded, stride int) int {
	return expanded + min(stride, m.MaxExpanded-expanded)
}
