package navmesh

import (
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
)

// A pocket is an island, or all that lies beyond an edge that is the only way there. A shortest
// path crosses no edge twice, so it keeps out of the pockets that hold neither of its ends.
//
// Triangles are ranked in the order of a depth-first search, so those of a pocket are a range.
type pocket struct{ first, last int32 }

func (p pocket) holds(rank int32) bool { return p.first <= rank && rank <= p.last }

// holdsAny reports whether a pocket holds any of some sorted ranks.
func (p pocket) holdsAny(ranks []int32) bool {
	i, _ := slices.BinarySearch(ranks, p.first)
	return i < len(ranks) && ranks[i] <= p.last
}

// A ranked is a walkable triangle, with the least pocket that holds it.
type ranked struct {
	edge   edge
	pocket pocket
}

// rankTriangles returns the walkable triangles by rank.
func (m *Mesh) rankTriangles(meter *budget.Meter) []ranked {
	m.ranks = slices.Repeat([]int32{none}, len(m.edges))
	s := pocketSearch{Mesh: m, triangles: make([]ranked, 0, len(m.points))}
	for e := range m.allEdges(meter) {
		if m.isWall(e) && m.ranks[e] == none {
			m.islands = append(m.islands, int32(len(s.triangles)))
			if s.walk(meter, e) != nil {
				return nil
			}
		}
	}
	return s.triangles
}

// islandOf returns a number that is the same for places that paths join.
func (m *Mesh) islandOf(at place) int {
	island, _ := slices.BinarySearch(m.islands, m.ranks[at.home]+1)
	return island
}

// A pocketSearch is the search for bridges of Tarjan (1974), which takes O(n).
type pocketSearch struct {
	*Mesh
	triangles []ranked
	path      []visit
	unsettled []int32 // ranks that have no pocket yet
}

type visit struct {
	into, out edge  // by which it entered, and will next leave
	low       int32 // the least rank that is next to this triangle, or to one reached from it
}

// walk ranks the island of a wall.
func (s *pocketSearch) walk(meter *budget.Meter, wall edge) error {
	s.enter(wall)
	for i := 0; len(s.path) > 0; i++ {
		if err := meter.PollInLoop(i); err != nil {
			return err
		}
		v := &s.path[len(s.path)-1]
		if v.out == v.into {
			s.leave()
			continue
		}
		beyond := v.out.twin()
		v.out = s.next(v.out)
		if s.ranks[beyond] != none {
			v.low = min(v.low, s.ranks[beyond])
		} else if s.walkable[beyond] {
			s.enter(beyond)
		}
	}
	return nil
}

func (s *pocketSearch) enter(e edge) {
	rank := int32(len(s.triangles))
	for _, side := range s.sides(e) {
		s.ranks[side] = rank
	}
	s.triangles = append(s.triangles, ranked{edge: e})
	s.unsettled = append(s.unsettled, rank)
	s.path = append(s.path, visit{into: e, out: s.next(e), low: rank})
}

// leave steps back. If nothing reached from the last triangle is next to an earlier one, that is a pocket.
func (s *pocketSearch) leave() {
	v := s.path[len(s.path)-1]
	s.path = s.path[:len(s.path)-1]
	if v.low < s.ranks[v.into] {
		parent := &s.path[len(s.path)-1]
		parent.low = min(parent.low, v.low)
		return
	}
	first, _ := slices.BinarySearch(s.unsettled, v.low)
	for _, rank := range s.unsettled[first:] {
		s.triangles[rank].pocket = pocket{first: v.low, last: int32(len(s.triangles) - 1)}
	}
	s.unsettled = s.unsettled[:first]
}
