package search_test

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
)

func TestCheapestPathPitfalls(t *testing.T) {
	type estimates = map[string]float64
	for _, c := range []struct {
		name, edges string
		h           estimates
		want        float64
	}{
		{"goal accepted when generated", "S>G 9, S>A 2, A>B 2, B>G 2", nil, 6},
		{"closed node never reopened", "S>A 5, S>B 1, B>A 2, A>G 6", estimates{"B": 7}, 9},
		{"cheaper route to a queued node", "S>A 7, S>B 1, B>A 1, A>G 1, S>G 5", nil, 3},
		{"zero-cost cycle", "S>G 4, S>A 4, A>B 0, B>A 0, B>G 0", nil, 4},
		{"parallel edges", "S>G 8, S>G 2, S>G 6, S>A 2, A>G 2", nil, 2},
		{"first meeting", "S-M 5, M-G 5, S-A 3, A-B 3, B-G 3", nil, 9},
		{"negative estimate", "S>G 9, S>A 2, A>G 2", estimates{"G": -10}, 4},
		{"impassable edge", "S>G +Inf, S>A 2, A>G 2", nil, 4},
		{"negative zero", "S>A -0, A>G 1, S>G 2", estimates{"A": math.Copysign(0, -1)}, 1},
	} {
		q := between[string, float64]("S", "G")
		q.Heuristic = func(n, _ string) float64 { return c.h[n] }
		for _, e := range allEngines[string, float64]() {
			g := parse[float64](t, c.edges)
			res, err := e.run(search.New(g), t.Context(), q)
			if err != nil || e.cheapest && res.Cost != c.want || math.IsInf(res.Cost, 0) {
				t.Fatalf("%s, %s: cost %v, %v; want %v", c.name, e.name, res.Cost, err, c.want)
			}
			checkPath(t, g, res)
		}
	}
}

func TestErrorsOfEveryEngine(t *testing.T) {
	for edges, want := range map[string]error{
		"S>A, A>B, B>S, G>S":     search.ErrNoPath,
		"S>G +Inf":               search.ErrNoPath,
		"S>A -1, A>G -1":         search.ErrBadCost,
		"S>A NaN, A>G NaN":       search.ErrBadCost,
		"S>A 1e30, A>G -1e-30":   search.ErrBadCost,
		"S>A 1e308, A>G 1.5e308": search.ErrOverflow,
	} {
		for _, e := range engines[string, float64]() {
			res, err := e.run(search.New(parse[float64](t, edges)), t.Context(), between[string, float64]("S", "G"))
			if !errors.Is(err, want) || res.Path != nil || res.Stats.Expanded == 0 {
				t.Errorf("%s, %s: %+v, %v; want %v", edges, e.name, res, err, want)
			}
		}
	}
}

func testOverflow[C search.Cost](t *testing.T, large, larger string) {
	t.Helper()
	for _, e := range allEngines[string, C]() {
		q := between[string, C]("S", "G")
		detour := "S>A " + large + ", A>G " + large
		if _, err := e.run(search.New(parse[C](t, detour)), t.Context(), q); !errors.Is(err, search.ErrOverflow) {
			t.Errorf("%T, %s: %v, want overflow", C(0), e.name, err)
		}
		g := parse[C](t, detour+", S>G "+larger)
		q.Heuristic = func(n, goal string) C { return map[bool]C{true: g.AppendEdges(nil, "S")[0].Cost}[n != goal] }
		res, err := e.run(search.New(g), t.Context(), q)
		if (e.cheapest || e.fewest) && (err != nil || len(res.Path) != 2) {
			t.Errorf("%T, %s: %v, %v; want the direct edge", C(0), e.name, res.Path, err)
		}
	}
}

func TestCostsNeverWrap(t *testing.T) {
	testOverflow[int8](t, "100", "120")
	testOverflow[uint8](t, "200", "255")
	testOverflow[int64](t, "5e18", "9e18")
	testOverflow[uint64](t, "1e19", "1.8e19")
	testOverflow[float32](t, "2e38", "3e38")
}

