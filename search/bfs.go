package search

import (
	"context"
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/sparse"
)

// BFS finds a path with the fewest edges. See [Searcher.BFS].
func BFS[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N) (Result[N, C], error) {
	return once(ctx, g, bfs[N, C]{}, start, goal, Query[N, C]{})
}

// BFS finds a path with the fewest edges by breadth-first search (Moore, 1959),
// in O(V+E) time and O(V) memory.
func (s *Searcher[N, C]) BFS(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, bfs[N, C]{}, &q)
}

type bfs[N comparable, C Cost] struct{}

func (bfs[N, C]) findsCheapest() bool { return false }

func (bfs[N, C]) start(t task[N, C]) (engine[N, C], error) {
	if t.problem.limitsCost() {
		return startLabelSetting(t, byCost(t.problem), true), nil
	}
	return startBreadthFirst(t, t.problem.starts, t.problem.query.Closest), nil
}

// breadthFirst is the engine of BFS. Its queue keeps every node that it has reached.
type breadthFirst[N comparable, C Cost] struct {
	task[N, C]
	queue    []int32
	head     int     // the index in queue of the next node to expand
	levelEnd int     // the index of the first node that is deeper than that one
	depth    int     // of the nodes from head to levelEnd
	visited  []uint8 // by slot, 1 once it is queued; a byte, so that many fit the cache
	parents  []int32 // by slot, valid once it is queued
	cutoffs  cutoffs[N, C]
	end      int32 // the goal reached

	// Only some queries need what follows.
	steps        steps[C]
	totals       sparse.Array[C] // by slot, the cost of its route, if steps are kept
	seeksClosest bool
	considered   int // how many nodes of the queue closest has seen
	closest      closest[C]
}

func startBreadthFirst[N comparable, C Cost](t task[N, C], starts []Edge[int32, C], seeksClosest bool) *breadthFirst[N, C] {
	b := spareEngine[breadthFirst[N, C]](t.spares)
	b.task = t
	b.forget()
	b.reserve()
	b.cutoffs.reset(t, true)
	b.steps.reset(t.problem.needsSteps() || t.problem.limitsCost())
	b.totals.Reset()
	b.seeksClosest = seeksClosest
	b.considered = 0
	b.closest = closest[C]{}
	for _, start := range starts {
		if b.cutoffs.admitsStart(start) {
			b.enqueue(none, 0, start, start.Cost)
		}
	}
	b.head = 0
	b.levelEnd = len(b.queue)
	b.depth = 0
	return b
}

// advance tests a node for the goal on queueing it. That is safe because no later
// route has fewer edges, and it saves a whole level.
func (b *breadthFirst[N, C]) advance() error {
	for b.head < len(b.queue) {
		fresh, err := b.expandNext()
		if err != nil {
			return err
		}
		if goal := b.problem.onlyGoal; goal != none && !b.reached(goal) {
			continue
		}
		for _, slot := range fresh {
			if b.problem.isGoal(slot) {
				b.end = slot
				return nil
			}
		}
	}
	return b.cutoffs.verdict(b)
}

// expandNext expands the node at the head of the queue, and returns the slots that
// this queued.
func (b *breadthFirst[N, C]) expandNext() (fresh []int32, err error) {
	if b.seeksClosest {
		if err := b.considerClosest(); err != nil {
			return nil, err
		}
	}
	from := b.queue[b.head]
	known := len(b.queue)
	if !b.cutoffs.atMaxDepth(from, b.depth) {
		if b.monitor.due() {
			if err := b.monitor.admit(b, from); err != nil {
				return nil, err
			}
		}
		if err := b.expand(from); err != nil {
			return nil, err
		}
	}
	b.head++
	if b.head == b.levelEnd {
		b.levelEnd = len(b.queue)
		b.depth++
	}
	return b.queue[known:], nil
}

// expand queues the neighbours of a slot that are new.
func (b *breadthFirst[N, C]) expand(from int32) (err error) {
	var edges []Edge[int32, C]
	if space := b.space; space.direct { // the usual case of space.edges, written out to save a call
		edges = space.numbered.NumberedEdges(space.slotted, from)
		fit(&space.slotted, len(edges))
	} else {
		edges, err = space.edges(from)
		if err != nil {
			return err
		}
		b.reserve()
	}
	b.monitor.count(len(edges))
	if b.steps.kept {
		return b.enqueueChecked(from, edges)
	}

	known := len(b.queue)
	b.queue = slices.Grow(b.queue, len(edges))
	room := b.queue[known : known+len(edges)]
	count, dearest := unvisited(room, edges, b.visited)
	if dearest > num.Key(b.problem.maxCost) {
		return b.enqueueChecked(from, edges)
	}
	fresh := markVisited(room[:count], from, b.visited, b.parents)
	b.queue = b.queue[:known+len(fresh)]
	b.monitor.stats.Stored += len(fresh)
	return nil
}

