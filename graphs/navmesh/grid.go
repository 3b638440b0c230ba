package navmesh

import (
	"context"
	"fmt"
	"image"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/search"
)

// FromGrid returns the mesh of a grid's open cells as they now are. Cell (x,y) is the square from
// (x,y) to (x+1,y+1). Costs play no part, and water that the grid's rules keep apart from land is a wall.
func FromGrid(ctx context.Context, g *grid.Grid, opts *Options) (*Mesh, error) {
	if g == nil {
		return nil, fmt.Errorf("%w: the grid is nil", search.ErrBadQuery)
	}
	cells, size := terrain.Of(g), g.Bounds().Size()
	isOpen := func(x, y int) bool {
		p := image.Pt(x, y)
		return cells.Contains(p) && cells.MediumAt(p) == terrain.Land
	}
	o := new(outline)
	for y := 0; y <= size.Y && ctx.Err() == nil; y++ {
		o.addRuns(size.X,
			func(x int) bool { return isOpen(x, y-1) != isOpen(x, y) },
			func(x int) Point { return Point{float64(x), float64(y)} })
	}
	for x := 0; x <= size.X && ctx.Err() == nil; x++ {
		o.addRuns(size.Y,
			func(y int) bool { return isOpen(x-1, y) != isOpen(x, y) },
			func(y int) Point { return Point{float64(x), float64(y)} })
	}
	return build(ctx, o, newOverlay(1, 0), opts)
}

// addRuns adds a segment for each run of walls along a line of n cells.
func (o *outline) addRuns(n int, isWall func(i int) bool, point func(i int) Point) {
	for i := 0; i < n; i++ {
		first := i
		for i < n && isWall(i) {
			i++
		}
		if i > first {
			from := vertex(len(o.points))
			o.points = append(o.points, point(first), point(i))
			o.segments = append(o.segments, segment{from: from, to: from + 1})
		}
	}
}
