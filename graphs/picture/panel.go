package picture

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
)

// A panel is a trace whose nodes have been placed on the map.
type panel struct {
	title          string
	start, goal    position
	path, explored []position
}

func newPanel[N comparable](t *Trace[N], locate func(N) position) (panel, error) {
	if t == nil {
		return panel{}, errors.New("a trace is nil")
	}
	p := panel{title: t.Title, start: locate(t.Start), goal: locate(t.Goal)}
	for _, node := range t.Path {
		p.path = append(p.path, locate(node))
	}
	for _, node := range t.explored {
		p.explored = append(p.explored, locate(node))
	}
	if isNaN(p.start) || isNaN(p.goal) || slices.ContainsFunc(p.path, isNaN) {
		return panel{}, fmt.Errorf("the trace %q has a coordinate that is NaN", t.Title)
	}
	return p, nil
}

func isNaN(p position) bool { return math.IsNaN(p.X) || math.IsNaN(p.Y) }

// draw shows the search as it was after a number of expansions. The path appears once the
// search is over.
func (p panel) draw(c canvas, t *terrain, topLeft image.Point, scale, expansions int) {
	t.draw(c, topLeft, scale, p.tileShades(t, expansions))

	if expansions >= len(p.explored) {
		pixels := make([]image.Point, len(p.path))
		for i, point := range p.path {
			pixels[i] = topLeft.Add(t.pixel(point, scale))
		}
		pen := max(1, scale/8)
		c.polyline(pixels, pen+1, white)
		c.polyline(pixels, pen, pathInk)
	}

	longSide := max(t.size.X, t.size.Y) * scale
	radius := max(8, scale/3, longSide/90)
	drawStart(c, topLeft.Add(t.pixel(p.start, scale)), radius)
	drawGoal(c, topLeft.Add(t.pixel(p.goal, scale)), radius)
}

// tileShades returns how late in the search each tile was explored, or 0 if the given
// number of expansions did not reach it.
func (p panel) tileShades(t *terrain, expansions int) []uint8 {
	result := make([]uint8, len(t.levels))
	for order, point := range p.explored[:min(expansions, len(p.explored))] {
		if i, ok := t.index(point); ok {
			result[i] = uint8(1 + share(shades, order, len(p.explored)))
		}
	}
	return result
}

func drawStart(c canvas, centre image.Point, radius int) {
	c.disc(centre, radius+1, white)
	c.disc(centre, radius, black)
	c.disc(centre, radius-2, startInk)
}

func drawGoal(c canvas, centre image.Point, radius int) {
	c.square(centre, radius, white)
	c.square(centre, radius-1, black)
	c.square(centre, radius-3, goalInk)
}
