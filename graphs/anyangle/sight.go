package anyangle

import (
	"image"
	"math"
)

// Visible reports whether a path may run straight from a to b. It is false if either
// is in a wall or off the map. It takes time linear in their distance.
//
// A point that you work out on a path is rounded, so it may fall a hair inside a wall that the path touches.
func (m *Map) Visible(a, b Point) bool {
	c, err := m.current()
	return err == nil && c.visible(a, b)
}

func (c *cache) visible(a, b Point) bool {
	from, err := c.locate(a)
	if err != nil {
		return false
	}
	to, err := c.locate(b)
	if err != nil {
		return false
	}
	return c.spaces[land].sees(from[land], to[land]) || c.spaces[water].sees(from[water], to[water])
}

// sees reports whether a path may run straight from one end to another.
func (s *space) sees(from, to end) bool {
	return from.faces(to.Point) && to.faces(from.Point) && s.isClear(from.Point, to.Point)
}

// isClear reports whether no wall is in the way between two points of the map.
func (s *space) isClear(a, b Point) bool {
	v := view{s, quadrantOf(a, b)}
	a = v.quadrant.mirror(a)
	b = v.quadrant.mirror(b)
	first := a.cell()
	last := image.Pt(int(math.Ceil(b.X))-1, int(math.Ceil(b.Y))-1)
	switch {
	case a == b:
		return true
	case last.Y < first.Y:
		return v.isGridLineClear(first, image.Pt(1, 0), last.X-first.X+1)
	case last.X < first.X:
		return v.isGridLineClear(first, image.Pt(0, 1), last.Y-first.Y+1)
	}

	// Rounded arithmetic picks the cells of each row that the line may touch. Only
	// the walls among them need an exact test.
	slope := (b.X - a.X) / (b.Y - a.Y)
	x := first.X
	for y := first.Y; y <= last.Y; y++ {
		exit := min(a.X+slope*(float64(y+1)-a.Y), b.X)
		end := min(int(math.Floor(exit+columnMargin)), last.X) + 1
		for x = v.next(wallCell, x, end, y); x < end; x = v.next(wallCell, x+1, end, y) {
			if v.blocks(image.Pt(x, y), a, b) {
				return false
			}
		}
		x = max(int(math.Floor(exit-columnMargin)), first.X)
	}
	return true
}

// blocks reports whether a wall stops the line from a south-east to b. The wall must
// overlap the rectangle between them.
func (v view) blocks(cell image.Point, a, b Point) bool {
	bottomLeft := topLeft(image.Pt(cell.X, cell.Y+1))
	topRight := topLeft(image.Pt(cell.X+1, cell.Y))
	side := orientation(a, b, bottomLeft)
	if side == 0 {
		// The line grazes the corner, where another wall may meet this one diagonally.
		return v.isWall(image.Pt(cell.X-1, cell.Y+1))
	}
	return side > 0 && orientation(a, b, topRight) < 0
}

// isGridLineClear is isClear along the top or left edges of n cells, a step apart.
func (v view) isGridLineClear(cell, step image.Point, n int) bool {
	across := image.Pt(step.Y, step.X)
	var wasWall, wasWallAcross bool
	for range n {
		isWall, isWallAcross := v.isWall(cell), v.isWall(cell.Sub(across))
		// Walls on both sides block the line if they share an edge or meet diagonally.
		if (isWall || wasWall) && (isWallAcross || wasWallAcross) {
			return false
		}
		wasWall, wasWallAcross = isWall, isWallAcross
		cell = cell.Add(step)
	}
	return true
}
