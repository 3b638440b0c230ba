package navmesh

import (
	"fmt"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/search"
)

// An end is a start or a goal.
type end struct {
	place
	given     Point // by the caller, which may be a hair from the place
	island    int
	unseen    []cone // that went beyond its last view
	hasLooked bool
}

// The ends of a query are its starts and then its goals, less those that no path joins to one of the others.
type ends struct {
	all       []end
	firstGoal int
	ranks     []int32 // of their triangles, sorted
	moved     float64 // the furthest that a place is from the point that was given
}

func (e *ends) starts() []end        { return e.all[:e.firstGoal] }
func (e *ends) goals() []end         { return e.all[e.firstGoal:] }
func (e *ends) isStart(i int32) bool { return int(i) < e.firstGoal }

// setEnds finds the ends of a query in a mesh. It returns [search.ErrNoPath] if none is left.
func (e *ends) setEnds(m *Mesh, meter *budget.Meter, q *query) error {
	e.all = e.all[:0]
	if err := e.add(m, meter, q.Starts, "start"); err != nil {
		return err
	}
	e.firstGoal = len(e.all)
	if err := e.add(m, meter, q.Goals, "goal"); err != nil {
		return err
	}
	goals := keepJoined(e.goals(), e.starts())
	if len(goals) == 0 {
		return search.ErrNoPath
	}
	e.firstGoal = len(keepJoined(e.starts(), goals))
	e.all = append(e.starts(), goals...)

	e.ranks = e.ranks[:0]
	e.moved = 0
	for _, at := range e.all {
		e.ranks = append(e.ranks, m.ranks[at.home])
		e.moved = max(e.moved, distance(at.Point, at.given))
	}
	slices.Sort(e.ranks)
	return nil
}

func (e *ends) add(m *Mesh, meter *budget.Meter, points []Point, role string) error {
	for _, p := range points {
		if err := meter.Poll(); err != nil {
			return err
		}
		at, ok := m.placeOfEnd(p)
		if !ok {
			return fmt.Errorf("%w: %s %v: %s", search.ErrBadNode, role, p, m.whyNotWalkable())
		}
		e.all = append(e.all, end{place: at, given: p, island: m.islandOf(at)})
	}
	return nil
}

func (m *Mesh) whyNotWalkable() string {
	if m.radius > 0 {
		return fmt.Sprint("not walkable for a radius of ", m.radius)
	}
	return "not walkable"
}

// keepJoined deletes the ends that are on an island with none of some others.
func keepJoined(ends, others []end) []end {
	islands := make([]int, 0, 8)
	for _, other := range others {
		islands = append(islands, other.island)
	}
	slices.Sort(islands)
	return slices.DeleteFunc(ends, func(at end) bool {
		_, isJoined := slices.BinarySearch(islands, at.island)
		return !isJoined
	})
}

// othersOf returns the goals for a start, and the starts for a goal.
func (e *ends) othersOf(i int32) []end {
	if e.isStart(i) {
		return e.goals()
	}
	return e.starts()
}

// nearestOf returns the distance from a point to the nearest of some ends.
func nearestOf(ends []end, p Point) float64 {
	least := math.Inf(1)
	for i := range ends {
		if apart := ends[i].minus(p); apart.dot(apart) < least {
			least = apart.dot(apart)
		}
	}
	return math.Sqrt(least)
}
