package pathfinder_test

import (
	"context"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/npuzzle"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

type (
	mapQuery  = search.Query[image.Point, float64]
	mapResult = search.Result[image.Point, float64]
)

// BenchmarkOptions times the generic engines on one map, with each option and each kind of answer.
func BenchmarkOptions(b *testing.B) {
	g, pairs := workload.Grid(b, "dao/den520d", grid.Strict, 20)
	s := search.New(g)
	run := func(name string, find func(context.Context, mapQuery) (mapResult, error)) {
		b.Run(name, func(b *testing.B) { queries(b, pairs, workload.Asking(find)) })
	}
	with := func(options mapQuery) func(context.Context, mapQuery) (mapResult, error) {
		return func(ctx context.Context, q mapQuery) (mapResult, error) {
			options.Starts = q.Starts
			options.Goals = q.Goals
			return s.AStar(ctx, options)
		}
	}
	b.Run("AStar/idle", func(b *testing.B) { // options that leave the path as it is
		idle := func(name string, options mapQuery) workload.Contender {
			return workload.Ours(b, name, pairs, workload.Asking(with(options)))
		}
		workload.Compare(b, len(pairs),
			idle("plain", mapQuery{}),
			idle("StartCosts", mapQuery{StartCosts: []float64{0}}),
			idle("MaxCost", mapQuery{MaxCost: new(1e6)}),
			idle("Closest", mapQuery{Closest: true}),
			idle("MaxDepth", mapQuery{MaxDepth: new(10_000)}))
	})
	run("AStar/Weight", with(mapQuery{Weight: 2}))
	run("Anytime", func(ctx context.Context, q mapQuery) (last mapResult, err error) {
		for res, failure := range s.Anytime(ctx, q) {
			last, err = res, failure
		}
		return last, err
	})
	run("Beam", func(ctx context.Context, q mapQuery) (mapResult, error) { return s.Beam(ctx, q, 200) })
	run("SecondPath", func(ctx context.Context, q mapQuery) (last mapResult, err error) {
		for res, failure := range s.Paths(ctx, q) {
			isSecond := last.Path != nil
			last, err = res, failure
			if isSecond {
				break
			}
		}
		return last, err
	})
}

// BenchmarkAllCheapest counts the C(100,40) cheapest paths across an open grid.
func BenchmarkAllCheapest(b *testing.B) {
	rows := strings.Repeat(strings.Repeat(".", 61)+"\n", 41)
	g := testkit.Must(grid.Read(strings.NewReader(rows), &grid.Options{Rules: grid.Rules{Diagonal: grid.Never}}))(b)
	q := plain.Between[image.Point, float64](image.Pt(0, 0), image.Pt(60, 40))
	for b.Loop() {
		dag := testkit.Must(search.New(g).AllCheapest(b.Context(), q))(b)
		if _, finite := dag.Count(); !finite {
			b.Fatal("the count is endless")
		}
	}
}

// BenchmarkManyGoals compares A* toward many goals, which takes turns with UCS, with each of the two alone.
func BenchmarkManyGoals(b *testing.B) {
	b.Run("plane", func(b *testing.B) {
		rng := workload.Random(10)
		goals := make([]image.Point, 1000)
		for i := range goals {
			goals[i] = image.Pt(100+rng.IntN(200), rng.IntN(400)-200)
		}
		compareTowardGoals(b, workload.Plane{}, image.Point{}, goals, heuristic.Manhattan)
	})
	b.Run("15-puzzle", func(b *testing.B) {
		puzzle := testkit.Must(npuzzle.New(4, 4, nil))(b)
		q := search.Query[npuzzle.Board, int]{Starts: []npuzzle.Board{puzzle.Goal()}}
		var goals []npuzzle.Board
		for visit, err := range search.New(puzzle).Within(b.Context(), q) {
			if testkit.Must(visit, err)(b).Depth == 18 {
				goals = append(goals, visit.Node)
			}
			if len(goals) == 32 {
				break
			}
		}
		compareTowardGoals(b, puzzle, puzzle.Goal(), goals, puzzle.Estimate)
	})
}

func compareTowardGoals[N comparable](b *testing.B, g search.Graph[N, int], start N, goals []N, h search.Heuristic[N, int]) {
	s := search.New(g)
	contender := func(name string, find func(context.Context, search.Query[N, int]) (search.Result[N, int], error), q search.Query[N, int]) workload.Contender {
		q.Starts = []N{start}
		q.Goals = goals
		return workload.Contender{Name: name, Solve: func(int) float64 { return float64(testkit.Must(find(b.Context(), q))(b).Cost) }}
	}
	least := func(n N) int { // a search cannot tell that this is dear
		estimate := math.MaxInt
		for _, goal := range goals {
			estimate = min(estimate, h(n, goal))
		}
		return estimate
	}
	workload.Compare(b, 1,
		contender("turns", s.AStar, search.Query[N, int]{Heuristic: h}),
		contender("AStar", s.AStar, search.Query[N, int]{Estimate: least}),
		contender("UCS", s.UCS, search.Query[N, int]{}))
}
