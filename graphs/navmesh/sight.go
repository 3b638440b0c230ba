package navmesh

// Visible reports whether a path may run straight from one point to another. With a Radius, that
// is whether the agent can. It takes time in proportion to the triangles that the line touches.
func (m *Mesh) Visible(from, to Point) bool {
	a, isWalkable := m.placeOfEnd(from)
	b, isAlsoWalkable := m.placeOfEnd(to)
	return isWalkable && isAlsoWalkable && m.sees(a, b)
}

// sees spreads from one place across the open edges that the line to another touches. Every
// vertex is on a wall, so it comes to no triangle twice.
func (m *Mesh) sees(a, b place) bool {
	var buffer [32]edge
	stack := buffer[:0]
	pass := func(e edge) {
		if !m.isWall(e) && m.touches(e, a.Point, b.Point) {
			stack = append(stack, e.twin())
		}
	}
	pass(a.home)
	for e := a.home; e != b.home && m.next(e) != b.home && m.previous(e) != b.home; {
		pass(m.next(e))
		pass(m.previous(e))
		if len(stack) == 0 {
			return false
		}
		e = stack[len(stack)-1]
		stack = stack[:len(stack)-1]
	}
	return true
}

// touches reports whether the line from a to b, which touches an edge's triangle, touches the edge.
func (m *Mesh) touches(e edge, a, b Point) bool {
	return orientation(a, b, m.tail(e))*orientation(a, b, m.head(e)) <= 0 && m.side(e, a)*m.side(e, b) <= 0
}
