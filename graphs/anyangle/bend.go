package anyangle

// A bend is a path's arrival at a corner. A shortest path is taut there: it goes
// straight on or turns toward the wall, as any other turn could be cut short.
type bend struct {
	from, at Point
	onward   quadrant // beside the wall; it holds every taut way on
	turn     float64  // 1 if the wall is clockwise of the way in, and otherwise -1
}

// bendAt returns the bend of a path that comes to c along one of its edges.
func bendAt(c *corner, from Point) bend {
	toWall := diagonals[c.wall%quadrants]
	b := bend{from: from, at: c.Point, turn: 1}
	if (c.X-from.X)*toWall.Y < (c.Y-from.Y)*toWall.X {
		b.turn = -1
	}
	// The way in lies in the quadrant from which that turn leads to the wall's.
	b.onward = quadrantOf(Point{}, Point{toWall.Y * b.turn, -toWall.X * b.turn})
	return b
}

// isTaut reports whether the path stays taut if it goes on to a point of b.onward.
func (b bend) isTaut(next Point) bool { return orientation(b.from, b.at, next)*b.turn >= 0 }
