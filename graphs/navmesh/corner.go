package navmesh

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"
)

// A corner is a vertex round which a path can bend, as the walls there leave it 180° or more.
// Where walls touch, each side of that point has its own.
//
// A shortest path only grazes a corner. It comes in on one flank and leaves on the other.
type corner struct {
	Point
	walls [2]edge  // by flank
	ends  [2]Point // the far ends of those
}

// A flank is the directions from a corner between one of its walls and the line of the other.
type flank uint8

const (
	incoming flank = iota // by the wall that ends at the corner
	outgoing              // by the one that starts there
)

func (m *Mesh) findCorners() {
	m.cornerAt = slices.Repeat([]int32{none}, len(m.edges))
	for in := range edge(len(m.edges)) {
		if !m.isWall(in) {
			continue
		}
		out := m.nextWall(in)
		if m.side(in, m.head(out)) > 0 {
			continue
		}
		for e := out; e != in.twin(); e = m.around(e) {
			m.cornerAt[e] = int32(len(m.corners))
		}
		m.corners = append(m.corners, corner{Point: m.head(in), walls: [2]edge{in, out}, ends: [2]Point{m.tail(in), m.head(out)}})
	}
	m.links.lists = make([]linkList, 2*len(m.corners))
}

// exitFrom returns the flank by which a path leaves the corner if it comes from a point, or false
// if it would run into the corner and not graze it.
func (c *corner) exitFrom(p Point) (flank, bool) {
	byIncoming := orientation(c.ends[incoming], c.Point, p)
	byOutgoing := orientation(c.Point, c.ends[outgoing], p)
	switch {
	case byIncoming > 0 && byOutgoing > 0:
		return 0, false
	case byIncoming > byOutgoing:
		return outgoing, true
	case byIncoming < byOutgoing || isAhead(c.Point, c.ends[outgoing], p):
		return incoming, true
	}
	return outgoing, true
}

// An angle measures how far a direction is from the wall of a flank. It is 1 less the cosine, in
// 16 bits, which is enough to rule out nearly all links that would leave a path slack.
type angle uint16

func (c *corner) angleOf(f flank, heading Point) angle {
	const scale = 1<<15 - 2
	cos := heading.dot(direction(c.Point, c.ends[f]))
	return angle(max(1-cos, 0) * scale)
}

// A link is a straight line to a corner, which it grazes.
type link struct {
	length float64
	to     exit
	angle  angle // at which it leaves its own corner
	widest angle // at which a taut path can leave the next
}

// An exit is a corner and one of its flanks.
type exit int32

func (e exit) corner() int32 { return int32(e >> 1) }
func (e exit) flank() flank  { return flank(e & 1) }

// linkTo returns the link from a point to a corner that it sees, unless that would not graze it.
func (m *Mesh) linkTo(from Point, to int32) (link, bool) {
	c := &m.corners[to]
	f, ok := c.exitFrom(from)
	if !ok {
		return link{}, false
	}
	l := link{length: distance(from, c.Point), to: exit(to<<1 | int32(f)), widest: math.MaxUint16}
	if l.length > smallest {
		l.widest = c.angleOf(f, c.minus(from).over(l.length)) + 1 // for rounding
	}
	return l, true
}

// A linkCache remembers the links from each exit, in order of angle.
type linkCache struct {
	lists []linkList // by exit
	count atomic.Int64
}

// A linkList is written once, by the goroutine that claims it.
type linkList struct {
	links              []link
	isClaimed, isReady atomic.Bool
}

// mostLinks keeps a cache within 64 MiB. Further links are worked out each time.
const mostLinks = 4 << 20

// linksFrom returns the links that leave by an exit, in order of angle. They are valid until the sweeper is next used.
func (s *sweeper) linksFrom(e exit) []link {
	cache := &s.mesh.links
	list := &cache.lists[e]
	if list.isReady.Load() {
		return list.links
	}
	c := &s.mesh.corners[e.corner()]
	links := s.fromFlank(c, e.flank())
	for i, l := range links {
		links[i].angle = c.angleOf(e.flank(), s.mesh.corners[l.to.corner()].minus(c.Point).over(l.length))
	}
	slices.SortFunc(links, func(a, b link) int { return cmp.Or(int(a.angle)-int(b.angle), int(a.to-b.to)) })
	if !list.isClaimed.Swap(true) && cache.count.Add(int64(len(links))) <= mostLinks {
		list.links = slices.Clone(links)
		list.isReady.Store(true)
	}
	return links
}
