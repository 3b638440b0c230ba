package npuzzle_test

import (
	"bytes"
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/npuzzle"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// textbook is IDA* as Korf gave it, on whole boards and one goroutine.
type textbook struct {
	puzzle    *npuzzle.Puzzle
	heuristic search.Heuristic[npuzzle.Board, int]
	goal      npuzzle.Board

	path  []npuzzle.Board
	bound int
	stats search.Stats
	stops []result // by count of expansions, the result of stopping before another
}

func (s *textbook) solve(start npuzzle.Board) result {
	s.path = []npuzzle.Board{start}
	s.stats.Generated = 1
	s.bound = s.heuristic(start, s.goal)
	for !s.search() {
		s.bound += 2 // all solutions have one parity
	}
	return result{Path: s.path, Stats: s.stats}
}

func (s *textbook) search() bool {
	depth := len(s.path) - 1
	here := s.path[depth]
	if depth+s.heuristic(here, s.goal) > s.bound {
		return false
	}
	if here == s.goal {
		return true
	}
	s.stops = append(s.stops, result{Stats: s.stats, LowerBound: s.bound})
	s.stats.Expanded++
	for _, e := range s.puzzle.AppendEdges(nil, here) {
		if depth > 0 && e.To == s.path[depth-1] {
			continue
		}
		s.stats.Generated++
		s.path = append(s.path, e.To)
		if s.search() {
			return true
		}
		s.path = s.path[:depth+1]
	}
	return false
}

func agree(a, b result) bool {
	return slices.Equal(a.Path, b.Path) && a.LowerBound == b.LowerBound &&
		a.Stats.Expanded == b.Stats.Expanded && a.Stats.Generated == b.Stats.Generated
}

// withGoroutines sets GOMAXPROCS for the rest of the test.
func withGoroutines(t *testing.T, n int) {
	before := runtime.GOMAXPROCS(n)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
}

// middlingBoard returns a board on which find makes enough expansions to share two
// rounds or so, and few enough for the textbook.
func middlingBoard(t *testing.T, p *npuzzle.Puzzle, goal npuzzle.Board, find finder) npuzzle.Board {
	rng := workload.Random(1)
	for steps := 30; ; steps += 5 {
		start := goal
		for range steps {
			edges := p.AppendEdges(nil, start)
			start = edges[rng.IntN(len(edges))].To
		}
		q := between(start, goal)
		q.MaxExpanded = 45_000
		if res, err := find(t.Context(), q); err == nil && res.Stats.Expanded > 20_000 {
			return start
		}
	}
}

func TestAnyNumberOfGoroutinesFollowsTheTextbook(t *testing.T) {
	square, oblong := puzzle(t, 4, 4), puzzle(t, 3, 4)
	squareGroups := [][]int{{1, 2, 5, 6}, {3, 4, 7, 8}, {9, 10, 13, 14}, {11, 12, 15}}
	flat := testkit.Must(square.BuildPatterns(t.Context(), square.Goal(), squareGroups...))(t)
	unreflected := testkit.Must(oblong.BuildPatterns(t.Context(), oblong.Goal(), []int{1, 5, 9}, []int{2, 6, 10}, []int{3, 7, 11}, []int{4, 8}))(t)

	// A puzzle with no memory to spare makes no quicker copy of the tables.
	var saved bytes.Buffer
	testkit.Must(flat.WriteTo(&saved))(t)
	frugal := testkit.Must(npuzzle.New(4, 4, &npuzzle.Options{MaxMemory: 1}))(t)
	ranked := testkit.Must(frugal.ReadPatterns(&saved, frugal.Goal()))(t)

	for _, c := range []struct {
		name      string
		puzzle    *npuzzle.Puzzle
		find      finder
		heuristic search.Heuristic[npuzzle.Board, int]
	}{
		{"Manhattan", square, square.IDAStar, npuzzle.Manhattan},
		{"conflict", oblong, oblong.IDAStarConflict, npuzzle.LinearConflict},
		{"flat tables", square, flat.IDAStar, flat.Estimate},
		{"ranked tables", frugal, ranked.IDAStar, ranked.Estimate},
		{"no reflection", oblong, unreflected.IDAStar, unreflected.Estimate},
	} {
		t.Run(c.name, func(t *testing.T) {
			goal := c.puzzle.Goal()
			start := middlingBoard(t, c.puzzle, goal, c.find)
			oracle := &textbook{puzzle: c.puzzle, heuristic: c.heuristic, goal: goal}
			solved := oracle.solve(start)
			needed := solved.Stats.Expanded
			rng := workload.Random(2)
			for _, goroutines := range []int{1, 2, 7} {
				withGoroutines(t, goroutines)
				for _, limit := range []int{0, needed, needed - 1, 1 + rng.IntN(needed-1), 1 + rng.IntN(needed-1)} {
					want := solved
					if 0 < limit && limit < needed {
						want = oracle.stops[limit]
					}
					q := between(start, goal)
					q.MaxExpanded = limit
					got, err := c.find(t.Context(), q)
					if !agree(got, want) || errors.Is(err, search.ErrLimit) != (want.Path == nil) {
						t.Fatalf("%d goroutines, MaxExpanded %d: %v, %v; want %v", goroutines, limit, got, err, want)
					}
				}
			}
		})
	}
}

// One of these queries builds the tables, and one makes their quicker copy, while others run.
func TestConcurrentQueriesShareTables(t *testing.T) {
	p := puzzle(t, 3, 4)
	var queries []query
	for seed := range uint64(16) {
		queries = append(queries, between(p.Shuffle(p.Goal(), seed), p.Goal()))
	}
	small := testkit.Must(p.BuildPatterns(t.Context(), p.Goal(), []int{1, 2, 5, 6}, []int{3, 4, 7, 8}, []int{9, 10, 11}))(t)
	byDefault, defaultErrs := search.Batch(t.Context(), queries, p.FindQuery)
	bySmall, smallErrs := search.Batch(t.Context(), queries, small.IDAStar)
	for i := range queries {
		if err := errors.Join(defaultErrs[i], smallErrs[i]); err != nil || !slices.Equal(byDefault[i].Path, bySmall[i].Path) {
			t.Errorf("query %d: %d and %d moves, %v", i, byDefault[i].Cost, bySmall[i].Cost, err)
		}
	}
}

func TestSharingKeepsToMaxMemory(t *testing.T) {
	p := puzzle(t, 4, 4)
	q := between(middlingBoard(t, p, p.Goal(), p.IDAStar), p.Goal())
	withGoroutines(t, 1)
	alone := testkit.Must(p.IDAStar(t.Context(), q))(t)
	withGoroutines(t, 4)
	shared := testkit.Must(p.IDAStar(t.Context(), q))(t)
	if shared.Stats.PeakMemory <= alone.Stats.PeakMemory {
		t.Errorf("the search was not shared: %+v", shared.Stats)
	}
	for q.MaxMemory = alone.Stats.PeakMemory; q.MaxMemory < 1<<16; q.MaxMemory *= 2 {
		res, err := p.IDAStar(t.Context(), q)
		if err != nil || !agree(res, alone) || res.Stats.PeakMemory > q.MaxMemory {
			t.Errorf("MaxMemory %d: %+v, %v", q.MaxMemory, res.Stats, err)
		}
	}
}

func TestCancellingStopsEveryGoroutine(t *testing.T) {
	const goroutines, asks = 4, 1000
	withGoroutines(t, goroutines)
	p := puzzle(t, 5, 5)
	start := p.Shuffle(p.Goal(), 1) // which would take years
	ctx := testkit.NewCountdown(t, asks)
	res, err := p.IDAStar(ctx, between(start, p.Goal()))
	if !errors.Is(err, context.Canceled) || res.Path != nil || res.LowerBound <= npuzzle.Manhattan(start, p.Goal()) {
		t.Errorf("%+v, %v", res, err)
	}
	if late := ctx.Refusals(); late > 3*goroutines || res.Stats.Expanded > 2000*asks {
		t.Errorf("%+v, and the context was asked %d times after its end", res.Stats, late)
	}
}

// Workers may leave any of a round's subtrees unfinished. A round that is then taken for
// complete would give too high a bound, or a longer path.
func TestCancelledSearchGivesATrueBound(t *testing.T) {
	withGoroutines(t, 4)
	p := puzzle(t, 4, 4)
	for _, find := range []finder{p.IDAStar, p.IDAStarConflict} {
		q := between(middlingBoard(t, p, p.Goal(), find), p.Goal())
		want := testkit.Must(find(t.Context(), q))(t)
		for polls := 0; ; polls++ {
			got, err := find(testkit.NewCountdown(t, polls), q)
			if err == nil && agree(got, want) {
				break
			}
			if !errors.Is(err, context.Canceled) || got.LowerBound > want.Cost || got.LowerBound < p.Estimate(q.Starts[0], p.Goal()) {
				t.Fatalf("after %d polls: %v, %v; the solution has %d moves", polls, got, err, want.Cost)
			}
		}
	}
}

func TestFindQueryKeepsItsBoundIfTheBuildIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p := testkit.Must(npuzzle.New(3, 4, &npuzzle.Options{Progress: func(int64, int64) { cancel() }}))(t)
	start := testkit.Must(p.Parse(hardTwelve))(t)
	res, err := p.Find(ctx, start, p.Goal())
	if !errors.Is(err, context.Canceled) || res.LowerBound <= npuzzle.LinearConflict(start, p.Goal()) || res.LowerBound > 53 {
		t.Errorf("%+v, %v", res, err)
	}
}