func TestEstimatesAtTheExtremes(t *testing.T) {
	g := parse[float64](t, "S>A, A>G, S>B 5, B>G")
	for name, run := range map[string]func(context.Context, search.Graph[string, float64], string, string, search.Heuristic[string, float64]) (search.Result[string, float64], error){
		"AStar": search.AStar[string, float64], "Greedy": search.Greedy[string, float64], "IDAStar": search.IDAStar[string, float64],
	} {
		at := func(h float64) search.Heuristic[string, float64] {
			return func(n, _ string) float64 { return map[string]float64{"A": h}[n] }
		}
		if res, err := run(t.Context(), g, "S", "G", at(math.Inf(1))); err != nil || res.Cost != 6 {
			t.Errorf("%s: +Inf did not prune: %+v, %v", name, res, err)
		}
		if _, err := run(t.Context(), g, "S", "G", at(math.NaN())); !errors.Is(err, search.ErrBadCost) || !strings.Contains(err.Error(), "for A") {
			t.Errorf("%s: NaN gave %v", name, err)
		}
	}
}

func TestExpansionOrder(t *testing.T) {
	type visit = search.Visit[string, int]
	type searcher = search.Searcher[string, int]
	h := map[string]int{"A": 2, "B": 1}
	for _, c := range []struct {
		name, edges string
		run         func(*searcher, context.Context, search.Query[string, int]) (search.Result[string, int], error)
		fifo        bool
		want        []visit
	}{
		{"depth first", "S>A, S>B, S>C, A>C", (*searcher).DFS, false,
			[]visit{{"S", "S", 0, 0}, {"A", "S", 1, 1}, {"C", "A", 2, 2}, {"B", "S", 1, 1}}},
		{"ties toward the goal", "S>A 1, S>B 2", (*searcher).AStar, false,
			[]visit{{"S", "S", 0, 0}, {"B", "S", 2, 1}, {"A", "S", 1, 1}}},
		{"ties first in, first out", "S>A 1, S>B 2", (*searcher).AStar, true,
			[]visit{{"S", "S", 0, 0}, {"A", "S", 1, 1}, {"B", "S", 2, 1}}},
		{"an improved node queues anew", "S>C 1, S>D 9, S>E 1, C>D 1, C>E 0", (*searcher).Greedy, true,
			[]visit{{"S", "S", 0, 0}, {"C", "S", 1, 1}, {"E", "S", 1, 1}, {"D", "C", 2, 2}}},
	} {
		var got []visit
		q := between[string, int]("S", "G")
		q.FIFO, q.Heuristic = c.fifo, func(n, _ string) int { return h[n] }
		q.Observer = func(v visit) { got = append(got, v) }
		_, _ = c.run(search.New(parse[int](t, c.edges)), t.Context(), q)
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
	}
}

