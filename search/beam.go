package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/internal/sparse"
)

// Beam finds some path in a graph too large to search in full (Lowerre, 1976). It is BFS
// that keeps, at each depth, only the width nodes of least cost plus estimate, and never a
// node that it has kept before. A [Query.Weight] multiplies the estimates.
//
// It takes O(width·d·b) time and O(width·(d+b)) memory. A wider beam tends to find a shorter
// path, but nothing is promised of that. If it runs out of nodes after dropping any, the
// error is a [LimitError] for [LimitWidth], never [ErrNoPath].
func (s *Searcher[N, C]) Beam(ctx context.Context, q Query[N, C], width int) (Result[N, C], error) {
	return s.search(ctx, beam[N, C]{width: width}, &q)
}

type beam[N comparable, C Cost] struct {
	width int
	// readmits is whether a cheaper route brings back a node that was kept before. That
	// matters only once MaxCost has cut a route off.
	readmits bool
}

func (beam[N, C]) findsCheapest() bool { return false }

func (a beam[N, C]) start(t task[N, C]) (engine[N, C], error) {
	if a.width < 1 {
		return nil, fmt.Errorf("%w: the width of a beam is %d, and must be at least 1", ErrBadQuery, a.width)
	}
	b := spareEngine[beamSearch[N, C]](t.spares)
	b.task = t
	b.beam = a
	b.routes = b.routes[:0]
	b.latest.Reset()
	b.cutoffs.reset(t, true)
	b.cutoffs.tracked = 0 // the slots of nodes that are dropped will be reused
	b.beamProgress = beamProgress[C]{depth: -1, unseeded: t.problem.starts, keptSlots: t.space.size(), end: none}
	return b, nil
}

// beamSearch is the engine of beam search.
type beamSearch[N comparable, C Cost] struct {
	task[N, C]
	beam[N, C]
	beamProgress[C]

	// routes holds the layers that were kept, and then the candidates for the next.
	routes  []beamRoute[C]
	latest  sparse.Array[int32] // by slot, one more than the index of its latest route, or 0
	cutoffs cutoffs[N, C]

	// Buffers for choosing a layer.
	ranked pq.Heap[int32]
	chosen []beamRoute[C]
	nodes  []N
}

// beamProgress is how far a beam search has got.
type beamProgress[C Cost] struct {
	unseeded  []Edge[int32, C] // the starts that are not yet candidates
	depth     int              // of the layer that is being expanded
	next      int              // the index of the next route in that layer
	layerEnd  int              // the index of the first candidate
	keptSlots int              // how many slots there were before the candidates
	dropped   bool             // whether the width has ruled out a candidate
	end       int32            // the cheapest candidate that ends at a goal, or none
	closest   closest[C]
}

// A beamRoute is one route to a node: its last hop, and the route that it extends.
type beamRoute[C Cost] struct {
	hop[C]
	total    C     // the cost of the whole route
	estimate C     // weighted
	parent   int32 // an index of routes, or none
	previous int32 // what latest held for its slot before, to be restored if it is dropped
}

func (b *beamSearch[N, C]) advance() error {
	if err := b.offerStarts(); err != nil {
		return err
	}
	for b.end == none {
		if b.next == b.layerEnd {
			if err := b.chooseLayer(); err != nil {
				return err
			}
			if b.next == b.layerEnd || b.depth == b.problem.maxDepth {
				return b.verdict()
			}
		}
		if b.monitor.due() {
			if err := b.monitor.admit(b, int32(b.next)); err != nil {
				return err
			}
		}
		if err := b.expand(int32(b.next)); err != nil {
			return err
		}
		b.next++
	}
	return nil
}

func (b *beamSearch[N, C]) offerStarts() error {
	for len(b.unseeded) > 0 {
		start := b.unseeded[0]
		if b.cutoffs.admitsStart(start) {
			if err := b.offer(none, hop[C]{slot: start.To, cost: start.Cost}, start.Cost); err != nil {
				return err
			}
		}
		b.unseeded = b.unseeded[1:]
		if err := b.monitor.poll(); err != nil {
			return err
		}
	}
	return nil
}

