package npuzzle

import (
	"math"
	"reflect"
	"runtime"
	"sync/atomic"

	"github.com/pathfinder/pathfinder/internal/parallel"
)

// A sharedRound is a round of IDA* that several goroutines search. It has three steps.
//
//  1. split lists the subtrees below some depth, in depth-first order.
//  2. Workers search those, taking them in that order.
//  3. The solver's own walker makes the round as it would alone, but collect gives it
//     the outcome of each subtree in place of a search.
//
// The last step searches for itself any subtree that has no outcome, or whose outcome
// lies past MaxExpanded. So the result cannot depend on how far the workers came.
type sharedRound struct {
	solver    *solver
	depth     int // of the subtrees' roots
	subtrees  []subtree
	collected int // how many subtrees collect has come to

	// The workers share what follows.
	taken          atomic.Int64 // how many subtrees they have begun
	needed         atomic.Int64 // how many subtrees, from the first, can still matter
	expansionsLeft atomic.Int64 // before MaxExpanded
}

// A subtree is a piece of a round for one worker.
type subtree struct {
	board placement
	root  node

	outcome             outcome
	expanded, generated int
	route               []uint8 // to the goal, if it is solved
}

type outcome uint8

const (
	unfinished outcome = iota
	exhausted
	solved
)

const (
	// A round is shared if the last one made this many expansions. A shorter one is over
	// before other cores have woken.
	minSharedExpansions = 2000

	// The top of a round is its nodes down to the subtrees' roots. A larger top shares the rest
	// more evenly, but one goroutine must walk it. Its size is the square root of the last
	// round's, within these bounds.
	minTopNodes = 32
	maxTopNodes = 1 << 13

	// maxChildren is the most children of a node, the root aside.
	maxChildren = 3
)

var subtreeBytes = int64(reflect.TypeFor[subtree]().Size())

// share has workers search the current round, given the expansions of the last one. It
// returns nil if there is no gain in that, or no room for it under MaxMemory.
func (s *solver) share(lastRound int) *sharedRound {
	if lastRound < minSharedExpansions {
		return nil
	}
	workers := runtime.GOMAXPROCS(0)
	fixedBytes := s.bytes(workers + 1)
	room := (s.meter.MaxMemory - fixedBytes) / (maxChildren * subtreeBytes)
	balanced := int64(math.Sqrt(float64(lastRound)))
	topNodes := int(min(balanced, maxTopNodes, room))
	if workers == 1 || topNodes < minTopNodes {
		return nil
	}
	r := &sharedRound{solver: s}
	r.split(topNodes)
	s.peakMemory = max(s.peakMemory, fixedBytes+int64(len(r.subtrees))*subtreeBytes)

	r.needed.Store(int64(len(r.subtrees)))
	r.expansionsLeft.Store(int64(s.meter.MaxExpanded - s.walker.state().expanded))
	parallel.For(workers, func(int) { r.work() })
	return r
}

func (r *sharedRound) depthOf(n node) int { return r.solver.root.length() - n.length() }

// split lists the subtrees at the first depth down to which the round has topNodes nodes.
// There are at most maxChildren times that many.
func (r *sharedRound) split(topNodes int) {
	walker := r.solver.newWalker()
	top := walker.state()
	top.superviseBy(func(w *walk, n node) verdict {
		if r.depthOf(n) < r.depth {
			return descend
		}
		r.subtrees = append(r.subtrees, subtree{board: w.board, root: n})
		return skip
	})
	for top.expanded+len(r.subtrees) < topNodes && r.depth < r.solver.root.length() {
		r.depth++
		r.subtrees = r.subtrees[:0]
		top.expanded = 0
		walker.setBoard(&r.solver.start)
		walker.search(r.solver.root)
	}
}

// work searches subtrees until none is left that is needed.
func (r *sharedRound) work() {
	walker := r.solver.newWalker()
	for {
		i := r.taken.Add(1) - 1
		if !r.isNeeded(i) {
			return
		}
		r.searchSubtree(walker, i)
	}
}

func (r *sharedRound) isNeeded(i int64) bool {
	return i < r.needed.Load() && r.expansionsLeft.Load() > 0 && r.solver.meter.Ctx.Err() == nil
}

func (r *sharedRound) searchSubtree(walker walker, i int64) {
	t := &r.subtrees[i]
	w := walker.state()
	*w = walk{checkAt: checkStride}
	abandoned := false
	w.supervisor = func(w *walk, _ node) verdict {
		r.expansionsLeft.Add(-checkStride)
		if !r.isNeeded(i) {
			abandoned = true
			return stop
		}
		w.checkAt += checkStride
		return descend
	}
	walker.setBoard(&t.board)
	over := walker.search(t.root)
	if abandoned {
		return
	}
	r.expansionsLeft.Add(-int64(w.expanded % checkStride))
	t.expanded = w.expanded
	t.generated = w.generated
	t.outcome = exhausted
	if over {
		t.outcome = solved
		t.route = w.route
		r.dropFrom(i + 1)
	}
}

// dropFrom tells the workers that the subtrees from index i on are not needed.
func (r *sharedRound) dropFrom(i int64) {
	for {
		needed := r.needed.Load()
		if needed <= i || r.needed.CompareAndSwap(needed, i) {
			return
		}
	}
}

// collect is the supervisor of the solver's own walker, and is asked at every node. It
// checks the context only within a subtree, so that the workers' outcomes are counted first.
func (r *sharedRound) collect(w *walk, n node) verdict {
	s := r.solver
	depth := r.depthOf(n)
	if depth > r.depth || w.expanded >= s.meter.MaxExpanded {
		s.err = s.meter.Check(w.expanded, s.peakMemory)
		if s.err != nil {
			return stop
		}
	}
	if depth != r.depth {
		return descend
	}
	t := &r.subtrees[r.collected]
	r.collected++
	if t.outcome == unfinished || t.expanded > s.meter.MaxExpanded-w.expanded {
		return descend
	}
	w.expanded += t.expanded
	w.generated += t.generated
	if t.outcome == solved {
		w.route = t.route
		return stop
	}
	return skip
}
