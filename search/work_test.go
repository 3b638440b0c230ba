package search_test

import (
	"context"
	"errors"
	"image"
	"iter"
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// These tests count expansions and calls, to show that no option multiplies the work.

type intQuery = search.Query[int, int]

// idleValues holds, for each type of field that a Query has, a value that changes no answer.
var idleValues = []any{
	true, 1.0, 1 << 30, int64(1 << 30), new(1 << 30), []int{0}, uint64(0),
	func(int) bool { return false },
	func(_, _, cost int) (int, bool) { return cost, true },
	func(search.Visit[int, int]) {},
	search.Heuristic[int, int](nil), (func(int) int)(nil),
}

// queryMethods returns every method of a Searcher that takes a Query.
func queryMethods() (methods []reflect.Method) {
	for m := range reflect.TypeFor[*search.Searcher[int, int]]().Methods() {
		if m.Type.NumIn() > 2 && m.Type.In(2) == reflect.TypeFor[intQuery]() {
			methods = append(methods, m)
		}
	}
	return methods
}

// call runs such a method, reads the first few results if it is lazy, and returns its error.
func call(ctx context.Context, m reflect.Method, g search.Graph[int, int], q intQuery) error {
	args := []reflect.Value{reflect.ValueOf(search.New(g)), reflect.ValueOf(ctx), reflect.ValueOf(q)}
	if m.Type.NumIn() > len(args) {
		args = append(args, reflect.ValueOf(50)) // a width
	}
	results := m.Func.Call(args)
	last := results[len(results)-1]
	if last.Kind() == reflect.Func {
		read := 0
		for _, last = range last.Seq2() {
			read++
			if read == 20 {
				break
			}
		}
	}
	err, _ := last.Interface().(error)
	return err
}

func TestIdleOptionsAddNoWork(t *testing.T) {
	rng := rand.New(rand.NewPCG(20, 20))
	terrain, manhattan := lattice(rng, 12, 12, 3)
	for name, c := range map[string]struct {
		graph     *lists
		heuristic search.Heuristic[int, int]
	}{
		"terrain":  {terrain, manhattan},
		"diamonds": {diamonds(50, 3, 4), func(int, int) int { return 0 }},
	} {
		goal := len(c.graph.out) - 1
		for _, m := range queryMethods() {
			base := between[int, int](0, goal)
			base.Estimate = func(n int) int { return c.heuristic(n, goal) }
			if errors.Is(call(t.Context(), m, c.graph, base), search.ErrBadQuery) {
				base.Goals = nil // it searches everything in reach
			}
			work := func(q intQuery) (calls int, err error) {
				err = call(t.Context(), m, counted(c.graph, &calls), q)
				return calls, err
			}
			plain, err := work(base)
			if err != nil {
				t.Fatalf("%s on %s: %v", m.Name, name, err)
			}
			for field := range reflect.TypeFor[intQuery]().Fields() {
				q := base
				value := reflect.ValueOf(&q).Elem().FieldByIndex(field.Index)
				if !value.IsZero() || field.Name == "Goals" || field.Name == "FIFO" { // FIFO asks for another order
					continue
				}
				i := slices.IndexFunc(idleValues, func(v any) bool { return reflect.TypeOf(v) == field.Type })
				if i < 0 {
					t.Fatalf("idleValues has none for the field %s", field.Name)
				}
				value.Set(reflect.ValueOf(idleValues[i]))
				calls, err := work(q)
				if field.Name == "IsGoal" && errors.Is(err, search.ErrBadQuery) {
					continue
				}
				if err != nil || float64(calls) > 1.3*float64(plain) {
					t.Errorf("%s on %s with %s: %d calls, %v; %d without it", m.Name, name, field.Name, calls, err, plain)
				}
			}
		}
	}
}

func TestSlackDepthOnLargeTerrain(t *testing.T) {
	g, h := lattice(rand.New(rand.NewPCG(21, 21)), 150, 150, 9)
	q := between[int, int](0, len(g.out)-1)
	q.Heuristic = h
	s := search.New(g.hashed())
	plain := testkit.Must(s.AStar(t.Context(), q))(t)
	q.MaxDepth = new(1_000_000)
	if limited := testkit.Must(s.AStar(t.Context(), q))(t); limited.Stats.Expanded != plain.Stats.Expanded {
		t.Errorf("%d expansions, but %d with no limit", limited.Stats.Expanded, plain.Stats.Expanded)
	}
}

func TestLimitsThatBindStayPolynomial(t *testing.T) {
	// Only paths that take 20 of the long edges, all of the cheaper sort, keep both limits.
	g := diamonds(50, 3, 4)
	for _, limits := range []intQuery{
		{MaxDepth: new(80)}, {MaxCost: new(120)}, {MaxDepth: new(80), MaxCost: new(120)}, {MaxDepth: new(80), MaxCost: new(119)},
	} {
		q := between[int, int](0, 100)
		q.MaxDepth = limits.MaxDepth
		q.MaxCost = limits.MaxCost
		q.MaxExpanded = 500_000
		for _, e := range engines[int, int]() {
			res, err := e.run(search.New(g.hashed()), t.Context(), q)
			checkAnswer(t, g, e, q, res, err)
			if limitOf(err) == search.LimitExpanded {
				t.Errorf("%s: %v", e.name, err)
			}
		}
	}
}

func TestWeightSavesWork(t *testing.T) {
	g, pairs := workload.Grid(t, "sc1/Aftershock", grid.Strict, 12)
	s := search.New(g)
	var plainWork, weightedWork int
	for _, pair := range pairs {
		q := between[image.Point, float64](pair[0], pair[1])
		plain := testkit.Must(s.AStar(t.Context(), q))(t)
		q.Weight = 2
		weighted := testkit.Must(s.AStar(t.Context(), q))(t)
		if weighted.Cost > 2*plain.Cost || weighted.Stats.Expanded > 2*plain.Stats.Expanded {
			t.Errorf("%v: cost %v in %d expansions; unweighted, %v in %d", pair, weighted.Cost, weighted.Stats.Expanded, plain.Cost, plain.Stats.Expanded)
		}
		plainWork += plain.Stats.Expanded
		weightedWork += weighted.Stats.Expanded
	}
	if weightedWork >= plainWork {
		t.Errorf("%d expansions with a weight, and %d without", weightedWork, plainWork)
	}
	if testkit.HaveData() {
		q := between[image.Point, float64](image.Point{X: 350, Y: 117}, image.Point{X: 486, Y: 480})
		q.Weight = 2
		if res := testkit.Must(s.AStar(t.Context(), q))(t); res.Stats.Expanded > 43_000 {
			t.Errorf("%d expansions; never reopening takes about 42,000", res.Stats.Expanded)
		}
	}
}

func TestManyGoalsCostAboutAsMuchAsUCS(t *testing.T) {
	rng := rand.New(rand.NewPCG(22, 22))
	g, manhattan := lattice(rng, 200, 200, 3)
	q := intQuery{Starts: []int{0}}
	for i := range 2000 {
		q.Goals = append(q.Goals, len(g.out)-1-i)
	}
	s := search.New(g.hashed())
	ucs := testkit.Must(s.UCS(t.Context(), q))(t)

	estimates := 0
	q.Heuristic = func(from, goal int) int {
		estimates++
		return manhattan(from, goal)
	}
	res := testkit.Must(s.AStar(t.Context(), q))(t)
	if work := res.Stats.Generated + estimates; res.Cost != ucs.Cost || 2*work > 3*ucs.Stats.Generated {
		t.Errorf("cost %d for %d edges and estimates; by UCS, %d for %d", res.Cost, work, ucs.Cost, ucs.Stats.Generated)
	}
}

// nth returns the nth path of a sequence, from 1, or its last.
func nth(t *testing.T, n int, paths iter.Seq2[search.Result[int, int], error]) (last search.Result[int, int], count int) {
	t.Helper()
	for res, err := range paths {
		last = testkit.Must(res, err)(t)
		count++
		if count == n {
			break
		}
	}
	return last, count
}

func TestFurtherPathsTakeLinearWork(t *testing.T) {
	chain := fromEdges(4002, func(add func(from, to, cost int)) {
		for i := range 4000 {
			add(i, i+1, 1)
			add(i, i+2, 3)
		}
	})
	open, _ := lattice(rand.New(rand.NewPCG(23, 23)), 100, 100, 9)
	type lister = func(*search.Searcher[int, int], context.Context, intQuery) iter.Seq2[search.Result[int, int], error]
	paths, cheapest := (*search.Searcher[int, int]).Paths, (*search.Searcher[int, int]).CheapestPaths
	for _, c := range []struct {
		name            string
		graph           *lists
		list            lister
		goal, want, max int
	}{
		{"a chain with one cheapest path", chain, cheapest, 4000, 1, 10_000},
		{"diamonds with ties", diamonds(1000, 2), cheapest, 2000, 2, 6000},
		{"a lattice", open, paths, 9999, 2, 35_000},
	} {
		calls := 0
		last, count := nth(t, 2, c.list(search.New(counted(c.graph, &calls)), t.Context(), between[int, int](0, c.goal)))
		if count != c.want || last.Stats.Expanded > c.max || calls > c.max {
			t.Errorf("%s: %d paths in %d expansions and %d calls", c.name, count, last.Stats.Expanded, calls)
		}
	}
}

func TestPathsThroughAFanAreAtWorstQuadratic(t *testing.T) {
	const degree = 500
	fan := fromEdges(degree+2, func(add func(from, to, cost int)) {
		for i := 1; i <= degree; i++ {
			add(0, i, i)
			add(i, degree+1, 1)
		}
	})
	last, count := nth(t, math.MaxInt, search.New(fan).Paths(t.Context(), between[int, int](0, degree+1)))
	if count != degree || last.Stats.Generated > degree*degree {
		t.Errorf("%d paths for %d edges", count, last.Stats.Generated)
	}
}

func TestAllCheapestCountsAnOpenGrid(t *testing.T) {
	g, _ := lattice(rand.New(rand.NewPCG(1, 1)), 61, 41, 1)
	dag := testkit.Must(search.New(g).AllCheapest(t.Context(), between[int, int](0, len(g.out)-1)))(t)
	count, finite := dag.Count()
	nodes := len(slices.Collect(dag.Nodes()))
	if !finite || count.Cmp(new(big.Int).Binomial(100, 40)) != 0 || nodes != len(g.out) || dag.Stats().Expanded > nodes {
		t.Errorf("%v paths over %d nodes, in %+v", count, nodes, dag.Stats())
	}
}

func TestManyGoalsNeedNoMoreMemoryThanTheHeuristicDoes(t *testing.T) {
	// In this endless binary tree UCS runs out of memory, while the heuristic leads straight down.
	const depth = 28
	tree := search.Unweighted(func(n int) []int { return []int{2 * n, 2*n + 1} })
	q := intQuery{Starts: []int{1}, MaxMemory: 256 << 10}
	for i := range 256 {
		q.Goals = append(q.Goals, 1<<depth+i)
	}
	q.Heuristic = func(from, goal int) int {
		steps := bits.Len(uint(goal)) - bits.Len(uint(from))
		if steps < 0 || goal>>steps != from {
			return 1000 // the goal is not below this node
		}
		return steps
	}
	if res, err := search.New(tree).AStar(t.Context(), q); err != nil || res.Cost != depth {
		t.Errorf("a cost of %d after %+v, %v; want %d", res.Cost, res.Stats, err, depth)
	}
}

func TestParallelEdgesAddNoExpansions(t *testing.T) {
	single := search.New(parse[int](t, "S>A, A>B, B>C, C>G"))
	double := search.New(parse[int](t, "S>A, S>A, A>B, A>B, B>C, B>C, C>G, C>G"))
	q := between[string, int]("S", "G")
	for _, e := range engines[string, int]() {
		want := testkit.Must(e.run(single, t.Context(), q))(t).Stats
		got := testkit.Must(e.run(double, t.Context(), q))(t).Stats
		if got.Expanded != want.Expanded || got.Stored != want.Stored {
			t.Errorf("%s: %+v, but %+v with single edges", e.name, got, want)
		}
	}
}

func TestEstimatesRuleOutAGoalBeyondMaxCost(t *testing.T) {
	g, manhattan := lattice(rand.New(rand.NewPCG(25, 25)), 10, 10, 1)
	s := search.New(g.hashed())
	for _, maxDepth := range []*int{nil, new(50)} {
		q := between[int, int](0, len(g.out)-1)
		q.Heuristic = manhattan
		q.MaxCost = new(17) // the start's estimate is 18
		q.MaxDepth = maxDepth
		for name, run := range map[string]func(context.Context, intQuery) (search.Result[int, int], error){"AStar": s.AStar, "IDAStar": s.IDAStar} {
			if res, err := run(t.Context(), q); limitOf(err) != search.LimitCost || res.Stats.Expanded > 1 {
				t.Errorf("%s: %v after %d expansions", name, err, res.Stats.Expanded)
			}
		}
	}
}

func TestBidirectionalSearchesWorkFromTheNarrowEnd(t *testing.T) {
	// A binary tree fans out from node 1, and just one path leads back from a leaf.
	const leaf = 1023
	g := fromEdges(leaf+1, func(add func(from, to, cost int)) {
		for n := 2; n <= leaf; n++ {
			add(n/2, n, 1)
		}
	})
	for name, c := range map[string]struct {
		graph       *lists
		start, goal int
	}{"down": {g, 1, leaf}, "up": {g.reverse, leaf, 1}} {
		bfs := testkit.Must(search.BidirectionalBFS(t.Context(), c.graph, c.start, c.goal))(t)
		ucs := testkit.Must(search.BidirectionalUCS(t.Context(), c.graph, c.start, c.goal))(t)
		if bfs.Stats.Expanded > 20 || ucs.Stats.Expanded > 20 {
			t.Errorf("%s 9 edges: %d expansions by BFS and %d by UCS", name, bfs.Stats.Expanded, ucs.Stats.Expanded)
		}
	}
}

func TestDFSDoesNotBeginAgainUnlessACheaperRouteMightHelp(t *testing.T) {
	q := between[string, int]("S", "G")
	q.MaxCost = new(2)
	res, err := search.New(parse[int](t, "S>A, A>B, B>G")).DFS(t.Context(), q)
	if limitOf(err) != search.LimitCost || res.Stats.Expanded != 3 {
		t.Errorf("%v after %d expansions, want 3", err, res.Stats.Expanded)
	}
}

func TestIDAStarRemembersEstimatesBetweenRounds(t *testing.T) {
	// With no guidance there is a round for each node, which goes past all those before.
	const nodes = 41
	calls := 0
	zero := func(int, int) int {
		calls++
		return 0
	}
	testkit.Must(search.IDAStar(t.Context(), diamonds(nodes/2, 2), 0, nodes-1, zero))(t)
	if calls > 5*nodes {
		t.Errorf("%d estimates for %d nodes", calls, nodes)
	}
}

func TestStatsOfPathsCountTheDetours(t *testing.T) {
	// The first search has listed every edge long before the last of the 32 paths.
	g := diamonds(5, 3)
	last, count := nth(t, math.MaxInt, search.New(g).Paths(t.Context(), between[int, int](0, 10)))
	if count != 32 || last.Stats.Expanded <= len(g.out) {
		t.Errorf("%d paths in %d expansions, on %d nodes", count, last.Stats.Expanded, len(g.out))
	}
}

func TestBidirectionalUCSStopsAtAPathThatItCanOnlyTie(t *testing.T) {
	g := parse[int](t, "S-G 0, S-A 0, A-B 0, B-C 0, G-D 0, D-E 0, E-F 0")
	if res := testkit.Must(search.BidirectionalUCS(t.Context(), g, "S", "G"))(t); res.Stats.Expanded > 2 {
		t.Errorf("%d expansions for a free edge", res.Stats.Expanded)
	}
}

func TestMaxDepthExpandsNoRouteThatAnEarlierOneBeats(t *testing.T) {
	// A route is worth expanding only if it is cheaper or shallower than each before it to its node.
	rng := rand.New(rand.NewPCG(26, 26))
	for range 100 {
		g := fromEdges(31, func(add func(from, to, cost int)) {
			for range 120 {
				add(rng.IntN(30), rng.IntN(30), 1+rng.IntN(50))
			}
		})
		expanded := map[int][]search.Visit[int, int]{}
		q := between[int, int](0, 30) // no edge leads there
		q.MaxDepth = new(5)
		q.Observer = func(v search.Visit[int, int]) {
			for _, old := range expanded[v.Node] {
				if old.Cost <= v.Cost && old.Depth <= v.Depth {
					t.Fatalf("expanded %+v after %+v", v, old)
				}
			}
			expanded[v.Node] = append(expanded[v.Node], v)
		}
		_, _ = search.New(g.hashed()).UCS(t.Context(), q)
	}
}
