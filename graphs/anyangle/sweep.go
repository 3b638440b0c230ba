package anyangle

import (
	"context"
	"image"
)

// A sweep finds the corners that a point sees in one quadrant, by shadow casting:
// it follows cones of sight from row to row, and narrows or splits them at walls.
// Crossing a row of a cone takes O(1) for each tile and each run of walls.
//
// It lists only corners that a path can go round, and of those in line only the
// nearest, which leads on to the others. All its coordinates are mirrored.
type sweep struct {
	view
	origin Point
	first  image.Point // the cell that holds the origin
	limit  image.Point // the first column and row that are out of reach

	cones        []cone      // that are still to be followed
	corners      []*corner   // found so far
	reachedLimit bool        // whether the origin sees as far as the limit
	farthest     image.Point // the greatest column and row that it has looked at

	// Memory for mend.
	sectors []sector
	found   []edge
}

// A cone is the directions strictly between two rays, as they enter a row.
type cone struct {
	left, right ray
	row         int
	end         int // the cone enters the row to the left of this column
}

// A ray leaves the origin of a sweep.
type ray struct {
	through Point   // decides exactly which side of the ray a point is on
	slope   float64 // columns per row, rounded
}

// rowsPerCheck is how many rows a cone crosses between looks at the context.
const rowsPerCheck = 16

// run lists the corners in view within a sector, to a distance of at least reach.
func (s *sweep) run(ctx context.Context, v view, within sector, reach int) error {
	s.view = v
	s.origin = within.origin
	s.first = s.origin.cell()
	// The spare cell is for a corner whose distance is rounded down to reach.
	s.limit = s.first.Add(image.Pt(reach+2, reach+2))
	s.corners = s.corners[:0]
	s.reachedLimit = false
	s.farthest = s.first

	if within.hasEast && s.origin.Y == float64(s.first.Y) {
		s.followGridLine(image.Pt(1, 0))
	}
	if within.hasSouth && s.origin.X == float64(s.first.X) {
		s.followGridLine(image.Pt(0, 1))
	}

	first := cone{left: s.rayThrough(within.left), right: s.rayThrough(within.right), row: s.first.Y, end: s.first.X + 1}
	s.cones = append(s.cones[:0], first)
	for len(s.cones) > 0 {
		c := s.cones[len(s.cones)-1]
		s.cones = s.cones[:len(s.cones)-1]
		if err := s.follow(ctx, &c); err != nil {
			return err
		}
	}
	return nil
}

// area returns a rectangle of the map that holds every cell on which the last run depends. A corner depends
// on the four around it.
func (s *sweep) area() image.Rectangle {
	ends := image.Rectangle{Min: s.quadrant.mirrorCell(s.first), Max: s.quadrant.mirrorCell(s.farthest)}.Canon()
	return image.Rectangle{Min: ends.Min, Max: ends.Max.Add(image.Pt(1, 1))}.Inset(-1)
}

func (s *sweep) lookAt(x, y int) { s.farthest = image.Pt(max(s.farthest.X, x), max(s.farthest.Y, y)) }

// release drops the sweep's pointers into a space.
func (s *sweep) release() {
	s.view = view{}
	clear(s.corners[:cap(s.corners)])
	clear(s.found[:cap(s.found)])
}

// follow advances a cone from row to row, until walls close it or it is out of reach.
func (s *sweep) follow(ctx context.Context, c *cone) error {
	for ; c.row < s.limit.Y; c.row++ {
		if c.row%rowsPerCheck == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if !s.crossRow(c) {
			return nil
		}
	}
	s.reachedLimit = true
	return nil
}

// followGridLine looks east or south along the grid line that the origin is on.
// Where the cells beside the line change, there is a corner or the line is blocked.
func (s *sweep) followGridLine(step image.Point) {
	across := image.Pt(step.Y, step.X)
	alongWall := s.isWall(s.first.Sub(across))
	for cell := s.first.Add(step); cell.X < s.limit.X && cell.Y < s.limit.Y; cell = cell.Add(step) {
		s.lookAt(cell.X, cell.Y)
		if s.isWall(cell) || s.isWall(cell.Sub(across)) != alongWall {
			s.addCorner(topLeft(cell))
			return
		}
	}
	s.reachedLimit = true
}

// crossRow splits a cone at the walls of its row, and queues the parts that pass to the
// left of one. If a part passes to the right of them all, c becomes that part.
func (s *sweep) crossRow(c *cone) (passes bool) {
	x := s.column(c.left, c.row)
	end := min(s.column(c.right, c.row+1)+2, s.limit.X)
	for x < end {
		// The cells from x up to the wall are open.
		wallX := s.next(wallCell, x, end, c.row)
		s.lookAt(wallX, c.row) // this also covers the scan along the wall, which stays within the row above
		bottomLeft := topLeft(image.Pt(wallX, c.row+1))
		if wallX == end || !s.isLeftOf(bottomLeft, c.right.through) {
			s.reachedLimit = s.reachedLimit || wallX == s.limit.X
			c.end = wallX
			return true
		}
		if s.isLeftOf(c.left.through, bottomLeft) {
			s.addCorner(bottomLeft)
			s.cones = append(s.cones, cone{c.left, s.rayThrough(bottomLeft), c.row + 1, wallX})
		}

		// The wall's shadow ends at its top right.
		x = s.next(openCell, wallX, c.end, c.row)
		topRight := topLeft(image.Pt(x, c.row))
		if x >= c.end || !s.isLeftOf(topRight, c.right.through) {
			return false
		}
		if s.isLeftOf(c.left.through, topRight) {
			s.addCorner(topRight)
			c.left = s.rayThrough(topRight)
		}
	}
	return false
}

// column returns the column in which r crosses the top of a row. Near a grid line it
// errs to the left, which only costs an exact test of one more cell.
func (s *sweep) column(r ray, row int) int {
	offset := s.origin.X - float64(s.first.X) + r.slope*(float64(row)-s.origin.Y) - columnMargin
	if offset >= float64(s.limit.X-s.first.X) {
		return s.limit.X
	}
	return s.first.X + int(offset)
}

// isLeftOf reports whether the ray through a runs to the left of that through b.
func (s *sweep) isLeftOf(a, b Point) bool { return orientation(s.origin, a, b) < 0 }

func (s *sweep) rayThrough(p Point) ray {
	return ray{p, (p.X - s.origin.X) / (p.Y - s.origin.Y)}
}

// addCorner lists the corner at a point of the grid, if there is one.
func (s *sweep) addCorner(p Point) {
	p = s.quadrant.mirror(p)
	if c := s.space.cornerAt(image.Pt(int(p.X), int(p.Y))); c != nil {
		s.corners = append(s.corners, c)
	}
}
