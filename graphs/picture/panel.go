package picture

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
)

// A panel is a trace, or its part on one floor, whose nodes have been placed on the map.
type panel struct {
	title    string
	terrain  *terrain
	walks    [][]position // the parts of the path between links
	markers  []marker
	explored []position
}

// A marker is a symbol on the map.
type marker struct {
	at   position
	draw func(c canvas, centre image.Point, radius int)
}

var errNoTrace = errors.New("a trace is nil")

func newPanel[N comparable](ground *terrain, t *Trace[N], locate func(N) position) (panel, error) {
	if t == nil {
		return panel{}, errNoTrace
	}
	start, goal := locate(t.Start), locate(t.Goal)
	var path []position
	for _, node := range t.Path {
		path = append(path, locate(node))
	}
	p := panel{title: t.Title, terrain: ground, walks: [][]position{path}, markers: []marker{{start, drawStart}, {goal, drawGoal}}}
	for _, node := range t.explored {
		p.explored = append(p.explored, locate(node))
	}
	if isNaN(start) || isNaN(goal) || slices.ContainsFunc(path, isNaN) {
		return panel{}, fmt.Errorf("the trace %q has a coordinate that is NaN", t.Title)
	}
	return p, nil
}

func isNaN(p position) bool { return math.IsNaN(p.X) || math.IsNaN(p.Y) }

// draw shows the search as it was after a number of expansions. The path appears once the
// search is over.
func (p panel) draw(c canvas, topLeft image.Point, scale, expansions int) {
	t := p.terrain
	t.draw(c, topLeft, scale, p.tileShades(t, expansions))

	if expansions >= len(p.explored) {
		p.drawWalks(c, topLeft, scale)
	}

	longSide := max(t.size.X, t.size.Y) * scale
	radius := max(8, scale/3, longSide/90)
	for _, m := range p.markers {
		m.draw(c, topLeft.Add(t.pixel(m.at, scale)), radius)
	}
}

func (p panel) drawWalks(c canvas, topLeft image.Point, scale int) {
	for _, walk := range p.walks {
		pixels := make([]image.Point, len(walk))
		for i, point := range walk {
			pixels[i] = topLeft.Add(p.terrain.pixel(point, scale))
		}
		pen := max(1, scale/8)
		c.polyline(pixels, pen+1, white)
		c.polyline(pixels, pen, pathInk)
	}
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
