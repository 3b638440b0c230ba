package ch_test

import (
	"testing"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

// lattice returns side×side junctions, and some hubs that are joined to all of them.
func lattice(t *testing.T, side, hubs, hubCost int) *adjacency.Graph[int, int] {
	rng := workload.Random(3)
	var b adjacency.Builder[int, int]
	for n := range side * side {
		if n%side+1 < side {
			b.AddUndirected(n, n+1, 1+rng.IntN(100))
		}
		if n/side+1 < side {
			b.AddUndirected(n, n+side, 1+rng.IntN(100))
		}
		for hub := range hubs {
			b.AddUndirected(n, -1-hub, hubCost)
		}
	}
	return testkit.Must(b.Build())(t)
}

func TestHubsDoNotSpoilAHierarchy(t *testing.T) {
	side := 100
	if testkit.Race {
		side = 30
	}
	meanExpansions := func(f fixture[int, int]) (sum int) {
		const queries = 200
		rng := workload.Random(4)
		for range queries {
			sum += testkit.Must(f.h.Find(t.Context(), rng.IntN(side*side), rng.IntN(side*side)))(t).Stats.Expanded
		}
		return sum / queries
	}
	without := bothKinds(t, lattice(t, side, 0, 0))
	for kind, f := range bothKinds(t, lattice(t, side, 1, 1e6)) {
		got, usual := meanExpansions(f), meanExpansions(without[kind])
		if got > usual*5/4 || kind == 0 && got > 100 {
			t.Errorf("kind %d: %d expansions with a hub, and %d without", kind, got, usual)
		}
		f.checkPairs(t, []int{-1, 0, side + 5, side*side - 1})
	}
	for _, f := range bothKinds(t, lattice(t, 24, 3, 150)) {
		f.checkPairs(t, f.nodes()[:30])
	}
}

// dense returns a graph that neither Build nor Prepare can contract whole.
func dense(t *testing.T) *adjacency.Graph[int, int] {
	rng := workload.Random(5)
	var b adjacency.Builder[int, int]
	const inner, outer = 340, 200
	for from := range inner {
		for to := range inner {
			b.AddEdge(from, to, 1+rng.IntN(1000))
		}
	}
	for n := inner; n < inner+outer; n++ {
		b.AddUndirected(n, rng.IntN(n), rng.IntN(20))
		b.AddEdge(n, rng.IntN(n), rng.IntN(20))
	}
	return testkit.Must(b.Build())(t)
}

func TestACoreIsSearchedRightly(t *testing.T) {
	g, rng := dense(t), workload.Random(6)
	for _, f := range bothKinds(t, g) {
		if core := f.h.CoreSize(); core < 100 || core == g.Len() {
			t.Fatalf("the core has %d of %d nodes", core, g.Len())
		}
		nodes := f.nodes()
		f.checkPairs(t, nodes[334:346])
		f.h = testkit.Must(ch.Read(written(t, f.h), g))(t)
		f.checkPairs(t, nodes[len(nodes)-8:])
		for range 30 {
			q := randomQuery(rng, nodes, func() int { return rng.IntN(40) })
			f.checkQuery(t, q)
			f.checkAlternatives(t, q, ch.AlternativeOptions{MaxRoutes: 3, MaxStretch: 2, MaxOverlap: 0.8, LocalOptimality: 0.1})
		}
	}
}

func TestACoreExpandsNoNodeTwice(t *testing.T) {
	// Two cliques are too dense to contract. A dear bridge joins them, so a search
	// goes through all of one, and improves most of its nodes several times.
	const size = 330
	rng := workload.Random(7)
	var b adjacency.Builder[int, int]
	for from := range size {
		for to := range size {
			b.AddEdge(from, to, 1+rng.IntN(1000))
			b.AddEdge(size+from, size+to, 1+rng.IntN(1000))
		}
	}
	b.AddEdge(size-1, size, 100_000_000)
	g := testkit.Must(b.Build())(t)
	h := testkit.Must(ch.Build(t.Context(), g, nil))(t)
	res := testkit.Must(h.Find(t.Context(), 0, 2*size-1))(t)
	if res.Stats.Expanded > res.Stats.Stored {
		t.Errorf("%d expansions of %d nodes", res.Stats.Expanded, res.Stats.Stored)
	}
}

func TestDenseGraphsStayBounded(t *testing.T) {
	if testkit.Race || testing.Short() {
		t.Skip("takes too long")
	}
	g := workload.Cities(t)
	var nodes []string
	for _, pair := range workload.Pairs(t, g, 8) {
		nodes = append(nodes, pair[:]...)
	}
	for _, f := range bothKinds(t, g) {
		if f.h.Shortcuts() > 4*g.EdgeCount()+100_000 {
			t.Errorf("%d shortcuts for %d edges", f.h.Shortcuts(), g.EdgeCount())
		}
		f.checkPairs(t, nodes)
	}
}

func TestProgressRisesToTheTotal(t *testing.T) {
	g := roads(t, 3000)
	for name, prepare := range preparations(g) {
		var calls, last int64
		err := prepare(t.Context(), &ch.Options{Progress: func(done, total int64) {
			if done < last || total != int64(g.Len()) {
				t.Errorf("%s: %d of %d after %d", name, done, total, last)
			}
			last = done
			calls++
		}})
		if err != nil || last != int64(g.Len()) || calls < 3 {
			t.Errorf("%s: %v, at %d after %d calls", name, err, last, calls)
		}
	}
}
