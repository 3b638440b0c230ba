// Package budget enforces the limits on time, expansions and memory that the
// generic engines and the specialised loops share.
package budget

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
)

// ErrLimit is search.ErrLimit.
var ErrLimit = errors.New("search stopped at a limit")

// DefaultMemory is 2 GiB, or 512 MiB where addresses have 32 bits.
const DefaultMemory int64 = 512 << 20 << (2 * (strconv.IntSize / 64))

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
		maxMemory = DefaultMemory
	}
	return Meter{ctx, maxExpanded, maxMemory}
}

// Check returns why a search that has come this far may not expand another
// node, or nil if it may.
func (m *Meter) Check(expanded int, memory int64) error {
	switch err := m.Ctx.Err(); {
	case err != nil:
		return err
	case expanded >= m.MaxExpanded:
		return fmt.Errorf("%w: %d expansions (MaxExpanded)", ErrLimit, m.MaxExpanded)
	case memory > m.MaxMemory:
		return fmt.Errorf("%w: %d bytes of memory (MaxMemory)", ErrLimit, m.MaxMemory)
	}
	return nil
}

// Next returns the count of expansions at which to call Check again, for a loop
// that can afford to go stride expansions without.
func (m *Meter) Next(expanded, stride int) int {
	return expanded + min(stride, m.MaxExpanded-expanded)
}
