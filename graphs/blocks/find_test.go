package blocks_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/blocks"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

type (
	query  = search.Query[blocks.State, int]
	result = search.Result[blocks.State, int]
	finder = func(context.Context, query) (result, error)
)

// variations returns ways to change a puzzle's query, which make use of another of its states.
func variations(other blocks.State) map[string]func(*query) {
	isOther := func(s blocks.State) bool { return s == other }
	return map[string]func(*query){
		"nothing":       func(*query) {},
		"another start": func(q *query) { q.Starts[0] = other },
		"a bad start":   func(q *query) { q.Starts[0] = "nonsense" },
		"no start":      func(q *query) { q.Starts = nil },
		"two starts":    func(q *query) { q.Starts = append(q.Starts, other) },
		"another goal":  func(q *query) { *q = query{Starts: q.Starts, Goals: []blocks.State{other}} },
		"another test":  func(q *query) { *q = query{Starts: q.Starts, IsGoal: isOther} },
		"no estimate":   func(q *query) { q.Estimate = nil },
		"two estimates": func(q *query) { q.Heuristic = func(_, _ blocks.State) int { return 0 } },
		"MaxDepth":      func(q *query) { q.MaxDepth = new(2) },
		"MaxCost":       func(q *query) { q.MaxCost = new(3) },
		"a bad limit":   func(q *query) { q.MaxExpanded = -1 },
		"StartCosts":    func(q *query) { q.StartCosts = []int{5} },
		"Avoid":         func(q *query) { q.Avoid = isOther },
		"Closest":       func(q *query) { q.Closest = true },
		"RecordEdges":   func(q *query) { q.RecordEdges = true },
		"Reprice": func(q *query) {
			q.Reprice = func(_, _ blocks.State, cost int) (int, bool) { return 2 * cost, true }
		},
	}
}

// kindOf returns the kind of an error. It does not tell a limit from the lack of a path,
// since which of those a search meets first depends on its order.
func kindOf(err error) error {
	for _, kind := range []error{search.ErrNoPath, search.ErrBadNode, search.ErrBadQuery} {
		if errors.Is(err, kind) {
			return kind
		}
	}
	if errors.Is(err, search.ErrLimit) {
		return search.ErrNoPath
	}
	return err
}

func TestFindQueryAgreesWithAStar(t *testing.T) {
	rng := workload.Random(4)
	for round := range 90 {
		tray := randomTray(rng, 2, 2+rng.IntN(3), 2+rng.IntN(8))
		if round%2 == 1 {
			tray = withImages(tray.Rows, tray.Cols, tray.Blocks)
		}
		goal := upsideDown(tray.Rows, tray.Blocks[:len(tray.Blocks)/(1+rng.IntN(2))])
		if round%5 == 0 {
			tray = walled(tray)
			goal = goal[:min(len(goal), 1)]
		}
		p := testkit.Must(blocks.New(tray, goal, blocks.Metric(round%3)))(t)
		other := p.Query().Starts[0]
		for range 3 {
			if edges := p.AppendEdges(nil, other); len(edges) > 0 {
				other = edges[rng.IntN(len(edges))].To
			}
		}
		for name, vary := range variations(other) {
			q := p.Query()
			vary(&q)
			want, wantErr := search.New(p).AStar(t.Context(), q)
			got, err := p.FindQuery(t.Context(), q)
			if !errors.Is(kindOf(err), kindOf(wantErr)) || got.Cost != want.Cost || len(got.Edges) != len(want.Edges) {
				t.Fatalf("%s: cost %d, %v; want %d, %v, in\n%s", name, got.Cost, err, want.Cost, wantErr, tray.Draw())
			}
			some, err := p.Greedy(t.Context(), q)
			if !errors.Is(kindOf(err), kindOf(wantErr)) || err == nil && some.Cost < want.Cost {
				t.Fatalf("%s: greedily cost %d, %v; want %d, %v, in\n%s", name, some.Cost, err, want.Cost, wantErr, tray.Draw())
			}
			if err == nil {
				checkSolution(t, p, q, got.Path)
				checkSolution(t, p, q, some.Path)
			}
		}
	}
}

// checkSolution fails unless path leads by legal moves from a start of q to a goal.
func checkSolution(t *testing.T, p *blocks.Puzzle, q query, path []blocks.State) {
	t.Helper()
	last := path[len(path)-1]
	atGoal := slices.Contains(q.Goals, last) || q.IsGoal != nil && q.IsGoal(last)
	if !slices.Contains(q.Starts, path[0]) || !atGoal {
		t.Fatalf("the path %v has the wrong ends", p.Moves(path))
	}
	for i, to := range path[1:] {
		if !slices.Contains(p.AppendEdges(nil, path[i]), search.Edge[blocks.State, int]{To: to, Cost: 1}) {
			t.Fatalf("move %d of %v is not legal", i+1, p.Moves(path))
		}
	}
}

var klotski = blocks.Tray{Rows: 5, Cols: 4, Blocks: []blocks.Block{
	block(2, 1, 0, 0), block(2, 2, 0, 1), block(2, 1, 0, 3), block(2, 1, 2, 0), block(1, 2, 2, 1),
	block(2, 1, 2, 3), block(1, 1, 3, 1), block(1, 1, 3, 2), block(1, 1, 4, 0), block(1, 1, 4, 3),
}}

