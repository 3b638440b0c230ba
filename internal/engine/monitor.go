package engine

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/intern"
)

// A monitor counts the work of a search, and decides when to consult the meter of its limits.
//
// Before each expansion an engine asks whether a check is due, and if so calls
// admit. It can always go on later from there, which is all that pausing needs.
type monitor struct {
	budget.Meter
	stats    Stats
	observer Front // or nil

	countdown int // how much more work may be done before a check; see work
	turnEnd   int // the value of stats.Expanded at which the engine must yield
	measureAt int // the work at which to measure memory next

	// The memory of a query is that of these three.
	index *intern.Index
	user  memoryUser // nil until an engine has started
	extra int64      // the bytes of an answer in the making
}

// errTurnOver stops an engine that was given a turn of so many expansions.
var errTurnOver = errors.New("the engine's turn is over")

func (m *monitor) reset(ctx context.Context, p *problem) {
	*m = monitor{Meter: budget.New(ctx, p.MaxExpanded, p.MaxMemory), turnEnd: math.MaxInt, index: m.index}
	if p.HasObserver {
		m.observer = p.front
	}
}

// allow lets the search go on under ctx for so many expansions; 0 is no limit.
func (m *monitor) allow(ctx context.Context, expansions int) {
	m.Extend(ctx, m.stats.Expanded, expansions)
	m.countdown = 0
}

// beginTurn makes admit return errTurnOver after so many expansions; 0 is never.
func (m *monitor) beginTurn(expansions int) {
	m.turnEnd = budget.After(m.stats.Expanded, expansions)
	m.countdown = 0
}

// count notes an expansion that listed so many edges.
func (m *monitor) count(edges int) {
	m.stats.Expanded++
	m.stats.Generated += edges
	m.countdown -= 1 + edges
}

// work is what the countdown counts: expansions and edges together.
func (m *monitor) work() int { return m.stats.Expanded + m.stats.Generated }

// due reports whether the next expansion must pass through admit. It asks the
// context every time, since one call of a graph may take long.
func (m *monitor) due() bool { return m.countdown <= 0 || m.Ctx.Err() != nil }

// isCountedDown is due for a search that calls none of the caller's code. That can leave the context to
// the countdown, which runs out within a millisecond.
func (m *monitor) isCountedDown() bool { return m.countdown <= 0 }

// admit checks the limits before an engine expands a route, and tells the observer.
func (m *monitor) admit(routes forest, id int32) error {
	if m.stats.Expanded >= m.turnEnd {
		return errTurnOver
	}
	if err := m.check(); err != nil {
		return err
	}
	if m.observer != nil {
		m.countdown = 0
		m.observer.Observe(visitOf(routes, id))
	}
	return nil
}

// check returns why the search may not expand another node, or nil if it may.
func (m *monitor) check() error {
	if m.work()-m.measureAt >= 0 { // right even if the counts wrap on a 32-bit platform
		if err := m.measure(); err != nil {
			return err
		}
	}
	err := m.Check(m.stats.Expanded, m.stats.PeakMemory)
	m.Paused = err != nil
	if err == nil {
		m.countdown = min(m.expansionsLeft(), m.turnEnd-m.stats.Expanded, m.measureAt-m.work())
	}
	return err
}

// expansionsLeft returns how many more expansions MaxExpanded allows.
func (m *monitor) expansionsLeft() int { return m.MaxExpanded - m.stats.Expanded }

func (m *monitor) bytes() int64 {
	if m.user == nil {
		return 0
	}
	return m.index.Bytes() + m.user.bytes() + m.extra
}

// report returns the work so far.
func (m *monitor) report() Stats {
	stats := m.stats
	stats.PeakMemory = max(stats.PeakMemory, m.bytes())
	return stats
}

// measure updates the peak of memory. It sets the next measurement well before the
// limit would be reached at the rate so far.
func (m *monitor) measure() error {
	const minStride, maxStride = 32, 1 << 14
	bytes := m.bytes()
	m.stats.PeakMemory = max(m.stats.PeakMemory, bytes)

	bytesPerWork := bytes/int64(max(m.work(), minStride)) + 1
	safeWork := (m.MaxMemory - bytes) / bytesPerWork / 4
	stride := min(safeWork, 8*int64(m.work()), maxStride)
	m.measureAt = m.work() + int(max(stride, minStride))

	if m.index.Len() > maxSlots {
		return tooManyNodes(bytes)
	}
	m.index.GrowAhead(m.Ctx) // the context can interrupt that here, but not within an expansion
	return nil
}

// maxSlots leaves room below 2³¹ for the edges of a few more expansions.
const maxSlots = math.MaxInt32 - 1<<26

func tooManyNodes(bytes int64) error {
	return fmt.Errorf("%w, as a search can number only %d nodes", budget.Exceeded(budget.Memory, strconv.FormatInt(bytes, 10)), maxSlots)
}

func (m *monitor) isOutOfMemory() bool { return m.stats.PeakMemory > m.MaxMemory }

// hold is check for work that expands nothing, but makes an answer that has grown to so many bytes.
func (m *monitor) hold(bytes int64) error {
	m.extra = bytes
	if err := m.measure(); err != nil {
		return err
	}
	if err := m.CheckMemory(m.stats.PeakMemory); err != nil {
		return err
	}
	return m.Poll()
}

// HugeExpansion is the number of edges beyond which a search checks its limits within one
// expansion, and not only before it.
const HugeExpansion = 1 << 16

// AdmitEdges returns why the front may not go on hashing the ends of a node's many edges, or nil.
func (r *Run) AdmitEdges(edges int) error {
	const engineBytes = 48 // for each edge: its copy in slots, a record and an entry in a queue
	if edges <= HugeExpansion {
		return nil
	}
	m := &r.monitor
	if err := m.CheckMemory(m.stats.PeakMemory + int64(edges)*(m.index.BytesPerKey()+engineBytes)); err != nil {
		return err
	}
	return m.Ctx.Err()
}
