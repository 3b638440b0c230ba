package subgoal

import (
	"cmp"
	"image"
	"slices"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/num"
)

const (
	none     = -1 // the number of no subgoal, hub or node
	immobile = -2 // stands for the number of a cell that has no moves, such as a wall
)

// subgoals has the subgoals of a map, and links any cell to those around it. They are
// numbered row by row.
type subgoals struct {
	metric  metric
	bounds  image.Rectangle
	points  []image.Point // by number
	numbers []int32       // by cell; or none, or immobile
	sweeps  []sweep
}

// A graph joins the subgoals that are directly reachable from one another. Each edge is
// there in both directions, and those of a subgoal are sorted by where they lead.
type graph = csr.Graph

// newGraph places the subgoals of a layout and joins them, in time linear in its cells. It
// returns ErrUneven or ErrOverBudget for a layout that it declines.
func newGraph(l *layout, m *meter) (*subgoals, *graph, error) {
	switch {
	case l.uneven:
		return nil, nil, ErrUneven
	case max(l.width, l.height) > maxSide:
		return nil, nil, ErrOverBudget
	}
	s, err := placeSubgoals(l, m)
	if err != nil {
		return nil, nil, err
	}
	g, err := s.join(m)
	return s, g, err
}

func placeSubgoals(l *layout, m *meter) (*subgoals, error) {
	s := &subgoals{metric: l.metric, bounds: image.Rect(0, 0, l.width, l.height), sweeps: newSweeps(l)}
	if err := m.reserve(int64(len(l.moves)) * int64(bytesPerCell+bytesPerSweepCell*len(s.sweeps))); err != nil {
		return nil, err
	}
	s.numbers = make([]int32, len(l.moves))
	corners := make([]directions, len(l.moves))
	for cell := range corners {
		if err := m.spend(workPerCell); err != nil {
			return nil, err
		}
		corners[cell] = l.corners(cell)
		switch {
		case l.moves[cell] == 0:
			s.numbers[cell] = immobile
		case corners[cell] == 0:
			s.numbers[cell] = none
		default:
			if err := m.reserve(bytesPerSubgoal); err != nil {
				return nil, err
			}
			s.numbers[cell] = int32(len(s.points))
			s.points = append(s.points, l.point(cell))
		}
	}
	for i := range s.sweeps {
		if err := s.sweeps[i].fill(l, corners, m); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// join returns the graph of the subgoals.
func (s *subgoals) join(m *meter) (*graph, error) {
	neighbours, err := s.neighbours(m)
	if err != nil {
		return nil, err
	}
	edges := 0
	for i, list := range neighbours {
		if err := m.spend(workPerVisit * len(list)); err != nil {
			return nil, err
		}
		slices.Sort(list)
		neighbours[i] = slices.Compact(list)
		edges += len(neighbours[i])
	}
	g := csr.WithRoom(len(neighbours), edges)
	for from, list := range neighbours {
		for _, to := range list {
			g.AddEdge(to, num.Widen(s.cost(int32(from), to)))
		}
		g.EndRow()
	}
	return g, nil
}

// neighbours lists for each subgoal those that are around it, and those that it is around. The
// two differ, because a sweep passes some subgoals. A list may name a subgoal twice.
func (s *subgoals) neighbours(m *meter) ([][]int32, error) {
	lists := make([][]int32, len(s.points))
	var around []image.Point
	for from, p := range s.points {
		around = s.appendAround(around[:0], p)
		if err := m.spend(workPerVisit * (1 + len(around))); err != nil {
			return nil, err
		}
		if err := m.reserve(bytesPerLink * int64(len(around))); err != nil {
			return nil, err
		}
		for _, at := range around {
			to := s.number(at)
			lists[from] = append(lists[from], to)
			lists[to] = append(lists[to], int32(from))
		}
	}
	return lists, nil
}

func hasEdge(g *graph, from, to int32) bool {
	_, found := slices.BinarySearchFunc(g.Out(from), to, func(e csr.Edge, to int32) int { return cmp.Compare(e.To, to) })
	return found
}

// cost returns the cost between two subgoals that an edge joins.
func (s *subgoals) cost(from, to int32) float64 { return s.metric.cost(s.points[from], s.points[to]) }

// number returns the number of the subgoal at p, or none, or immobile.
func (s *subgoals) number(p image.Point) int32 { return s.numbers[p.Y*s.bounds.Max.X+p.X] }

// hasMoves reports whether p is on the map, and a step leads from it.
func (s *subgoals) hasMoves(p image.Point) bool { return p.In(s.bounds) && s.number(p) != immobile }

// appendAround appends to an empty list the subgoals at which a path from p can first turn.
func (s *subgoals) appendAround(dst []image.Point, p image.Point) []image.Point {
	// Looking up every lane first lets the cache misses overlap.
	var lanes [maxSweeps][]sweepCell
	for i := range s.sweeps {
		lanes[i] = s.sweeps[i].lane(p)
	}
	for i := range s.sweeps {
		dst = s.sweeps[i].appendSubgoals(dst, p, lanes[i])
	}
	return dst
}

// isClear reports whether the legs between two cells are a path. If they are not, and there is
// a path, some cheapest one leads from a subgoal around the first cell to one around the second.
//
// That is because such a path must bend around a corner, and can be slid against that corner at no
// cost. The corner then lies beside the path, so that the sweeps from neither end pass it.
func (s *subgoals) isClear(from, to image.Point) bool {
	first, second := s.metric.legs(from, to)
	for i := range s.sweeps {
		if s.sweeps[i].isPath(from, first, second) {
			return true
		}
	}
	return false
}
