package terrain

import (
	"context"
	"image"
	"slices"
	"sync"
	"sync/atomic"
)

// UpdateAll brings every table up to date.
func (m *Map) UpdateAll() {
	m.UpdatePrices()
	_ = m.UpdateRegions(context.Background()) // that context never ends
	_ = m.UpdateJumps(context.Background())
}

// UpdatePrices must come before any read of m.prices. It is small enough to be inlined, as
// the generic engines call it for each node.
func (m *Map) UpdatePrices() {
	if m.pricesUpkeep.stale.Load() {
		m.recomputePrices()
	}
}

//go:noinline
func (m *Map) recomputePrices() {
	_ = m.pricesUpkeep.catchUp(context.Background(), func() (done bool) {
		m.Prices.recompute(&m.cells)
		return true
	})
}

// UpdateRegions must succeed before any question about regions.
func (m *Map) UpdateRegions(ctx context.Context) error {
	return m.regionsUpkeep.catchUp(ctx, func() (done bool) { return m.regions.updateChunk(&m.cells, &m.regionChanges) })
}

// UpdateJumps must succeed before any read of m.jumps.
func (m *Map) UpdateJumps(ctx context.Context) error {
	return m.jumpsUpkeep.catchUp(ctx, func() (done bool) { return m.Jumps.updateChunk(&m.cells, &m.jumpChanges) })
}

// An upkeep lets concurrent queries bring one table up to date. They take turns at short steps, so that
// each can stop when its own context ends, and none loses another's work. The longest step joins the
// regions, which on a cluttered map of millions of cells takes some milliseconds.
type upkeep struct {
	stale atomic.Bool
	mu    sync.Mutex
}

// catchUp calls step until the table is up to date. A small edit takes so few that it does not ask ctx.
func (u *upkeep) catchUp(ctx context.Context, step func() (done bool)) error {
	const fewSteps = 8
	for steps := 0; u.stale.Load(); steps++ {
		if steps >= fewSteps && ctx.Err() != nil {
			return ctx.Err()
		}
		u.mu.Lock()
		if u.stale.Load() && step() {
			u.stale.Store(false)
		}
		u.mu.Unlock()
	}
	return nil
}

// changes collects the areas in which moves or costs have changed, and gives them out a chunk at a time.
type changes struct {
	byChunk []image.Rectangle // around all the changes in each
	edited  []int             // the chunks whose rectangles are not empty
	order   int               // +1 if the first chunk is given first, and -1 if the last
	sorted  bool              // whether edited ends with the next
}

const (
	firstToLast = +1
	lastToFirst = -1
)

func newChanges(l *layout, order int) changes {
	return changes{byChunk: make([]image.Rectangle, l.chunkCount()), order: order}
}

func (c *changes) add(l *layout, area image.Rectangle) {
	for chunk := range PointsIn(chunksUnder(area)) {
		number := l.chunkNumber(chunk)
		if c.byChunk[number].Empty() {
			c.edited = append(c.edited, number)
			c.sorted = false
		}
		c.byChunk[number] = c.byChunk[number].Union(area.Intersect(l.chunkArea(chunk)))
	}
}

func (c *changes) isEmpty() bool { return len(c.edited) == 0 }

// has reports whether a chunk has changes that are yet to be taken.
func (c *changes) has(number int) bool { return !c.byChunk[number].Empty() }

// take forgets the changes in the next chunk, and returns their area.
func (c *changes) take() image.Rectangle {
	if !c.sorted {
		slices.SortFunc(c.edited, func(a, b int) int { return c.order * (b - a) })
		c.sorted = true
	}
	last := len(c.edited) - 1
	number := c.edited[last]
	area := c.byChunk[number]
	c.edited = c.edited[:last]
	c.byChunk[number] = image.Rectangle{}
	return area
}
