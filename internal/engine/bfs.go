package engine

import (
	"slices"

	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/sparse"
)

// BFS is breadth-first search.
var BFS = &Algorithm{start: startBFS}

func startBFS(t task) (engine, error) {
	if t.problem.LimitsCost {
		return startShallowestFirst(t), nil
	}
	b := startBreadthFirst(t, t.problem.starts, t.problem.Closest)
	b.lookout = t.problem.onlyGoal
	return b, nil
}

// breadthFirst is the engine of BFS (Moore, 1959). It expands nodes in the order in which it
// reached them, so it finds a path of the fewest edges, in O(V+E) time.
//
// Its queue keeps every node that it has reached, and a route's id is its place there. The children
// of a node follow one another in the queue, so where they end is all it needs to know of parents.
type breadthFirst struct {
	task
	queue    []int32
	starts   int     // how many of its first nodes are starts
	ends     []int32 // for each node that has been expanded, the place after its last child
	levelEnd int     // the place of the first node that is deeper than the next to be expanded
	depth    int     // of the next to be expanded
	visited  []uint8 // by slot, 1 once it is queued; a byte, so that many fit the cache
	cutoffs  cutoffs
	end      int32 // the place of the goal reached

	readsRows    bool  // whether the edges are in rows with Targets, and need no checks
	lookout      int32 // the one slot whose queueing matters to the caller of expandNext, or none
	callsNothing bool  // whether the search runs none of the caller's code

	// Only some queries need what follows.
	steps        steps
	totals       []Cost // by place, the cost of its route, if steps are kept
	seeksClosest bool
	considered   int // how many nodes of the queue closest has seen
	closest      closest
}

func startBreadthFirst(t task, starts []Edge, seeksClosest bool) *breadthFirst {
	p := t.problem
	b := spareEngine[breadthFirst](t.spares)
	b.task = t
	b.forget()
	b.visited = sparse.Lengthen(b.visited, t.space.size())
	b.cutoffs.reset(t, true)
	b.steps.reset(p.needsSteps() || p.LimitsCost)
	b.readsRows = t.space.rows != nil && t.space.rows.Targets != nil && t.space.rows.Dearest <= t.Max && !b.steps.kept
	b.callsNothing = t.space.rows != nil && !p.HasIsGoal && !seeksClosest
	b.lookout = none
	if b.readsRows { // expandRows needs room for every node, and for the target that it does not keep
		b.queue = sparse.Lengthen(b.queue, t.space.size()+1)[:0]
		b.ends = sparse.Lengthen(b.ends, t.space.size())[:0]
	}
	b.seeksClosest = seeksClosest
	b.considered = 0
	b.closest = closest{}

	_ = b.enqueueChecked(none, 0, starts) // set-up has refused a bad cost
	b.monitor.stats.Stored += len(b.queue)
	b.starts = len(b.queue)
	b.levelEnd = len(b.queue)
	b.depth = 0
	return b
}

// advance tests a node for the goal on queueing it. That is safe because no later
// route has fewer edges, and it saves a whole level.
func (b *breadthFirst) advance() error {
	for b.waiting() > 0 {
		known := len(b.queue)
		if err := b.expandNext(); err != nil {
			return err
		}
		if b.lookout != none && b.visited[b.lookout] == 0 {
			continue
		}
		for place := known; place < len(b.queue); place++ {
			if b.problem.isGoal(b.queue[place]) {
				b.end = int32(place)
				return nil
			}
		}
	}
	return b.cutoffs.verdict(b)
}

// waiting returns how many nodes are queued and not yet expanded.
func (b *breadthFirst) waiting() int { return len(b.queue) - len(b.ends) }

// expandNext queues the new neighbours of the first node that waits.
func (b *breadthFirst) expandNext() (err error) {
	if b.seeksClosest {
		if err := b.considerClosest(); err != nil {
			return err
		}
	}
	place, known := len(b.ends), len(b.queue)
	if b.cutoffs.atMaxDepth(b.queue[place], b.depth) {
		b.ends = append(b.ends, int32(known))
	} else {
		if b.monitor.isCountedDown() || !b.callsNothing && b.monitor.due() {
			if err := b.monitor.admit(b, int32(place)); err != nil {
				return err
			}
		}
		if b.readsRows {
			b.expandRows()
		} else {
			err = b.expandListed(place)
		}
	}
	b.monitor.stats.Stored += len(b.queue) - known
	if len(b.ends) == b.levelEnd {
		b.levelEnd = len(b.queue)
		b.depth++
	}
	return err
}

// expandRows expands the next node from the rows. If there is a lookout, it goes on with the rest of the
// level, until that is reached or the monitor is due.
func (b *breadthFirst) expandRows() {
	queue, count, visited := b.queue[:cap(b.queue)], len(b.queue), b.visited
	for {
		rows, from := b.space.rows, queue[len(b.ends)]
		targets := rows.Targets[rows.First[from]:rows.First[from+1]]
		b.monitor.count(len(targets))
		count = visit(queue, count, targets, visited)
		b.ends = b.ends[:len(b.ends)+1]
		b.ends[len(b.ends)-1] = int32(count)
		if b.lookout == none || visited[b.lookout] != 0 || len(b.ends) == b.levelEnd || b.monitor.isCountedDown() {
			b.queue = b.queue[:count]
			return
		}
	}
}

