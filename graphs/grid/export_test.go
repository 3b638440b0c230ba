package grid

import "context"

// Jump is JPS on any terrain, however cluttered.
func (g *Grid) Jump(ctx context.Context, q query) (result, error) { return g.findBy(ctx, &q, byJumps) }

// Kinds returns the size of the palette.
func (g *Grid) Kinds() int { return len(g.palette.tiles) }

// Stale reports which tables have yet to follow an edit.
func (g *Grid) Stale() (regions, jumps bool) {
	return g.regionsUpkeep.stale.Load(), g.jumpsUpkeep.stale.Load()
}
