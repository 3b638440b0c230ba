package search

import (
	"math"

	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
)

// A stack is the current path of a depth-first search, and the edges that are yet to be
// tried along it. DFS, iterative deepening and IDA* each drive one. It is explicit, so
// that a path may be of any length.
type stack[N comparable, C Cost] struct {
	task[N, C]
	table   transpositions[C]
	cutoffs cutoffs[N, C]

	// frames[0] is a root whose edges lead to the starts. The path is the rest.
	frames []frame[C]
	edges  []hop[C] // of every frame in turn
	// unexpanded is whether the engine has chosen to expand the last frame, and has yet to.
	unexpanded bool
}

// A frame is a node on the current path.
type frame[C Cost] struct {
	cost  C
	slot  int32
	slots int32 // the size of the space before its expansion
	first int   // the index in stack.edges of its first edge
	next  int   // and of the next one to try
}

// A candidate is a node that the current path could be extended to.
type candidate[C Cost] struct {
	slot  int32
	depth int32
	cost  C
}

// unboundedTable is the size of a table that remembers every node.
const unboundedTable = math.MaxInt32

// boundedTable returns the size of table that Query.TableSize asks for.
func boundedTable[N comparable, C Cost](t task[N, C]) int {
	const defaultSize, recordBytes = 1 << 20, 24
	size := int64(t.problem.query.TableSize)
	if size != 0 {
		t.problem.ignoreNumbers() // only hashed slots can be forgotten
	}
	if t.space.isNumbered() {
		return unboundedTable
	}
	if size == 0 {
		size = defaultSize
	}
	affordable := t.monitor.maxMemory / 2 / (t.space.table.BytesPerKey() + recordBytes)
	return int(min(max(size, 0), affordable, unboundedTable))
}

// reset empties s. A node is visited again by a better route in the measures given.
// Under FIFO every measure that has a limit counts too, as that decides the path.
func (s *stack[N, C]) reset(t task[N, C], byCost, byDepth bool, tableSize int) {
	s.task = t
	s.cutoffs.reset(t, !byCost)
	s.cutoffs.tracked = tableSize
	if p := t.problem; p.query.FIFO {
		byCost = byCost || p.limitsCost()
		byDepth = byDepth || p.limitsDepth()
	}
	s.table.reset(byCost, byDepth, tableSize)
	s.frames = s.frames[:0]
	s.unexpanded = false
	t.paths.trail.reset()
}

// beginRound begins a search from the starts.
func (s *stack[N, C]) beginRound() {
	s.table.round++
	s.table.best.Reserve(s.space.size())
	s.frames = append(s.frames[:0], frame[C]{slot: none})
	s.edges = s.edges[:0]
	for _, start := range s.problem.starts {
		if s.cutoffs.admitsStart(start) {
			s.edges = append(s.edges, hop[C]{slot: start.To, cost: start.Cost})
		}
	}
}

// next returns the next node worth visiting, or false at the end of the round. It first
// expands the node last entered, if the engine chose to.
func (s *stack[N, C]) next() (c candidate[C], ok bool, err error) {
	if s.unexpanded {
		if err := s.expand(); err != nil {
			return c, false, err
		}
	}
	for {
		depth := len(s.frames) - 1
		top := &s.frames[depth]
		if depth == 0 { // there may be many starts, and estimating them expands nothing
			if err := s.monitor.poll(); err != nil {
				return c, false, err
			}
		}
		for top.next < len(s.edges) {
			e := s.edges[top.next]
			top.next++
			cost, _ := num.Add(top.cost, e.cost)
			if !s.table.isCovered(e.slot, cost, int32(depth)) {
				return candidate[C]{slot: e.slot, depth: int32(depth), cost: cost}, true, nil
			}
		}
		if depth == 0 {
			return c, false, nil
		}
		s.retreat()
	}
}

// enter extends the path to a candidate, and reports whether that is a goal.
func (s *stack[N, C]) enter(c candidate[C]) (atGoal bool, err error) {
	var estimate C
	if s.problem.query.Closest {
		estimate, err = s.problem.guide.estimate(s.space.node(c.slot))
	}
	return err == nil && s.push(c, estimate), err
}

