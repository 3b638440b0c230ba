package agents_test

import (
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/agents"
)

// A watch runs a fleet, and checks each step.
type watch[N comparable, C search.Cost] struct {
	*agents.Fleet[N]
	t     *testing.T
	graph search.Graph[N, C]
	at    []N
}

// newWatch returns a fleet whose agents are bound for their goals, with some idle ones after them.
func newWatch[N comparable, C search.Cost](t *testing.T, g search.Graph[N, C], all []agents.Agent[N], idle ...N) *watch[N, C] {
	w := &watch[N, C]{t: t, graph: g}
	for _, a := range all {
		w.at = append(w.at, a.Start)
	}
	w.at = append(w.at, idle...)
	w.Fleet = testkit.Must(agents.NewFleet(t.Context(), g, w.at, nil))(t)
	for i, a := range all {
		w.send(i, a.Goal)
	}
	return w
}

func (w *watch[N, C]) send(agent int, goal N) { testkit.Must(0, w.SetGoal(agent, goal))(w.t) }

func (w *watch[N, C]) step() {
	w.t.Helper()
	next := testkit.Must(w.Step(w.t.Context()))(w.t)[:len(w.at)]
	if fault := stepFault(w.graph, w.at, next); fault != "" {
		w.t.Fatal(fault)
	}
	copy(w.at, next)
}

// until returns how many steps it takes for something to be true, or -1 if that is over the most.
func (w *watch[N, C]) until(most int, done func() bool) int {
	w.t.Helper()
	for steps := range most + 1 {
		if done() {
			return steps
		}
		w.step()
	}
	return -1
}

// untilAt is until for an agent to be at a node.
func (w *watch[N, C]) untilAt(most, agent int, node N) int {
	w.t.Helper()
	return w.until(most, func() bool { return w.at[agent] == node })
}

// untilEachHasBeen is until for every agent to have been at its goal.
func (w *watch[N, C]) untilEachHasBeen(most int, all []agents.Agent[N]) int {
	w.t.Helper()
	been := make([]bool, len(all))
	return w.until(most, func() bool {
		for i, a := range all {
			been[i] = been[i] || w.at[i] == a.Goal
		}
		return !slices.Contains(been, false)
	})
}

// untilAllAre is until for all agents to be at their goals at once.
func (w *watch[N, C]) untilAllAre(most int, all []agents.Agent[N]) int {
	w.t.Helper()
	return w.until(most, func() bool {
		return slices.EqualFunc(w.at, all, func(node N, a agents.Agent[N]) bool { return node == a.Goal })
	})
}

func TestALoneAgentTakesShortestPaths(t *testing.T) {
	g := cluttered(t)
	cells := workload.Cells(g, 1)
	w := newWatch(t, g, nil, cells[0])
	for _, goal := range cells[1:40] {
		want := testkit.Must(g.Find(t.Context(), w.at[0], goal))(t).Cost
		w.send(0, goal)
		if got := w.untilAt(200, 0, goal); got != int(want) {
			t.Fatalf("it takes %d steps to %v, want %v", got, goal, want)
		}
	}
}

func TestFleetsSettle(t *testing.T) {
	for name, c := range map[string]struct {
		rows   string
		agents []walker
	}{
		"past one at its goal":   {"...../@@@.@", walkers(2, 0, 3, 0, 0, 0, 4, 0)},
		"at a siding":            {".../@.@", walkers(0, 0, 2, 0, 2, 0, 0, 0)},
		"far from a siding":      {"............/@.@@@@@@@@@@", walkers(5, 0, 11, 0, 11, 0, 5, 0)},
		"in an aisle":            {"..@@@@@../........./..@@@@@../.........", walkers(3, 1, 5, 1, 5, 1, 3, 1, 4, 3, 4, 1)},
		"in a comb":              {"......./.@.@.@./.@.@.@./.@.@.@./.@.@.@.", walkers(5, 0, 4, 4, 3, 0, 3, 0, 4, 1, 4, 1)},
		"reversed in a dead end": {"...@@@@/......./...@@@@", walkers(4, 1, 6, 1, 5, 1, 5, 1, 6, 1, 4, 1)},
	} {
		if w := newWatch(t, drawn(t, c.rows), c.agents); w.untilAllAre(200, c.agents) < 0 {
			t.Errorf("%s: they are at %v", name, w.at)
		}
	}
	g := cluttered(t)
	all := workload.RandomAgents(g, 150)
	if newWatch(t, g, all).untilAllAre(1000, all) < 0 {
		t.Error("a crowd does not settle")
	}
}

