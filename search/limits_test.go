package search_test

import (
	"context"
	"errors"
	"image"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
)

// upward is the endless graph in which n leads to n+1 and n+2.
var upward = search.Unweighted(func(n int) []int { return []int{n + 1, n + 2} })

func TestEveryMethodNamesItsLimit(t *testing.T) {
	downward := search.Unweighted(func(n int) []int { return []int{n - 1, n - 2} })
	g := search.WithReverse(upward, downward)
	for _, m := range queryMethods() {
		if m.Name == "Within" { // it is lazy, and call reads too little of it
			continue
		}
		for want, q := range map[search.Limit]intQuery{
			search.LimitExpanded: {MaxExpanded: 100},
			search.LimitMemory:   {MaxMemory: 10_000, MaxExpanded: 1 << 30},
			search.LimitDepth:    {MaxDepth: new(5), MaxExpanded: 10_000},
			search.LimitCost:     {MaxCost: new(5), MaxExpanded: 10_000},
		} {
			q.Starts = []int{0}
			q.Goals = []int{-1}
			err := call(t.Context(), m, g, q)
			if errors.Is(err, search.ErrBadQuery) {
				if want == search.LimitDepth || want == search.LimitCost { // those end a sweep with no error
					continue
				}
				q.Goals = nil
				err = call(t.Context(), m, g, q)
			}
			beginsAgain := m.Name == "RandomWalk" && (want == search.LimitDepth || want == search.LimitCost)
			if limitOf(err) != want && (!beginsAgain || limitOf(err) != search.LimitExpanded) {
				t.Errorf("%s under %s: %v", m.Name, want, err)
			}
		}
	}
}

func TestEveryMethodStopsCallingOnceCancelled(t *testing.T) {
	for _, m := range queryMethods() {
		for _, closest := range []bool{false, true} {
			ctx, cancel := context.WithCancel(t.Context())
			const callsAllowed = 10
			calls := 0
			list := func(step int) search.Graph[int, int] {
				return search.Unweighted(func(n int) []int {
					calls++
					if calls == callsAllowed {
						cancel()
					}
					return []int{n + step}
				})
			}
			g := search.WithReverse(list(1), list(-1))
			q := intQuery{Starts: []int{0}, Goals: []int{-1}, Closest: closest, Estimate: func(n int) int { return 1000 - n }}
			err := call(ctx, m, g, q)
			if errors.Is(err, search.ErrBadQuery) {
				q.Goals = nil
				err = call(ctx, m, g, q)
			}
			if !errors.Is(err, context.Canceled) || calls != callsAllowed {
				t.Errorf("%s, Closest %v: %v after %d calls", m.Name, closest, err, calls)
			}
			cancel()
		}
	}
}

// interrupting is a graph that ends a context when it is first asked about a node.
type interrupting struct {
	search.Graph[int, int]
	cancel    func()
	questions atomic.Int64
}

func (g *interrupting) Self() search.Graph[int, int] { return g }

func (g *interrupting) Validate(int) error {
	g.cancel()
	g.questions.Add(1)
	return nil
}

func (g *interrupting) Separated(_, _ int) bool { return g.Validate(0) != nil }

func TestCancellingStopsSetUp(t *testing.T) {
	many := make([]int, 15_000)
	for i := range many {
		many[i] = i
	}
	for name, run := range map[string]func(context.Context, search.Graph[int, int]) error{
		"AStar": func(ctx context.Context, g search.Graph[int, int]) error {
			_, err := search.New(g).AStar(ctx, intQuery{Starts: many, Goals: many})
			return err
		},
		"CostTable": func(ctx context.Context, g search.Graph[int, int]) error {
			_, err := search.CostTable(ctx, g, many, many)
			return err
		},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		g := &interrupting{Graph: upward, cancel: cancel}
		err := run(ctx, g)
		if asked := g.questions.Load(); !errors.Is(err, context.Canceled) || asked > 100*int64(runtime.GOMAXPROCS(0)) {
			t.Errorf("%s: %v after %d questions", name, err, asked)
		}
	}
}

func TestPanicsReachTheCaller(t *testing.T) {
	g := search.Unweighted(func(int) []int { panic("in the graph") })
	for name, run := range map[string]func(){
		"CostTable": func() { _, _ = search.CostTable(t.Context(), g, []int{1, 2, 3}, []int{0}) },
		"Batch": func() {
			search.Batch(t.Context(), slices.Repeat([]intQuery{between[int, int](1, 0)}, 5), func(ctx context.Context, q intQuery) (search.Result[int, int], error) {
				return search.New(g).BFS(ctx, q)
			})
		},
	} {
		func() {
			defer func() {
				if got := recover(); got != "in the graph" {
					t.Errorf("%s: recovered %v", name, got)
				}
			}()
			run()
		}()
	}
}

func TestShortQueriesLetAHugeOnesMemoryGo(t *testing.T) {
	live := func() uint64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&m)
		return m.HeapAlloc
	}
	before := live()
	s := search.New(upward)
	q := between[int, int](0, -1)
	q.MaxMemory = 24 << 20
	if _, err := s.UCS(t.Context(), q); limitOf(err) != search.LimitMemory {
		t.Fatal(err)
	}
	testkit.Must(s.UCS(t.Context(), between[int, int](0, 5)))(t)
	if after := live(); after > before+4<<20 {
		t.Errorf("%d bytes are live, up from %d", after, before)
	}
	runtime.KeepAlive(s)
}

