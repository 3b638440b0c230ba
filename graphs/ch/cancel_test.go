package ch_test

import (
	"context"
	"errors"
	"sort"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

// preparations returns the calls that take Options.
func preparations(g *adjacency.Graph[int, int32]) map[string]func(context.Context, *ch.Options) error {
	return map[string]func(context.Context, *ch.Options) error{
		"Build": func(ctx context.Context, opts *ch.Options) error {
			_, err := ch.Build(ctx, g, opts)
			return err
		},
		"Prepare": func(ctx context.Context, opts *ch.Options) error {
			_, err := ch.Prepare(ctx, g, opts)
			return err
		},
	}
}

func TestCancellingStopsTheSetUp(t *testing.T) {
	for name, prepare := range preparations(roads(t, 10_000)) {
		for _, polls := range []int{0, 4, 9} {
			allocations := testing.AllocsPerRun(1, func() {
				if err := prepare(testkit.NewCountdown(t, polls), nil); !errors.Is(err, context.Canceled) {
					t.Errorf("%s, after %d polls: %v", name, polls, err)
				}
			})
			if allocations > 20 {
				t.Errorf("%s, after %d polls: %v allocations", name, polls, allocations)
			}
		}
	}
}

func TestCancellingStopsEveryStage(t *testing.T) {
	g := roads(t, 400)
	f := built(t, g)
	topology := testkit.Must(ch.Prepare(t.Context(), g, nil))(t)
	pair := workload.Pairs(t, g, 1)[0]
	calls := preparations(g)
	calls["Customize"] = func(ctx context.Context, _ *ch.Options) error {
		_, err := topology.Customize(ctx, f.costs)
		return err
	}
	calls["CostTable"] = func(ctx context.Context, _ *ch.Options) error {
		table, err := f.h.CostTable(ctx, f.nodes()[:20], f.nodes()[:20])
		if err != nil && table != nil {
			t.Errorf("a table came with %v", err)
		}
		return err
	}
	calls["Alternatives"] = func(ctx context.Context, _ *ch.Options) error {
		_, err := f.h.Alternatives(ctx, plain.Between[int, int32](pair[0], pair[1]), nil)
		return err
	}
	for name, call := range calls {
		total := sort.Search(1<<16, func(polls int) bool {
			ctx := testkit.NewCountdown(t, polls)
			return call(ctx, nil) == nil && ctx.Refusals() == 0
		})
		for polls := total - 1; polls >= 0; polls -= 1 + (total-polls)/5 {
			if err := call(testkit.NewCountdown(t, polls), nil); !errors.Is(err, context.Canceled) {
				t.Errorf("%s, after %d of %d polls: %v", name, polls, total, err)
			}
		}
	}
	f.checkPairs(t, pair[:])
}

func TestAPanicInProgressReachesTheCaller(t *testing.T) {
	for name, prepare := range preparations(roads(t, 400)) {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if got := recover(); got != "from Progress" {
					t.Errorf("recovered %v", got)
				}
			}()
			err := prepare(t.Context(), &ch.Options{Progress: func(int64, int64) { panic("from Progress") }})
			t.Errorf("it returned, with %v", err)
		})
	}
}
