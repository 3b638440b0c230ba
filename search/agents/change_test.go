package agents_test

import (
	"context"
	"errors"
	"image"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/agents"
)

// These tests change a fleet or its graph while it runs.

func TestFleetFollowsEdits(t *testing.T) {
	g := drawn(t, "......./.@@@@@./.......")
	set := func(x, y int, char rune) { testkit.Must(0, g.Set(image.Pt(x, y), char))(t) }
	goal := image.Pt(6, 0)
	w := newWatch(t, g, walkers(0, 0, 6, 0))
	w.step()
	set(4, 0, '@')
	if got := w.untilAt(20, 0, goal); got != 11 {
		t.Errorf("it takes %d steps to go round a new wall, want 11", got)
	}

	w.send(0, image.Pt(0, 0))
	set(4, 2, '@')
	if w.until(5, func() bool { return w.at[0] != goal }) >= 0 {
		t.Errorf("with no path it goes to %v", w.at[0])
	}
	set(4, 2, '.')
	w.step()
	set(4, 1, '.')
	set(4, 0, '.')
	if got := w.untilAt(20, 0, image.Pt(0, 0)); got != 7 {
		t.Errorf("it takes %d steps when a short cut opens, want 7", got)
	}

	w.send(0, image.Pt(4, 1))
	set(0, 0, '@')
	w.step() // it is walled in
	set(0, 0, '.')
	if got := w.untilAt(20, 0, image.Pt(4, 1)); got != 5 {
		t.Errorf("it takes %d steps to a cell that was a wall, want 5", got)
	}
}

// On a large map not every table is measured again at once, but no agent walks up to a new wall.
func TestFleetTurnsAtOnceOnALargeMap(t *testing.T) {
	const side, n = 260, 6
	g := testkit.Must(grid.New(side, side, grid.Rules{Diagonal: grid.Never}))(t)
	var all []walker
	for i := range n {
		all = append(all, walkers(100, 40*i+5, 110, 40*i+5)...)
	}
	w := newWatch(t, g, all)
	w.step()
	for _, a := range all { // each gets into a cup that is open behind it
		y := a.Start.Y
		testkit.Must(0, g.Fill(image.Rect(101, y-1, 109, y+2), '@'))(t)
		testkit.Must(0, g.Fill(image.Rect(101, y, 108, y+1), '.'))(t)
	}
	if got := w.untilAllAre(50, all); got != 15 {
		t.Errorf("they take %d steps, want 15", got)
	}
}

// busyFleet has an agent bound for each of many goals on a map so large that a step renews one
// table. The last goal's is renewed last. That goal is at (50,50), and some idle agents follow.
func busyFleet(t *testing.T, idle ...image.Point) (*grid.Grid, *watch[image.Point, float64]) {
	g := testkit.Must(grid.New(260, 260, grid.Rules{Diagonal: grid.Never}))(t)
	var all []walker
	for i := range busyAgents - 1 {
		all = append(all, walkers(200, i, 259, i)...)
	}
	w := newWatch(t, g, append(all, walkers(50, 250, 50, 50)...), idle...)
	w.step()
	return g, w
}

const busyAgents = 30

// cup builds walls round a row of cells from (40,50) to (47,50), which is open to the west.
func cup(t *testing.T, g *grid.Grid) {
	testkit.Must(0, errors.Join(g.Fill(image.Rect(40, 49, 49, 52), '@'), g.Fill(image.Rect(40, 50, 48, 51), '.')))(t)
}

func TestAnOldTableLeadsNoNewcomerAstray(t *testing.T) {
	g, w := busyFleet(t, image.Pt(40, 50))
	cup(t, g)
	w.step()
	w.send(busyAgents, image.Pt(50, 50))
	if got := w.untilAt(50, busyAgents, image.Pt(50, 50)); got != 16 {
		t.Errorf("it takes %d steps, want 16", got)
	}
}