// There is no way round anywhere, and agents that have arrived stand in the junctions.
func TestEveryoneArrivesInAComb(t *testing.T) {
	g := drawn(t, "............./"+strings.Repeat(".@.@.@.@.@.@./", 5))
	for seed := range trials(300) {
		starts, goals := workload.Cells(g, seed), workload.Cells(g, seed+1000)
		var all []walker
		for i := range 12 {
			all = append(all, walker{Start: starts[i], Goal: goals[i]})
		}
		if newWatch(t, g, all).untilEachHasBeen(3000, all) < 0 {
			t.Errorf("seed %d: not all of %v arrive", seed, all)
		}
	}
}

func TestIdleAgentsGiveWay(t *testing.T) {
	// They fill a dead end, and its far end is the goal.
	all := walkers(0, 0, 8, 1)
	w := newWatch(t, drawn(t, "...@@@@@@/........./...@@@@@@"), all, image.Pt(5, 1), image.Pt(6, 1), image.Pt(7, 1), image.Pt(8, 1))
	if w.untilEachHasBeen(100, all) < 0 {
		t.Fatalf("they are at %v", w.at)
	}
	before := slices.Clone(w.at)
	if w.until(10, func() bool { return !slices.Equal(w.at, before) }) >= 0 {
		t.Errorf("with nothing to do they move from %v to %v", before, w.at)
	}
}

// One agent must get past idle ones. It does so wherever a search says that it can.
func TestFleetsGetThroughWhereTheyCan(t *testing.T) {
	for seed := range trials(600) {
		rng := workload.Random(seed)
		nodes := 6 + rng.IntN(5)
		g := randomTiny(rng, nodes, false)
		all := randomAgents(rng, nodes, 2+rng.IntN(3))
		var start joint
		for i, a := range all {
			start[i] = a.Start
		}
		if !canReach(g, start, len(all), func(j joint) bool { return j[0] == all[0].Goal }) {
			continue
		}
		if newWatch(t, g, all[:1], start[1:len(all)]...).untilEachHasBeen(300, all[:1]) < 0 {
			t.Errorf("seed %d: the first of %v does not arrive on %v", seed, all, g)
		}
	}
}

// One that never arrives, as it gets its next goal early, must not keep its priority.
func TestAPatrolLetsOthersBy(t *testing.T) {
	ends := []image.Point{{9, 1}, {3, 1}}
	w := newWatch(t, drawn(t, "...@@@@@@@/........../...@@@@@@@"), walkers(5, 1, 9, 1, 0, 1, 9, 1))
	steps := w.until(100, func() bool {
		if off := w.at[0].Sub(ends[0]); off.X*off.X+off.Y*off.Y <= 1 {
			slices.Reverse(ends)
			w.send(0, ends[0])
		}
		return w.at[1] == image.Pt(9, 1)
	})
	if steps < 0 {
		t.Errorf("they are at %v", w.at)
	}
}

func TestNobodyIsPushedWhereThereIsNoWayBack(t *testing.T) {
	const goal, pit = 1, 2
	w := newWatch(t, tiny{{goal}, {pit}, {}}, []agents.Agent[int]{{Start: goal, Goal: goal}, {Start: 0, Goal: pit}})
	if w.untilAt(10, 0, pit) >= 0 {
		t.Error("the agent is pushed into the pit")
	}
}

func TestClearGoal(t *testing.T) {
	w := newWatch(t, drawn(t, "....."), walkers(0, 0, 4, 0))
	w.step()
	testkit.Must(0, w.ClearGoal(0))(t)
	if w.step(); w.at[0] != image.Pt(1, 0) {
		t.Errorf("it goes on to %v", w.at[0])
	}
	wantError(t, w.ClearGoal(1), search.ErrBadQuery, "no agent 1")
}

