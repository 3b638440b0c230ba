package agents_test

import (
	"context"
	"errors"
	"image"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/wordladder"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/agents"
)

// everyCall runs each function of the package on some agents, and returns their errors by name.
func everyCall[N comparable, C search.Cost](ctx context.Context, g search.Graph[N, C], a agents.Agent[N], opts *agents.Options) map[string]error {
	errs := map[string]error{}
	all := []agents.Agent[N]{a}
	_, errs["Solve"] = agents.Solve(ctx, g, all, opts)
	for _, err := range agents.Anytime(ctx, g, all, opts) {
		errs["Anytime"] = err
	}
	_, errs["FindAmong"] = agents.FindAmong(ctx, g, a, nil, opts)
	fleet, err := agents.NewFleet(ctx, g, []N{a.Start}, opts)
	if err == nil {
		err = fleet.SetGoal(0, a.Goal)
	}
	if err == nil {
		_, err = fleet.Step(ctx)
	}
	errs["Fleet"] = err
	return errs
}

func TestBadInput(t *testing.T) {
	ctx, g := t.Context(), drawn(t, "..@")
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	priced := func(cost float64) search.Graph[int, float64] {
		return search.FromMap(map[int][]search.Edge[int, float64]{0: {{To: 1, Cost: cost}}})
	}
	var negative adjacency.Builder[int, float64]
	negative.AllowNegative = true
	negative.AddEdge(0, 1, -2)
	errDisk := errors.New("the disk is gone")
	failing := search.FromFallible(func(int) ([]search.Edge[int, int], error) { return nil, errDisk })
	endless := search.Unweighted(func(n int) []int { return []int{n + 1} })
	one := agents.Agent[int]{Start: 0, Goal: 1}

	for _, c := range []struct {
		errs  map[string]error
		kind  error
		words string
	}{
		{everyCall(ctx, g, walkers(2, 0, 0, 0)[0], nil), search.ErrBadNode, "(2,0)"},
		{everyCall(ctx, g, walkers(0, 0, 9, 9)[0], nil), search.ErrBadNode, "goal of agent 0"},
		{everyCall(ctx, priced(-1), one, nil), search.ErrBadCost, "from 0 to 1 costs -1"},
		{everyCall(ctx, priced(math.NaN()), one, nil), search.ErrBadCost, "NaN"},
		{everyCall(ctx, testkit.Must(negative.Build())(t), one, nil), search.ErrBadCost, "from 0 to 1 costs -2"},
		{everyCall(ctx, failing, one, nil), errDisk, "edges of 0"},
		{everyCall(ctx, endless, one, &agents.Options{MaxMemory: 1 << 20}), search.ErrLimit, "MaxMemory"},
		{everyCall[int, int](ctx, nil, one, nil), search.ErrBadQuery, "nil"},
		{everyCall(ctx, line(2), one, &agents.Options{MaxExpanded: -1}), search.ErrBadQuery, "negative"},
		{everyCall(ctx, line(2), one, &agents.Options{MaxMemory: -1}), search.ErrBadQuery, "negative"},
		{everyCall(cancelled, line(2), one, nil), context.Canceled, ""},
		{everyCall(testkit.NewCountdown(t, 100), endless, one, nil), context.Canceled, ""},
	} {
		for call, err := range c.errs {
			t.Run(call, func(t *testing.T) { wantError(t, err, c.kind, c.words) })
		}
	}
	_, err := agents.Solve(ctx, priced(math.Inf(1)), []agents.Agent[int]{one}, nil)
	wantError(t, err, search.ErrNoPath, "agent 0 cannot get from 0 to 1")
}

func TestSharedEnds(t *testing.T) {
	g := drawn(t, ".....")
	_, err := agents.Solve(t.Context(), g, walkers(0, 0, 1, 0, 4, 0, 3, 0, 0, 0, 2, 0), nil)
	wantError(t, err, search.ErrBadQuery, "agents 0 and 2 have the same start, (0,0)")
	_, err = agents.Solve(t.Context(), g, walkers(0, 0, 1, 0, 4, 0, 3, 0, 2, 0, 3, 0), nil)
	wantError(t, err, search.ErrBadQuery, "agents 1 and 2 have the same goal, (3,0)")
	_, err = agents.NewFleet(t.Context(), g, []image.Point{{1, 0}, {2, 0}, {1, 0}}, nil)
	wantError(t, err, search.ErrBadQuery, "agents 0 and 2 would both be at (1,0)")
}

