package navmesh

import (
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
)

// A portal is what lies beyond an edge: the far vertex of the next triangle, and the portals of
// that triangle's other edges as seen through it, which may be none.
type portal struct {
	apex        vertex
	corner      int32 // at the apex, or none
	right, left int32
}

// makePortals gives one to each edge beyond which there may be a corner to see. So a wall has
// none, and nor has a nook of one triangle. They are in order of rank, as a sweep often is.
func (m *Mesh) makePortals(meter *budget.Meter, triangles []ranked) {
	m.portalAt = slices.Repeat([]int32{none}, len(m.edges))
	count := int32(0)
	for i, t := range triangles {
		if meter.PollInLoop(i) != nil {
			return
		}
		for _, e := range m.sides(t.edge) {
			isNook := m.isWall(m.next(e)) && m.isWall(m.previous(e))
			if !m.isWall(e) && !isNook {
				m.portalAt[e.twin()] = count
				count++
			}
		}
	}
	m.portals = make([]portal, count)
	for e := range m.allEdges(meter) {
		if i := m.portalAt[e]; i != none {
			right := m.next(e.twin())
			left := m.next(right)
			m.portals[i] = portal{apex: m.from(left), corner: m.cornerAt[left], right: m.portalAt[right], left: m.portalAt[left]}
		}
	}
}
