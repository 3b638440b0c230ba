package search_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// An oracle is what Bellman-Ford says of a query.
type oracle struct {
	cost, edges int // least within the limits, or far
	reachable   bool
}

func ask(g *lists, q search.Query[int, int]) oracle {
	o := oracle{cost: far, edges: far}
	for depth, costs := range g.bellmanFord(q.Starts...) {
		for _, goal := range q.Goals {
			if costs[goal] == far {
				continue
			}
			o.reachable = true
			if (q.MaxDepth == nil || depth <= *q.MaxDepth) && (q.MaxCost == nil || costs[goal] <= *q.MaxCost) {
				o.cost, o.edges = min(o.cost, costs[goal]), min(o.edges, depth)
			}
		}
	}
	return o
}

func randomQuery(rng *rand.Rand, g *lists) search.Query[int, int] {
	q := search.Query[int, int]{Starts: g.pick(rng, 2), Goals: g.pick(rng, 2), FIFO: rng.IntN(3) == 0}
	if rng.IntN(4) > 0 {
		q.Heuristic = g.inconsistent(rng)
	}
	if rng.IntN(3) == 0 {
		q.MaxDepth = new(rng.IntN(6))
	}
	if rng.IntN(3) == 0 {
		q.MaxCost = new(rng.IntN(20))
	}
	q.TableSize = []int{0, 0, 0, -1, 5}[rng.IntN(5)]
	return q
}

func checkAnswer(t *testing.T, g *lists, e engine[int, int], q search.Query[int, int], res search.Result[int, int], err error) {
	t.Helper()
	want := ask(g, q)
	limited := q.MaxDepth != nil || q.MaxCost != nil
	switch {
	case want.cost == far && want.reachable && !errors.Is(err, search.ErrLimit),
		!want.reachable && !errors.Is(err, search.ErrNoPath) && (!limited || !errors.Is(err, search.ErrLimit)),
		want.cost != far && err != nil:
		t.Fatalf("%s: error %v, but the truth is %+v", e.name, err, want)
	case err != nil:
		return
	}
	checkPath(t, g, res)
	edges := len(res.Path) - 1
	if !slices.Contains(q.Starts, res.Path[0]) || !slices.Contains(q.Goals, res.Path[edges]) ||
		q.MaxDepth != nil && edges > *q.MaxDepth || q.MaxCost != nil && res.Cost > *q.MaxCost ||
		e.cheapest && res.Cost != want.cost || e.fewest && edges != want.edges {
		t.Fatalf("%s: %+v for %+v, but the truth is %+v", e.name, res, q, want)
	}
}

func TestEnginesAgreeWithBellmanFord(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		g := randomLists(rng, 14)
		q := randomQuery(rng, g)
		numbered, hashed := search.New(g), search.New(g.hashed())
		for _, e := range engines[int, int]() {
			res, err := e.run(numbered, t.Context(), q)
			checkAnswer(t, g, e, q, res, err)
			plain, plainErr := e.run(hashed, t.Context(), q)
			plain.Stats.PeakMemory = res.Stats.PeakMemory
			if q.TableSize != 5 && !cmp.Equal(res, plain) || (err == nil) != (plainErr == nil) {
				t.Fatalf("%s: numbering changes the answer: %v, %v\n%s", e.name, err, plainErr, cmp.Diff(res, plain))
			}
		}
		numbered.Release()
		hashed.Release()
	}
}

func TestEnginesOnLargerGraphs(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 20 {
		g := randomLists(rng, 700)
		q := between[int, int](0, 1)
		for _, e := range engines[int, int]() {
			res, err := e.run(search.New(g.hashed()), t.Context(), q)
			checkAnswer(t, g, e, q, res, err)
		}
	}
}

// The engines take a node's edges 64 at a time, and check each lot for costs that need care.
func TestNodesOfManyEdges(t *testing.T) {
	for _, degree := range []int{63, 64, 65, 128, 200} {
		for goal := 1; goal <= degree; goal++ {
			hub := make([]search.Edge[int, float64], degree)
			for i := range hub {
				hub[i] = search.Edge[int, float64]{To: i + 1, Cost: float64(i)}
			}
			g, other := search.FromMap(map[int][]search.Edge[int, float64]{0: hub}), &hub[(goal+70)%degree]
			for _, find := range []workload.Finder[int, float64]{workload.On(g, search.UCS), workload.On(g, search.BFS)} {
				for cost, want := range map[float64]error{1: nil, math.Inf(1): nil, -1: search.ErrBadCost} {
					other.Cost = cost
					if res, err := find(t.Context(), 0, goal); !errors.Is(err, want) || err == nil && res.Cost != float64(goal-1) {
						t.Fatalf("edge %d of %d, beside one of %v: %+v, %v", goal, degree, cost, res, err)
					}
				}
			}
		}
	}
}

func TestWeightBoundsTheCost(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 2000 {
		g := randomLists(rng, 14)
		q := randomQuery(rng, g)
		q.Weight = 1 + 2*rng.Float64()
		for _, e := range engines[int, int]() {
			if e.name != "AStar" && e.name != "IDAStar" {
				continue
			}
			e.cheapest = false
			res, err := e.run(search.New(g), t.Context(), q)
			checkAnswer(t, g, e, q, res, err)
			if best := ask(g, q).cost; err == nil && float64(res.Cost) > q.Weight*float64(best) {
				t.Fatalf("%s: cost %d is over %g times %d", e.name, res.Cost, q.Weight, best)
			}
		}
	}
}