func corridor(t *testing.T) *grid.Grid {
	t.Helper()
	return testkit.Must(grid.Read(strings.NewReader("......"), nil))(t)
}

func TestResumingAfterAnEdit(t *testing.T) {
	for _, e := range allEngines[image.Point, float64]() {
		g := corridor(t)
		s := search.New(g)
		q := between[image.Point, float64](image.Pt(0, 0), image.Pt(5, 0))
		q.MaxExpanded = 3
		if _, err := e.run(s, t.Context(), q); !s.Paused() {
			t.Fatalf("%s: %v", e.name, err)
		}
		if err := g.SetCost(image.Pt(1, 0), math.Inf(1)); err != nil {
			t.Fatal(err)
		}
		if res, err := s.Resume(t.Context(), 0); !errors.Is(err, search.ErrChanged) || res.Path != nil {
			t.Errorf("%s: %v, %v", e.name, res.Path, err)
		}
	}
}

// doored is a corridor whose own edges leave out the cell (2,0).
type doored struct{ *grid.Grid }

func (d *doored) Self() search.Graph[image.Point, float64] { return d }

func (d *doored) AppendEdges(dst []search.Edge[image.Point, float64], from image.Point) []search.Edge[image.Point, float64] {
	for _, e := range d.Grid.AppendEdges(nil, from) {
		if e.To.X != 2 {
			dst = append(dst, e)
		}
	}
	return dst
}

func TestInheritedMethodsDoNotReplaceOwnEdges(t *testing.T) {
	g := &doored{corridor(t)}
	for _, e := range engines[image.Point, float64]() {
		want := search.ErrNoPath
		if strings.HasPrefix(e.name, "Bidirectional") { // it has no reverse of its own
			want = search.ErrBadQuery
		}
		res, err := e.run(search.New(g), t.Context(), between[image.Point, float64](image.Pt(0, 0), image.Pt(5, 0)))
		if !errors.Is(err, want) {
			t.Errorf("%s: %v, %v", e.name, res.Path, err)
		}
	}
}

func TestSearcherRefusesACallFromItsOwnObserver(t *testing.T) {
	g := parse[int](t, "S-A, A-B, B-G")
	for _, e := range engines[string, int]() {
		s := search.New(g)
		q := between[string, int]("S", "G")
		q.Observer = func(search.Visit[string, int]) {
			if _, err := s.BFS(t.Context(), between[string, int]("A", "B")); !errors.Is(err, search.ErrBadQuery) {
				t.Errorf("%s: the inner call gave %v", e.name, err)
			}
		}
		if res, err := e.run(s, t.Context(), q); err != nil || res.Cost != 3 {
			t.Errorf("%s: %+v, %v", e.name, res, err)
		}
	}
}

func TestStoppedIDAStarReportsItsBound(t *testing.T) {
	q := between[int, int](0, 100)
	s := search.New(upward)
	previous := 0
	for q.MaxExpanded = 10; ; q.MaxExpanded *= 2 {
		res, err := s.IDAStar(t.Context(), q)
		if err == nil {
			break
		}
		if res.LowerBound <= previous || res.LowerBound > 50 {
			t.Fatalf("a bound of %d after %d, for a cost of 50", res.LowerBound, previous)
		}
		previous = res.LowerBound
	}
}

func TestLimitsHoldWithinAHugeExpansion(t *testing.T) {
	spokes := make([]int, 100_000)
	for i := range spokes {
		spokes[i] = i + 1
	}
	for _, e := range allEngines[int, int]() {
		ctx, cancel := context.WithCancel(t.Context())
		q := between[int, int](0, -1)
		q.MaxMemory = 1 << 20
		g := search.Unweighted(func(int) []int {
			if q.MaxMemory == 0 {
				cancel()
			}
			return spokes
		})
		s := search.New(search.WithReverse(g, g))
		if res, err := e.run(s, ctx, q); limitOf(err) != search.LimitMemory || res.Stats.PeakMemory > q.MaxMemory {
			t.Errorf("%s: %+v, %v", e.name, res.Stats, err)
		}
		q.MaxMemory = 0
		if res, err := e.run(s, ctx, q); !errors.Is(err, context.Canceled) || res.Stats.Stored > 2 {
			t.Errorf("%s: %+v, %v", e.name, res.Stats, err)
		}
		cancel()
	}
}

func TestAWeightDoesNotInflateTheBoundOfIDAStar(t *testing.T) {
	// The estimates are exact, so the weighted bound of the round is 3 times the cheapest cost.
	q := between[string, int]("S", "G")
	q.Estimate = func(n string) int { return map[string]int{"S": 3, "A": 2, "B": 1}[n] }
	q.Weight = 3
	q.MaxExpanded = 1
	res, err := search.New(parse[int](t, "S>A, A>B, B>G")).IDAStar(t.Context(), q)
	if limitOf(err) != search.LimitExpanded || res.LowerBound != 3 {
		t.Errorf("a bound of %d, %v; want 3", res.LowerBound, err)
	}
}