// push is enter for an engine that knows the candidate's estimate.
func (s *stack[N, C]) push(c candidate[C], estimate C) (atGoal bool) {
	if s.table.record(c.slot, c.cost, c.depth) {
		s.monitor.stats.Stored++
	}
	end := len(s.edges)
	s.frames = append(s.frames, frame[C]{cost: c.cost, slot: c.slot, slots: int32(s.space.size()), first: end, next: end})
	if s.problem.query.Closest {
		s.paths.considerWalk(s, len(s.frames)-1, estimate, c.cost)
	}
	return s.problem.isGoal(c.slot)
}

// expand lists the edges of the last frame that the limits allow.
func (s *stack[N, C]) expand() error {
	top := len(s.frames) - 1
	if s.monitor.due() {
		if err := s.monitor.admit(s, int32(top)); err != nil {
			return err
		}
	}
	s.unexpanded = false
	from := s.frames[top]
	edges, err := s.space.edges(from.slot)
	if err != nil {
		return err
	}
	s.monitor.count(len(edges))
	s.table.best.Reserve(s.space.size())
	for i, e := range edges {
		_, ok, err := s.cutoffs.follow(from.slot, from.cost, e)
		if err != nil {
			return err
		}
		if ok {
			s.edges = append(s.edges, hop[C]{slot: e.To, edge: s.space.origin(i), cost: e.Cost})
		}
	}
	return nil
}

// retreat takes the last node off the path, and forgets what the table has no room for.
func (s *stack[N, C]) retreat() {
	top := s.frames[len(s.frames)-1]
	s.frames = s.frames[:len(s.frames)-1]
	s.edges = s.edges[:top.first]
	s.table.leave(top.slot)
	s.paths.trail.retreatTo(len(s.frames) - 1)
	if keep := max(int(top.slots), s.table.size); keep < s.space.size() {
		s.space.forget(keep)
	}
}

// hopAt implements walker.
func (s *stack[N, C]) hopAt(index int) hop[C] {
	parent, child := s.frames[index], s.frames[index+1]
	best := s.edges[parent.next-1]
	for _, e := range s.edges[parent.first:child.first] {
		if e.slot == child.slot && e.cost < best.cost {
			best = e
		}
	}
	return best
}

func (s *stack[N, C]) visit(frame int32) Visit[N, C] {
	at := s.frames[frame]
	return s.paths.describe(at.slot, s.frames[frame-1].slot, at.cost, int(frame)-1)
}

func (s *stack[N, C]) path() (Result[N, C], error) {
	hops := s.paths.hops[:0]
	for i := range len(s.frames) - 1 {
		hops = append(hops, s.hopAt(i))
	}
	s.paths.hops = hops
	return s.paths.result(hops)
}

func (s *stack[N, C]) closestPath() (Result[N, C], error) { return s.paths.closestWalk() }

func (s *stack[N, C]) bytes() int64 {
	return s.table.bytes() + s.cutoffs.bytes() + memory.Of(s.frames) + memory.Of(s.edges)
}

// widenIfNeeded is called by an iterative search at the end of a round.
//
// Such a search begins by revisiting nodes only for the measure that it deepens in, as
// it would with no limit. If a limit in the other measure has cut a route off, and a
// route that was better in that one was turned away, it must begin again and count both.
// It reports whether it has done so.
func (s *stack[N, C]) widenIfNeeded() bool {
	cut, table := s.cutoffs.happened, &s.table
	missedDepth := !table.byDepth && cut&tooDeep != 0 && table.missedShallower
	missedCost := !table.byCost && cut&tooDear != 0 && table.missedCheaper
	if !missedDepth && !missedCost {
		return false
	}
	table.reset(true, true, table.size)
	s.cutoffs.reset(s.task, s.cutoffs.saturates)
	s.cutoffs.tracked = table.size
	return true
}