// expandListed asks the space for the edges of the node at a place, and queues their new ends.
func (b *breadthFirst) expandListed(place int) error {
	from := b.queue[place]
	edges, err := b.space.edges(from)
	if err != nil {
		return err
	}
	if size := b.space.size(); size > len(b.visited) {
		b.visited = sparse.Lengthen(b.visited, size)
	}
	b.monitor.count(len(edges))
	if cap(b.queue)-len(b.queue) < len(edges) {
		b.queue = slices.Grow(b.queue, len(edges))
	}
	room := b.queue[len(b.queue):cap(b.queue)]
	switch count, dearest := unvisited(room, edges, b.visited); {
	case b.steps.kept:
		err = b.enqueueChecked(from, b.totals[place], edges)
	case dearest > b.Max:
		err = b.enqueueChecked(from, 0, edges)
	default:
		b.queue = b.queue[:len(b.queue)+visit(room, 0, room[:count], b.visited)] // parallel edges may list a slot twice
	}
	b.ends = append(b.ends, int32(len(b.queue)))
	return err
}

// visit marks some slots as visited, and adds those that were not to the count that a queue holds.
// This is the hottest loop of BFS. It has no branch that depends on the data: it writes each slot,
// and keeps it only if it is new.
func visit(queue []int32, count int, slots []int32, visited []uint8) int {
	for _, slot := range slots {
		queue[count] = slot
		count += 1 - int(visited[slot])
		visited[slot] = 1
	}
	return count
}

// unvisited copies to dst the ends of the edges that are not yet visited, and returns how many
// there are. It does not check the costs, but returns the greatest, which is huge if any is
// negative, NaN or infinite.
//
//go:noinline
func unvisited(dst []int32, edges []Edge, visited []uint8) (count int, dearest Cost) {
	for _, e := range edges {
		dst[count] = e.To
		count += 1 - int(visited[e.To])
		dearest = max(dearest, e.Cost)
	}
	return count, dearest
}

// enqueueChecked queues the new ends of some edges, from a slot reached at base. It checks the
// cost of each, and keeps their steps if need be. Of parallel edges, the cheapest counts.
func (b *breadthFirst) enqueueChecked(from int32, base Cost, edges []Edge) error {
	const justNow = 2 // in visited, until all the edges have been seen
	known := len(b.queue)
	for i, e := range edges {
		_, ok, err := b.cutoffs.follow(from, base, e)
		if err != nil {
			return err
		}
		isNew := ok && b.visited[e.To] == 0
		if isNew {
			b.visited[e.To] = justNow
			b.queue = append(b.queue, e.To)
		}
		if b.steps.kept && ok && b.visited[e.To] == justNow && (isNew || b.Less(e.Cost, b.steps.bySlot.Items[e.To].cost)) {
			b.steps.set(b.space, from, i, e)
		}
	}
	for _, slot := range b.queue[known:] {
		b.visited[slot] = 1
		if b.steps.kept {
			total, _ := b.Add(base, b.steps.bySlot.Items[slot].cost)
			b.totals = append(b.totals, total)
		}
	}
	return nil
}

// forget undoes the last search, in time proportional to the nodes that it queued.
func (b *breadthFirst) forget() {
	const clearSpeedup = 64 // clearing a whole array is about this much quicker for each byte
	if len(b.queue) > len(b.visited)/clearSpeedup {
		clear(b.visited)
	} else {
		for _, slot := range b.queue {
			b.visited[slot] = 0
		}
	}
	b.visited = b.visited[:0]
	b.queue = b.queue[:0]
	b.ends = b.ends[:0]
	b.totals = b.totals[:0]
}

// considerClosest shows closest the nodes that were queued since the last call.
func (b *breadthFirst) considerClosest() error {
	for ; b.considered < len(b.queue); b.considered++ {
		place := b.considered
		if err := b.monitor.PollInLoop(place); err != nil {
			return err
		}
		if err := b.closest.estimateAndConsider(&b.task, int32(place), b.queue[place], b.totals[place]); err != nil {
			return err
		}
	}
	return nil
}

func (b *breadthFirst) reached(slot int32) bool {
	return int(slot) < len(b.visited) && b.visited[slot] != 0
}

func (b *breadthFirst) route(place int32) route {
	r := b.steps.routeTo(b.queue[place])
	r.parent = none
	if int(place) >= b.starts {
		parent, _ := slices.BinarySearch(b.ends, place+1) // the first whose children end after place
		r.parent = int32(parent)
	}
	if b.steps.kept {
		r.total = b.totals[place]
	}
	return r
}

func (b *breadthFirst) path() ([]Step, error) {
	if b.steps.kept {
		return b.pathTo(b, b.end)
	}
	return b.priceAndAddUp(b.hopsTo(b, b.end))
}

func (b *breadthFirst) closestPath() ([]Step, error) { return b.closest.path(&b.task, b) }

func (b *breadthFirst) bytes() int64 {
	const nodeBytes = 4 + 4 + 1 // in queue, ends and visited
	return nodeBytes*int64(len(b.queue)) + b.cutoffs.bytes() + b.steps.bySlot.Bytes() + memory.Of(b.totals)
}
