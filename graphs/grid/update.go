package grid

import (
	"image"
	"slices"
)

// RebuildComponents brings the grid's tables up to date after edits. Nothing needs it,
// as the next query does the same, but a game can so choose when to spend the time.
//
// That is some microseconds for each square of 32×32 cells that was edited. An edit that
// may have joined or parted two regions adds a pass over the list of all such squares.
func (g *Grid) RebuildComponents() { g.update() }

// update brings the prices, regions and jump table up to date. Queries may call it at the
// same time: one does the work, and the others wait.
func (g *Grid) update() {
	if g.stale.Load() {
		g.catchUp()
	}
}

func (g *Grid) catchUp() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.stale.Load() {
		return
	}
	if g.prices.stale {
		g.prices.recompute(&g.terrain)
	}
	areas := g.changes.take()
	g.jumps.update(&g.terrain, areas)
	g.regions.update(&g.terrain, areas)
	g.stale.Store(false)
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
