package anyangle

import "image"

// A sector is some of the directions from a point into the south-east: those strictly between two rays, and
// perhaps the half-axes too. Its coordinates are mirrored.
type sector struct {
	origin            Point
	left, right       Point // on the rays
	hasSouth, hasEast bool  // whether that ray is the half-axis, and belongs to the sector
}

// wholeQuadrant returns the sector of all the directions from a point into a quadrant.
func wholeQuadrant(q quadrant, origin Point) sector {
	origin = q.mirror(origin)
	first := origin.cell()
	south, east := Point{origin.X, float64(first.Y + 1)}, Point{float64(first.X + 1), origin.Y}
	return sector{origin: origin, left: south, right: east, hasSouth: true, hasEast: true}
}

// toward returns the part of a quadrant that leads to an area or its outline. The area must reach into the quadrant.
func toward(q quadrant, origin Point, area image.Rectangle) sector {
	s := wholeQuadrant(q, origin)
	area = area.Inset(-1) // so that the outline lies strictly between the rays
	a, b := q.mirror(topLeft(area.Min)), q.mirror(topLeft(area.Max))
	if bottomLeft := (Point{min(a.X, b.X), max(a.Y, b.Y)}); bottomLeft.X > s.origin.X {
		s.left = bottomLeft
		s.hasSouth = false
	}
	if topRight := (Point{max(a.X, b.X), min(a.Y, b.Y)}); topRight.Y > s.origin.Y {
		s.right = topRight
		s.hasEast = false
	}
	return s
}

// holds reports whether a point of the quadrant lies in the sector.
func (s *sector) holds(p Point) bool {
	return (s.hasSouth || orientation(s.origin, s.left, p) < 0) && (s.hasEast || orientation(s.origin, p, s.right) < 0)
}
