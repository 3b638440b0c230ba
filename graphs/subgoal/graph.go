package subgoal

import (
	"cmp"
	"image"
	"slices"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/search"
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
type graph = csr.Graph[float64]

type edge = search.Edge[int32, float64]

// The bytes that the build holds for the parts of a map. Those of a subgoal include its
// share of the searches and samples that make the labels.
const (
	bytesPerCell      = 2 + 2 + 4 // its moves, corners and number
	bytesPerSweepCell = 6
	bytesPerSubgoal   = 128 + 28*sampleNodesPerSubgoal
	bytesPerLink      = 2 * 16 // an edge each way
	bytesPerEntry     = 8 + 24 // its node of the forest, and its place in a label that is growing
)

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
		if err := m.spend(workPerSweepCell); err != nil {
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
	neighbours := make([][]int32, len(s.points))
	var around []image.Point
	for from, p := range s.points {
		around = s.appendAround(around[:0], p)
		if err := cmp.Or(m.spend(workPerVisit*(1+len(around))), m.reserve(bytesPerLink*int64(len(around)))); err != nil {
			return nil, err
		}
		// A sweep from the other end may pass this subgoal, so add the way back too.
		for _, q := range around {
			to := s.number(q)
			neighbours[from] = append(neighbours[from], to)
			neighbours[to] = append(neighbours[to], int32(from))
		}
	}
	g := &graph{First: make([]int32, 1, len(s.points)+1)}
	for from, list := range neighbours {
		if err := m.spend(workPerVisit * len(list)); err != nil {
			return nil, err
		}
		slices.Sort(list)
		for _, to := range slices.Compact(list) {
			g.Edges = append(g.Edges, edge{To: to, Cost: s.cost(int32(from), to)})
		}
		g.First = append(g.First, int32(len(g.Edges)))
	}
	return g, nil
}

func hasEdge(g *graph, from, to int32) bool {
	_, found := slices.BinarySearchFunc(g.Out(from), to, func(e edge, to int32) int { return cmp.Compare(e.To, to) })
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
func (s *subgoals) isClear(from, to image.Point) bool {
	first, second := s.metric.legs(from, to)
	for i := range s.sweeps {
		if s.sweeps[i].isPath(from, first, second) {
			return true
		}
	}
	return false
}
