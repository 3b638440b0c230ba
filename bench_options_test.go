package pathfinder_test

import (
	"context"
	"image"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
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
	with := func(name string, options mapQuery) {
		run("AStar/"+name, func(ctx context.Context, q mapQuery) (mapResult, error) {
			options.Starts = q.Starts
			options.Goals = q.Goals
			return s.AStar(ctx, options)
		})
	}
	with("plain", mapQuery{})
	with("Weight", mapQuery{Weight: 2})
	with("MaxCost", mapQuery{MaxCost: new(1e6)})
	with("MaxDepth", mapQuery{MaxDepth: new(10_000)})
	with("Closest", mapQuery{Closest: true})
	with("StartCosts", mapQuery{StartCosts: []float64{1}})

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
