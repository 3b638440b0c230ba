package search_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/search"
)

// simplePaths returns the cost of every loop-free path that q admits.
func simplePaths(g *lists, q search.Query[int, int]) map[string]int {
	paths := map[string]int{}
	var extend func(path []int, cost int)
	extend = func(path []int, cost int) {
		last := path[len(path)-1]
		switch key := fmt.Sprint(path); {
		case q.MaxDepth != nil && len(path)-1 > *q.MaxDepth, q.MaxCost != nil && cost > *q.MaxCost:
		case slices.Contains(q.Goals, last):
			if known, ok := paths[key]; !ok || cost < known {
				paths[key] = cost
			}
		default:
			for _, e := range g.out[last] {
				if !slices.Contains(path, e.To) {
					extend(append(path, e.To), cost+e.Cost)
				}
			}
		}
	}
	for _, start := range q.Starts {
		extend([]int{start}, 0)
	}
	return paths
}

func TestPathsAgreeWithBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	for i := range 3000 {
		g := randomLists(rng, 9)
		q := randomQuery(rng, g)
		q.RecordEdges, g.separates = i%3 == 0, true
		want, paths := simplePaths(g, q), search.New(g).Paths(t.Context(), q)
		if i%2 == 0 {
			paths = search.New(g.hashed()).CheapestPaths(t.Context(), q)
			for key, cost := range want {
				if cost > ask(g, q).cost {
					delete(want, key)
				}
			}
		}
		got, last, failed := map[string]int{}, 0, false
		for res, err := range paths {
			if failed = err != nil; failed {
				continue
			}
			checkPath(t, g, res)
			if _, again := got[fmt.Sprint(res.Path)]; again || res.Cost < last || q.RecordEdges && len(res.Edges) != len(res.Path)-1 {
				t.Fatalf("%+v is a repeat, out of order, or lacks edges", res)
			}
			got[fmt.Sprint(res.Path)], last = res.Cost, res.Cost
			clear(res.Path) // the caller owns it
		}
		if diff := cmp.Diff(want, got); diff != "" || failed != (len(want) == 0) {
			t.Fatalf("failed: %v\n%s", failed, diff)
		}
	}
}

func TestPathsPitfalls(t *testing.T) {
	q := between[string, float64]("S", "G")
	for _, c := range []struct {
		edges    string
		tiesOnly bool
		want     int
	}{
		{"S>A, A>G, A>B, B>G, S>G 5", false, 3},
		{"S>G 4, S>A 4, A>B 0, B>A 0, B>G 0", true, 2},
		{"S>A 0.1, A>B 0.2, B>G 0.3, S>C 0.3, C>D 0.2, D>G 0.1, S>G 0.600001", true, 2},
	} {
		s := search.New(parse[float64](t, c.edges))
		paths, count := s.Paths(t.Context(), q), 0
		if c.tiesOnly {
			paths = s.CheapestPaths(t.Context(), q)
		}
		for _, err := range paths {
			if count++; err != nil {
				t.Fatal(err)
			}
		}
		if count != c.want {
			t.Errorf("%s: %d paths, want %d", c.edges, count, c.want)
		}
	}
}

func TestPathsStopAtLimits(t *testing.T) {
	for _, q := range []search.Query[int64, int]{{MaxExpanded: 500}, {MaxMemory: 50_000}} {
		q.Starts, q.Goals = []int64{1}, []int64{60}
		q.Avoid = func(n int64) bool { return n > 60 }
		var last error
		for _, last = range search.New(endless()).Paths(t.Context(), q) {
		}
		if !errors.Is(last, search.ErrLimit) {
			t.Errorf("ended with %v", last)
		}
	}
}

func TestWithinAndTreeAgreeWithBellmanFord(t *testing.T) {
	rng := rand.New(rand.NewPCG(10, 10))
	for range 1000 {
		g := randomLists(rng, 14)
		q := randomQuery(rng, g)
		want := map[int]int{}
		for n := range g.out {
			if q.Goals = []int{n}; ask(g, q).cost != far {
				want[n] = ask(g, q).cost
			}
		}
		q.Goals = nil
		s := search.New(g)
		tree, err := s.Tree(t.Context(), q)
		if err != nil || tree.Len() != len(want) {
			t.Fatalf("a tree of %d nodes, %v; want %d", tree.Len(), err, len(want))
		}
		var visits []search.Visit[int, int]
		got, last := map[int]int{}, 0
		for v, err := range s.Within(t.Context(), q) {
			res, _ := tree.PathTo(v.Node)
			checkPath(t, g, res)
			if at, _ := tree.At(v.Node); err != nil || v.Cost < last || at != v || res.Cost != v.Cost || len(res.Path) != v.Depth+1 {
				t.Fatalf("visit %+v, %v; the tree has %+v and %+v", v, err, at, res)
			}
			visits, got[v.Node], last = append(visits, v), v.Cost, v.Cost
		}
		if diff := cmp.Diff(want, got) + cmp.Diff(visits, slices.Collect(tree.All())); diff != "" {
			t.Fatal(diff)
		}
		if _, ok := tree.PathTo(-1); ok {
			t.Fatal("a path to a node that was not reached")
		}
	}
}