func TestOtherSpellings(t *testing.T) {
	words := testkit.Must(wordladder.Read(strings.NewReader("cat\ncot\ncog\n"), nil))(t)
	plan := testkit.Must(agents.Solve(t.Context(), words, []agents.Agent[string]{{Start: "CAT", Goal: "Cog"}}, nil))(t)
	if want := []string{"cat", "cot", "cog"}; !slices.Equal(plan.Paths[0], want) {
		t.Errorf("got %v, want %v", plan.Paths[0], want)
	}
}

// walledOff is a grid less its second column. The methods that it inherits know nothing of that.
type walledOff struct{ *grid.Grid }

func (w walledOff) Self() search.Graph[image.Point, float64] { return w }

func (w walledOff) AppendEdges(dst []search.Edge[image.Point, float64], from image.Point) []search.Edge[image.Point, float64] {
	return slices.DeleteFunc(w.Grid.AppendEdges(dst, from), func(e search.Edge[image.Point, float64]) bool { return e.To.X == 1 })
}

func TestInheritedEdgesAreNotBelieved(t *testing.T) {
	_, err := agents.Solve(t.Context(), walledOff{drawn(t, "...")}, walkers(0, 0, 2, 0), nil)
	wantError(t, err, search.ErrNoPath, "")
}

func TestLimits(t *testing.T) {
	// These must reverse their order in a corridor, and have very many positions to try.
	var hopeless []agents.Agent[int]
	for i := range 10 {
		hopeless = append(hopeless, agents.Agent[int]{Start: i, Goal: 59 - i})
	}
	_, err := agents.Solve(t.Context(), line(60), hopeless, &agents.Options{MaxExpanded: 1000})
	wantError(t, err, search.ErrLimit, "1000 expansions")
	_, err = agents.Solve(testkit.NewCountdown(t, 1000), line(60), hopeless, nil)
	wantError(t, err, context.Canceled, "")
	_, err = agents.Solve(t.Context(), line(60), hopeless, &agents.Options{MaxMemory: 1 << 20})
	wantError(t, err, search.ErrLimit, "MaxMemory")

	// Each node has very many edges.
	listed := 0
	bushy := search.Unweighted(func(int) (next []int) {
		listed++
		for i := range 10_000 {
			next = append(next, 10_000*listed+i)
		}
		return next
	})
	_, err = agents.Solve(t.Context(), bushy, hopeless, &agents.Options{MaxMemory: 1 << 20})
	if wantError(t, err, search.ErrLimit, "MaxMemory"); listed > 3 {
		t.Errorf("it listed the edges of %d nodes", listed)
	}

	// The tables would take 7 MB, and are not begun.
	g := testkit.Must(grid.New(60, 60, grid.Rules{Diagonal: grid.Never}))(t)
	all := workload.RandomAgents(g, 1000)
	const limit = 2 << 20
	bytes := testkit.Allocated(func() { _, err = agents.Solve(t.Context(), g, all, &agents.Options{MaxMemory: limit}) })
	if wantError(t, err, search.ErrLimit, "MaxMemory"); bytes > limit {
		t.Errorf("it allocated %d bytes", bytes)
	}
}

// Wherever the context ends, the plans are legal and then its error comes, at once.
func TestAnytimeStopsAnywhere(t *testing.T) {
	g := cluttered(t)
	all := workload.RandomAgents(g, 30)
	for polls := 0; polls < 1500; polls += 23 {
		ctx := testkit.NewCountdown(t, polls)
		var last error
		for plan, err := range agents.Anytime(ctx, g, all, nil) {
			if last = err; err == nil {
				wantLegal(t, g, all, plan)
			}
		}
		if !errors.Is(last, context.Canceled) || ctx.Refusals() > runtime.GOMAXPROCS(0) {
			t.Fatalf("after %d polls it ends with %v, having been refused %d times", polls, last, ctx.Refusals())
		}
	}
}
