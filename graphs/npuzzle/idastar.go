package npuzzle

import (
	"context"
	"reflect"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// IDAStar returns a shortest solution by IDA* with Manhattan distance (Korf, 1985). It moves
// tiles in place, and updates the estimate in O(1). If a limit or the context stops it,
// no solution is shorter than the result's LowerBound.
//
// A long search is shared among up to GOMAXPROCS goroutines, in a few megabytes at most. The
// path, the counts of nodes and the point at which MaxExpanded stops it are always those of
// one goroutine, so work beyond that point or the solution is not counted. Stats.Generated
// counts nodes as Korf did.
//
// Boards with several blanks, and queries with more than a start, a goal, MaxExpanded
// and MaxMemory, go to the generic IDA*.
func (p *Puzzle) IDAStar(ctx context.Context, q search.Query[Board, int]) (search.Result[Board, int], error) {
	return p.idaStar(ctx, q, Manhattan, newManhattanWalker)
}

// IDAStarConflict is [Puzzle.IDAStar] with [LinearConflict].
func (p *Puzzle) IDAStarConflict(ctx context.Context, q search.Query[Board, int]) (search.Result[Board, int], error) {
	return p.idaStar(ctx, q, LinearConflict, p.newConflictWalker)
}

// idaStar answers q with a heuristic, which is given both as a function and as a walker.
func (p *Puzzle) idaStar(ctx context.Context, q search.Query[Board, int], h search.Heuristic[Board, int], newWalker func() walker) (search.Result[Board, int], error) {
	if p.canSolveInPlace(&q) {
		return p.solve(ctx, &q, newWalker, search.Result[Board, int]{})
	}
	s := search.New(p)
	defer s.Release()
	return s.IDAStar(ctx, withHeuristic(q, h))
}

func (p *Puzzle) canSolveInPlace(q *search.Query[Board, int]) bool {
	if !plain.Is(p, q, plain.Basic) {
		return false
	}
	_, ok := q.Starts[0].onlyBlank()
	return ok
}

// A solver is one run of the in-place IDA*. It makes a round for each bound, which is
// a depth-first search for a solution of that length.
type solver struct {
	start     placement
	root      node // of the current round
	newWalker func() walker
	walker    walker

	meter      budget.Meter
	peakMemory int64
	err        error // what stopped the search
}

// checkStride is how many expansions may pass between looks at the limits.
const checkStride = 1024

// solve runs the in-place IDA*. It goes on from the counts and the lower bound of an
// earlier try at the same query, which may be the zero Result.
func (p *Puzzle) solve(ctx context.Context, q *search.Query[Board, int], newWalker func() walker, earlier search.Result[Board, int]) (search.Result[Board, int], error) {
	s := &solver{
		newWalker: newWalker,
		walker:    newWalker(),
		meter:     budget.New(ctx, q.MaxExpanded, q.MaxMemory),
	}
	s.peakMemory = max(s.bytes(1), earlier.Stats.PeakMemory)
	s.start.set(&q.Starts[0], &q.Goals[0])
	blank, _ := q.Starts[0].onlyBlank()
	distance := s.start.manhattan(p.rows, p.cols)
	detours := s.walker.setBoard(&s.start)
	detours = max(detours, (earlier.LowerBound-distance)/2) // to skip the rounds already made
	s.root = node{junction: &p.starts[blank], distance: distance, spare: detours}

	walk := s.walker.state()
	walk.expanded = earlier.Stats.Expanded
	walk.generated = earlier.Stats.Generated + 1 // the start
	s.deepen()

	var res search.Result[Board, int]
	if s.err == nil {
		res = solution(q.Starts[0], walk.route)
	} else {
		res.LowerBound = s.root.length()
	}
	res.Stats = search.Stats{Expanded: walk.expanded, Generated: walk.generated, PeakMemory: s.peakMemory}
	return res, s.err
}

// bytes returns the memory of the solver with the given number of walkers.
func (s *solver) bytes(walkers int) int64 {
	return int64(reflect.TypeFor[solver]().Size()) + int64(walkers)*s.walker.bytes()
}

// deepen makes rounds until one ends the search. Each allows one more detour.
func (s *solver) deepen() {
	walk := s.walker.state()
	lastRound := 0 // its expansions
	for {
		before := walk.expanded
		s.walker.beginRound(&s.meter, lastRound)
		s.walker.setBoard(&s.start)
		if shared := s.share(lastRound); shared != nil {
			walk.superviseBy(shared.collect)
		} else {
			walk.superviseBy(s.keepLimits)
		}
		if s.walker.search(s.root) {
			return
		}
		lastRound = walk.expanded - before
		s.root.spare++
	}
}

// keepLimits is the supervisor of a round that is not shared.
func (s *solver) keepLimits(w *walk, _ node) verdict {
	s.err = s.meter.Check(w.expanded, s.peakMemory)
	if s.err != nil {
		return stop
	}
	w.checkAt = s.meter.Next(w.expanded, checkStride)
	return descend
}

// solution returns the path from start on which the blank visits the cells of route, last first.
func solution(start Board, route []uint8) search.Result[Board, int] {
	res := search.Result[Board, int]{
		Path:  append(make([]Board, 0, len(route)+1), start),
		Costs: make([]int, 1, len(route)+1),
	}
	board := start
	blank, _ := start.onlyBlank()
	for _, cell := range slices.Backward(route) {
		board = board.slide(int(cell), blank)
		blank = int(cell)
		res.Cost++
		res.Path = append(res.Path, board)
		res.Costs = append(res.Costs, res.Cost)
	}
	return res
}