func TestSharedGoals(t *testing.T) {
	g := drawn(t, "......@@@/........./......@@@/......@@@")
	var all []walker
	for i := range 12 {
		all = append(all, walker{Start: image.Pt(i%4, i/4), Goal: image.Pt(8, 1)})
	}
	w := newWatch(t, g, all)
	if w.untilEachHasBeen(400, all) < 0 {
		t.Fatalf("not all have been there: %v", w.at)
	}
	// The one that has stayed there is done when another is sent.
	late := slices.IndexFunc(w.at, func(p image.Point) bool { return p.X < 5 })
	w.send(late, all[0].Goal)
	if w.untilAt(60, late, all[0].Goal) < 0 || w.until(30, func() bool { return w.at[late] != all[0].Goal }) >= 0 {
		t.Errorf("agent %d does not get there and stay: %v", late, w.at)
	}
}

// wantSteadyWork runs a shift, and fails if any agent takes too long over a goal. It returns the goals reached.
func wantSteadyWork(t *testing.T, g *grid.Grid, s *workload.Shift, steps, longest int) (total int) {
	t.Helper()
	var before []image.Point
	done, since := slices.Clone(s.Done), make([]int, len(s.Done))
	for step := range steps {
		at, reached := s.Step(t)
		total += reached
		if step > 0 {
			if fault := stepFault(g, before, at); fault != "" {
				t.Fatal(fault)
			}
		}
		before = append(before[:0], at...)
		for agent := range done {
			if done[agent] != s.Done[agent] {
				done[agent], since[agent] = s.Done[agent], step
			} else if step-since[agent] > longest {
				t.Fatalf("agent %d is at %v, and has been bound for %v since step %d", agent, at[agent], s.Goals[agent], since[agent])
			}
		}
	}
	return total
}

func randomShift(t *testing.T, g *grid.Grid, n, goals int) *workload.Shift {
	cells, rng := workload.Cells(g, 1), workload.Random(1)
	return workload.NewShift(t, g, cells[:n], func(int, int) image.Point { return cells[rng.IntN(min(goals, len(cells)))] })
}

func TestEveryoneKeepsArriving(t *testing.T) {
	shelves := "................/" + strings.Repeat(".@@@@@@..@@@@@@./................/", 6)
	deadEnds := strings.Repeat("@@@@...@@@@/.........../", 8)
	for name, c := range map[string]struct {
		grid            *grid.Grid
		agents, longest int
		least           int // goals in all
	}{
		"clutter":   {cluttered(t), 200, 150, 6000},
		"aisles":    {drawn(t, shelves), 60, 100, 2400},
		"dead ends": {drawn(t, deadEnds), 25, 120, 1750},
	} {
		t.Run(name, func(t *testing.T) {
			total := wantSteadyWork(t, c.grid, randomShift(t, c.grid, c.agents, math.MaxInt), 1000, c.longest)
			if total < c.least {
				t.Errorf("%d goals were reached, want %d", total, c.least)
			}
		})
	}
}

func TestSortation(t *testing.T) {
	const steps = 450
	g, shift := workload.Sortation(t)
	if total := wantSteadyWork(t, g, shift, steps, 200); total < 13*steps {
		t.Errorf("%.1f goals a step", float64(total)/steps)
	}
}

func TestAWarmFleetMakesNoGarbage(t *testing.T) {
	if testkit.Race {
		t.Skip("the race detector allocates")
	}
	s := randomShift(t, cluttered(t), 100, 12)
	steps := func() {
		for range 200 {
			s.Step(t)
		}
	}
	for range 10 {
		steps()
	}
	if allocs := testing.AllocsPerRun(3, steps); allocs > 0 {
		t.Errorf("%v allocations in 200 steps", allocs)
	}
}

func TestZeroFleet(t *testing.T) {
	var f agents.Fleet[int]
	_, addErr := f.Add(0)
	_, stepErr := f.Step(t.Context())
	for i, err := range []error{addErr, stepErr, f.SetGoal(0, 1), f.ClearGoal(0), f.Remove(0)} {
		if !errors.Is(err, search.ErrBadQuery) {
			t.Errorf("call %d gives %v", i, err)
		}
	}
}

func TestGoalOfNoAgentIsForgotten(t *testing.T) {
	// Node 0 is alone, and an endless chain begins at 1.
	g := search.Unweighted(func(n int) []int { return []int{n + min(n, 1)} })
	f := testkit.Must(agents.NewFleet(t.Context(), g, []int{0}, &agents.Options{MaxMemory: 1 << 20}))(t)
	if err := f.SetGoal(7, 1); !errors.Is(err, search.ErrBadQuery) {
		t.Fatal(err)
	}
	testkit.Must(f.Step(t.Context()))(t)
}
