package navmesh

// A sweeper finds the corners that a point sees. It follows cones of sight from triangle to
// triangle, and splits a cone at each vertex within it (Bungiu et al., 2014). That takes time
// in proportion to the triangles that the cones cross.
//
// Of corners that are in line it may give only the nearest, by way of which a path reaches the rest.
type sweeper struct {
	mesh   *Mesh
	origin Point
	cones  []cone
	homes  []edge
	links  []link

	view   view
	unseen []cone // those that have left the view
}

// A cone is what the origin sees through a portal, between two rays. It is never of no width.
type cone struct {
	through             int32
	right, left         ray
	rightCode, leftCode outcode // of the portal's vertices
}

// A ray runs from the origin through a point, or straight away from one.
type ray struct {
	point  Point
	isAway bool
}

// side returns the orientation of a point to a ray.
func (s *sweeper) side(r *ray, p Point) int {
	side := orientation(s.origin, r.point, p)
	if r.isAway {
		return -side
	}
	return side
}

// fromEnd returns the links from an end that it has not seen before, at least within a view, and
// the cones that go further. Both are valid until the next call.
func (s *sweeper) fromEnd(at *end, v view) ([]link, []cone) {
	s.begin(at.Point, v)
	if !at.hasLooked {
		s.lookAllRound(at.home)
	}
	for _, c := range at.unseen {
		s.cones = append(s.cones, cone{through: c.through, right: c.right, left: c.left})
	}
	return s.spread(), s.unseen
}

// lookAllRound looks out of each triangle that holds the origin, given one of them.
func (s *sweeper) lookAllRound(home edge) {
	s.homes = append(s.homes[:0], home)
	s.leaveHome(home)
	for i := 0; i < len(s.homes); i++ {
		s.leaveHome(s.mesh.next(s.homes[i]))
		s.leaveHome(s.mesh.previous(s.homes[i]))
	}
}

// leaveHome looks at an edge of a triangle that holds the origin. If the origin is on that edge,
// the triangle beyond is a home too.
func (s *sweeper) leaveHome(e edge) {
	m := s.mesh
	if m.tail(e) != s.origin {
		s.see(m.cornerAt[e])
	}
	if m.side(e, s.origin) > 0 {
		s.look(e, ray{point: m.tail(e)}, ray{point: m.head(e)})
	} else if !m.isWall(e) {
		s.homes = append(s.homes, e.twin())
		if m.head(e) != s.origin {
			s.see(m.cornerAt[e.twin()])
		}
	}
}

// fromFlank returns the links from one flank of a corner, up to at least an angle. They are valid until the next call.
func (s *sweeper) fromFlank(c *corner, f flank, widest angle) []link {
	m := s.mesh
	s.begin(c.at, everywhere)
	last := ray{point: m.points[c.neighbours[1-f]], isAway: true}
	within, look := 1, s.lookClockwise
	if f == outgoing {
		within, look = -1, s.lookAnticlockwise
	}
	if p, ok := m.beyond(c, f, widest); ok && s.side(&last, p) == within {
		last = ray{point: p}
	}
	look(c.walls[f], last)
	return s.spread()
}

// lookAnticlockwise looks from a wall that starts at the origin round to a ray.
func (s *sweeper) lookAnticlockwise(wall edge, last ray) {
	m := s.mesh
	s.see(m.cornerAt[m.next(wall)])
	for e := wall; s.side(&last, m.head(e)) < 0; e = m.around(e) {
		left := last
		if s.side(&last, m.apex(e)) <= 0 {
			left = ray{point: m.apex(e)}
			s.see(m.cornerAt[m.previous(e)])
		}
		s.look(m.next(e), ray{point: m.head(e)}, left)
	}
}

// lookClockwise looks from a wall that ends at the origin round to a ray.
func (s *sweeper) lookClockwise(wall edge, last ray) {
	m := s.mesh
	s.see(m.cornerAt[wall])
	for e := wall; s.side(&last, m.tail(e)) > 0; e = m.next(e).twin() {
		right := last
		if s.side(&last, m.apex(e)) >= 0 {
			right = ray{point: m.apex(e)}
			s.see(m.cornerAt[m.previous(e)])
		}
		s.look(m.previous(e), right, ray{point: m.tail(e)})
	}
}

func (s *sweeper) begin(origin Point, v view) {
	s.view = v
	s.unseen = s.unseen[:0]
	s.origin = origin
	s.links = s.links[:0]
}

// look adds a cone through an edge, if that has a portal.
func (s *sweeper) look(e edge, right, left ray) {
	if through := s.mesh.portalAt[e]; through != none {
		s.cones = append(s.cones, cone{through: through, right: right, left: left})
	}
}

// see links the origin to a corner, unless that is none or would not be grazed.
func (s *sweeper) see(corner int32) {
	if corner == none {
		return
	}
	if l, ok := s.mesh.linkTo(s.origin, corner); ok {
		s.links = append(s.links, l)
	}
}

// spread follows the cones until they all end at walls or leave the view, and returns the links.
func (s *sweeper) spread() []link {
	for len(s.cones) > 0 {
		c := s.cones[len(s.cones)-1]
		s.cones = s.cones[:len(s.cones)-1]
		for c.through != none && c.rightCode&c.leftCode == 0 {
			s.advance(&c)
		}
		if c.through != none {
			s.unseen = append(s.unseen, c)
		}
	}
	return s.links
}

// advance takes a cone through one triangle. If the apex splits it, it goes on with the right part.
func (s *sweeper) advance(c *cone) {
	p := &s.mesh.portals[c.through]
	apex := s.mesh.points[p.apex]
	code := s.view.outcode(apex.minus(s.origin))
	if side := s.side(&c.right, apex); side <= 0 {
		if side == 0 && c.right.isAway {
			s.see(p.corner)
		}
		c.through, c.rightCode = p.left, code
		return
	}
	if side := s.side(&c.left, apex); side < 0 {
		s.see(p.corner)
		s.cones = append(s.cones, cone{through: p.left, right: ray{point: apex}, left: c.left, rightCode: code, leftCode: c.leftCode})
		c.left = ray{point: apex}
	} else if side == 0 && c.left.isAway {
		s.see(p.corner)
	}
	c.through, c.leftCode = p.right, code
}