func TestEditsDoNotSearchForOneWhoIsWalledIn(t *testing.T) {
	g, w := busyFleet(t)
	polls := func(wall image.Point) int {
		testkit.Must(0, g.Set(wall, '@'))(t)
		ctx := testkit.NewCountdown(t, 0)
		testkit.Must(w.Step(uncancelled{ctx}))(t)
		return ctx.Refusals()
	}
	plain := polls(image.Pt(0, 0))
	for _, at := range testkit.Must(w.Step(t.Context()))(t)[5:10] {
		testkit.Must(0, g.Set(at, '@'))(t)
	}
	polls(image.Pt(1, 0))
	if got := polls(image.Pt(2, 0)); got > plain+5 {
		t.Errorf("an edit takes %d polls, and took %d", got, plain)
	}
}

// An uncancelled context lets a countdown count its polls, which are a measure of work.
type uncancelled struct{ context.Context }

func (u uncancelled) Err() error {
	_ = u.Context.Err()
	return nil
}

// Steps that are stopped again and again get done, with the same result.
func TestAStepGoesOnWithItsWork(t *testing.T) {
	run := func(polls int) (at []image.Point, calls int) {
		g := testkit.Must(grid.New(150, 150, grid.Rules{}))(t)
		w := newWatch(t, g, workload.RandomAgents(g, 5))
		for step := range 6 {
			testkit.Must(0, g.Fill(image.Rect(10*step, 75, 10*step+90, 76), '@'))(t)
			for err := context.Canceled; err != nil; calls++ {
				if at, err = w.Step(testkit.NewCountdown(t, polls)); calls > 100_000 {
					t.Fatalf("step %d never ends: %v", step, err)
				}
			}
		}
		return at, calls
	}
	want, _ := run(math.MaxInt32)
	if got, calls := run(5); !slices.Equal(got, want) || calls < 1000 {
		t.Errorf("after %d calls they are at %v, want %v", calls, got, want)
	}
}

func TestJoiningAndLeaving(t *testing.T) {
	g := drawn(t, "....@..")
	f := testkit.Must(agents.NewFleet(t.Context(), g, nil, nil))(t)
	testkit.Must(f.Step(t.Context()))(t)
	add := func(x, want int) {
		t.Helper()
		if got := testkit.Must(f.Add(image.Pt(x, 0)))(t); got != want {
			t.Fatalf("the new agent is %d, want %d", got, want)
		}
	}
	add(0, 0)
	add(1, 1)
	add(2, 2)
	testkit.Must(0, errors.Join(f.SetGoal(0, image.Pt(3, 0)), f.SetGoal(1, image.Pt(0, 0)), f.Remove(2), f.Remove(1)))(t)
	wantError(t, f.Remove(1), search.ErrBadQuery, "no agent 1")
	wantError(t, f.SetGoal(3, image.Pt(0, 0)), search.ErrBadQuery, "no agent 3")
	wantError(t, f.SetGoal(-1, image.Pt(0, 0)), search.ErrBadQuery, "no agent -1")
	add(5, 1) // beyond the wall
	testkit.Must(0, f.SetGoal(1, image.Pt(6, 0)))(t)
	var at []image.Point
	for range 3 {
		at = testkit.Must(f.Step(t.Context()))(t)
	}
	if want := []image.Point{{3, 0}, {6, 0}, {2, 0}}; !slices.Equal(at, want) {
		t.Errorf("they are at %v, want %v", at, want)
	}
}

