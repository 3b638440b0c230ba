package anyangle

import (
	"context"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/internal/sparse"
	"github.com/pathfinder/pathfinder/search"
)

// An aStar searches the corners of a space. Its memory serves one query after another.
type aStar struct {
	space       *space
	start, goal end

	records    sparse.Array[record] // by corner id
	open       pq.Heap[int32]       // of corner ids
	sweep      sweep
	startEdges []edge // the start is no corner, so its rings are not kept

	stats    search.Stats
	peakOpen int
}

const (
	startID        = 0 // stands for the start among the ids of corners
	openEntryBytes = 16
)

// A record is what a search knows of the start or a corner.
type record struct {
	corner *corner // nil until the search reaches it
	cost   float64
	key    float64 // of its live entry in the open list; any other entry is stale
	parent int32
	rings  int32 // how many of its rings have been relaxed; it is closed from the first
}

// run searches between two ends that do not see each other.
func (a *aStar) run(ctx context.Context, s *space, start, goal end) (result, error) {
	a.space = s
	a.start, a.goal = start, goal

	var res result
	last, err := a.search(ctx)
	if err == nil {
		res = resultOf(a.pathThrough(last))
	}
	res.Stats = a.stats
	res.Stats.PeakMemory = a.records.Bytes() + int64(a.peakOpen)*openEntryBytes
	a.reset()
	return res, err
}

// reset keeps the memory of a search, but no pointer into its space, which an edit
// may leave to be collected.
func (a *aStar) reset() {
	a.space = nil
	a.records.Reset()
	a.open.Reset()
	a.peakOpen = 0
	a.stats = search.Stats{}
	clear(a.startEdges[:cap(a.startEdges)])
	a.sweep.release()
}

// search returns the id of the last corner of a shortest path.
func (a *aStar) search(ctx context.Context) (int32, error) {
	a.records.Reserve(startID + 1)
	a.reach(&corner{Point: a.start.Point, id: startID}, startID, 0)
	for a.open.Len() > 0 {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		item := a.open.Pop()
		id := item.Value
		r := a.records.Items[id]
		if item.Key != math.Float64bits(r.key) {
			continue
		}

		var more bool
		var err error
		if id == startID {
			more, err = a.expandStart(ctx, int(r.rings))
		} else {
			b := bendAt(r.corner, a.records.Items[r.parent].corner.Point)
			// The estimate is the straight line, so nothing still open can beat it.
			if r.rings == 0 && a.seesGoal(b) {
				return id, nil
			}
			more, err = a.expandCorner(ctx, b, r)
		}
		if err != nil {
			return 0, err
		}
		a.close(id, more)
	}
	return 0, search.ErrNoPath
}

// expandStart relaxes the start's ring of a level, and reports whether there may be more.
func (a *aStar) expandStart(ctx context.Context, level int) (more bool, err error) {
	a.startEdges = a.startEdges[:0]
	for q := range quadrants {
		if !a.start.exits.has(q) {
			continue
		}
		var moreHere bool
		a.startEdges, moreHere, err = a.sweep.sweepRing(ctx, a.startEdges, view{a.space, q}, wholeQuadrant(q, a.start.Point), level)
		if err != nil {
			return false, err
		}
		more = more || moreHere
	}
	a.records.Reserve(int(a.space.lastID.Load()) + 1)
	a.stats.Generated += len(a.startEdges)
	for _, e := range a.startEdges {
		if a.improves(e.to, e.length) {
			a.reach(e.to, startID, e.length)
		}
	}
	return more, nil
}

// expandCorner relaxes the taut edges of a corner's next ring, and reports whether
// there may be more.
func (a *aStar) expandCorner(ctx context.Context, b bend, r record) (more bool, err error) {
	next, err := a.sweep.ringOf(ctx, view{a.space, b.onward}, r.corner, int(r.rings))
	if err != nil {
		return false, err
	}
	a.records.Reserve(int(a.space.lastID.Load()) + 1)
	a.stats.Generated += len(next.edges)
	for _, e := range next.edges {
		cost := r.cost + e.length
		if a.improves(e.to, cost) && b.isTaut(e.to.Point) {
			a.reach(e.to, r.corner.id, cost)
		}
	}
	return next.more, nil
}

func (a *aStar) seesGoal(b bend) bool {
	goal := a.goal.Point
	return b.onward.holds(b.at, goal) && b.isTaut(goal) && a.goal.faces(b.at) && a.space.isClear(b.at, goal)
}

// improves reports whether a route of this cost to c is the best yet. The estimate is
// consistent, so a closed corner is never reopened.
func (a *aStar) improves(c *corner, cost float64) bool {
	r := &a.records.Items[c.id]
	return r.corner == nil || cost < r.cost && r.rings == 0
}

// reach records the best route yet to c, and opens it.
func (a *aStar) reach(c *corner, parent int32, cost float64) {
	r := &a.records.Items[c.id]
	if r.corner == nil {
		a.records.Claim(c.id)
		a.stats.Stored++
	}
	*r = record{corner: c, cost: cost, parent: parent}
	a.queue(r, cost+distance(c.Point, a.goal.Point))
}

// close notes that a ring has been relaxed. If there may be more, it queues the corner
// again, at the least cost that a path by a longer edge can have.
func (a *aStar) close(id int32, more bool) {
	a.stats.Expanded++
	r := &a.records.Items[id]
	if more {
		estimate := distance(r.corner.Point, a.goal.Point)
		outAndBack := 2*radius(int(r.rings)) - estimate
		a.queue(r, r.cost+max(estimate, outAndBack))
	} else {
		r.key = math.Inf(1)
	}
	r.rings++
}

func (a *aStar) queue(r *record, key float64) {
	r.key = key
	// Ties go by position, so that the path does not depend on the order of a ring, which edits change.
	position := int(r.corner.Y)*(a.space.cells.Width+1) + int(r.corner.X)
	a.open.Push(pq.Item[int32]{Key: math.Float64bits(key), Tie: uint32(position), Value: r.corner.id})
	a.peakOpen = max(a.peakOpen, a.open.Len())
}

// pathThrough returns the path to the goal whose last corner is given.
func (a *aStar) pathThrough(last int32) []Point {
	path := []Point{a.goal.Point}
	for id := last; id != startID; id = a.records.Items[id].parent {
		path = append(path, a.records.Items[id].corner.Point)
	}
	path = append(path, a.start.Point)
	slices.Reverse(path)
	return path
}
