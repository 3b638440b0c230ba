package main

// This file is the game's own data, which has nothing to do with finding paths.

import (
	"image"
	"math"

	"github.com/pathfinder/pathfinder/graphs/grid"
)

// landscape has a grid of rocks, and a marsh.
func landscape(p image.Point) float64 {
	switch {
	case p.X%32 >= 16 && p.Y%24 >= 12:
		return math.Inf(1)
	case p.In(image.Rect(40, 40, 70, 60)):
		return 3
	}
	return 1
}

// area returns the cells that a unit would cover at p.
func (u *unit) area(p image.Point) image.Rectangle {
	return image.Rect(p.X, p.Y, p.X+u.size, p.Y+u.size)
}

func (g *game) marching() (count int) {
	for i := range g.units {
		if g.units[i].at != g.units[i].goal {
			count++
		}
	}
	return count
}

// A crowd counts the standing units on each cell.
type crowd struct {
	standing [][]int16
	mover    *unit // the one that blocks is asked about
}

func newCrowd(bounds image.Rectangle) *crowd {
	c := &crowd{standing: make([][]int16, bounds.Dy())}
	for y := range c.standing {
		c.standing[y] = make([]int16, bounds.Dx())
	}
	return c
}

// add changes the counts under a unit, if it stands.
func (c *crowd) add(u *unit, change int16) {
	if u.at != u.goal {
		return
	}
	for y := range u.size {
		for x := range u.size {
			c.standing[u.at.Y+y][u.at.X+x] += change
		}
	}
}

// blocks reports whether the mover would run into a standing unit at p. It may always leave
// the cells that it is on.
func (c *crowd) blocks(p image.Point) bool {
	for y := range c.mover.size {
		for x := range c.mover.size {
			cell := p.Add(image.Pt(x, y))
			if c.standing[cell.Y][cell.X] > 0 && !cell.In(c.mover.area(c.mover.at)) {
				return true
			}
		}
	}
	return false
}

// A town has a few buildings, of which the oldest makes way for each new one.
type town struct {
	sites [12]image.Rectangle
	next  int
}

// develop pulls a building down, and puts one up at a corner if the ground there is plain and free.
func (t *town) develop(world *grid.Grid, corner image.Point, units []unit) error {
	const side = 4
	site := &t.sites[t.next]
	t.next = (t.next + 1) % len(t.sites)
	if err := world.Fill(*site, '.'); err != nil {
		return err
	}
	*site = image.Rectangle{}

	wanted := image.Rect(corner.X, corner.Y, corner.X+side, corner.Y+side)
	for i := range side * side {
		if world.Cost(corner.Add(image.Pt(i%side, i/side))) != 1 {
			return nil
		}
	}
	for i := range units {
		if units[i].area(units[i].at).Overlaps(wanted) {
			return nil
		}
	}
	*site = wanted
	return world.Fill(wanted, '#')
}
