package navmesh

import "slices"

// A pocket is an island, or all that lies beyond an edge that is the only way there. A shortest
// path crosses no edge twice, so it keeps out of the pockets that hold neither of its ends.
//
// Triangles are ranked in the order of a depth-first search, so those of a pocket are a range.
type pocket struct{ first, last int32 }

// holdsAny reports whether a pocket holds any of some sorted ranks.
func (p pocket) holdsAny(ranks []int32) bool {
	i, _ := slices.BinarySearch(ranks, p.first)
	return i < len(ranks) && ranks[i] <= p.last
}

// findPockets ranks the walkable triangles from 1, and returns the least pocket that holds each
// rank. The edges that are the only way are bridges, which it finds in O(n) (Tarjan, 1974).
func (m *Mesh) findPockets() []pocket {
	type visit struct {
		into, next edge  // by which it entered, and will leave
		low        int32 // the least rank that is next to this triangle or one reached from it
	}
	var path []visit
	var unsettled []int32 // ranks that have no pocket yet
	pockets := make([]pocket, 1, len(m.edges)/3)
	m.ranks = make([]int32, len(m.edges))
	enter := func(e edge) {
		rank := int32(len(pockets))
		for _, side := range m.sides(e) {
			m.ranks[side] = rank
		}
		pockets = append(pockets, pocket{})
		unsettled = append(unsettled, rank)
		path = append(path, visit{into: e, next: m.next(e), low: rank})
	}
	for root := range edge(len(m.edges)) {
		if !m.isWall(root) || m.ranks[root] != 0 {
			continue
		}
		m.islands = append(m.islands, int32(len(pockets)))
		for enter(root); len(path) > 0; {
			v := &path[len(path)-1]
			if e := v.next; e != v.into {
				v.next = m.next(e)
				if rank := m.ranks[e.twin()]; rank != 0 {
					v.low = min(v.low, rank)
				} else if m.walkable[e.twin()] {
					enter(e.twin())
				}
				continue
			}
			path = path[:len(path)-1]
			if v.low < m.ranks[v.into] {
				path[len(path)-1].low = min(path[len(path)-1].low, v.low)
				continue
			}
			first, _ := slices.BinarySearch(unsettled, v.low)
			for _, rank := range unsettled[first:] {
				pockets[rank] = pocket{first: v.low, last: int32(len(pockets) - 1)}
			}
			unsettled = unsettled[:first]
		}
	}
	return pockets
}

// islandOf returns a number that is the same for places that paths join.
func (m *Mesh) islandOf(at place) int {
	island, _ := slices.BinarySearch(m.islands, m.ranks[at.home]+1)
	return island
}
