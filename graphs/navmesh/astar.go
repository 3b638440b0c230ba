package navmesh

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/search"
)

// An aStar is A* over the corners of a mesh, and finds a shortest path (Lozano-Pérez and Wesley,
// 1979). It follows only the links that keep a path taut round each corner (Oh and Leong, 2017).
// It expands each corner at most once.
type aStar struct {
	sweeper
	meter budget.Meter
	stats search.Stats

	starts, goals []end
	records       []record // by corner
	touched       []int32  // the corners whose records are not zero
	open          pq.Calendar
	best          finish
	points        []Point // a buffer for the path
}

// A record is what a search knows of a corner.
type record struct {
	cost     float64 // from a start
	estimate float64
	toGoal   float64 // the length of the link to the nearest goal that it sees
	parent   int32   // a corner, or the complement of the index of a start
	goal     int32   // the index of that goal, plus 1; 0 if it sees none
	exit     exit
	widest   angle
	state    state
}

type state uint8

const (
	unreached state = iota
	queued
	expanded
)

// A finish is the end of a whole path.
type finish struct {
	cost   float64
	parent int32 // as in a record
	goal   int32
}

func newAStar(m *Mesh) *aStar {
	return &aStar{sweeper: sweeper{mesh: m}, records: make([]record, len(m.corners))}
}

func (a *aStar) find(ctx context.Context, q *query) (result, error) {
	if err := a.begin(ctx, q); err != nil {
		return result{}, err
	}
	maxCost := math.Inf(1)
	if q.MaxCost != nil {
		maxCost = *q.MaxCost
	}
	if err := a.run(maxCost); err != nil {
		return result{}, err
	}
	if a.best.cost > maxCost*(1+roundingSlack) {
		return result{}, budget.Exceeded(budget.Cost, fmt.Sprint(maxCost))
	}
	res := a.result()
	if res.Cost > maxCost {
		return result{}, budget.Exceeded(budget.Cost, fmt.Sprint(maxCost))
	}
	return res, nil
}

// roundingSlack is more than the share of a cost by which the order of adding can change it.
const roundingSlack = 1e-12

// begin places the ends of a query, and links them to each other and to the corners.
func (a *aStar) begin(ctx context.Context, q *query) (err error) {
	for _, corner := range a.touched {
		a.records[corner] = record{}
	}
	a.touched = a.touched[:0]
	a.open.ResetForFloats()
	a.stats = search.Stats{}
	a.best = finish{cost: math.Inf(1)}
	a.meter = budget.New(ctx, q.MaxExpanded, q.MaxMemory)

	m := a.mesh
	if a.starts, err = m.appendEnds(a.starts[:0], &a.meter, q.Starts, "start"); err != nil {
		return err
	}
	if a.goals, err = m.appendEnds(a.goals[:0], &a.meter, q.Goals, "goal"); err != nil {
		return err
	}
	a.goals = m.keepJoined(a.goals, a.starts)
	a.starts = m.keepJoined(a.starts, a.goals)
	if len(a.goals) == 0 {
		return search.ErrNoPath
	}
	return a.linkEnds()
}

// keepJoined deletes the ends that are on an island with none of some others.
func (m *Mesh) keepJoined(ends, others []end) []end {
	islands := make([]int32, 0, 8)
	for _, other := range others {
		islands = append(islands, m.islands[other.home])
	}
	slices.Sort(islands)
	return slices.DeleteFunc(ends, func(at end) bool {
		_, isJoined := slices.BinarySearch(islands, m.islands[at.home])
		return !isJoined
	})
}

func (a *aStar) linkEnds() error {
	least := math.Inf(1) // that any path could cost
	for i, start := range a.starts {
		for j, goal := range a.goals {
			if err := a.meter.Poll(); err != nil {
				return err
			}
			length := distance(start.Point, goal.Point)
			least = min(least, length)
			if length < a.best.cost && a.mesh.sees(start.place, goal.place) {
				a.best = finish{cost: length, parent: ^int32(i), goal: int32(j)}
			}
		}
	}
	if a.best.cost == least {
		return nil
	}
	for j, goal := range a.goals {
		if err := a.meter.Poll(); err != nil {
			return err
		}
		for _, l := range a.fromPlace(goal.place) {
			if r := a.touch(l.to.corner()); r.goal == 0 || l.length < r.toGoal {
				r.toGoal = l.length
				r.goal = int32(j) + 1
			}
		}
	}
	for i, start := range a.starts {
		if err := a.meter.Poll(); err != nil {
			return err
		}
		a.follow(a.fromPlace(start.place), math.MaxUint16, ^int32(i), 0)
	}
	return nil
}

// touch returns the record of a corner, which is about to be written.
func (a *aStar) touch(corner int32) *record {
	r := &a.records[corner]
	if r.state == unreached && r.goal == 0 {
		a.touched = append(a.touched, corner)
	}
	return r
}

// run expands corners until no path could be cheaper than the best, or as cheap as a limit.
func (a *aStar) run(maxCost float64) error {
	const stride = 16
	defer a.measure()
	for checkAt := 0; a.open.Len() > 0; {
		item := a.open.Pop()
		if bound := math.Float64frombits(item.Key); bound >= a.best.cost || bound > maxCost*(1+roundingSlack) {
			break
		}
		r := &a.records[item.Value]
		if r.state == expanded {
			continue
		}
		if a.stats.Expanded == checkAt {
			a.measure()
			if err := a.meter.Check(a.stats.Expanded, a.stats.PeakMemory); err != nil {
				return err
			}
			checkAt = a.meter.Next(a.stats.Expanded, stride)
		}
		r.state = expanded
		a.stats.Expanded++
		if r.goal != 0 && r.cost+r.toGoal < a.best.cost {
			a.best = finish{cost: r.cost + r.toGoal, parent: item.Value, goal: r.goal - 1}
		}
		a.follow(a.linksFrom(r.exit), r.widest, item.Value, r.cost)
	}
	return nil
}

func (a *aStar) measure() {
	a.stats.Stored = len(a.touched)
	a.stats.PeakMemory = memory.Of(a.records[:len(a.touched)]) + a.open.Bytes()
}

// follow reaches the corners at the ends of some links, up to an angle, from a parent that has a cost.
func (a *aStar) follow(links []link, widest angle, parent int32, paid float64) {
	for i := range links {
		l := &links[i]
		if l.angle > widest {
			break
		}
		a.stats.Generated++
		corner, cost := l.to.corner(), paid+l.length
		r := &a.records[corner]
		if r.state == unreached {
			a.touch(corner)
			r.state = queued
			r.estimate = a.estimate(a.mesh.corners[corner].Point)
		} else if cost >= r.cost || r.state == expanded {
			continue
		}
		r.cost = cost
		r.parent = parent
		r.exit = l.to
		r.widest = l.widest
		a.open.Push(pq.Item[int32]{Key: math.Float64bits(cost + r.estimate), Tie: uint32(corner), Value: corner})
	}
}

// estimate returns the distance from a point to the nearest goal.
func (a *aStar) estimate(p Point) float64 {
	least := distance(p, a.goals[0].Point)
	for _, goal := range a.goals[1:] {
		least = min(least, distance(p, goal.Point))
	}
	return least
}

// result returns the best path.
func (a *aStar) result() result {
	a.points = append(a.points[:0], a.goals[a.best.goal].given)
	at := a.best.parent
	for ; at >= 0; at = a.records[at].parent {
		a.points = append(a.points, a.mesh.corners[at].Point)
	}
	a.points = append(a.points, a.starts[^at].given)
	slices.Reverse(a.points)
	return resultOf(a.points)
}
