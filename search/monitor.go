package search

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/pathfinder/pathfinder/internal/memory"
)

// A monitor counts the work of a search, and stops it at the query's limits.
//
// Before each expansion an engine asks whether a check is due, and if so calls
// admit. It can always go on later from there, which is all that pausing needs.
type monitor[N comparable, C Cost] struct {
	ctx      context.Context
	stats    Stats
	observer func(Visit[N, C])
	gauge    gauge

	countdown   int // how much more work may be done before a check; see work
	maxExpanded int // the value of stats.Expanded at which to pause
	turnEnd     int // the value of stats.Expanded at which the engine must yield
	measureAt   int // the work at which to measure memory next
	maxMemory   int64
	paused      bool // whether a limit that Resume can lift stopped the search
}

// A gauge measures the memory of a search.
type gauge interface {
	// measure returns the bytes in use, or an error if no more can be addressed.
	measure() (int64, error)
}

// A visitor describes the nodes that it expands, by ids of its own choosing.
type visitor[N comparable, C Cost] interface {
	visit(id int32) Visit[N, C]
}

// errTurnOver stops an engine that was given a turn of so many expansions.
var errTurnOver = errors.New("the engine's turn is over")

func newMonitor[N comparable, C Cost](q *Query[N, C], g gauge) monitor[N, C] {
	return monitor[N, C]{
		observer:  q.Observer,
		gauge:     g,
		turnEnd:   math.MaxInt,
		maxMemory: cmp.Or(q.MaxMemory, memory.DefaultLimit),
	}
}

// allow lets the search go on under ctx for so many expansions; 0 is no limit.
func (m *monitor[N, C]) allow(ctx context.Context, expansions int) {
	m.ctx = ctx
	m.maxExpanded = m.after(expansions)
	m.countdown = 0
	m.paused = false
}

// beginTurn makes admit return errTurnOver after so many expansions; 0 is never.
func (m *monitor[N, C]) beginTurn(expansions int) {
	m.turnEnd = m.after(expansions)
	m.countdown = 0
}

// after returns the count of expansions after so many more, of which 0 is no limit.
func (m *monitor[N, C]) after(expansions int) int {
	if expansions == 0 || expansions > math.MaxInt-m.stats.Expanded {
		return math.MaxInt
	}
	return m.stats.Expanded + expansions
}

// count notes an expansion that listed so many edges.
func (m *monitor[N, C]) count(edges int) {
	m.stats.Expanded++
	m.stats.Generated += edges
	m.countdown -= 1 + edges
}

// work is what the countdown counts: expansions and edges together.
func (m *monitor[N, C]) work() int { return m.stats.Expanded + m.stats.Generated }

// due reports whether the next expansion must pass through admit. It asks the
// context every time, since one call of a graph may take long.
func (m *monitor[N, C]) due() bool { return m.countdown <= 0 || m.ctx.Err() != nil }

// admit checks the limits before an engine expands id, and tells the observer.
func (m *monitor[N, C]) admit(engine visitor[N, C], id int32) error {
	if m.stats.Expanded >= m.turnEnd {
		return errTurnOver
	}
	if err := m.check(); err != nil {
		return err
	}
	if m.observer != nil {
		m.countdown = 0
		m.observer(engine.visit(id))
	}
	return nil
}

// check returns why the search may not expand another node, or nil if it may.
func (m *monitor[N, C]) check() error {
	if m.work()-m.measureAt >= 0 { // right even if the counts wrap on a 32-bit platform
		if err := m.measure(); err != nil {
			return err
		}
	}
	if err := m.poll(); err != nil {
		return err
	}
	if m.stats.Expanded >= m.maxExpanded {
		m.paused = true
		return limitError(LimitExpanded, m.maxExpanded)
	}
	if m.isOutOfMemory() {
		m.paused = true
		return limitError(LimitMemory, m.maxMemory)
	}
	m.countdown = min(m.expansionsLeft(), m.turnEnd-m.stats.Expanded, m.measureAt-m.work())
	return nil
}

// measure updates the peak of memory. It sets the next measurement well before the
// limit would be reached at the rate so far.
func (m *monitor[N, C]) measure() error {
	const minStride, maxStride = 32, 1 << 14
	bytes, err := m.gauge.measure()
	m.stats.PeakMemory = max(m.stats.PeakMemory, bytes)

	work := max(m.work(), minStride)
	bytesPerWork := bytes/int64(work) + 1
	safeWork := (m.maxMemory - bytes) / bytesPerWork / 4
	stride := min(safeWork, 8*int64(m.work()), maxStride)
	m.measureAt = m.work() + int(max(stride, minStride))
	return err
}

func (m *monitor[N, C]) isOutOfMemory() bool { return m.stats.PeakMemory > m.maxMemory }

// checkMemory is check for work that takes memory but expands nothing.
func (m *monitor[N, C]) checkMemory() error {
	if err := m.measure(); err != nil {
		return err
	}
	if m.isOutOfMemory() {
		return limitError(LimitMemory, m.maxMemory)
	}
	return m.poll()
}

// checkRoom returns the memory limit as an error if so many more bytes would pass it.
func (m *monitor[N, C]) checkRoom(bytes int64) error {
	if m.stats.PeakMemory+bytes > m.maxMemory {
		return limitError(LimitMemory, m.maxMemory)
	}
	return nil
}

// expansionsLeft returns how many more expansions MaxExpanded allows.
func (m *monitor[N, C]) expansionsLeft() int { return m.maxExpanded - m.stats.Expanded }

// poll pauses the search if its context has ended. Engines call it in work that
// may be long but expands nothing.
func (m *monitor[N, C]) poll() error {
	err := m.ctx.Err()
	m.paused = err != nil
	return err
}

// pollInLoop is poll for step i of a loop whose steps are quick.
func (m *monitor[N, C]) pollInLoop(i int) error {
	const stride = 64
	if i%stride != stride-1 {
		return nil
	}
	return m.poll()
}
