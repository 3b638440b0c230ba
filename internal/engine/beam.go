package engine

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/internal/sparse"
)

// Beam is BFS that keeps only the Query.Width most promising nodes at each depth.
var Beam = &Algorithm{start: func(t task) (engine, error) {
	if width := t.problem.Width; width < 1 {
		return nil, fmt.Errorf("%w: the width of a beam is %d, and must be at least 1", ErrBadQuery, width)
	}
	return startBeam(t, false), nil
}}

// beam is the engine of beam search (Lowerre, 1976). It promises no more than some path, and takes
// O(width·d·b) time and O(width·(d+b)) memory.
type beam struct {
	task
	beamProgress
	routes     []route             // the layers that were kept
	candidates []beamCandidate     // for the next layer; their ids follow those of routes
	latest     sparse.Array[int32] // by slot, one more than the id of its latest route, or 0
	cutoffs    cutoffs

	// Buffers for choosing a layer.
	ranked pq.Heap[int32]
	chosen []beamCandidate
	slots  []int32
}

// beamProgress is how far a beam search has got.
type beamProgress struct {
	// readmits is whether a cheaper route brings back a node that was kept before. That
	// matters only once MaxCost has cut a route off.
	readmits bool

	unseeded  []Edge // the starts that are not yet candidates
	depth     int    // of the layer that is being expanded
	next      int    // the id of the next route in that layer
	keptSlots int    // how many slots there were before the candidates
	dropped   bool   // whether the width has ruled out a candidate
	end       int32  // the cheapest candidate that ends at a goal, or none
	closest   closest
}

type beamCandidate struct {
	route
	estimate Cost  // weighted
	previous int32 // what latest held for its slot before, to be restored if it is dropped
}

func startBeam(t task, readmits bool) *beam {
	b := spareEngine[beam](t.spares)
	b.task = t
	b.beamProgress = beamProgress{readmits: readmits, depth: -1, unseeded: t.problem.starts, keptSlots: t.space.size(), end: none}
	b.routes = b.routes[:0]
	b.candidates = b.candidates[:0]
	b.latest.Reset()
	b.latest.Reserve(t.space.size())
	b.cutoffs.reset(t, true)
	b.cutoffs.tracked = 0 // the slots of nodes that are dropped will be reused
	return b
}

func (b *beam) advance() error {
	if err := b.cutoffs.takeStarts(&b.unseeded, b.offerStart); err != nil {
		return err
	}
	for b.end == none {
		if b.next == len(b.routes) {
			if err := b.chooseLayer(); err != nil {
				return err
			}
			if b.next == len(b.routes) || b.depth == b.problem.MaxDepth {
				return b.verdict()
			}
		}
		if err := b.expand(int32(b.next)); err != nil {
			return err
		}
		b.next++
	}
	return nil
}

func (b *beam) offerStart(start Edge) error {
	if !b.isWanted(start.To, start.Cost) {
		return nil
	}
	return b.offer(new(routeOf(start)))
}

