package grid

import (
	"image"
	"slices"
	"sync"
	"sync/atomic"
)

// RebuildComponents brings the grid's tables up to date after edits. Nothing needs it,
// as a query does the same for the tables that it reads, but a game can so choose when to
// spend the time. Each grid from [Grid.ForSize] has tables of its own.
//
// That is some microseconds for each square of 32×32 cells that was edited. An edit that
// may have joined or parted two regions adds a pass over the list of all such squares.
func (g *Grid) RebuildComponents() {
	g.updatePrices()
	g.updateRegions()
	g.updateJumps()
}

// updatePrices must come before any read of g.prices. It is small enough to be inlined, as
// the generic engines call it for each node.
func (g *Grid) updatePrices() {
	if g.pricesUpkeep.stale.Load() {
		g.recomputePrices()
	}
}

//go:noinline
func (g *Grid) recomputePrices() {
	g.pricesUpkeep.ifStale(func() { g.prices.recompute(&g.terrain) })
}

// updateRegions must come before any read of g.regions.
func (g *Grid) updateRegions() {
	g.regionsUpkeep.ifStale(func() { g.regions.update(&g.terrain, g.regionChanges.take()) })
}

// updateJumps must come before any read of g.jumps.
func (g *Grid) updateJumps() {
	g.jumpsUpkeep.ifStale(func() { g.jumps.update(&g.terrain, g.jumpChanges.take()) })
}

// An upkeep lets concurrent queries bring one table up to date: the first does the work,
// and the others wait for it.
type upkeep struct {
	stale atomic.Bool
	mu    sync.Mutex
}

func (u *upkeep) ifStale(update func()) {
	if !u.stale.Load() {
		return
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.stale.Load() {
		update()
		u.stale.Store(false)
	}
}

// changes collects the areas in which moves or costs have changed.
type changes struct {
	byChunk []image.Rectangle // around all the changes in each
	edited  []int             // the chunks whose rectangles are not empty
	taken   []image.Rectangle
}

func newChanges(l *layout) changes {
	return changes{byChunk: make([]image.Rectangle, l.chunkCount())}
}

func (c *changes) add(l *layout, area image.Rectangle) {
	chunks := chunksUnder(area)
	for y := chunks.Min.Y; y < chunks.Max.Y; y++ {
		for x := chunks.Min.X; x < chunks.Max.X; x++ {
			chunk := image.Pt(x, y)
			number := l.chunkNumber(chunk)
			if c.byChunk[number].Empty() {
				c.edited = append(c.edited, number)
			}
			c.byChunk[number] = c.byChunk[number].Union(area.Intersect(l.chunkArea(chunk)))
		}
	}
}

// take forgets the changes and returns them: an area for each edited chunk, in the order
// of the chunks. The slice is valid until the next call.
func (c *changes) take() []image.Rectangle {
	slices.Sort(c.edited)
	c.taken = c.taken[:0]
	for _, number := range c.edited {
		c.taken = append(c.taken, c.byChunk[number])
		c.byChunk[number] = image.Rectangle{}
	}
	c.edited = c.edited[:0]
	return c.taken
}
