package engine

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/pq"
)

// Paths yields the loop-free paths, cheapest first, and last any error.
func Paths(ctx context.Context, r *Run, yield func(Result, error) bool) {
	r.listPaths(ctx, func(x *exploration, first []int) (pathSource, error) {
		return newYen(x, first, Distance{}).next, nil
	}, yield)
}

// A part is the set of paths that begin with a prefix and do not go on to a banned
// vertex. The parts in the queue are disjoint, and hold every path not yet given.
type part struct {
	prefix int32 // in the prefix tree
	bans   int32 // the head of a list in yen.bans, or none
	status partStatus
	best   int32 // if solved, its cheapest path in the prefix tree
	bounds int32 // the value of yen.growths when its key was worked out
}

// A partStatus says what a part's key in the queue is. Among equal keys, the first
// status goes first.
type partStatus uint8

const (
	solved  partStatus = iota // the cost of its cheapest path
	bounded                   // a lower bound within the copy
	beyond                    // the frontier, as the copy holds no cheaper path of this part
)

type ban struct{ vertex, next int32 }

// yen is Yen's algorithm (1971) with Lawler's partition (1972), run on a copy of the edges that one
// A* search lists. A backward tree of that copy gives a bound for each detour, so that only the
// promising ones are searched, with almost exact estimates.
type yen struct {
	*exploration
	limit Distance // if found, no dearer path is wanted

	prefixes prefixTree
	bans     []ban
	queue    pq.Heap[part]
	queued   uint32
	last     part // the part whose path was given last

	toGoal     []Distance // by vertex, within the copy
	growths    int32      // how often the copy has grown, and toGoal with it
	bannedBy   []int32    // by vertex, the head of the latest list of bans to hold it
	overflowed bool
	listed     []Edge // a buffer for the edges of one vertex
}

func newYen(x *exploration, first []int, limit Distance) *yen {
	y := &yen{exploration: x, limit: limit, prefixes: newPrefixTree(x.graph)}
	y.last = part{prefix: emptyPrefix, bans: none, best: y.prefixes.extend(emptyPrefix, first)}
	return y
}

// next is a pathSource.
func (y *yen) next() ([]int, error) {
	if y.growths == 0 {
		if err := y.grow(); err != nil {
			return nil, err
		}
	}
	y.split(y.last)
	for y.queue.Len() > 0 && (!y.limit.Found || Cost(y.queue.Min().Key) <= y.limit.Cost) {
		if err := y.monitor.hold(y.bytes()); err != nil {
			return nil, err
		}
		var err error
		switch p := y.queue.Pop().Value; {
		case p.status == solved:
			y.last = p
			return y.prefixes.edgesOf(p.best), nil
		case p.bounds != y.growths:
			y.bound(p)
		case p.status == bounded:
			err = y.solve(p)
		default:
			y.push(p, beyond, Distance{}) // to be bounded anew
			err = y.grow()
		}
		if err != nil {
			return nil, err
		}
	}
	if !y.limit.Found && (y.overflowed || y.engine.isExhausted() && y.engine.overflowed()) {
		return nil, ErrOverflow
	}
	return nil, nil
}

func (y *yen) bytes() int64 {
	const queuedPartBytes = 32
	return y.prefixes.bytes() + memory.Of(y.bans) + int64(y.queue.Len())*queuedPartBytes +
		memory.Of(y.toGoal) + memory.Of(y.bannedBy) + y.inner.bytes()
}

// grow explores further, and finds each vertex's distance to a goal again. Growing by
// a fraction each time keeps the total work linear.
func (y *yen) grow() error {
	if !y.engine.isExhausted() {
		if err := y.extend(y.expanded/3 + 16); err != nil {
			return err
		}
	}
	y.growths++
	g := y.graph
	y.toGoal = make([]Distance, len(g.vertices))
	y.bannedBy = slices.Repeat([]int32{none}, len(g.vertices))

	into := csr.New(len(g.vertices), g.reversedArcs)
	reverse := func(to int32) ([]Edge, error) { return into.Out(to), nil }
	y.inner.pose(reverse, g.goals, y.problem.MaxMemory)
	overflowed, err := y.inner.settleAll(y.monitor.Ctx, func(v int32, cost Cost) {
		y.toGoal[v] = Distance{Cost: cost, Found: true}
	})
	for v := range y.toGoal {
		if overflowed && !y.toGoal[v].Found { // it may have a way that is merely too dear
			y.toGoal[v] = Distance{Cost: y.Max, Found: true}
		}
	}
	return err
}

