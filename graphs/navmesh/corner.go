package navmesh

import (
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
)

// A corner is a vertex round which a path can bend, as the walls there leave it 180° or more.
// Where walls touch, each side of that point has its own.
//
// A shortest path only grazes a corner. It comes in on one flank and leaves on the other.
type corner struct {
	at         Point
	walls      [2]edge   // by flank
	neighbours [2]vertex // the far ends of those
	pocket     pocket    // the least that holds all the triangles round it
}

// A flank is the directions from a corner between one of its walls and the line of the other.
type flank uint8

const (
	incoming flank = iota // by the wall that ends at the corner
	outgoing              // by the one that starts there
)

func (m *Mesh) findCorners(meter *budget.Meter, triangles []ranked) {
	m.cornerAt = slices.Repeat([]int32{none}, len(m.edges))
	m.corners = make([]corner, 0, len(m.points)/2)
	for in := range m.allEdges(meter) {
		if !m.isWall(in) {
			continue
		}
		out := m.nextWall(in)
		if m.side(in, m.head(out)) > 0 {
			continue
		}
		first := m.ranks[out]
		for e := out; e != in.twin(); e = m.around(e) {
			first = min(first, m.ranks[e])
			m.cornerAt[e] = int32(len(m.corners))
		}
		m.corners = append(m.corners, corner{
			at:         m.head(in),
			walls:      [2]edge{in, out},
			neighbours: [2]vertex{m.from(in), m.to(out)},
			pocket:     triangles[first].pocket,
		})
	}
}

func (m *Mesh) pointOf(corner int32) Point { return m.corners[corner].at }

// exitFrom returns the flank by which a path leaves a corner if it comes from a point, or false
// if it would run into the corner and not graze it.
func (m *Mesh) exitFrom(p Point, c *corner) (flank, bool) {
	before, at, after := m.points[c.neighbours[incoming]], c.at, m.points[c.neighbours[outgoing]]
	byIncoming := orientation(at, p, before)
	byOutgoing := orientation(at, after, p)
	switch {
	case byIncoming > 0 && byOutgoing > 0:
		return 0, false
	case byIncoming > byOutgoing:
		return outgoing, true
	case byIncoming < byOutgoing || isAhead(at, after, p):
		return incoming, true
	}
	return outgoing, true
}

// An angle measures how far a direction is from the wall of a flank. It rises from 1 as the
// cosine falls. Its 16 bits are enough to rule out nearly all links that would leave a path slack.
type angle uint16

const (
	halfTurn   angle = math.MaxUint16
	angleScale       = 1<<15 - 2 // for a fall of 1 in the cosine
)

// angleOf returns the angle at a corner of the direction from one point to another.
func (m *Mesh) angleOf(c *corner, f flank, from, to Point) angle {
	cos := cosine(to.minus(from), m.points[c.neighbours[f]].minus(c.at))
	return angle(max(1-cos, 0)*angleScale) + 1
}

// beyond returns a point that is a little more than an angle from a corner's wall, unless that is half a turn.
func (m *Mesh) beyond(c *corner, f flank, a angle) (Point, bool) {
	cos := 1 - (float64(a)+1)/angleScale
	if cos <= -1 {
		return Point{}, false
	}
	sin := math.Sqrt(1 - float64(cos*cos))
	if f == incoming {
		sin = -sin
	}
	far := m.index.bounds.magnitude() // so that rounding does not turn it
	heading := direction(c.at, m.points[c.neighbours[f]]).turned(cos, sin)
	return c.at.plus(heading.times(far)), true
}
