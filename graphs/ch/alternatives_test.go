package ch_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

var usualOptions = ch.AlternativeOptions{MaxRoutes: 3, MaxStretch: 1.25, MaxOverlap: 0.8, LocalOptimality: 0.25}

// checkAlternatives checks every promise of the options, and returns the number of routes.
func (f fixture[N, C]) checkAlternatives(t *testing.T, q search.Query[N, C], opts ch.AlternativeOptions) int {
	t.Helper()
	q.RecordEdges = true
	routes, err := f.h.Alternatives(t.Context(), q, &opts)
	cheapest, wantErr := f.h.FindQuery(t.Context(), q)
	if wantErr != nil {
		if err == nil || err.Error() != wantErr.Error() || routes != nil {
			t.Fatalf("%+v gave %v, %v; want %v", q, routes, err, wantErr)
		}
		return 0
	}
	if err != nil || len(routes) > opts.MaxRoutes || !slices.Equal(routes[0].Path, cheapest.Path) {
		t.Fatalf("%+v gave %v, %v; want first %v", q, routes, err, cheapest)
	}
	first := f.graph.EdgeIDs(cheapest)
	earlier := slices.Clone(first)
	for i, route := range routes[1:] {
		f.checkRoute(t, q, route)
		ids := f.graph.EdgeIDs(route)
		whole := f.sharedCost(first, first)
		replaced := whole - f.sharedCost(ids, first)
		detour := f.sharedCost(ids, ids) - f.sharedCost(ids, first)
		switch {
		case route.Cost < routes[i].Cost, q.MaxCost != nil && route.Cost > *q.MaxCost:
			t.Fatalf("%v is out of order or over MaxCost", route)
		case float64(route.Cost-cheapest.Cost) > (opts.MaxStretch-1)*replaced:
			t.Fatalf("%v is too long beside %v", route, cheapest)
		case f.sharedCost(ids, earlier) > opts.MaxOverlap*whole, f.sharedCost(ids, earlier) == f.sharedCost(ids, ids):
			t.Fatalf("%v is too like %v", route, routes[:i+1])
		}
		f.checkLocallyOptimal(t, route, opts.LocalOptimality*detour)
		earlier = append(earlier, ids...)
	}
	return len(routes)
}

func (f fixture[N, C]) sharedCost(ids, others []int) (sum float64) {
	for _, id := range ids {
		if slices.Contains(others, id) {
			sum += float64(f.costs[id])
		}
	}
	return sum
}

// checkLocallyOptimal checks the longest part from each node that costs no more than reach.
func (f fixture[N, C]) checkLocallyOptimal(t *testing.T, route search.Result[N, C], reach float64) {
	t.Helper()
	to := 0
	for from := range route.Path {
		to = max(to, from)
		for to+1 < len(route.Path) && float64(route.Costs[to+1]-route.Costs[from]) <= reach {
			to++
		}
		direct := testkit.Must(search.UCS(t.Context(), f.oracle, route.Path[from], route.Path[to]))(t)
		if direct.Cost != route.Costs[to]-route.Costs[from] {
			t.Fatalf("%v makes a pointless detour from %v to %v", route, route.Path[from], route.Path[to])
		}
	}
}

func TestAlternativesKeepTheirPromises(t *testing.T) {
	rng := workload.Random(8)
	loose := ch.AlternativeOptions{MaxRoutes: 5, MaxStretch: 3, MaxOverlap: 1, LocalOptimality: 0.4}
	others := 0
	for _, cost := range []func() uint8{oneOf[uint8](rng, 0, 1, 2, 3), oneOf[uint8](rng, 20, 25, 30, 90)} {
		for _, f := range randomFixtures(t, rng, 30, cost) {
			for range 20 {
				q := randomQuery(rng, f.nodes(), cost)
				others += max(f.checkAlternatives(t, q, usualOptions)-1, 0)
				others += max(f.checkAlternatives(t, q, loose)-1, 0)
			}
		}
	}
	if others < 200 {
		t.Errorf("only %d alternatives were checked", others)
	}
}

func TestMostTripsHaveASecondRoute(t *testing.T) {
	g := roads(t, 2500)
	pairs := workload.Pairs(t, g, 40)
	for _, f := range bothKinds(t, g) {
		withSecond := 0
		for _, pair := range pairs {
			if f.checkAlternatives(t, plain.Between[int, int32](pair[0], pair[1]), usualOptions) > 1 {
				withSecond++
			}
		}
		if withSecond < len(pairs)*2/3 {
			t.Errorf("%d of %d trips have a second route", withSecond, len(pairs))
		}
	}
}

func TestAlternativesRefuseBadInput(t *testing.T) {
	h := built(t, graphOf(t, [3]int{0, 1, 1})).h
	q := plain.Between[int, int](0, 1)
	for _, opts := range []ch.AlternativeOptions{
		{MaxRoutes: -1}, {MaxStretch: 0.25}, {MaxStretch: inf}, {MaxStretch: math.NaN()},
		{MaxOverlap: -1}, {MaxOverlap: 80}, {LocalOptimality: math.NaN()}, {LocalOptimality: 2},
	} {
		if _, err := h.Alternatives(t.Context(), q, &opts); !errors.Is(err, search.ErrBadQuery) {
			t.Errorf("%+v gave %v", opts, err)
		}
	}
	q.Avoid = func(int) bool { return false }
	for _, q := range []search.Query[int, int]{q, {}, {Starts: q.Starts}} {
		if _, err := h.Alternatives(t.Context(), q, nil); !errors.Is(err, search.ErrBadQuery) {
			t.Errorf("%+v gave %v", q, err)
		}
	}
}