func TestWithinIsLazy(t *testing.T) {
	expanded := 0
	q := search.Query[int64, int]{Starts: []int64{1}, Observer: func(search.Visit[int64, int]) { expanded++ }}
	for v, err := range search.New(endless()).Within(t.Context(), q) {
		if err != nil || v.Cost == 3 {
			break
		}
	}
	if expanded != 5 {
		t.Errorf("%d expansions, want 5", expanded)
	}
}

func TestCostTableAndBatch(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 11))
	for range 200 {
		g := randomLists(rng, 30)
		g.separates = true
		starts, goals := g.pick(rng, 5), g.pick(rng, 5)
		var queries []search.Query[int, int]
		for _, start := range starts {
			for _, goal := range goals {
				queries = append(queries, between[int, int](start, goal))
			}
		}
		results, errs := search.Batch(t.Context(), queries, func(ctx context.Context, q search.Query[int, int]) (search.Result[int, int], error) {
			return search.New(g).UCS(ctx, q)
		})
		table, err := search.CostTable(t.Context(), g.hashed(), starts, goals)
		if err != nil {
			t.Fatal(err)
		}
		for i, d := range slices.Concat(table...) {
			checkAnswer(t, g, engine[int, int]{name: "Batch", cheapest: true}, queries[i], results[i], errs[i])
			if d != (search.Distance[int]{Cost: results[i].Cost, Found: errs[i] == nil}) {
				t.Fatalf("the table has %+v, but UCS %+v, %v", d, results[i], errs[i])
			}
		}
		if _, err := search.CostTable(t.Context(), g, starts, []int{-1}); !errors.Is(err, search.ErrBadNode) {
			t.Fatalf("an unknown goal gave %v", err)
		}
	}
}

func TestActionsUnderParallelMoves(t *testing.T) {
	g := search.FromMoves(func(n int) []search.Move[int, string, int] {
		return []search.Move[int, string, int]{{Action: "walk", To: n + 1, Cost: 5}, {Action: "bus", To: n + 1, Cost: 2}}
	})
	q := between[int, int](0, 2)
	plain, _ := search.New(g).BFS(t.Context(), q)
	q.RecordEdges = true
	q.Reprice = func(from, _, cost int) (int, bool) { return cost, from == 0 || cost != 2 }
	strike, _ := search.New(g).UCS(t.Context(), q)
	got := [][]string{g.Actions(plain), g.Actions(strike), g.Actions(search.Result[int, int]{Path: []int{0, 7}})}
	if diff := cmp.Diff([][]string{{"bus", "bus"}, {"bus", "walk"}, nil}, got); diff != "" {
		t.Error(diff)
	}
}

func TestKeyedStates(t *testing.T) {
	rng := rand.New(rand.NewPCG(12, 12))
	for range 200 {
		g := randomLists(rng, 14)
		keyed := search.NewKeyed(func(s []int) int { return s[0] }, func(s []int) (next []search.Successor[[]int, int], _ error) {
			for _, e := range g.out[s[0]] {
				next = append(next, search.Successor[[]int, int]{State: []int{e.To}, Cost: e.Cost})
			}
			return next, nil
		})
		if _, err := search.UCS(t.Context(), keyed, 0, 1); !errors.Is(err, search.ErrBadNode) {
			t.Fatalf("a key with no state gave %v", err)
		}
		res, err := search.UCS(t.Context(), keyed, keyed.Node([]int{0}), 1)
		checkAnswer(t, g, engine[int, int]{name: "Keyed", cheapest: true}, between[int, int](0, 1), res, err)
		if err == nil && !slices.Equal(keyed.State(1), []int{1}) {
			t.Fatalf("the goal's state is %v", keyed.State(1))
		}
	}
}

func TestEdgeCasesOfCosts(t *testing.T) {
	// A float32 can hold every sum here, so 3001 is no tie.
	chain := search.FromFunc(func(n int) []search.Edge[int, float32] {
		return map[bool][]search.Edge[int, float32]{false: {{To: max(n, 0) + 1, Cost: 1}}, true: {{To: 1, Cost: 1}, {To: -1, Cost: 1}}}[n == 0]
	})
	for res, err := range search.New(chain).CheapestPaths(t.Context(), between[int, float32](0, 3000)) {
		if res.Cost != 3000 {
			t.Errorf("a tie of cost %v, %v", res.Cost, err)
		}
	}
	deep := search.Query[string, int8]{Starts: []string{"S"}, MaxDepth: new(2)}
	if _, err := search.New(parse[int8](t, "S>A 100, A>B 100, S>C, C>D")).Tree(t.Context(), deep); !errors.Is(err, search.ErrOverflow) {
		t.Errorf("a depth limit hid an overflow: %v", err)
	}
	free := between[string, float64]("S", "G")
	free.MaxCost = new(math.Copysign(0, -1))
	if _, err := search.New(parse[float64](t, "S>G")).UCS(t.Context(), free); !errors.Is(err, search.ErrLimit) {
		t.Errorf("a limit of -0 gave %v", err)
	}
}
