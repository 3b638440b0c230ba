package resource_test

import (
	"cmp"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/resource"
)

// A load is two resources that are used up, and may be won back.
type load [2]int

func lighter(a, b load) bool { return a[0] <= b[0] && a[1] <= b[1] }

type link struct {
	to, cost int
	use      load
}

// A world has free steps, loops, parallel links and several goals. Its start is 0.
type world struct {
	links  [][]link
	isGoal []bool
	most   load
}

func randomWorld(rng *rand.Rand) world {
	n := 2 + rng.IntN(8)
	w := world{links: make([][]link, n), isGoal: make([]bool, n), most: load{rng.IntN(14), rng.IntN(14)}}
	w.isGoal[n-1] = true
	w.isGoal[rng.IntN(n)] = true
	dearest, refund := 2+rng.IntN(8), rng.IntN(3)
	for range n + rng.IntN(4*n) {
		from := rng.IntN(n)
		use := load{rng.IntN(7) - refund, rng.IntN(7) - refund}
		w.links[from] = append(w.links[from], link{to: rng.IntN(n), cost: rng.IntN(dearest), use: use})
	}
	return w
}

func problemOf[C search.Cost](w world) resource.Problem[int, load, C] {
	type step = resource.Step[int, load, C]
	return resource.Problem[int, load, C]{
		Label:  load{w.most[0] / 3, 0},
		IsGoal: func(n int) bool { return w.isGoal[n] },
		Extend: func(dst []step, from int, used load, _ C) []step {
			for _, l := range w.links[from] {
				after := load{max(0, used[0]+l.use[0]), max(0, used[1]+l.use[1])}
				if lighter(after, w.most) {
					dst = append(dst, step{To: l.to, Label: after, Cost: C(l.cost)})
				}
			}
			return dst
		},
		Dominates: lighter,
	}
}

type state struct {
	node int
	used load
}

// enumerate returns the least cost of every node with every label, and knows nothing of dominance.
func enumerate(w world) map[state]int {
	p := problemOf[int](w)
	costs := map[state]int{{0, p.Label}: 0}
	for waiting := slices.Collect(maps.Keys(costs)); len(waiting) > 0; waiting = waiting[1:] {
		from := waiting[0]
		for _, step := range p.Extend(nil, from.node, from.used, 0) {
			to, total := state{step.To, step.Label}, costs[from]+step.Cost
			if known, ok := costs[to]; !ok || total < known {
				costs[to] = total
				waiting = append(waiting, to)
			}
		}
	}
	return costs
}

// An outcome is a cost and then a load.
type outcome [3]int

func compareOutcomes(a, b outcome) int { return slices.Compare(a[:], b[:]) }

// unbeaten returns, in order, the outcomes at some nodes that no other is as good as in every way.
func unbeaten(costs map[state]int, counts func(node int) bool) (front []outcome) {
	var all []outcome
	for s, cost := range costs {
		if counts(s.node) {
			all = append(all, outcome{cost, s.used[0], s.used[1]})
		}
	}
	slices.SortFunc(all, compareOutcomes)
	for _, o := range all {
		if !slices.ContainsFunc(front, func(f outcome) bool { return lighter(load(f[1:]), load(o[1:])) }) {
			front = append(front, o)
		}
	}
	return front
}

// distances returns the least cost from each node to a goal, whatever the load, or 100.
func (w world) distances() []int {
	distances := slices.Repeat([]int{100}, len(w.links))
	for range w.links {
		for from, links := range w.links {
			if w.isGoal[from] {
				distances[from] = 0
			}
			for _, l := range links {
				distances[from] = min(distances[from], l.cost+distances[l.to])
			}
		}
	}
	return distances
}