func TestRandomWalkIsValidAndSeeded(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	found := 0
	for seed := range uint64(500) {
		g := randomLists(rng, 8)
		q := randomQuery(rng, g)
		q.Seed, q.MaxExpanded = seed, 500
		res, err := search.New(g).RandomWalk(t.Context(), q)
		again, _ := search.New(g.hashed()).RandomWalk(t.Context(), q)
		if !slices.Equal(res.Path, again.Path) {
			t.Fatalf("seed %d gave %v, then %v", seed, res.Path, again.Path)
		}
		if !errors.Is(err, search.ErrLimit) {
			checkAnswer(t, g, engine[int, int]{name: "RandomWalk"}, q, res, err)
			found += min(len(res.Path), 1)
		}
	}
	if found < 200 {
		t.Errorf("only %d walks of 500 arrived", found)
	}
}

func TestZeroHeuristicExpandsAsUCS(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for range 300 {
		var order []int
		s, q := search.New(randomLists(rng, 40)), between[int, int](0, 1)
		q.Observer = func(v search.Visit[int, int]) { order = append(order, v.Node) }
		q.Heuristic = func(int, int) int { return 0 }
		res, _ := s.UCS(t.Context(), q)
		_, _ = s.AStar(t.Context(), q)
		if diff := cmp.Diff(order[:res.Stats.Expanded], order[res.Stats.Expanded:]); diff != "" {
			t.Fatal(diff)
		}
	}
}

func TestResumeEqualsOneRun(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	for range 1000 {
		g := randomLists(rng, 12)
		q := randomQuery(rng, g)
		q.Closest = rng.IntN(3) == 0
		for _, e := range allEngines[int, int]() {
			s := search.New(g.hashed())
			q.MaxExpanded = 2000
			want, wantErr := e.run(s, t.Context(), q)
			if s.Paused() {
				continue
			}
			q.MaxExpanded = 1
			got, err := e.run(s, t.Context(), q)
			for slice := 1; s.Paused(); slice++ {
				if !errors.Is(err, search.ErrLimit) || got.Stats.Expanded != 2*slice-1 {
					t.Fatalf("%s: slice %d ended with %v after %d expansions", e.name, slice, err, got.Stats.Expanded)
				}
				got, err = s.Resume(t.Context(), 2)
			}
			if !cmp.Equal(want, got) || (err == nil) != (wantErr == nil) {
				t.Fatalf("%s: %v, %v\n%s", e.name, wantErr, err, cmp.Diff(want, got))
			}
			s.Release()
		}
	}
}

func TestClosestFindsTheLeastEstimate(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for range 1000 {
		g := randomLists(rng, 14)
		estimates := rng.Perm(len(g.out))
		q := search.Query[int, int]{
			Starts: []int{0}, Goals: []int{-1}, Closest: true, MaxCost: new(rng.IntN(40)),
			Estimate: func(n int) int { return estimates[n] },
		}
		costs, want := g.bellmanFord(0)[len(g.out)], 0
		for n, cost := range costs {
			if cost <= *q.MaxCost && estimates[n] < estimates[want] {
				want = n
			}
		}
		for _, e := range engines[int, int]() {
			res, err := e.run(search.New(g), t.Context(), q)
			checkPath(t, g, res)
			if !errors.Is(err, search.ErrBadNode) && !errors.Is(err, search.ErrLimit) ||
				res.Path[len(res.Path)-1] != want || e.cheapest && res.Cost != costs[want] {
				t.Fatalf("%s: %+v, %v; want node %d at cost %d", e.name, res, err, want, costs[want])
			}
		}
	}
}

func TestChangesEqualAChangedGraph(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	for range 1000 {
		g := randomLists(rng, 14)
		q := between[int, int](0, 1)
		avoided, salt := 2+rng.IntN(5), rng.IntN(100)
		q.Avoid = func(n int) bool { return n == avoided }
		q.Reprice = func(from, to, cost int) (int, bool) { return (cost*salt + from) % 7, (from+2*to+salt)%6 != 0 }
		q.RecordEdges = true
		changed := &lists{out: make([][]search.Edge[int, int], len(g.out))}
		for from, edges := range g.out {
			for _, e := range edges {
				if cost, open := q.Reprice(from, e.To, e.Cost); open && e.To != avoided {
					changed.out[from] = append(changed.out[from], search.Edge[int, int]{To: e.To, Cost: cost})
				}
			}
		}
		for _, e := range engines[int, int]() {
			res, err := e.run(search.New(g), t.Context(), q)
			checkAnswer(t, changed, e, q, res, err)
			if err == nil && len(res.Edges) != len(res.Path)-1 {
				t.Fatalf("%s: edges %v for path %v", e.name, res.Edges, res.Path)
			}
			for i, index := range res.Edges {
				edge := g.out[res.Path[i]][index]
				if cost, _ := q.Reprice(res.Path[i], edge.To, edge.Cost); edge.To != res.Path[i+1] || res.Costs[i]+cost != res.Costs[i+1] {
					t.Fatalf("%s: step %d of %+v is not edge %+v", e.name, i, res, edge)
				}
			}
		}
	}
}
