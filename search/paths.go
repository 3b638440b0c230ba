package search

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/pq"
)

// Paths yields the loop-free paths that q admits, cheapest first; stop after k
// for the k cheapest. Paths differ in their nodes, so parallel edges make no
// duplicates, and each ends at the first goal it meets. The heuristic must be
// admissible; Weight and Closest are ignored. Floating-point costs that differ by
// rounding alone may come in either order.
//
// It is Yen's algorithm (1971) with Lawler's partition (1972), run on a copy of the
// edges that one A* search lists. A backward tree of that copy gives a bound for
// each detour, so that only the promising ones are searched, with almost exact
// estimates. At worst a path takes one search per node of the one before.
//
// MaxExpanded, MaxMemory and Stats cover the A* search and the detours so far; an
// Observer sees the former. If there is no path at all, or a search fails, the error
// is the last thing yielded. It is [ErrChanged] after an edit of an [Editable] graph.
func (s *Searcher[N, C]) Paths(ctx context.Context, q Query[N, C]) iter.Seq2[Result[N, C], error] {
	return listPaths(ctx, s.graph, q, func(x *exploration[N, C], first []int) (pathSource, error) {
		return newYen(x, first, nil).next, nil
	})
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

// yen is the state of Yen's algorithm.
type yen[N comparable, C Cost] struct {
	*exploration[N, C]
	limit *C // if set, no dearer path is wanted

	prefixes prefixTree[C]
	bans     []ban
	queue    pq.Heap[part]
	queued   uint32
	last     part // the part whose path was given last

	toGoal     []Distance[C] // by vertex, within the copy
	growths    int32         // how often the copy has grown, and toGoal with it
	bannedBy   []int32       // by vertex, the head of the latest list of bans to hold it
	overflowed bool
}

func newYen[N comparable, C Cost](x *exploration[N, C], first []int, limit *C) *yen[N, C] {
	y := &yen[N, C]{exploration: x, limit: limit, prefixes: newPrefixTree(x.graph)}
	y.last = part{prefix: emptyPrefix, bans: none, best: y.prefixes.extend(emptyPrefix, first)}
	return y
}

// next is a pathSource.
func (y *yen[N, C]) next() ([]int, error) {
	if y.growths == 0 {
		if err := y.grow(); err != nil {
			return nil, err
		}
	}
	y.split(y.last)
	for y.queue.Len() > 0 && (y.limit == nil || y.queue.Min().Key <= num.Key(*y.limit)) {
		y.run.extra = y.bytes()
		if err := y.monitor.checkMemory(); err != nil {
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
			y.push(p, beyond, Distance[C]{}) // to be bounded anew
			err = y.grow()
		}
		if err != nil {
			return nil, err
		}
	}
	if y.limit == nil && (y.overflowed || y.isComplete() && y.engine.overflowed()) {
		return nil, ErrOverflow
	}
	return nil, nil
}

func (y *yen[N, C]) bytes() int64 {
	const queuedPartBytes = 32
	return y.prefixes.bytes() + memory.Of(y.bans) + int64(y.queue.Len())*queuedPartBytes +
		memory.Of(y.toGoal) + memory.Of(y.bannedBy) + y.inner.bytes()
}

// grow explores further, and finds each vertex's distance to a goal again. Growing by
// a fraction each time keeps the total work linear.
func (y *yen[N, C]) grow() error {
	if !y.isComplete() {
		if err := y.extend(y.expanded/3 + 16); err != nil {
			return err
		}
	}
	y.growths++
	g := y.graph
	y.toGoal = make([]Distance[C], len(g.vertices))
	y.bannedBy = slices.Repeat([]int32{none}, len(g.vertices))

	arcs := make([]arc, 0, len(g.edges))
	for from := range int32(len(g.vertices)) {
		edges, first := g.out(from)
		for i, e := range edges {
			arcs = append(arcs, arc{from: from, to: e.To, edge: first + i})
		}
	}
	in := groupArcs(len(g.vertices), arcs)
	reverse := &subgraphView[C]{len(g.vertices), func(dst []Edge[int32, C], to int32) []Edge[int32, C] {
		for _, a := range in.into(to) {
			dst = append(dst, Edge[int32, C]{To: a.from, Cost: g.edges[a.edge].Cost})
		}
		return dst
	}}
	overflowed, err := y.settleAll(reverse, g.goals, func(v int32, cost C) {
		y.toGoal[v] = Distance[C]{Cost: cost, Found: true}
	})
	for v := range y.toGoal {
		if overflowed && !y.toGoal[v].Found { // it may have a way that is merely too dear
			y.toGoal[v] = Distance[C]{Cost: num.Max[C](), Found: true}
		}
	}
	return err
}

// split divides the other paths of a solved part by where they leave its cheapest one.
func (y *yen[N, C]) split(p part) {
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
func (y *yen[N, C]) restrictTo(p part) (spur int32, cost C) {
	y.prefixes.mark(p.prefix)
	for b := p.bans; b != none; b = y.bans[b].next {
		y.bannedBy[y.bans[b].vertex] = p.bans
	}
	return y.prefixes.vertexOf(p.prefix), y.prefixes.costOf(p.prefix)
}

// allows reports whether a path of p, past its prefix, may go between two vertices.
func (y *yen[N, C]) allows(p part, from, to int32) bool {
	isSpur := from == y.prefixes.vertexOf(p.prefix)
	return !y.prefixes.isMarked(to) && (!isSpur || y.bannedBy[to] != p.bans)
}

// bound queues a part at a lower bound: its best first edge, and the cheapest way on from there.
func (y *yen[N, C]) bound(p part) {
	spur, base := y.restrictTo(p)
	edges, _ := y.graph.out(spur)
	var least Distance[C]
	hasWayOn := false
	for _, e := range edges {
		if !y.allows(p, spur, e.To) {
			continue
		}
		hasWayOn = true
		rest := y.toGoal[e.To]
		cost, _ := num.Add(base, e.Cost)
		cost, _ = num.Add(cost, rest.Cost)
		if rest.Found && (!least.Found || cost < least.Cost) {
			least = Distance[C]{Cost: cost, Found: true}
		}
	}
	if hasWayOn {
		y.push(p, bounded, least)
	}
}

// solve searches the copy for the cheapest path of a part, and queues the part again.
func (y *yen[N, C]) solve(p part) error {
	if err := y.monitor.check(); err != nil {
		return err
	}
	spur, base := y.restrictTo(p)
	g := y.graph
	view := &subgraphView[C]{len(g.vertices), func(dst []Edge[int32, C], from int32) []Edge[int32, C] {
		edges, _ := g.out(from)
		for _, e := range edges {
			if y.toGoal[e.To].Found && y.allows(p, from, e.To) {
				dst = append(dst, e)
			}
		}
		return dst
	}}
	q := Query[int32, C]{
		Starts:      []int32{spur},
		StartCosts:  []C{base},
		IsGoal:      func(v int32) bool { return g.vertices[v].isGoal },
		Estimate:    func(v int32) C { return y.toGoal[v].Cost },
		MaxCost:     y.problem.query.MaxCost,
		MaxMemory:   y.problem.query.MaxMemory,
		MaxExpanded: y.monitor.expansionsLeft(),
	}
	if maxDepth := y.problem.maxDepth; maxDepth < math.MaxInt {
		q.MaxDepth = new(maxDepth - y.prefixes.depthOf(p.prefix))
	}
	detour, err := y.searchCopy(view, &q)
	switch {
	case isVerdict(err):
		y.overflowed = y.overflowed || y.isComplete() && y.inner.engine.(ranked[int32, C]).overflowed()
		y.push(p, solved, Distance[C]{})
	case err != nil:
		return err
	default:
		p.best = y.prefixes.extendThrough(p.prefix, detour.Path[1:])
		y.push(p, solved, Distance[C]{Cost: detour.Cost, Found: true})
	}
	return nil
}

// searchCopy runs A* on a view of the copy, and counts its work as the query's own.
func (y *yen[N, C]) searchCopy(view *subgraphView[C], q *Query[int32, C]) (Result[int32, C], error) {
	res, err := y.inner.search(y.monitor.ctx, view, aStar[int32, C]{}, q)
	y.monitor.stats.Expanded += res.Stats.Expanded
	y.monitor.stats.Generated += res.Stats.Generated
	if y.inner.monitor.paused {
		if own := y.monitor.check(); own != nil { // in the terms of the caller's query
			return res, own
		}
	}
	return res, err
}

// push queues a part at the cost that the copy gives it, unless a cheaper path might lie
// beyond the frontier. A part that has no path is dropped.
func (y *yen[N, C]) push(p part, status partStatus, cost Distance[C]) {
	if !y.isComplete() && (!cost.Found || cost.Cost > y.frontier) {
		status = beyond
		cost = Distance[C]{Cost: y.frontier, Found: true}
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
	y.queue.Push(pq.Item[part]{Key: num.Key(cost.Cost), Tie: tie, Value: p})
}