func TestDepthLimit(t *testing.T) {
	g := parse[int](t, "S>A, S>C, A>B, B>C, C>D, D>G")
	for _, c := range []struct {
		goal  string
		limit int
		path  string
		err   error
	}{
		{"G", 3, "SCDG", nil}, {"G", 2, "", search.ErrLimit}, {"G", -1, "SABCDG", nil},
		{"S", 0, "S", nil}, {"A", 0, "", search.ErrLimit},
		{"X", 3, "", search.ErrNoPath}, // the limit hid nothing
	} {
		res, err := search.DepthLimited(t.Context(), g, "S", c.goal, c.limit)
		if got := strings.Join(res.Path, ""); got != c.path || !errors.Is(err, c.err) {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
		res, err = search.IterativeDeepening(t.Context(), g, "S", c.goal, c.limit)
		if shortest := strings.Replace(c.path, "AB", "", 1); strings.Join(res.Path, "") != shortest || !errors.Is(err, c.err) {
			t.Errorf("%+v: iterative deepening got %v, %v", c, res.Path, err)
		}
	}
}

func TestOneCallRandomWalkTakesItsSeed(t *testing.T) {
	g := parse[int](t, "S-A, S-B, A-B, A-C, B-C, C-G")
	for seed := range uint64(20) {
		q := between[string, int]("S", "G")
		q.Seed = seed
		want := testkit.Must(search.New(g).RandomWalk(t.Context(), q))(t)
		if res, err := search.RandomWalk(t.Context(), g, "S", "G", seed); !slices.Equal(res.Path, want.Path) {
			t.Errorf("seed %d gave %v, %v; want %v", seed, res.Path, err, want.Path)
		}
	}
}

func TestEdgesBeforeABadOneAreStored(t *testing.T) {
	g := parse[int](t, "S>A, S>B, S>C -1, S>G")
	if res, err := search.UCS(t.Context(), g, "S", "G"); !errors.Is(err, search.ErrBadCost) || res.Stats.Stored != 3 {
		t.Errorf("%+v, %v; want 3 nodes stored", res.Stats, err)
	}
}

func TestEstimateIsAskedOncePerNode(t *testing.T) {
	for _, depth := range []*int{nil, new(9)} {
		asked := map[string]int{}
		q := between[string, int]("S", "G")
		q.MaxDepth = depth
		q.Heuristic = func(n, _ string) int { asked[n]++; return map[string]int{"B": 7}[n] }
		_, _ = search.New(parse[int](t, "S>A 5, S>B 1, B>A 2, A>G 6")).AStar(t.Context(), q)
		if diff := cmp.Diff(map[string]int{"S": 1, "A": 1, "B": 1, "G": 1}, asked); diff != "" {
			t.Error(diff)
		}
	}
}

func TestLimitsOnAnEndlessGraph(t *testing.T) {
	type query = search.Query[int64, int]
	for name, limit := range map[string]query{
		"MaxExpanded": {MaxExpanded: 100}, "MaxDepth": {MaxDepth: new(7)},
		"MaxCost": {MaxCost: new(7)}, "MaxMemory": {MaxMemory: 20_000},
	} {
		for _, e := range allEngines[int64, int]() {
			q := limit
			q.Starts, q.Goals = []int64{1}, []int64{-1}
			want := name
			if e.name == "RandomWalk" && name != "MaxMemory" {
				q.MaxExpanded, want = 100, "MaxExpanded"
			} else if name == "MaxMemory" && strings.HasPrefix(e.name, "I") {
				q.MaxMemory = 7000 // they would take for ever to need more
			}
			res, err := e.run(search.New(endless()), t.Context(), q)
			if !errors.Is(err, search.ErrLimit) || !strings.Contains(err.Error(), want) || q.MaxExpanded > 0 && res.Stats.Expanded != 100 {
				t.Errorf("%s, %s: %v after %+v", name, e.name, err, res.Stats)
			}
		}
	}
}

func TestCancelAndResume(t *testing.T) {
	for _, e := range allEngines[int64, int]() {
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		q := between[int64, int](1, -1)
		q.Avoid = func(int64) bool {
			if calls++; calls == 50 {
				cancel()
			}
			return false
		}
		s := search.New(endless())
		first, err := e.run(s, ctx, q)
		if cancel(); !errors.Is(err, context.Canceled) || calls > 52 || !s.Paused() {
			t.Errorf("%s: %v after %d calls", e.name, err, calls)
		}
		if res, err := s.Resume(t.Context(), 5); !errors.Is(err, search.ErrLimit) || res.Stats.Expanded != first.Stats.Expanded+5 {
			t.Errorf("%s: resumed to %+v, %v", e.name, res.Stats, err)
		}
	}
}

func TestLongPath(t *testing.T) {
	const length = 1_200_000
	step := func(by int32) search.Graph[int32, int] {
		return search.Unweighted(func(n int32) []int32 { return []int32{n + by} })
	}
	s, q := search.New(search.WithReverse(step(1), step(-1))), between[int32, int](0, length)
	q.MaxExpanded = 2 * length
	q.Heuristic = func(n, goal int32) int { return int(goal - n) }
	for _, e := range allEngines[int32, int]() {
		if e.name == "IterativeDeepening" || testkit.Race && e.name != "IDAStar" { // quadratic; slow
			continue
		}
		if res, err := e.run(s, t.Context(), q); err != nil || res.Cost != length || len(res.Path) != length+1 {
			t.Errorf("%s: cost %d, %v", e.name, res.Cost, err)
		}
	}
}

func TestBadQueries(t *testing.T) {
	type query = search.Query[string, float64]
	s := search.New(parse[float64](t, "S>G"))
	h, always := func(_, _ string) float64 { return 0 }, func(string) bool { return true }
	for name, spoil := range map[string]func(*query){
		"no start":          func(q *query) { q.Starts = nil },
		"no goal":           func(q *query) { q.Goals = nil },
		"two heuristics":    func(q *query) { q.Heuristic, q.Estimate = h, func(string) float64 { return 0 } },
		"aimless heuristic": func(q *query) { q.Heuristic, q.IsGoal = h, always },
		"NaN weight":        func(q *query) { q.Weight = math.NaN() },
		"negative budget":   func(q *query) { q.MaxExpanded = -1 },
		"negative depth":    func(q *query) { q.MaxDepth = new(-1) },
		"NaN cost":          func(q *query) { q.MaxCost = new(math.NaN()) },
	} {
		q := between[string, float64]("S", "G")
		spoil(&q)
		if _, err := s.AStar(t.Context(), q); !errors.Is(err, search.ErrBadQuery) {
			t.Errorf("%s: %v", name, err)
		}
	}
	_, noPause := s.Resume(t.Context(), 0)
	_, oneWay := search.BidirectionalBFS(t.Context(), search.FromMap[int, int](nil), 0, 1)
	_, noGraph := search.UCS[int, int](t.Context(), nil, 0, 1)
	for _, err := range []error{noPause, oneWay, noGraph} {
		if !errors.Is(err, search.ErrBadQuery) {
			t.Errorf("got %v, want a bad query", err)
		}
	}
}

func TestFailingGraph(t *testing.T) {
	g := search.FromFallible(func(n int) ([]search.Edge[int, int], error) {
		if n%10 == 3 {
			return nil, context.DeadlineExceeded
		}
		return []search.Edge[int, int]{{To: n + 1, Cost: 1}}, nil
	})
	for _, e := range allEngines[int, int]() {
		s := search.New(search.WithReverse(g, g))
		if _, err := e.run(s, t.Context(), between[int, int](0, 10)); !errors.Is(err, context.DeadlineExceeded) || s.Paused() {
			t.Errorf("%s: %v", e.name, err)
		}
	}
}

// careless returns its own storage where it should append.
type careless map[string][]search.Edge[string, int]

func (g careless) Self() search.Graph[string, int] { return g }

func (g careless) AppendEdges(_ []search.Edge[string, int], n string) []search.Edge[string, int] {
	return g[n]
}

func TestGraphStorageIsNeverWritten(t *testing.T) {
	g := careless{"S": {{To: "G", Cost: 1}}}
	for range 2 {
		if res, err := search.UCS(t.Context(), g, "S", "G"); err != nil || res.Cost != 1 {
			t.Fatal(res, err)
		}
	}
}

func TestConcurrentQueries(t *testing.T) {
	g := parse[int](t, "S-M 5, M-G 5, S-A 3, A-B 3, B-G 3")
	want := testkit.Must(search.UCS(t.Context(), g, "S", "G"))(t)
	if want.Cost != 9 {
		t.Fatalf("cost %d, want 9", want.Cost)
	}
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			for range 200 {
				if got, err := search.UCS(t.Context(), g, "S", "G"); err != nil || !cmp.Equal(want, got) {
					t.Error(err, cmp.Diff(want, got))
				}
			}
		})
	}
	wg.Wait()
}

