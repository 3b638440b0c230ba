package gridsearch

import (
	"context"
	"errors"
	"math"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/world"
	"github.com/pathfinder/pathfinder/search"
)

// A monitor counts the work of a Finder or a Field, pauses it at its limits, and decides
// whether it may go on.
type monitor struct {
	stats search.Stats

	meter    budget.Meter
	slice    int // the limit on expansions that the current call was given
	checkAt  int // the value of stats.Expanded at which to check the limits next
	stageEnd int // and from which a check gives errStageOver

	revision uint64 // of the world, when the query began
	busy     bool   // whether a call is running, and so perhaps one of its callbacks
	limits   limitErrors
}

var errStageOver = errors.New("a stage of the search is over")

// checkIdle returns why no call can begin, or nil.
func (m *monitor) checkIdle() error {
	if m.busy {
		return errBusy
	}
	return nil
}

// leave ends a call. It is deferred, so that a callback's panic leaves the owner usable.
func (m *monitor) leave() { m.busy = false }

// begin starts the first call of a query.
func (m *monitor) begin(ctx context.Context, w *world.World, q *query) {
	m.stats = search.Stats{}
	m.revision = w.Revision()
	m.meter = budget.New(ctx, 0, q.MaxMemory)
	m.enter(ctx, q.MaxExpanded)
}

// resume starts a further call of a paused query, or returns why that cannot go on.
func (m *monitor) resume(ctx context.Context, w *world.World, maxExpanded int) error {
	switch err := m.checkIdle(); {
	case err != nil:
		return err
	case !m.meter.Paused:
		return errNotPaused
	case maxExpanded < 0:
		return errNegativeLimit
	case w.Revision() != m.revision:
		m.meter.Paused = false
		return search.ErrChanged
	}
	m.enter(ctx, maxExpanded)
	return nil
}

func (m *monitor) enter(ctx context.Context, maxExpanded int) {
	m.busy = true
	m.slice = maxExpanded
	m.checkAt = 0
	m.stageEnd = math.MaxInt
	m.meter.Extend(ctx, m.stats.Expanded, maxExpanded)
}

// due reports whether the next expansion must wait for check.
func (m *monitor) due() bool { return m.stats.Expanded >= m.checkAt }

// untilDue returns how many more expansions may come before that.
func (m *monitor) untilDue() int { return m.checkAt - m.stats.Expanded }

// check returns why the search may not expand another cell, or nil if it may expand up to
// stride more.
func (m *monitor) check(stride int) error {
	if err := m.meter.Poll(); err != nil {
		return err
	}
	if m.expansionsLeft() <= 0 {
		m.meter.Paused = true
		return m.limits.get(budget.Expanded, float64(m.slice))
	}
	if m.stats.Expanded >= m.stageEnd {
		return errStageOver
	}
	m.checkAt = min(m.meter.Next(m.stats.Expanded, stride), m.stageEnd)
	return m.meter.CheckMemory(m.stats.PeakMemory)
}

func (m *monitor) expansionsLeft() int { return m.meter.MaxExpanded - m.stats.Expanded }

// measure notes that an engine has so many records of the given size.
func (m *monitor) measure(records int, bytesEach int64) {
	m.stats.Stored = max(m.stats.Stored, records)
	m.stats.PeakMemory = max(m.stats.PeakMemory, int64(records)*bytesEach)
}
