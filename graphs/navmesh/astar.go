package navmesh

import (
	"cmp"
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
// It takes O(k log k) for the k links that it follows.
//
// The ends wait in the open list too, as the complements of their indexes. So it looks round from
// one only when a path from or to there could be the shortest.
type aStar struct {
	sweeper
	ends
	meter budget.Meter
	stats search.Stats

	records []record // by corner
	touched []int32  // the corners whose records are in use
	open    pq.Calendar
	best    finish
	kept    []cone  // the memory of each end's unseen cones
	points  []Point // a buffer for the path
}

// A record is what a search knows of a corner.
type record struct {
	cost       float64  // from a start
	parent     int32    // a corner, or the complement of a start
	goal       int32    // the nearest that it is known to see, or none
	widest     [2]angle // by flank: at which a taut path can leave, or 0
	isTouched  bool
	isExpanded bool
}

// A finish is the end of a whole path.
type finish struct {
	cost   float64
	parent int32 // as in a record
	goal   int32
}

// roundingSlack is more than the share of a cost by which rounding changes it.
const roundingSlack = 1e-12

func newAStar(m *Mesh) *aStar {
	return &aStar{sweeper: sweeper{mesh: m}, records: make([]record, len(m.corners))}
}

func (a *aStar) find(ctx context.Context, q *query) (result, error) {
	a.reset()
	a.meter = budget.New(ctx, q.MaxExpanded, q.MaxMemory)
	if err := a.setEnds(a.mesh, &a.meter, q); err != nil {
		return result{}, err
	}
	maxCost := math.Inf(1)
	if q.MaxCost != nil {
		maxCost = *q.MaxCost
	}
	// The search measures between the places of the ends, so it may find a path a little dearer than it is.
	if err := a.run(maxCost*(1+roundingSlack) + 2*a.moved); err != nil {
		return result{}, err
	}
	// The ends are on one island, so only the limit can have kept a path from being found.
	if !math.IsInf(a.best.cost, 1) {
		if res := a.result(); res.Cost <= maxCost {
			return res, nil
		}
	}
	return result{}, budget.Exceeded(budget.Cost, fmt.Sprint(maxCost))
}

func (a *aStar) reset() {
	for _, corner := range a.touched {
		a.records[corner].isTouched = false
	}
	a.touched = a.touched[:0]
	a.kept = a.kept[:0]
	a.open.ResetForFloats()
	a.stats = search.Stats{}
	a.best = finish{cost: math.Inf(1)}
}

// queue adds a corner or an end to the open list, with the least that a path by it could cost.
func (a *aStar) queue(node int32, bound float64) {
	a.open.Push(pq.Item[int32]{Key: math.Float64bits(bound), Tie: uint32(node), Value: node})
}

// run searches until no path could be cheaper than the best, or as cheap as a limit.
func (a *aStar) run(maxCost float64) error {
	defer a.measure()
	for i := range int32(len(a.all)) {
		if err := a.meter.Poll(); err != nil {
			return err
		}
		a.queue(^i, nearestOf(a.othersOf(i), a.all[i].Point))
	}
	for checkAt := 0; a.open.Len() > 0; {
		item := a.open.Pop()
		node, bound := item.Value, math.Float64frombits(item.Key)
		switch {
		case bound >= a.best.cost || bound > maxCost:
			return nil
		case node < 0:
			a.openEnd(^node, bound)
			a.measure()
			if err := cmp.Or(a.meter.Poll(), a.meter.CheckMemory(a.stats.PeakMemory)); err != nil {
				return err
			}
		case !a.records[node].isExpanded:
			if a.stats.Expanded == checkAt {
				a.measure()
				if err := a.meter.Check(a.stats.Expanded, a.stats.PeakMemory); err != nil {
					return err
				}
				checkAt = a.meter.Next(a.stats.Expanded, 16)
			}
			a.expand(node)
		}
	}
	return nil
}

func (a *aStar) measure() {
	a.stats.Stored = len(a.touched)
	bytes := memory.Of(a.records[:len(a.touched)]) + memory.Of(a.kept) + a.open.Bytes()
	a.stats.PeakMemory = max(a.stats.PeakMemory, bytes)
}

// openEnd links a start or a goal to what it sees, now that the search has come to a bound.
func (a *aStar) openEnd(i int32, bound float64) {
	at := &a.all[i]
	if a.isStart(i) {
		a.follow(^i, at.Point, 0, a.lookFurther(i, bound), halfTurn)
		return
	}
	if !at.hasLooked {
		a.tryStraightLines(i)
	}
	if a.best.cost > bound {
		for _, l := range a.lookFurther(i, bound) {
			a.linkGoal(l.to.corner(), i)
		}
	}
}

// tryStraightLines makes the line from a start to a goal the best path, if it is.
func (a *aStar) tryStraightLines(goal int32) {
	to := a.all[goal].place
	for i, start := range a.starts() {
		if length := distance(start.Point, to.Point); length < a.best.cost && a.mesh.sees(start.place, to) {
			a.best = finish{cost: length, parent: ^int32(i), goal: goal}
		}
	}
}

// lookFurther returns the links from an end that are new, and could be on a path that costs a
// little more than a bound. If there may be others, it queues the end again. In open country,
// where an end sees far, that is five times as fast as looking all round.
func (a *aStar) lookFurther(i int32, bound float64) []link {
	// Each look allows four times the excess over the straight line, so there are few.
	const firstExcess, growth = 1.0 / 256, 4
	at, others := &a.all[i], a.othersOf(i)
	excess := bound - nearestOf(others, at.Point)
	length := bound + max((growth-1)*excess, firstExcess*bound, smallest)

	links, unseen := a.fromEnd(at, viewOf(at.Point, others, length))
	a.kept = append(a.kept, unseen...)
	at.unseen = a.kept[len(a.kept)-len(unseen):]
	at.hasLooked = true
	if len(unseen) > 0 {
		a.queue(^i, length)
	}
	return links
}

// linkGoal notes that a corner sees a goal.
func (a *aStar) linkGoal(corner, goal int32) {
	r, p := a.touch(corner), a.mesh.pointOf(corner)
	if r.goal == none || distance(p, a.all[goal].Point) < distance(p, a.all[r.goal].Point) {
		r.goal = goal
		a.tryFinish(corner)
	}
}

// tryFinish makes the path from a corner to the goal that it sees the best, if it is.
func (a *aStar) tryFinish(corner int32) {
	r := &a.records[corner]
	if cost := r.cost + distance(a.mesh.pointOf(corner), a.all[r.goal].Point); cost < a.best.cost {
		a.best = finish{cost: cost, parent: corner, goal: r.goal}
	}
}

// touch returns the record of a corner, which it clears on its first use in a search.
func (a *aStar) touch(corner int32) *record {
	r := &a.records[corner]
	if !r.isTouched {
		*r = record{cost: math.Inf(1), goal: none, isTouched: true}
		a.touched = append(a.touched, corner)
	}
	return r
}

func (a *aStar) expand(corner int32) {
	r := &a.records[corner]
	r.isExpanded = true
	a.stats.Expanded++
	if r.goal != none {
		a.tryFinish(corner)
	}
	for f, widest := range r.widest {
		if widest > 0 {
			links := a.linksFrom(exitOf(corner, flank(f)), widest)
			a.follow(corner, a.mesh.pointOf(corner), r.cost, links, widest)
		}
	}
}

// follow goes along some links, up to an angle, from a parent that is at a point and has a cost.
func (a *aStar) follow(parent int32, from Point, paid float64, links []link, widest angle) {
	for _, l := range links {
		if l.angle > widest {
			break
		}
		corner := l.to.corner()
		// Most pockets hold the first end, which is quicker to ask.
		if p := a.mesh.corners[corner].pocket; !p.holds(a.ranks[0]) && !p.holdsAny(a.ranks) {
			continue
		}
		a.stats.Generated++
		to := a.mesh.pointOf(corner)
		if r := a.touch(corner); r.arrive(l, parent, paid+distance(from, to)) {
			a.queue(corner, r.cost+nearestOf(a.goals(), to))
		}
	}
}

// arrive notes a path to a corner, and reports whether that must now be queued. Rounding may hide
// which of two paths is the shorter, so it keeps the ways on that are taut for either.
func (r *record) arrive(l link, parent int32, cost float64) bool {
	if cost > r.cost*(1+roundingSlack) {
		return false
	}
	if cost < r.cost*(1-roundingSlack) {
		r.widest = [2]angle{}
	}
	widest := &r.widest[l.to.flank()]
	if l.widest <= *widest && (r.isExpanded || cost >= r.cost) {
		return false
	}
	*widest = max(*widest, l.widest)
	r.isExpanded = false
	if cost < r.cost {
		r.cost = cost
		r.parent = parent
	}
	return true
}

// result returns the best path.
func (a *aStar) result() result {
	a.points = append(a.points[:0], a.all[a.best.goal].given)
	at := a.best.parent
	for ; at >= 0; at = a.records[at].parent {
		a.points = append(a.points, a.mesh.pointOf(at))
	}
	a.points = append(a.points, a.all[^at].given)
	slices.Reverse(a.points)
	return resultOf(a.points)
}
