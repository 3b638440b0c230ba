package grid

import (
	"context"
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
	_ = g.updateRegions(context.Background()) // that context never ends
	_ = g.updateJumps(context.Background())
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
	_ = g.pricesUpkeep.catchUp(context.Background(), func() (done bool) {
		g.prices.recompute(&g.terrain)
		return true
	})
}

// updateRegions must succeed before any read of g.regions.
func (g *Grid) updateRegions(ctx context.Context) error {
	return g.regionsUpkeep.catchUp(ctx, func() (done bool) { return g.regions.updateChunk(&g.terrain, &g.regionChanges) })
}

// updateJumps must succeed before any read of g.jumps.
func (g *Grid) updateJumps(ctx context.Context) error {
	return g.jumpsUpkeep.catchUp(ctx, func() (done bool) { return g.jumps.updateChunk(&g.terrain, &g.jumpChanges) })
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
	chunks := chunksUnder(area)
	for y := chunks.Min.Y; y < chunks.Max.Y; y++ {
		for x := chunks.Min.X; x < chunks.Max.X; x++ {
			chunk := image.Pt(x, y)
			number := l.chunkNumber(chunk)
			if c.byChunk[number].Empty() {
				c.edited = append(c.edited, number)
				c.sorted = false
			}
			c.byChunk[number] = c.byChunk[number].Union(area.Intersect(l.chunkArea(chunk)))
		}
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
