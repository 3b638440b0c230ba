package navmesh

import "slices"

// A corner is a vertex round which a path can bend, as the walls there leave it 180° or more.
// Where walls touch, each side of that point has its own.
//
// A shortest path only grazes a corner. It comes in on one flank and leaves on the other.
type corner struct {
	at     vertex
	walls  [2]edge   // by flank
	ends   [2]vertex // the far ends of those
	pocket pocket    // the least that holds all the triangles round it
}

// A flank is the directions from a corner between one of its walls and the line of the other.
type flank uint8

const (
	incoming flank = iota // by the wall that ends at the corner
	outgoing              // by the one that starts there
)

func (m *Mesh) findCorners(pockets []pocket) {
	m.cornerAt = slices.Repeat([]int32{none}, len(m.edges))
	for in := range edge(len(m.edges)) {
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
		m.corners = append(m.corners, corner{at: m.to(in), walls: [2]edge{in, out}, ends: [2]vertex{m.from(in), m.to(out)}, pocket: pockets[first]})
	}
}

func (m *Mesh) pointOf(corner int32) Point { return m.points[m.corners[corner].at] }

// exitFrom returns the flank by which a path leaves a corner if it comes from a point, or false
// if it would run into the corner and not graze it.
func (m *Mesh) exitFrom(p Point, c *corner) (flank, bool) {
	before, at, after := m.points[c.ends[incoming]], m.points[c.at], m.points[c.ends[outgoing]]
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

// angleOf returns the angle at a corner of the direction from one point to another.
func (m *Mesh) angleOf(c *corner, f flank, from, to Point) angle {
	const scale = 1<<15 - 2
	cos := cosine(to.minus(from), m.points[c.ends[f]].minus(m.points[c.at]))
	return angle(max(1-cos, 0)*scale) + 1
}
