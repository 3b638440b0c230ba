package engine

import (
	"math"

	"github.com/pathfinder/pathfinder/internal/memory"
)

// A stack is the current path of a depth-first search, and the edges that are yet to be
// tried along it. DFS, iterative deepening and IDA* each drive one. It is explicit, so
// that a path may be of any length.
type stack struct {
	task
	table   transpositions
	cutoffs cutoffs
	trail   trail

	// frames[0] is a root whose edges lead to the starts. The path is the rest.
	frames []frame
	edges  []hop // of every frame in turn
	// unexpanded is whether the engine has chosen to expand the last frame, and has yet to.
	unexpanded bool
}

// A frame is a node on the current path.
type frame struct {
	cost  Cost
	slot  int32
	slots int32 // the size of the space before its expansion
	first int   // the index in stack.edges of its first edge
	next  int   // and of the next one to try
}

// A candidate is a node that the current path could be extended to.
type candidate struct {
	slot  int32
	depth int32
	cost  Cost
}

// unboundedTable is the size of a table that remembers every node.
const unboundedTable = math.MaxInt32

// boundedTable returns the size of table that Query.TableSize asks for.
func (t *task) boundedTable() (size int, err error) {
	const defaultSize, recordBytes = 1 << 20, 24
	size = t.problem.TableSize
	switch {
	case size != 0:
		err = t.ignoreNumbers() // only hashed slots can be forgotten
	case t.space.layout.IsNumbered:
		return unboundedTable, nil
	default:
		size = defaultSize
	}
	affordable := t.monitor.MaxMemory / 2 / (t.space.index.BytesPerKey() + recordBytes)
	return int(min(int64(max(size, 0)), affordable, unboundedTable)), err
}

// reset empties s. A node is visited again by a better route in the measures given.
// Under FIFO every measure that has a limit counts too, as that decides the path.
func (s *stack) reset(t task, m measures, tableSize int) {
	s.task = t
	s.cutoffs.reset(t, !m.cost)
	s.cutoffs.tracked = tableSize
	if p := t.problem; p.FIFO {
		m = measures{cost: m.cost || p.LimitsCost, depth: m.depth || p.LimitsDepth}
	}
	s.table.reset(m, tableSize)
	s.trail.reset()
	s.unexpanded = false
}

// beginRound begins a search from the starts.
func (s *stack) beginRound() {
	s.table.round++
	s.table.best.Reserve(s.space.size())
	s.frames = append(s.frames[:0], frame{slot: none})
	s.edges = s.edges[:0]
	for _, start := range s.problem.starts {
		if s.cutoffs.admitsStart(start) {
			s.edges = append(s.edges, hop{slot: start.To, cost: start.Cost})
		}
	}
}

// finishRound hands try each node that is worth visiting, until that reports a goal or there are no more.
// To go on from a node, try must enter it and set unexpanded.
func (s *stack) finishRound(try func(candidate) (atGoal bool, err error)) (atGoal bool, err error) {
	for !atGoal && err == nil {
		depth := len(s.frames) - 1
		switch top := &s.frames[depth]; {
		case s.unexpanded:
			err = s.expand()
		case depth == 0 && s.monitor.Poll() != nil: // there may be many starts, and estimating them expands nothing
			err = s.monitor.Ctx.Err()
		case top.next < len(s.edges):
			e := s.edges[top.next]
			top.next++
			if cost, _ := s.Add(top.cost, e.cost); !s.table.isCovered(e.slot, cost, int32(depth)) {
				atGoal, err = try(candidate{slot: e.slot, depth: int32(depth), cost: cost})
			}
		case depth == 0:
			return false, nil
		default:
			s.retreat()
		}
	}
	return atGoal, err
}

// enter extends the path to a candidate, and reports whether that is a goal.
func (s *stack) enter(c candidate) (atGoal bool, err error) {
	var estimate Cost
	if s.problem.Closest {
		estimate, err = s.estimate(c.slot, 1)
	}
	return err == nil && s.push(c, estimate), err
}

// push is enter for an engine that knows the candidate's estimate.
func (s *stack) push(c candidate, estimate Cost) (atGoal bool) {
	if s.table.record(c.slot, c.cost, c.depth) {
		s.monitor.stats.Stored++
	}
	end := len(s.edges)
	s.frames = append(s.frames, frame{cost: c.cost, slot: c.slot, slots: int32(s.space.size()), first: end, next: end})
	if s.problem.Closest {
		s.trail.consider(&s.task, s, len(s.frames)-1, estimate, c.cost)
	}
	return s.problem.isGoal(c.slot)
}

// expand lists the edges of the last frame that the limits allow.
func (s *stack) expand() error {
	from := s.frames[len(s.frames)-1]
	edges, err := s.edgesToExpand(s, int32(len(s.frames)-2), from.slot)
	if err != nil {
		return err
	}
	s.unexpanded = false
	s.table.best.Reserve(s.space.size())
	for i, e := range edges {
		ok := s.cutoffs.allows(from.cost, e.Cost) // the usual answer of follow, without a call
		if !ok {
			if _, ok, err = s.cutoffs.follow(from.slot, from.cost, e); err != nil {
				return err
			}
		}
		if ok {
			s.edges = append(s.edges, s.space.hop(i, e))
		}
	}
	return nil
}

// retreat takes the last node off the path, and forgets what the table has no room for.
func (s *stack) retreat() {
	top := s.frames[len(s.frames)-1]
	s.frames = s.frames[:len(s.frames)-1]
	s.edges = s.edges[:top.first]
	s.table.leave(top.slot)
	s.trail.retreatTo(len(s.frames) - 1)
	if keep := max(int(top.slots), s.table.size); keep < s.space.size() {
		s.problem.front.Forget(keep, nil)
	}
}

// route implements forest, with depths as ids.
func (s *stack) route(depth int32) route {
	at := s.frames[depth+1]
	return route{hop: hop{slot: at.slot}, total: at.cost, parent: depth - 1, depth: depth}
}

// hopAt implements walker.
func (s *stack) hopAt(index int) hop {
	parent, child := s.frames[index], s.frames[index+1]
	best := s.edges[parent.next-1]
	for _, e := range s.edges[parent.first:child.first] {
		if e.slot == child.slot && s.Less(e.cost, best.cost) {
			best = e
		}
	}
	return best
}

func (s *stack) path() ([]Step, error) {
	hops := s.spares.hops[:0]
	for i := range len(s.frames) - 1 {
		hops = append(hops, s.hopAt(i))
	}
	s.spares.hops = hops
	return s.addUp(hops)
}

func (s *stack) closestPath() ([]Step, error) { return s.trail.path(&s.task) }

func (s *stack) bytes() int64 {
	return s.table.bytes() + s.cutoffs.bytes() + memory.Of(s.frames) + memory.Of(s.edges)
}

// widenIfNeeded is called by an iterative search at the end of a round.
//
// Such a search begins by revisiting nodes only for the measure that it deepens in, as
// it would with no limit. If a limit in the other measure has cut a route off, and a
// route that was better in that one was turned away, it must begin again and count both.
// It reports whether it has done so.
func (s *stack) widenIfNeeded() bool {
	cut, table := s.cutoffs.happened, &s.table
	missedDepth := !table.measures.depth && cut&tooDeep != 0 && table.missed.depth
	missedCost := !table.measures.cost && cut&tooDear != 0 && table.missed.cost
	if !missedDepth && !missedCost {
		return false
	}
	table.reset(measures{cost: true, depth: true}, table.size)
	s.cutoffs.reset(s.task, s.cutoffs.saturates)
	s.cutoffs.tracked = table.size
	return true
}
