package picture

import (
	"image"
	"io"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/graphs/navmesh"
)

// MeshPNG is [GridPNG] for paths through a mesh, whose triangles it outlines. As on a grid, y
// grows downward. With no trace it draws the mesh alone.
func MeshPNG(w io.Writer, m *navmesh.Mesh, traces ...*Trace[navmesh.Point]) error {
	triangles := slices.Collect(m.Triangles())
	if len(triangles) == 0 {
		return errNothing
	}
	size, locate := fit(triangles)
	t := &terrain{cellsPerTile: 1, size: size, levels: slices.Repeat([]int8{wallLevel}, size.X*size.Y)}
	for _, triangle := range triangles {
		t.fillTriangle(locate(triangle[0]), locate(triangle[1]), locate(triangle[2]))
	}
	for _, triangle := range triangles {
		for i, p := range triangle {
			t.outline(locate(p), locate(triangle[(i+1)%3]))
		}
	}
	if len(traces) == 0 {
		s, err := newSheet([]panel{{terrain: t}})
		if err != nil {
			return err
		}
		return s.writePNG(w)
	}
	return drawMap(w, (*sheet).writePNG, t, traces, locate)
}

// fit returns the size in pixels of a panel for some triangles, and how to find a point on it.
func fit(triangles [][3]navmesh.Point) (image.Point, func(navmesh.Point) position) {
	const border = 8
	low, high := triangles[0][0], triangles[0][0]
	for _, triangle := range triangles {
		for _, p := range triangle {
			low = navmesh.Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}
			high = navmesh.Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
		}
	}
	scale := (sheetWidth - 2*border) / max(high.X-low.X, high.Y-low.Y)
	locate := func(p navmesh.Point) position {
		return position{X: border + float64(scale*(p.X-low.X)), Y: border + float64(scale*(p.Y-low.Y))}
	}
	far := locate(high)
	return image.Pt(int(math.Round(far.X))+border, int(math.Round(far.Y))+border), locate
}

// fillTriangle opens the tiles of a triangle, row by row.
func (t *terrain) fillTriangle(a, b, c position) {
	for y := math.Ceil(min(a.Y, b.Y, c.Y)); y < max(a.Y, b.Y, c.Y); y++ {
		left, right := math.Inf(1), math.Inf(-1)
		for _, side := range [3][2]position{{a, b}, {b, c}, {c, a}} {
			if p, q := side[0], side[1]; (p.Y <= y) != (q.Y <= y) {
				x := p.X + (q.X-p.X)*(y-p.Y)/(q.Y-p.Y)
				left, right = min(left, x), max(right, x)
			}
		}
		clear(t.levels[int(y)*t.size.X:][int(left):int(right)])
	}
}

// outline darkens the tiles along a line.
func (t *terrain) outline(from, to position) {
	const level = 2
	steps := math.Ceil(max(math.Abs(to.X-from.X), math.Abs(to.Y-from.Y)))
	for step := 0.0; step < steps; step++ {
		if i, ok := t.index(position{X: from.X + (to.X-from.X)*step/steps, Y: from.Y + (to.Y-from.Y)*step/steps}); ok {
			t.levels[i] = level
		}
	}
}