func TestFleetTablesStayWithinTheLimit(t *testing.T) {
	const limit = 2 << 20
	g := testkit.Must(grid.New(100, 100, grid.Rules{Diagonal: grid.Never}))(t)
	cells := workload.Cells(g, 1)
	f := testkit.Must(agents.NewFleet(t.Context(), g, cells[:200], &agents.Options{MaxMemory: limit}))(t)
	const goals = 10
	bytes := testkit.Allocated(func() {
		for round := range 30 {
			for agent := range 200 {
				testkit.Must(0, f.SetGoal(agent, cells[round*goals+agent%goals]))(t)
			}
			testkit.Must(f.Step(t.Context()))(t)
		}
	})
	if bytes > limit && !testkit.Race {
		t.Errorf("300 goals, %d at a time, took %d bytes", goals, bytes)
	}
	var err error
	for agent := 0; agent < 200 && err == nil; agent++ {
		err = f.SetGoal(agent, cells[1000+agent])
	}
	wantError(t, err, search.ErrLimit, "MaxMemory")
	testkit.Must(f.Step(t.Context()))(t)
}

// A doored graph can lose and regain its edges, each way apart.
type doored struct {
	tiny
	shut     map[[2]int]bool
	revision uint64
}

func (g *doored) Revision() uint64 { return g.revision }

func (g *doored) AppendEdges(dst []search.Edge[int, int], from int) []search.Edge[int, int] {
	return slices.DeleteFunc(g.tiny.AppendEdges(dst, from), func(e search.Edge[int, int]) bool { return g.shut[[2]int{from, e.To}] })
}

// Everything changes at random, and steps are cancelled. When that stops, an agent left alone goes straight to its goal.
func TestFleetUnderChurn(t *testing.T) {
	for seed := range trials(300) {
		rng := workload.Random(seed)
		const nodes = 14
		g := &doored{tiny: randomTiny(rng, nodes, true), shut: map[[2]int]bool{}}
		f := testkit.Must(agents.NewFleet(t.Context(), g, []int{0}, &agents.Options{Seed: seed}))(t)
		present := map[int]int{0: 0} // the node of each agent
		for range 200 {
			agent, node := rng.IntN(6), rng.IntN(nodes)
			_, isPresent := present[agent]
			switch rng.IntN(6) {
			case 0:
				if added, err := f.Add(node); err == nil {
					present[added] = node
				}
			case 1:
				if agent > 0 && (f.Remove(agent) == nil) != isPresent {
					t.Fatalf("seed %d: removing %d from %v", seed, agent, present)
				}
				maps.DeleteFunc(present, func(a, _ int) bool { return a == agent && a > 0 })
			case 2, 3:
				if err := f.SetGoal(agent, node); (err == nil) != isPresent {
					t.Fatalf("seed %d: sending %d of %v: %v", seed, agent, present, err)
				}
			case 4:
				for _, to := range g.tiny[node] {
					g.shut[[2]int{node, to}] = rng.IntN(4) == 0
				}
				g.revision++
			}
			stepPresent(t, testkit.NewCountdown(t, rng.IntN(20)), g, f, present)
		}

		for agent := range present {
			if agent > 0 {
				testkit.Must(0, f.Remove(agent))(t)
			}
		}
		w := &watch[int, int]{Fleet: f, t: t, graph: g, at: []int{present[0]}}
		a := agents.Agent[int]{Start: present[0], Goal: rng.IntN(nodes)}
		w.send(0, (a.Goal+1)%nodes) // so that the goal is a new one
		w.send(0, a.Goal)
		if got, want := w.untilAt(nodes, 0, a.Goal), earliestArrival(g, nodes, a, nil); got != want {
			t.Fatalf("seed %d: %v takes %d steps, want %d", seed, a, got, want)
		}
	}
}

// stepPresent checks a step of the agents that are present, unless ctx stops it.
func stepPresent(t *testing.T, ctx context.Context, g search.Graph[int, int], f *agents.Fleet[int], present map[int]int) {
	t.Helper()
	at, err := f.Step(ctx)
	if errors.Is(err, context.Canceled) {
		return
	}
	testkit.Must(0, err)(t)
	var from, to []int
	for agent, node := range present {
		from, to = append(from, node), append(to, at[agent])
		present[agent] = at[agent]
	}
	if fault := stepFault(g, from, to); fault != "" {
		t.Fatal(fault)
	}
}
