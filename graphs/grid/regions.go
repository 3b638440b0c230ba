package grid

import (
	"context"
	"image"

	"github.com/pathfinder/pathfinder/internal/terrain"
)

// Separated implements [search.Separator], in O(1). It is exact, after edits too: false
// means that there is a path.
func (g *Grid) Separated(from, to image.Point) bool { return g.cells.Separated(from, to) }

// WouldSeparate returns what [Grid.Separated] would if an area were blocked, and edits nothing. A game can so
// refuse a tower that leaves no way through. It takes some tens of microseconds for a small area.
func (g *Grid) WouldSeparate(area image.Rectangle, from, to image.Point) bool {
	return g.cells.WouldSeparate(g.cells.Covering(area), from, to)
}

// Nearest returns the cell nearest to target, by [Grid.Estimate], among those that a path
// joins to from. The target may be blocked, cut off or off the map. It returns false if
// from is not open: see [Grid.NearestOpen].
//
// It finds no path, and looks only at the cells about as near to the target as the answer.
// For the path as well, ask for [search.Query.Closest]. On a map with free cells, where
// every estimate is 0, it measures by the default costs.
func (g *Grid) Nearest(from, target image.Point) (image.Point, bool) {
	switch {
	case !g.cells.IsOpen(from):
		return image.Point{}, false
	case !g.Separated(from, target):
		return target, true
	}
	_ = g.cells.UpdateRegions(context.Background()) // that context never ends
	return g.cells.NearestIn(target, g.cells.RegionAt(from))
}

// NearestOpen is [Grid.Nearest] among all the open cells, for a unit that a new building has covered. It
// returns false if there are none.
func (g *Grid) NearestOpen(target image.Point) (image.Point, bool) {
	switch {
	case g.cells.IsZero():
		return image.Point{}, false
	case g.cells.IsOpen(target):
		return target, true
	}
	return g.cells.NearestIn(target)
}

// AppendTouching appends the open cells at which a unit touches or overlaps an area, such as a building. They
// are the Goals of a query, or the Starts of a [Field], that heads for it. On a grid from [Grid.ForSize] any
// part of the unit counts. A corner counts too, unless there are only four moves. Only the part of the area
// that is on the map counts.
func (g *Grid) AppendTouching(dst []image.Point, area image.Rectangle) []image.Point {
	m := &g.cells
	overlapping := m.Covering(area)
	if overlapping.Empty() {
		return dst
	}
	for p := range terrain.PointsIn(m.Around(overlapping)) {
		inLine := overlapping.Min.X <= p.X && p.X < overlapping.Max.X || overlapping.Min.Y <= p.Y && p.Y < overlapping.Max.Y
		if m.IsOpen(p) && (inLine || m.Moves.Rule != terrain.Never) {
			dst = append(dst, p)
		}
	}
	return dst
}