// unvisited copies to dst the ends of the edges that are not yet queued, and returns
// how many there are. It does not check the costs, but returns the greatest num.Key
// among them, which is huge if any is negative, NaN or infinite.
//
// This is the hottest loop of BFS. It has no branch that depends on the data, and is
// kept out of its caller so that its variables stay in registers.
//
//go:noinline
func unvisited[C Cost](dst []int32, edges []Edge[int32, C], visited []uint8) (count, dearest uint64) {
	for _, e := range edges {
		dst[count] = e.To
		count += uint64(visited[e.To] ^ 1)
		dearest = max(dearest, num.Key(e.Cost))
	}
	return count, dearest
}

// markVisited gives slots their parent, and drops any that parallel edges have listed twice.
func markVisited(slots []int32, parent int32, visited []uint8, parents []int32) []int32 {
	count := 0
	for _, slot := range slots {
		if visited[slot] == 0 {
			visited[slot] = 1
			parents[slot] = parent
			slots[count] = slot
			count++
		}
	}
	return slots[:count]
}

// forget undoes the last search, in time proportional to the nodes that it queued.
func (b *breadthFirst[N, C]) forget() {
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
}

// reserve makes room for every slot that the space has given out.
func (b *breadthFirst[N, C]) reserve() {
	if size := b.space.size(); size > len(b.visited) {
		b.visited = sparse.Lengthen(b.visited, size)
		b.parents = sparse.Lengthen(b.parents, size)
	}
}

// enqueueChecked is the slow path of expand. It checks the cost of each edge.
func (b *breadthFirst[N, C]) enqueueChecked(from int32, edges []Edge[int32, C]) error {
	var base C
	if b.steps.kept {
		base = b.totals.Items[from]
	}
	for i, e := range edges {
		total, ok, err := b.cutoffs.follow(from, base, e)
		if err != nil {
			return err
		}
		if ok {
			b.enqueue(from, b.space.origin(i), e, total)
		}
	}
	return nil
}

// enqueue queues the end of an edge if it is new. Of parallel edges, the cheapest counts.
func (b *breadthFirst[N, C]) enqueue(parent, index int32, e Edge[int32, C], total C) {
	slot := e.To
	isNew := !b.reached(slot)
	if isNew {
		b.visited[slot] = 1
		b.parents[slot] = parent
		b.queue = append(b.queue, slot)
		b.monitor.stats.Stored++
	}
	if b.steps.kept && (isNew || b.parentOf(slot) == parent && e.Cost < b.steps.costOf(slot)) {
		b.steps.set(slot, parent, index, e.Cost, b.space.size())
		b.totals.Reserve(b.space.size())
		b.totals.Claim(slot)
		b.totals.Items[slot] = total
	}
}

// considerClosest shows closest the nodes that were queued since the last call.
func (b *breadthFirst[N, C]) considerClosest() error {
	for ; b.considered < len(b.queue); b.considered++ {
		if err := b.monitor.pollInLoop(b.considered); err != nil {
			return err
		}
		slot := b.queue[b.considered]
		estimate, err := b.problem.guide.estimate(b.space.node(slot))
		if err != nil {
			return err
		}
		b.closest.consider(slot, estimate, b.totals.Items[slot])
	}
	return nil
}

func (b *breadthFirst[N, C]) reached(slot int32) bool {
	return int(slot) < len(b.visited) && b.visited[slot] != 0
}

func (b *breadthFirst[N, C]) parentOf(slot int32) int32 { return b.parents[slot] }

func (b *breadthFirst[N, C]) visit(slot int32) Visit[N, C] {
	return b.paths.describe(slot, b.parentOf(slot), b.totals.Items[slot], b.depth)
}

func (b *breadthFirst[N, C]) path() (Result[N, C], error) {
	return b.paths.pathBy(b.paths.routeTo(b.end, b), &b.steps)
}

func (b *breadthFirst[N, C]) closestPath() (Result[N, C], error) {
	if !b.closest.found {
		return b.paths.pathOfFirstStart()
	}
	return b.paths.pathBy(b.paths.routeTo(b.closest.id, b), &b.steps)
}

func (b *breadthFirst[N, C]) bytes() int64 {
	const nodeBytes = 4 + 1 + 4 // in queue, visited and parents
	return nodeBytes*int64(len(b.queue)) + b.cutoffs.bytes() + b.steps.bySlot.Bytes() + b.totals.Bytes()
}

// waiting returns how many nodes are queued and not yet expanded.
func (b *breadthFirst[N, C]) waiting() int { return len(b.queue) - b.head }

func (b *breadthFirst[N, C]) wasCutOff() bool { return b.cutoffs.happened != 0 }