func TestPoolsKeepNoNodes(t *testing.T) {
	type node = *[64]byte
	var gone []weak.Pointer[[64]byte]
	func() {
		a, b, c := new([64]byte), new([64]byte), new([64]byte)
		gone = append(gone, weak.Make(a), weak.Make(b), weak.Make(c))
		g := search.FromMap(map[node][]search.Edge[node, time.Duration]{a: {{To: b}, {To: c}}})
		if _, err := search.UCS(t.Context(), g, a, b); err != nil {
			t.Fatal(err)
		}
	}()
	runtime.GC() // one collection leaves the pool itself alive
	for i, p := range gone {
		if p.Value() != nil {
			t.Errorf("node %d is still reachable", i)
		}
	}
}

type line struct{}

func (line) AppendEdges(dst []search.Edge[int, int], n int) []search.Edge[int, int] {
	return append(dst, search.Edge[int, int]{To: n + 1, Cost: 1}, search.Edge[int, int]{To: n - 1, Cost: 1})
}

func TestWarmQueryAllocatesOnlyItsResult(t *testing.T) {
	if testkit.Race {
		t.Skip("the race detector empties pools at random")
	}
	ctx, h := t.Context(), func(n, goal int) int { return goal - n }
	for name, query := range map[string]func() (search.Result[int, int], error){
		"BFS":     func() (search.Result[int, int], error) { return search.BFS(ctx, line{}, 0, 900) },
		"DFS":     func() (search.Result[int, int], error) { return search.DFS(ctx, line{}, 0, 900) },
		"UCS":     func() (search.Result[int, int], error) { return search.UCS(ctx, line{}, 0, 900) },
		"AStar":   func() (search.Result[int, int], error) { return search.AStar(ctx, line{}, 0, 900, h) },
		"IDAStar": func() (search.Result[int, int], error) { return search.IDAStar(ctx, line{}, 0, 900, h) },
	} {
		succeed := func() {
			if res, err := query(); err != nil || res.Cost != 900 {
				t.Fatalf("%s: cost %d, %v", name, res.Cost, err)
			}
		}
		if n := testing.AllocsPerRun(20, succeed); n > 2 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}

func TestFIFOFixesDepthFirstPathsUnderLimits(t *testing.T) {
	type searcher = search.Searcher[string, int]
	const detour = "S>A 3, S>B 1, S>G 1, B>A 1, A>G 3"
	for _, c := range []struct {
		engine[string, int]
		spec     string
		maxDepth *int
		want     []string
	}{
		{engine[string, int]{name: "DFS", run: (*searcher).DFS}, detour, nil, []string{"S", "B", "A", "G"}},
		{engine[string, int]{name: "DepthLimited", run: (*searcher).DepthLimited}, detour, new(9), []string{"S", "B", "A", "G"}},
		{
			engine[string, int]{name: "IterativeDeepening", run: (*searcher).IterativeDeepening},
			"S>A 1, S>B 1, S>A 0, A>G, B>G", nil, []string{"S", "B", "G"},
		},
	} {
		q := between[string, int]("S", "G")
		q.FIFO = true
		q.MaxCost = new(5)
		q.MaxDepth = c.maxDepth
		if res, err := c.run(search.New(parse[int](t, c.spec)), t.Context(), q); err != nil || !slices.Equal(res.Path, c.want) {
			t.Errorf("%s: %v, %v; want %v", c.name, res.Path, err, c.want)
		}
	}
}

func TestAnInfiniteEstimateIsBelieved(t *testing.T) {
	// The only path leads through A, so a search that merely put A last would find it.
	g := parse[float64](t, "S>A, A>G")
	h := func(n, _ string) float64 { return map[string]float64{"A": math.Inf(1)}[n] }
	if res, err := search.AStar(t.Context(), g, "S", "G", h); !errors.Is(err, search.ErrNoPath) {
		t.Errorf("%v, %v; want no path", res.Path, err)
	}
}