// expand offers the routes that extend one in the layer.
func (b *beamSearch[N, C]) expand(id int32) error {
	from := b.routes[id]
	edges, err := b.space.edges(from.slot)
	if err != nil {
		return err
	}
	b.monitor.count(len(edges))
	for i, e := range edges {
		total, ok, err := b.cutoffs.follow(from.slot, from.total, e)
		if ok {
			err = b.offer(id, hop[C]{slot: e.To, edge: b.space.origin(i), cost: e.Cost}, total)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// offer makes a route a candidate, unless its node has a better one. A node has at most
// one place among the candidates.
func (b *beamSearch[N, C]) offer(parent int32, last hop[C], total C) (err error) {
	b.latest.Reserve(b.space.size())
	route := beamRoute[C]{hop: last, total: total, parent: parent, previous: b.latest.Items[last.slot]}
	id := route.previous - 1
	isCheaper := id == none || total < b.routes[id].total
	switch {
	case !isCheaper:
		return nil
	case int(id) >= b.layerEnd: // the node is a candidate already
		route.estimate = b.routes[id].estimate
		route.previous = b.routes[id].previous
		b.routes[id] = route
	case id == none || b.readmits:
		route.estimate, err = b.estimate(last.slot)
		if err != nil || num.IsInf(route.estimate) {
			return err
		}
		id = b.add(route)
	default:
		return nil
	}
	if b.problem.isGoal(last.slot) && (b.end == none || total < b.routes[b.end].total) {
		b.end = id
	}
	return nil
}

func (b *beamSearch[N, C]) estimate(slot int32) (C, error) {
	if !b.problem.guide.sound {
		return 0, nil
	}
	h, err := b.problem.guide.estimate(b.space.node(slot))
	return weigh(h, cmp.Or(b.problem.query.Weight, 1)), err
}

func (b *beamSearch[N, C]) add(route beamRoute[C]) (id int32) {
	b.routes = append(b.routes, route)
	b.latest.Claim(route.slot)
	b.latest.Items[route.slot] = int32(len(b.routes))
	return int32(len(b.routes) - 1)
}

// chooseLayer makes the best candidates the next layer.
func (b *beamSearch[N, C]) chooseLayer() error {
	if len(b.routes) > maxSlots {
		return tooManyNodes(b.bytes())
	}
	candidates := b.routes[b.layerEnd:]
	switch {
	case len(candidates) > b.width:
		if err := b.rank(); err != nil {
			return err
		}
		b.dropped = true
		b.keepChosen()
	case len(candidates) < b.space.size()-b.keptSlots: // nodes that were pruned or cut off have slots too
		b.chosen = append(b.chosen[:0], candidates...)
		b.keepChosen()
	}
	if b.problem.query.Closest {
		if err := b.considerClosest(); err != nil {
			return err
		}
	}
	b.monitor.stats.Stored += len(b.routes) - b.layerEnd
	b.layerEnd = len(b.routes)
	b.keptSlots = b.space.size()
	b.depth++
	return nil
}

// rank copies the candidates of least cost plus estimate to chosen. The least estimate breaks a tie.
func (b *beamSearch[N, C]) rank() error {
	b.ranked.Reset()
	for id := b.layerEnd; id < len(b.routes); id++ {
		route := &b.routes[id]
		priority, _ := num.Add(route.total, route.estimate)
		b.ranked.Push(entry{Key: num.Key(priority), Tie: num.ShortKey(route.estimate), Value: int32(id)})
	}
	b.chosen = b.chosen[:0]
	for i := range b.width {
		if err := b.monitor.pollInLoop(i); err != nil {
			return err
		}
		b.chosen = append(b.chosen, b.routes[b.ranked.Pop().Value])
	}
	return nil
}

// keepChosen forgets every candidate, so that none takes memory in the space, and then
// adds the chosen ones again.
func (b *beamSearch[N, C]) keepChosen() {
	for _, route := range b.chosen {
		b.nodes = append(b.nodes, b.space.node(route.slot))
	}
	for _, route := range b.routes[b.layerEnd:] {
		b.latest.Items[route.slot] = route.previous
	}
	b.routes = b.routes[:b.layerEnd]
	b.space.forget(b.keptSlots)
	for i, route := range b.chosen {
		route.slot, _ = b.space.slot(&b.nodes[i])
		b.add(route)
	}
	clear(b.nodes)
	b.nodes = b.nodes[:0]
}

// considerClosest shows closest the layer that has just been chosen.
func (b *beamSearch[N, C]) considerClosest() error {
	for id := b.layerEnd; id < len(b.routes); id++ {
		route := &b.routes[id]
		estimate := route.estimate
		if !b.problem.guide.sound {
			var err error
			estimate, err = b.problem.guide.estimate(b.space.node(route.slot))
			if err != nil {
				return err
			}
		}
		b.closest.consider(int32(id), estimate, route.total)
	}
	return nil
}

// verdict says why the search has ended without a goal.
func (b *beamSearch[N, C]) verdict() error {
	if b.cutoffs.happened&tooDear != 0 && !b.readmits && !b.dropped {
		return handOver[N, C]{beam[N, C]{width: b.width, readmits: true}}
	}
	// Any routes that are left are at MaxDepth. Their slots are kept, and so can be examined.
	b.cutoffs.tracked = maxSlots
	for ; b.next < b.layerEnd; b.next++ {
		b.cutoffs.note(b.routes[b.next].slot, tooDeep)
	}
	err := b.cutoffs.verdict(b)
	if b.dropped && isVerdict(err) && b.cutoffs.hiding&tooDeep == 0 {
		return limitError(LimitWidth, b.width)
	}
	return err
}

func (b *beamSearch[N, C]) reached(slot int32) bool {
	return int(slot) < len(b.latest.Items) && b.latest.Items[slot] != 0
}

func (b *beamSearch[N, C]) visit(id int32) Visit[N, C] {
	route := &b.routes[id]
	parent := none
	if route.parent != none {
		parent = b.routes[route.parent].slot
	}
	return b.paths.describe(route.slot, parent, route.total, b.depth)
}

func (b *beamSearch[N, C]) path() (Result[N, C], error) { return b.pathTo(b.end) }

func (b *beamSearch[N, C]) closestPath() (Result[N, C], error) {
	if !b.closest.found {
		return b.paths.pathOfFirstStart()
	}
	return b.pathTo(b.closest.id)
}

func (b *beamSearch[N, C]) pathTo(id int32) (Result[N, C], error) {
	hops := b.paths.hops[:0]
	for ; id != none; id = b.routes[id].parent {
		hops = append(hops, b.routes[id].hop)
	}
	slices.Reverse(hops)
	b.paths.hops = hops
	return b.paths.result(hops)
}

func (b *beamSearch[N, C]) bytes() int64 {
	return memory.Of(b.routes) + b.latest.Bytes() + b.cutoffs.bytes()
}
