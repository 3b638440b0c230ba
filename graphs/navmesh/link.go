package navmesh

import (
	"slices"
	"sync"
	"sync/atomic"
)

// A link is a straight line to a corner, which it grazes.
type link struct {
	to     exit
	angle  angle // at which it leaves its own corner
	widest angle // at which a taut path can leave the next
}

// An exit is a corner and one of its flanks.
type exit int32

func exitOf(corner int32, f flank) exit { return exit(corner<<1 | int32(f)) }
func (e exit) corner() int32            { return int32(e >> 1) }
func (e exit) flank() flank             { return flank(e & 1) }

// linkTo returns the link from a point to a corner that it sees, unless that would not graze it.
func (m *Mesh) linkTo(from Point, to int32) (link, bool) {
	c := &m.corners[to]
	f, ok := m.exitFrom(from, c)
	if !ok {
		return link{}, false
	}
	const rounding = 1
	return link{to: exitOf(to, f), widest: m.angleOf(c, f, from, c.at) + rounding}, true
}

// linksFrom returns the links that leave by an exit, in order of angle, up to at least some angle.
// They are valid until the sweeper is next used.
//
// Most paths bend little, so it looks only somewhat wider than it must.
func (s *sweeper) linksFrom(e exit, widest angle) []link {
	m := s.mesh
	if links, ok := m.links.get(e, widest); ok {
		return links
	}
	c := &m.corners[e.corner()]
	widest = angle(min(int(widest)*5/4, int(halfTurn)))
	links := s.fromFlank(c, e.flank(), widest)
	for i, l := range links {
		links[i].angle = m.angleOf(c, e.flank(), s.origin, m.pointOf(l.to.corner()))
	}
	slices.SortFunc(links, func(a, b link) int { return int(a.angle) - int(b.angle) })
	m.links.put(e, widest, links)
	return links
}

// A linkCache remembers the links from each exit. They are packed in one slice, as the time of a
// query in a large world goes on waiting for memory. Reading takes no lock.
type linkCache struct {
	spans   []atomic.Uint64        // by exit
	all     atomic.Pointer[[]link] // a link never changes once it is in a span
	writing sync.Mutex
	used    int
}

// mostLinks keeps a cache within 64 MiB. Further links are worked out each time.
const mostLinks = 8 << 20

// A span is the angle up to which an exit's links are known, and then 24 bits each for where they start and end.
type span uint64

func spanOf(widest angle, start, end int) span { return span(widest)<<48 | span(start)<<24 | span(end) }
func (s span) widest() angle                   { return angle(s >> 48) }
func (s span) of(all []link) []link            { return all[s>>24&(1<<24-1) : s&(1<<24-1)] }

func (c *linkCache) reset(exits int) {
	c.spans = make([]atomic.Uint64, exits)
	c.all.Store(new([]link))
}

func (c *linkCache) get(e exit, widest angle) ([]link, bool) {
	known := span(c.spans[e].Load())
	return known.of(*c.all.Load()), known.widest() >= widest
}

func (c *linkCache) put(e exit, widest angle, links []link) {
	c.writing.Lock()
	defer c.writing.Unlock()
	start, end := c.used, c.used+len(links)
	if end > mostLinks {
		return
	}
	if old := *c.all.Load(); end > len(old) {
		grown := make([]link, min(2*end, mostLinks))
		copy(grown, old)
		c.all.Store(&grown)
	}
	copy((*c.all.Load())[start:], links)
	c.used = end
	c.spans[e].Store(uint64(spanOf(widest, start, end)))
}
