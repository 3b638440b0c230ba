package heuristic_test

import (
	"context"
	"errors"
	"iter"
	"math"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
)

// ring returns a one-way ring of n nodes.
func ring(n int) search.Graph[int, int] {
	return search.Unweighted(func(node int) []int { return []int{(node + 1) % n} })
}

// upTo yields 0 … n-1, and counts them in listed.
func upTo(n int, listed *int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for node := 0; node < n && yield(node); node++ {
			*listed++
		}
	}
}

func TestLandmarksStopsAtEveryStage(t *testing.T) {
	const nodes = 200
	var stages int
	for asks := 0; ; asks += nodes / 3 {
		ctx := testkit.NewCountdown(t, asks)
		_, err := heuristic.Landmarks(ctx, ring(nodes), upTo(nodes, new(int)), 2)
		if err == nil {
			break
		}
		if overrun := ctx.Refusals(); !errors.Is(err, context.Canceled) || overrun > 5 {
			t.Fatalf("ended after %d asks: %v, after %d more", asks, err, overrun)
		}
		stages++
	}
	// The set-up alone passes over the graph ten times.
	if stages < 30 {
		t.Errorf("the context was asked only about %d times", stages*nodes/3)
	}
}

func TestLandmarksLeavesTheGraphAloneOnceCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls := 0
	g := search.Unweighted(func(int) []int {
		calls++
		cancel()
		return nil
	})
	if _, err := heuristic.Landmarks(ctx, g, upTo(1000, new(int)), 0); !errors.Is(err, context.Canceled) || calls != 1 {
		t.Errorf("%v after %d calls", err, calls)
	}
	listed := 0
	if _, err := heuristic.Landmarks(ctx, g, upTo(math.MaxInt, &listed), 0); !errors.Is(err, context.Canceled) || listed > 0 {
		t.Errorf("%v after %d nodes", err, listed)
	}
}

func TestLandmarksKeepsToItsMemory(t *testing.T) {
	const bound = 1 << 20
	isMemoryLimit := func(err error) bool {
		limit, ok := errors.AsType[*search.LimitError](err)
		return ok && limit.Limit == search.LimitMemory
	}
	listed := 0
	_, err := heuristic.LandmarksWithin(t.Context(), ring(math.MaxInt), upTo(math.MaxInt, &listed), 0, bound)
	if !isMemoryLimit(err) || listed > bound/100 {
		t.Errorf("an endless graph gave %v after %d nodes", err, listed)
	}
	dense := search.Unweighted(func(int) []int { return make([]int, 1000) })
	if _, err := heuristic.LandmarksWithin(t.Context(), dense, upTo(1000, new(int)), 0, bound); !isMemoryLimit(err) {
		t.Errorf("a million edges gave %v", err)
	}
	if _, err := heuristic.Landmarks(t.Context(), ring(50_000), upTo(50_000, new(int)), math.MaxInt); !isMemoryLimit(err) {
		t.Errorf("a landmark at every node gave %v", err)
	}

	// 24 landmarks do not fit here, but fewer do.
	if _, err := heuristic.LandmarksWithin(t.Context(), ring(4000), upTo(4000, new(int)), 24, bound); !isMemoryLimit(err) {
		t.Errorf("24 landmarks gave %v", err)
	}
	h := testkit.Must(heuristic.LandmarksWithin(t.Context(), ring(4000), upTo(4000, new(int)), 0, bound))(t)
	if h(10, 30) != 20 {
		t.Errorf("the default count estimates %d, want 20", h(10, 30))
	}
}

func TestGreatCircleEndsOnAnEndlessGraph(t *testing.T) {
	places := map[int]heuristic.LatLon{0: {}, 1: {Lat: 1}}
	if _, err := heuristic.GreatCircle(ring(math.MaxInt), upTo(math.MaxInt, new(int)), places); !errors.Is(err, search.ErrBadNode) {
		t.Error(err)
	}
}

func TestFaultsOfTheGraphReachTheCaller(t *testing.T) {
	nodes := slices.Values([]int{0})
	broken := errors.New("broken")
	fallible := search.FromFallible(func(int) ([]search.Edge[int, int], error) { return nil, broken })
	if _, err := heuristic.Landmarks(t.Context(), fallible, nodes, 0); !errors.Is(err, broken) {
		t.Errorf("a failing graph gave %v", err)
	}
	negative := search.FromFallible(func(int) ([]search.Edge[int, int], error) { return []search.Edge[int, int]{{Cost: -1}}, nil })
	if _, err := heuristic.Landmarks(t.Context(), negative, nodes, 0); !errors.Is(err, search.ErrBadCost) {
		t.Errorf("a negative edge gave %v", err)
	}
	if _, err := heuristic.GreatCircle(negative, nodes, map[int]heuristic.LatLon{0: {}}); !errors.Is(err, search.ErrBadCost) {
		t.Errorf("a negative edge gave GreatCircle %v", err)
	}
	if _, err := heuristic.Landmarks[int, int](t.Context(), nil, nodes, 0); !errors.Is(err, search.ErrBadQuery) {
		t.Errorf("a nil graph gave %v", err)
	}
	if _, err := heuristic.GreatCircle(ring(1), nil, nil); !errors.Is(err, search.ErrBadQuery) {
		t.Errorf("nil nodes gave %v", err)
	}

	defer func() {
		if value := recover(); value != "panicked" {
			t.Errorf("recovered %v", value)
		}
	}()
	_, _ = heuristic.Landmarks(t.Context(), search.Unweighted(func(int) []int { panic("panicked") }), nodes, 0)
}
