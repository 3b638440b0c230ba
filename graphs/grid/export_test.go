package grid

import (
	"context"
	"fmt"
)

// Jump is JPS on any terrain, however cluttered.
func (g *Grid) Jump(ctx context.Context, q query) (result, error) { return g.findBy(ctx, &q, byJumps) }

// Kinds returns the size of the palette.
func (g *Grid) Kinds() int { return len(g.palette.tiles) }

// Stale reports which tables have yet to follow an edit.
func (g *Grid) Stale() (regions, jumps bool) {
	return g.regionsUpkeep.stale.Load(), g.jumpsUpkeep.stale.Load()
}

// CheckJumps brings the jump table up to date, and compares it with scans of the map.
func (g *Grid) CheckJumps() error {
	if err := g.updateJumps(context.Background()); err != nil {
		return err
	}
	for cell := range int32(g.cellCount()) {
		for d := range southEast {
			if got, want := g.jumps.run(cell, d), g.scan(cell, d); got != want {
				return fmt.Errorf("the run from %v in direction %d is %08b, want %08b", g.Node(cell), d, got, want)
			}
		}
	}
	return nil
}

// scan works out a run step by step.
func (g *Grid) scan(cell int32, d direction) run {
	flags := g.roleAt(cell, d).endsSweep
	steps := 0
	for flags&findsJumpPoint == 0 && g.masks[cell]&(1<<d) != 0 {
		cell += g.offsets[d]
		steps++
		if g.isJumpPoint(cell, d) {
			flags |= findsJumpPoint
		}
	}
	return flags | run(min(steps, int(runLength)))
}
