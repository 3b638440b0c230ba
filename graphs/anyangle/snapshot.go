package anyangle

import (
	"image"
	"math"
	"sync"

	"github.com/pathfinder/pathfinder/graphs/grid"
)

// A medium is what fills a cell. A path stays in one medium.
type medium uint8

const (
	land medium = iota
	water
	wall

	openMedia = wall // how many media a path can be in
)

// waterChar is the character that a grid's rules may keep apart from land.
const waterChar = 'W'

// A snapshot holds all that has been worked out from one revision of a grid.
type snapshot struct {
	grid     *grid.Grid
	revision uint64
	spaces   [openMedia]*space

	findShore    sync.Once
	waterIsApart bool // set by findShore
}

func newSnapshot(g *grid.Grid) *snapshot {
	s := &snapshot{grid: g, revision: g.Revision()}
	for m := range openMedia {
		s.spaces[m] = newSpace(s, m)
	}
	return s
}

func (s *snapshot) mediumOf(cell image.Point) medium {
	if !isOpen(s.grid, cell) {
		return wall
	}
	if s.grid.At(cell) == waterChar {
		s.findShore.Do(func() { s.waterIsApart = keepsWaterApart(s.grid, cell.Y) })
		if s.waterIsApart {
			return water
		}
	}
	return land
}

func isOpen(g *grid.Grid, cell image.Point) bool { return g.Cost(cell) <= math.MaxFloat64 }

// keepsWaterApart reports whether g forbids a step from water to land. It does not
// if its rules make water a terrain like any other. One shore settles the question,
// so it looks first in a row that is known to have water.
func keepsWaterApart(g *grid.Grid, firstRow int) bool {
	size := g.Bounds().Size()
	for i := range size.Y {
		y := (firstRow + i) % size.Y
		for x := range size.X {
			cell := image.Pt(x, y)
			if g.At(cell) != waterChar || !isOpen(g, cell) {
				continue
			}
			for _, beside := range [...]image.Point{{x + 1, y}, {x, y + 1}, {x - 1, y}, {x, y - 1}} {
				if g.At(beside) != waterChar && isOpen(g, beside) {
					return !g.CanStep(cell, beside)
				}
			}
		}
	}
	return false
}