func TestOnlyThePuzzlesOwnQueryIsFolded(t *testing.T) {
	p := testkit.Must(blocks.New(klotski, []blocks.Block{block(2, 2, 3, 1)}, blocks.Steps))(t)
	q := p.Query()
	q.MaxDepth = new(500)
	q.MaxExpanded = 13_000 // about half of the states
	if res, err := p.FindQuery(t.Context(), q); err != nil || res.Cost != 116 {
		t.Errorf("%d moves, %v", res.Cost, err)
	}

	// The functions of another puzzle have the same code, and another meaning.
	nearer := testkit.Must(blocks.New(klotski, []blocks.Block{block(1, 1, 4, 1)}, blocks.Steps))(t)
	if res, err := p.FindQuery(t.Context(), nearer.Query()); err != nil || res.Cost != 1 {
		t.Errorf("to another puzzle's goal: %d moves, %v", res.Cost, err)
	}
}

// openTray returns a puzzle in which each of 40 blocks can go to nearly any cell.
func openTray(t *testing.T, side int) *blocks.Puzzle {
	tray := blocks.Tray{Rows: side, Cols: side}
	for i := range 40 {
		tray.Blocks = append(tray.Blocks, block(1, 1, i, i))
	}
	return testkit.Must(blocks.New(tray, upsideDown(side, tray.Blocks), blocks.Pieces))(t)
}

func allocatedBytes() int64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.TotalAlloc)
}

func TestMaxMemoryHoldsWithinAnExpansion(t *testing.T) {
	p := openTray(t, 256)
	for i, find := range []finder{p.FindQuery, p.Greedy} {
		for _, closest := range []bool{false, true} {
			q := p.Query()
			q.MaxMemory = 10 << 20
			q.Closest = closest
			before := allocatedBytes()
			res, err := find(t.Context(), q)
			allocated := allocatedBytes() - before
			want := &search.LimitError{Limit: search.LimitMemory, Value: "10485760"}
			if !errors.Is(err, search.ErrLimit) || err.Error() != want.Error() || (len(res.Path) == 1) != closest {
				t.Errorf("finder %d, Closest %v: a path of %d, %v", i, closest, len(res.Path), err)
			}
			if allocated > 2*q.MaxMemory {
				t.Errorf("finder %d allocated %d bytes", i, allocated)
			}
		}
	}
}

func TestCancellingWhileMovesAreListed(t *testing.T) {
	p := openTray(t, 1024)
	ctx := testkit.NewCountdown(t, 1000)
	before := allocatedBytes()
	res, err := p.Find(ctx, nil)
	if allocated := allocatedBytes() - before; !errors.Is(err, context.Canceled) || res.Stats.Generated > 0 || allocated > 4<<20 {
		t.Errorf("%+v, %v, after allocating %d bytes", res.Stats, err, allocated)
	}
}

func TestCancellingWhileMovesAreEstimated(t *testing.T) {
	p := openTray(t, 40)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	q := p.Query()
	q.Closest = true
	estimate := q.Estimate
	calls := 0
	q.Estimate = func(s blocks.State) int {
		calls++
		if calls == 100 {
			cancel()
		}
		return estimate(s)
	}
	res, err := p.FindQuery(ctx, q)
	if !errors.Is(err, context.Canceled) || calls != 100 || len(res.Path) == 0 {
		t.Errorf("a path of %d, %v, after %d estimates", len(res.Path), err, calls)
	}
}

func TestGenericEnginesRefuseAnExpansionBeyondTheDefaultMemory(t *testing.T) {
	// A long state makes each move dear, so that fewer need be listed.
	tray := blocks.Tray{Rows: 1024, Cols: 1024}
	for col := range tray.Cols {
		tray.Blocks = append(tray.Blocks, block(1, 1, 0, col))
	}
	p := testkit.Must(blocks.New(tray, upsideDown(tray.Rows, tray.Blocks), blocks.Pieces))(t)
	q := p.Query()
	_, err := search.BFS(t.Context(), p, q.Goals[0], q.Starts[0])
	if limit, ok := errors.AsType[*search.LimitError](err); !ok || limit.Limit != search.LimitMemory {
		t.Errorf("got %.100v", err)
	}
}

func errOf[T any](_ T, err error) error { return err }

func TestZeroValuesAreRefused(t *testing.T) {
	q := openTray(t, 40).Query()
	start := q.Starts[0]
	for _, p := range []*blocks.Puzzle{nil, {}} {
		for name, err := range map[string]error{
			"Find":           errOf(p.Find(t.Context(), nil)),
			"FindQuery":      errOf(p.FindQuery(t.Context(), q)),
			"Greedy":         errOf(p.Greedy(t.Context(), q)),
			"TryAppendEdges": errOf(p.TryAppendEdges(nil, start)),
			"Validate":       p.Validate(start),
			"Check":          p.Check(nil),
		} {
			if !errors.Is(err, search.ErrBadQuery) {
				t.Errorf("%s of %p: %v", name, p, err)
			}
		}
		if p.AppendEdges(nil, start) != nil || p.Moves([]blocks.State{start, start}) != nil || p.Tray(start).Rows != 0 {
			t.Errorf("%p has edges, moves or a tray", p)
		}
	}
	testkit.WantRefusal(t, "a nil reader of a tray", errOf(blocks.ReadTray(nil, nil)), "nil")
	testkit.WantRefusal(t, "a nil reader of a goal", errOf(blocks.ReadGoal(nil, nil)), "nil")
}

func TestUndecodableStatesHaveNoEdges(t *testing.T) {
	packed := testkit.Must(blocks.New(blocks.Tray{Rows: 2, Cols: 2}, nil, blocks.Steps))(t)
	const cellOffTheTray = "\xff\xff\x0f\x00"
	for _, p := range []*blocks.Puzzle{packed, openTray(t, 40)} {
		for _, s := range []blocks.State{"x", "text", cellOffTheTray} {
			if _, err := p.TryAppendEdges(nil, s); !errors.Is(err, search.ErrBadNode) || p.AppendEdges(nil, s) != nil {
				t.Errorf("%q: %v", s, err)
			}
		}
	}
}
