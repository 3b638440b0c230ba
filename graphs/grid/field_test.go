package grid_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"iter"
	"math"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func pointsOf(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for i := range r.Dx() * r.Dy() {
			if !yield(r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx()))) {
				return
			}
		}
	}
}

// checkField returns an error unless a field has the costs of a tree, and steps that add up
// to them. A paused field may lack some.
func checkField(g *grid.Grid, q query, f *grid.Field, tree *search.Tree[image.Point, float64]) error {
	for p := range pointsOf(g.Bounds().Inset(-1)) {
		cost := f.Cost(p)
		want, reached := tree.At(p)
		next, moves := f.Next(p)
		if math.IsInf(cost, 1) {
			// Rounding decides about a cell that lies just at MaxCost.
			if moves || reached && !f.Paused() && (q.MaxCost == nil || !nearlyEqual(want.Cost, *q.MaxCost)) {
				return fmt.Errorf("%v has no cost", p)
			}
			continue
		}
		if !reached || !nearlyEqual(cost, want.Cost) {
			return fmt.Errorf("%v costs %v, want %v", p, cost, want.Cost)
		}
		if !moves {
			if !slices.Contains(q.Starts, p) {
				return fmt.Errorf("%v leads nowhere", p)
			}
			continue
		}
		edges := g.AppendEdges(nil, p)
		k := slices.IndexFunc(edges, func(e search.Edge[image.Point, float64]) bool { return e.To == next })
		if k < 0 {
			return fmt.Errorf("no edge leads from %v to %v", p, next)
		}
		step := edges[k].Cost
		if q.Reprice != nil {
			step, _ = q.Reprice(p, next, step)
		}
		if !nearlyEqual(step+f.Cost(next), cost) {
			return fmt.Errorf("the step from %v to %v does not add up", p, next)
		}
	}
	return nil
}

func TestFieldAgreesWithATree(t *testing.T) {
	rng := workload.Random(7)
	for range rounds(300) {
		w := newRandomWorld(t, rng)
		g := w.ForSize(1 + rng.IntN(5)/4)
		field := g.NewField()
		for range 3 {
			w.edit(rng.IntN(3))
			q := w.options()
			backward := q
			if w.oneIn(5) {
				q.Reprice = func(from, to image.Point, cost float64) (float64, bool) {
					return cost * float64(from.X%3), to.Y%7 != 3 || to.X%2 == 0
				}
				backward.Reprice = func(from, to image.Point, cost float64) (float64, bool) { return q.Reprice(to, from, cost) }
			}
			tree, wantErr := search.New(g.Reverse()).Tree(t.Context(), backward)

			q.MaxExpanded = rng.IntN(2) * (1 + rng.IntN(100))
			err := field.Build(t.Context(), q)
			partFault := checkField(g, q, field, tree)
			for field.Paused() {
				err = field.Resume(t.Context(), q.MaxExpanded)
			}
			if fault := errors.Join(partFault, checkField(g, q, field, tree)); fault != nil || fmt.Sprint(err) != fmt.Sprint(wantErr) {
				t.Fatalf("%v; %v, want %v\n%s", fault, err, wantErr, w.describe(q, nil))
			}
		}
	}
}

func TestFieldDoesNotLeadBetweenDiagonalWalls(t *testing.T) {
	field := parse(t, "..@/.@./...", grid.Rules{}).NewField()
	if err := field.Build(t.Context(), query{Starts: []image.Point{{2, 1}}}); err != nil {
		t.Fatal(err)
	}
	from := image.Pt(1, 0)
	if next, ok := field.Next(from); field.Cost(from) != 6 || !ok || next != image.Pt(0, 0) {
		t.Errorf("cost %v, first to %v", field.Cost(from), next)
	}
}

func TestEditEmptiesAField(t *testing.T) {
	for _, slice := range []int{0, 3} {
		g := parse(t, "......", grid.Rules{})
		field := g.NewField()
		err := field.Build(t.Context(), query{Starts: []image.Point{{0, 0}}, MaxExpanded: slice})
		from := image.Pt(2, 0)
		if field.Cost(from) != 2 || errors.Is(err, search.ErrLimit) != (slice > 0) || !errors.Is(field.Err(), err) {
			t.Fatal(field.Cost(from), err, field.Err())
		}
		if err := g.Set(image.Pt(1, 0), '@'); err != nil {
			t.Fatal(err)
		}
		if _, ok := field.Next(from); ok || !math.IsInf(field.Cost(from), 1) || !errors.Is(field.Err(), search.ErrChanged) {
			t.Errorf("the field leads into the wall, and says %v", field.Err())
		}
		if err := field.Resume(t.Context(), 0); slice > 0 && !errors.Is(err, search.ErrChanged) {
			t.Errorf("resumed with %v", err)
		}
	}
}

func TestFieldRefusals(t *testing.T) {
	field := parse(t, "..@", grid.Rules{}).NewField()
	origin := []image.Point{{0, 0}}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for i, c := range []struct {
		q   query
		err error
	}{
		{query{}, search.ErrBadQuery},
		{query{Starts: origin, Goals: origin}, search.ErrBadQuery},
		{query{Starts: origin, MaxDepth: new(1)}, search.ErrBadQuery},
		{query{Starts: origin, MaxCost: new(math.NaN())}, search.ErrBadQuery},
		{query{Starts: origin, StartCosts: []float64{-1}}, search.ErrBadCost},
		{query{Starts: []image.Point{{2, 0}}}, search.ErrBadNode},
		{query{Starts: origin, MaxMemory: 1}, search.ErrLimit},
		{query{Starts: origin, Reprice: func(_, _ image.Point, _ float64) (float64, bool) { return -1, true }}, search.ErrBadCost},
	} {
		testkit.Must(0, field.Build(t.Context(), query{Starts: origin}))(t)
		if err := field.Build(t.Context(), c.q); !errors.Is(err, c.err) || !math.IsInf(field.Cost(image.Pt(1, 0)), 1) {
			t.Errorf("case %d: %v, want %v and an empty field", i, err, c.err)
		}
	}
	if err := field.Build(ended, query{Starts: origin}); !errors.Is(err, context.Canceled) || field.Resume(t.Context(), 0) != nil {
		t.Errorf("cancelled: %v, and then %v", err, field.Err())
	}
}

func TestWarmFieldAllocatesNothing(t *testing.T) {
	g := parse(t, workload.Map(100, 8), grid.Rules{})
	targets := workload.OpenPairs(g, 1)[0]
	q := query{Starts: targets[:], StartCosts: []float64{0, 20}, MaxExpanded: 500}
	field := g.NewField()
	allocs := testing.AllocsPerRun(3, func() {
		_ = field.Build(t.Context(), q)
		for field.Paused() {
			_ = field.Resume(t.Context(), 500)
		}
	})
	if allocs != 0 || field.Err() != nil {
		t.Errorf("%v allocations, and %v", allocs, field.Err())
	}
}