// checkRoute fails the test unless res is made of steps that p allows, and returns its outcome.
func checkRoute[C search.Cost](t *testing.T, p resource.Problem[int, load, C], res resource.Result[int, load, C]) outcome {
	t.Helper()
	last := len(res.Path) - 1
	if res.Path[0] != p.Start || res.Labels[0] != p.Label || res.Costs[0] != 0 || !p.IsGoal(res.Path[last]) || res.Cost != res.Costs[last] {
		t.Fatalf("the ends of %v are wrong", res)
	}
	for i := range last {
		taken := resource.Step[int, load, C]{To: res.Path[i+1], Label: res.Labels[i+1], Cost: res.Costs[i+1] - res.Costs[i]}
		if !slices.Contains(p.Extend(nil, res.Path[i], res.Labels[i], res.Costs[i]), taken) {
			t.Fatalf("step %d of %v is not allowed", i, res)
		}
	}
	return outcome{int(res.Cost), res.Labels[last][0], res.Labels[last][1]}
}

func TestAgreesWithEnumeration(t *testing.T) {
	t.Run("int", agreesWithEnumeration[int])
	t.Run("uint16", agreesWithEnumeration[uint16])
	t.Run("float32", agreesWithEnumeration[float32])
	t.Run("float64", agreesWithEnumeration[float64])
}

func agreesWithEnumeration[C search.Cost](t *testing.T) {
	for seed := range uint64(1500) {
		rng := rand.New(rand.NewPCG(seed, 1))
		w := randomWorld(rng)
		p := problemOf[C](w)
		want := unbeaten(enumerate(w), p.IsGoal)
		if seed%3 > 0 {
			estimates := w.distances()
			for n := range estimates {
				estimates[n] -= rng.IntN(estimates[n]+1) * int(seed%3-1) // which makes it inconsistent
			}
			p.Estimate = func(n int) C { return C(estimates[n]) }
		}

		res, err := resource.Find(t.Context(), p)
		if len(want) == 0 && !errors.Is(err, search.ErrNoPath) || len(want) > 0 && (err != nil || checkRoute(t, p, res)[0] != want[0][0]) {
			t.Fatalf("seed %d: Find gives %v, %v, want the first of %v", seed, res, err, want)
		}

		var got []outcome
		var last error
		for res, err := range resource.Front(t.Context(), p) {
			last = err
			if err == nil {
				got = append(got, checkRoute(t, p, res))
			}
		}
		if !slices.IsSortedFunc(got, func(a, b outcome) int { return cmp.Compare(a[0], b[0]) }) {
			t.Fatalf("seed %d: %v is out of order", seed, got)
		}
		slices.SortFunc(got, compareOutcomes)
		if !slices.Equal(got, want) || !errors.Is(last, err) {
			t.Fatalf("seed %d: Front gives %v, %v, want %v, %v", seed, got, last, want, err)
		}
	}
}

// With no free steps and a consistent estimate, ties must not let a beaten route through.
func TestExtendsOnlyUnbeatenRoutes(t *testing.T) {
	for seed := range uint64(1000) {
		w := randomWorld(rand.New(rand.NewPCG(seed, 2)))
		for _, links := range w.links {
			for i := range links {
				links[i].cost = 1 + links[i].cost%2
			}
		}
		costs, want := enumerate(w), 0
		for node := range w.links {
			want += len(unbeaten(costs, func(n int) bool { return n == node }))
		}
		p, extended := problemOf[int](w), 0
		extend := p.Extend
		p.Extend = func(dst []resource.Step[int, load, int], from int, used load, paid int) []resource.Step[int, load, int] {
			extended++
			return extend(dst, from, used, paid)
		}
		if distances := w.distances(); seed%2 == 0 {
			p.Estimate = func(n int) int { return distances[n] }
		}
		for _, err := range resource.Front(t.Context(), p) {
			if err != nil && !errors.Is(err, search.ErrNoPath) {
				t.Fatal(err)
			}
		}
		if extended != want {
			t.Fatalf("seed %d: extended %d routes, but %d are unbeaten", seed, extended, want)
		}
	}
}
