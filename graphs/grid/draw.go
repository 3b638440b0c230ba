package grid

import (
	"image"
	"strings"
)

// Draw returns the map as text, with * on the path.
func (g *Grid) Draw(path []image.Point) string {
	onPath := make(map[image.Point]bool, len(path))
	for _, p := range path {
		onPath[p] = true
	}
	var out strings.Builder
	for y := range g.cells.Height {
		for x := range g.cells.Width {
			if p := image.Pt(x, y); onPath[p] {
				out.WriteByte('*')
			} else {
				out.WriteRune(g.At(p))
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// Waypoints returns the ends of a path and the cells at which it turns.
func Waypoints(path []image.Point) []image.Point {
	var turns []image.Point
	for i, p := range path {
		if i == 0 || i == len(path)-1 || p.Sub(path[i-1]) != path[i+1].Sub(p) {
			turns = append(turns, p)
		}
	}
	return turns
}