// expand offers the routes that extend one in the layer.
func (b *beam) expand(id int32) error {
	from := b.routes[id]
	edges, err := b.edgesToExpand(b, id, from.slot)
	if err != nil {
		return err
	}
	b.latest.Reserve(b.space.size())
	for i, e := range edges {
		total, ok, err := b.cutoffs.follow(from.slot, from.total, e)
		if ok && b.isWanted(e.To, total) {
			err = b.offer(&route{hop: b.space.hop(i, e), total: total, parent: id, depth: from.depth + 1})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isWanted reports whether a route to a slot could become a candidate.
func (b *beam) isWanted(slot int32, total Cost) bool {
	id := int(b.latest.Items[slot] - 1)
	if id >= len(b.routes) {
		return total < b.candidates[id-len(b.routes)].total
	}
	return id < 0 || b.readmits && total < b.routes[id].total
}

// offer makes a route a candidate. A node has at most one place among those.
func (b *beam) offer(r *route) (err error) {
	id := b.latest.Items[r.slot] - 1
	if int(id) >= len(b.routes) {
		b.candidates[int(id)-len(b.routes)].route = *r
	} else {
		c := beamCandidate{route: *r, previous: id + 1}
		if b.problem.IsGuided {
			c.estimate, err = b.estimate(r.slot, cmp.Or(b.problem.Weight, 1))
		}
		if err != nil || b.IsInf(c.estimate) {
			return err
		}
		b.candidates = append(b.candidates, c)
		id = int32(len(b.routes) + len(b.candidates) - 1)
		b.latest.Set(b.space.size(), r.slot, id+1)
	}
	if b.problem.isGoal(r.slot) && (b.end == none || r.total < b.route(b.end).total) {
		b.end = id
	}
	return nil
}

// chooseLayer makes the best candidates the next layer.
func (b *beam) chooseLayer() error {
	if len(b.routes)+len(b.candidates) > maxSlots {
		return tooManyNodes(b.bytes())
	}
	chosen := b.candidates
	if len(chosen) > b.problem.Width {
		if err := b.rank(); err != nil {
			return err
		}
		chosen = b.chosen
		b.dropped = true
	}
	b.keep(chosen)
	if b.problem.Closest {
		if err := b.considerClosest(chosen); err != nil {
			return err
		}
	}
	b.monitor.stats.Stored += len(chosen)
	b.depth++
	return nil
}

// rank copies the candidates of least cost plus estimate to chosen. The least estimate breaks a tie.
func (b *beam) rank() error {
	b.ranked.Reset()
	for i := range b.candidates {
		c := &b.candidates[i]
		priority, _ := b.Add(c.total, c.estimate)
		b.ranked.Push(entry{Key: uint64(priority), Tie: b.ShortKey(c.estimate), Value: int32(i)})
	}
	b.chosen = b.chosen[:0]
	for i := range b.problem.Width {
		if err := b.monitor.PollInLoop(i); err != nil {
			return err
		}
		b.chosen = append(b.chosen, b.candidates[b.ranked.Pop().Value])
	}
	return nil
}

// keep makes routes of the chosen candidates. It has the space forget all other new nodes, those
// that were pruned or cut off too, so that they take no memory.
func (b *beam) keep(chosen []beamCandidate) {
	for i := range b.candidates {
		b.latest.Items[b.candidates[i].slot] = b.candidates[i].previous
	}
	b.slots = b.slots[:0]
	for i := range chosen {
		b.slots = append(b.slots, chosen[i].slot)
	}
	hasOthers := len(chosen) < max(len(b.candidates), b.space.size()-b.keptSlots)
	if hasOthers && !b.space.layout.IsNumbered {
		b.problem.front.Forget(b.keptSlots, b.slots)
	}
	for i, slot := range b.slots {
		chosen[i].slot = slot
		b.routes = append(b.routes, chosen[i].route)
		b.latest.Set(b.space.size(), slot, int32(len(b.routes)))
	}
	b.candidates = b.candidates[:0]
	b.keptSlots = b.space.size()
}

// considerClosest shows closest the candidates that have just been kept.
func (b *beam) considerClosest(chosen []beamCandidate) error {
	for i, c := range chosen {
		id := int32(b.next + i)
		if b.problem.IsGuided {
			b.closest.consider(id, c.estimate, c.total)
		} else if err := b.closest.estimateAndConsider(&b.task, id, c.slot, c.total); err != nil {
			return err
		}
	}
	return nil
}

// verdict says why the search has ended without a goal.
func (b *beam) verdict() error {
	if b.cutoffs.happened&tooDear != 0 && !b.readmits && !b.dropped {
		return handOver(func(t task) (engine, error) { return startBeam(t, true), nil })
	}
	// Any routes that are left are at MaxDepth. Their slots are kept, and so can be examined.
	b.cutoffs.tracked = maxSlots
	for ; b.next < len(b.routes); b.next++ {
		b.cutoffs.note(b.routes[b.next].slot, tooDeep)
	}
	err := b.cutoffs.verdict(b)
	if b.dropped && b.cutoffs.isFinal && b.cutoffs.hiding&tooDeep == 0 {
		return budget.Exceeded(budget.Width, strconv.Itoa(b.problem.Width))
	}
	return err
}

func (b *beam) route(id int32) route {
	if int(id) >= len(b.routes) {
		return b.candidates[int(id)-len(b.routes)].route
	}
	return b.routes[id]
}

func (b *beam) reached(slot int32) bool      { return b.latest.At(slot) != 0 }
func (b *beam) path() ([]Step, error)        { return b.pathTo(b, b.end) }
func (b *beam) closestPath() ([]Step, error) { return b.closest.path(&b.task, b) }

func (b *beam) bytes() int64 {
	return memory.Of(b.routes) + memory.Of(b.candidates) + b.latest.Bytes() + b.cutoffs.bytes()
}
