package grid

import (
	"context"
	"image"
	"reflect"

	"github.com/pathfinder/pathfinder/internal/gridsearch"
	"github.com/pathfinder/pathfinder/search"
)

// Jump is JPS on any terrain, however cluttered.
func (g *Grid) Jump(ctx context.Context, q search.Query[image.Point, float64]) (search.Result[image.Point, float64], error) {
	return finders.FindQuery(ctx, (*front)(g), &q, gridsearch.ByJumps)
}

// Stale reports which tables have yet to follow an edit.
func (g *Grid) Stale() (regions, jumps bool) {
	isStale := func(upkeep string) bool { return !g.private(upkeep).FieldByName("stale").IsZero() }
	return isStale("regionsUpkeep"), isStale("jumpsUpkeep")
}

// Kinds returns the size of the palette.
func (g *Grid) Kinds() int { return g.private("palette").Elem().FieldByName("tiles").Len() }

func (g *Grid) private(field string) reflect.Value {
	return reflect.ValueOf(&g.cells).Elem().FieldByName(field)
}
