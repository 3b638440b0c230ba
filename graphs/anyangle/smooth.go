package anyangle

import (
	"context"
	"fmt"
	"image"

	"github.com/pathfinder/pathfinder/search"
)

// Smooth straightens a path of cells, such as Grid.Find returns. The result runs
// through the centres of some of those cells, the first and last among them, and is
// no longer than the path through them all. It is seldom the shortest: [Map.Find]
// gives that. For a path n cells long it takes O(n log n).
//
// It returns search.ErrBadNode for a cell that is blocked or off the map. It returns
// search.ErrBadQuery for an empty path, or a step that is not [Map.Visible], such as
// one between diagonal walls under the rule grid.Always.
//
// It gains nothing in narrow passages, and may cut across dear terrain that the path went round.
func (m *Map) Smooth(ctx context.Context, path []image.Point) (search.Result[Point, float64], error) {
	c, err := m.current()
	if err != nil {
		return result{}, err
	}
	open, err := c.spaceOfPath(ctx, path)
	if err != nil {
		return result{}, err
	}
	points := []Point{Center(path[0])}
	for len(path) > 1 {
		if err := ctx.Err(); err != nil {
			return result{}, err
		}
		path = path[open.farInSight(path):]
		points = append(points, Center(path[0]))
	}
	return resultOf(points), nil
}

// spaceOfPath checks a path of cells, and returns the space that it runs through.
func (c *cache) spaceOfPath(ctx context.Context, path []image.Point) (*space, error) {
	if len(path) == 0 {
		return nil, fmt.Errorf("%w: the path is empty", search.ErrBadQuery)
	}
	for i, cell := range path {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if !c.cells.IsOpen(cell) {
			return nil, fmt.Errorf("%w: cell %v: %w", search.ErrBadNode, cell, c.cells.RejectionOf(cell))
		}
		if i > 0 && !c.spaceAt(cell).isClear(Center(path[i-1]), Center(cell)) {
			return nil, fmt.Errorf("%w: a wall is in the way from %v to %v", search.ErrBadQuery, path[i-1], cell)
		}
	}
	return c.spaceAt(path[0]), nil
}

// farInSight returns the index of a cell that the first of a path sees, and that is
// the last or is followed by a hidden one. It doubles its stride and then bisects.
func (s *space) farInSight(path []image.Point) int {
	sees := func(i int) bool { return s.isClear(Center(path[0]), Center(path[i])) }
	seen, hidden := 1, len(path)
	for seen+1 < hidden {
		probe := (seen + hidden) / 2
		if hidden == len(path) {
			probe = min(2*seen, len(path)-1)
		}
		if sees(probe) {
			seen = probe
		} else {
			hidden = probe
		}
	}
	return seen
}