// split divides the other paths of a solved part by where they leave its cheapest one.
func (y *yen) split(p part) {
	for link := p.best; link != p.prefix; link = y.prefixes.parentOf(link) {
		prefix := y.prefixes.parentOf(link)
		taken := ban{vertex: y.prefixes.vertexOf(link), next: none}
		if prefix == p.prefix {
			taken.next = p.bans
		}
		y.bans = append(y.bans, taken)
		y.bound(part{prefix: prefix, bans: int32(len(y.bans) - 1)})
	}
}

// restrictTo makes allows answer for the paths of p, and returns where they branch off.
func (y *yen) restrictTo(p part) (spur int32, cost Cost) {
	y.prefixes.mark(p.prefix)
	for b := p.bans; b != none; b = y.bans[b].next {
		y.bannedBy[y.bans[b].vertex] = p.bans
	}
	return y.prefixes.vertexOf(p.prefix), y.prefixes.costOf(p.prefix)
}

// allows reports whether a path of p, past its prefix, may go between two vertices.
func (y *yen) allows(p part, from, to int32) bool {
	isSpur := from == y.prefixes.vertexOf(p.prefix)
	return !y.prefixes.isMarked(to) && (!isSpur || y.bannedBy[to] != p.bans)
}

// bound queues a part at a lower bound: its best first edge, and the cheapest way on from there.
func (y *yen) bound(p part) {
	spur, base := y.restrictTo(p)
	edges, _ := y.graph.out(spur)
	var least Distance
	hasWayOn := false
	for _, e := range edges {
		if !y.allows(p, spur, e.To) {
			continue
		}
		hasWayOn = true
		rest := y.toGoal[e.To]
		cost, _ := y.Add(base, e.Cost)
		cost, _ = y.Add(cost, rest.Cost)
		if rest.Found && (!least.Found || cost < least.Cost) {
			least = Distance{Cost: cost, Found: true}
		}
	}
	if hasWayOn {
		y.push(p, bounded, least)
	}
}

// solve searches the copy for the cheapest path of a part, and queues the part again.
func (y *yen) solve(p part) error {
	if err := y.monitor.check(); err != nil {
		return err
	}
	spur, base := y.restrictTo(p)
	g := y.graph
	list := func(from int32) ([]Edge, error) {
		y.listed = y.listed[:0]
		edges, _ := g.out(from)
		for _, e := range edges {
			if y.toGoal[e.To].Found && y.allows(p, from, e.To) {
				y.listed = append(y.listed, e)
			}
		}
		return y.listed, nil
	}
	q := y.inner.pose(list, []int32{spur}, y.problem.MaxMemory)
	q.StartCosts = []Cost{base}
	q.HasIsGoal = true
	q.IsGuided = true
	q.Estimate = func(v int32) Cost { return y.toGoal[v].Cost }
	q.LimitsCost = y.problem.LimitsCost
	q.MaxCost = y.problem.MaxCost
	q.LimitsDepth = y.problem.LimitsDepth && y.problem.MaxDepth < math.MaxInt
	if q.LimitsDepth {
		q.MaxDepth = y.problem.MaxDepth - y.prefixes.depthOf(p.prefix)
	}
	q.MaxExpanded = y.monitor.expansionsLeft()

	detour, err := y.inner.run.Find(y.monitor.Ctx, AStar)
	y.monitor.stats.Expanded += detour.Stats.Expanded
	y.monitor.stats.Generated += detour.Stats.Generated
	if err == nil {
		p.best = y.prefixes.extendThrough(p.prefix, detour.Path[1:])
		y.push(p, solved, Distance{Cost: detour.Path[len(detour.Path)-1].Total, Found: true})
		return nil
	}
	if e, ok := y.inner.run.engine.(ranked); ok && e.isExhausted() {
		y.overflowed = y.overflowed || y.engine.isExhausted() && e.overflowed()
		y.push(p, solved, Distance{})
		return nil
	}
	return cmp.Or(y.monitor.check(), err) // a limit in the terms of the caller's query, if that is the cause
}

// push queues a part at the cost that the copy gives it, unless a cheaper path might lie
// beyond the frontier. A part that has no path is dropped.
func (y *yen) push(p part, status partStatus, cost Distance) {
	if !y.engine.isExhausted() && (!cost.Found || cost.Cost > y.frontier) {
		status = beyond
		cost = Distance{Cost: y.frontier, Found: true}
	}
	if !cost.Found {
		return
	}
	p.status = status
	p.bounds = y.growths
	y.queued++
	// Among equals the latest goes first, as its prefix is nearest to the one marked.
	const serialBits = 30
	tie := uint32(status)<<serialBits | ^y.queued&(1<<serialBits-1)
	y.queue.Push(pq.Item[part]{Key: uint64(cost.Cost), Tie: tie, Value: p})
}
