package workload

import (
	"math"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/resource"
)

// A Street has two costs.
type Street struct{ To, Length, Time int }

// Streets lists the streets that leave each junction.
type Streets [][]Street

// An Errand asks for the shortest route that takes at most so much time.
type Errand struct{ Start, Goal, MaxTime int }

// Rome returns the streets of Rome, and n seeded errands. A street takes its length times a seeded
// number from 1 to 10. An errand's time is half way from the quickest route's to the shortest route's.
func Rome(tb testing.TB, n int) (streets Streets, errands []Errand) {
	file := Open(tb, "roads/rome99.gr", func() string { return Roads(3000) })
	g := testkit.Must(adjacency.ReadDIMACS[int](file, nil))(tb)
	rng := Random(3)
	streets = make(Streets, slices.Max(slices.Collect(g.Nodes()))+1)
	for from := range g.Nodes() {
		for _, e := range g.AppendEdges(nil, from) {
			streets[from] = append(streets[from], Street{To: e.To, Length: e.Cost, Time: e.Cost * (1 + rng.IntN(10))})
		}
	}
	byTime := search.FromFunc(func(from int) (edges []search.Edge[int, int]) {
		for _, s := range streets[from] {
			edges = append(edges, search.Edge[int, int]{To: s.To, Cost: s.Time})
		}
		return edges
	})
	for _, pair := range Pairs(tb, g, n) {
		errand := Errand{Start: pair[0], Goal: pair[1], MaxTime: math.MaxInt}
		times := testkit.Must(resource.Find(tb.Context(), streets.Problem(errand)))(tb).Labels
		quickest := testkit.Must(search.UCS(tb.Context(), byTime, pair[0], pair[1]))(tb)
		errand.MaxTime = (quickest.Cost + times[len(times)-1]) / 2
		errands = append(errands, errand)
	}
	return streets, errands
}

// Problem poses an errand as a user would, with no estimate.
func (streets Streets) Problem(errand Errand) resource.Problem[int, int, int] {
	type step = resource.Step[int, int, int]
	return resource.Problem[int, int, int]{
		Start:  errand.Start,
		IsGoal: func(n int) bool { return n == errand.Goal },
		Extend: func(dst []step, from, time, _ int) []step {
			for _, s := range streets[from] {
				if time+s.Time <= errand.MaxTime {
					dst = append(dst, step{To: s.To, Label: time + s.Time, Cost: s.Length})
				}
			}
			return dst
		},
		Dominates: func(a, b int) bool { return a <= b },
	}
}

// Contender runs errands by resource.Find.
func (streets Streets) Contender(tb testing.TB, errands []Errand) Contender {
	return Contender{Name: "Find", Solve: func(i int) float64 {
		return float64(testkit.Must(resource.Find(tb.Context(), streets.Problem(errands[i])))(tb).Cost)
	}}
}
