package agents_test

import (
	"errors"
	"image"
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/agents"
)

// lastPlan checks the plans of Anytime, and returns the last with the error after it, if any.
func lastPlan[N comparable, C search.Cost](t *testing.T, g search.Graph[N, C], all []agents.Agent[N], opts agents.Options) (last *agents.Plan[N], end error) {
	t.Helper()
	for plan, err := range agents.Anytime(t.Context(), g, all, &opts) {
		if end != nil {
			t.Fatalf("it went on after %v", end)
		}
		if end = err; err != nil {
			continue
		}
		wantLegal(t, g, all, plan)
		if last != nil && plan.Cost >= last.Cost {
			t.Fatalf("a plan of %d came after one of %d", plan.Cost, last.Cost)
		}
		last = plan
	}
	return last, end
}

func TestKnownAnswers(t *testing.T) {
	const noPath = -1
	for _, c := range []struct {
		name, rows string
		agents     []walker
		cost       int
	}{
		{"one at its goal must make way", "...../@@@.@", walkers(2, 0, 3, 0, 0, 0, 4, 0), 8},
		{"two pass at a siding", ".../@.@", walkers(0, 0, 2, 0, 2, 0, 0, 0), 7},
		{"two cannot change places", "..", walkers(0, 0, 1, 0, 1, 0, 0, 0), noPath},
		{"one cannot overtake", "....", walkers(0, 0, 3, 0, 1, 0, 2, 0), noPath},
		{"one follows another", "...", walkers(0, 0, 1, 0, 1, 0, 2, 0), 2},
		{"four turn in a ring", "../..", walkers(0, 0, 1, 0, 1, 0, 1, 1, 1, 1, 0, 1, 0, 1, 0, 0), 4},
		{"one is walled off", ".@.", walkers(0, 0, 2, 0), noPath},
		{"one is there already", "..", walkers(1, 0, 1, 0), 0},
		{"there are none", "..", nil, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := drawn(t, c.rows)
			plan, err := agents.Solve(t.Context(), g, c.agents, nil)
			best, end := lastPlan(t, g, c.agents, agents.Options{MaxExpanded: 5000})
			if c.cost == noPath {
				wantError(t, err, search.ErrNoPath, "")
				wantError(t, end, search.ErrNoPath, "")
				return
			}
			wantLegal(t, g, c.agents, testkit.Must(plan, err)(t))
			if best.Cost != c.cost || (end == nil) != (best.Cost == best.LowerBound) {
				t.Errorf("Anytime ends with %+v and %v, want a cost of %d", best, end, c.cost)
			}
		})
	}
}

func TestSolveIsComplete(t *testing.T) {
	var solvable uint64
	seeds := trials(1500)
	for seed := range seeds {
		rng := workload.Random(seed)
		nodes := 3 + rng.IntN(6)
		g := randomTiny(rng, nodes, seed%2 == 0)
		all := randomAgents(rng, nodes, 2+rng.IntN(min(nodes-1, 3)))
		plan, err := agents.Solve(t.Context(), g, all, &agents.Options{Seed: seed})
		if want := isSolvable(g, all); want != (err == nil) || !want && !errors.Is(err, search.ErrNoPath) {
			t.Fatalf("seed %d: %v on %v gives %v", seed, all, g, err)
		}
		if err != nil {
			continue
		}
		solvable++
		wantLegal(t, g, all, plan)
		bound := 0
		for _, a := range all {
			bound += earliestArrival(g, nodes, a, nil)
		}
		best, _ := lastPlan(t, g, all, agents.Options{Seed: seed, MaxExpanded: 1000})
		if plan.LowerBound != bound || best != nil && best.Cost > plan.Cost {
			t.Fatalf("seed %d: got %+v and then %+v, want a bound of %d", seed, plan, best, bound)
		}
	}
	if solvable < seeds/4 || solvable > seeds*3/4 {
		t.Errorf("%d of %d are solvable, which tests too little", solvable, seeds)
	}
}

// Without swaps these take many times as many tries, and without the ties going to the least
// nuisance they cost more.
func TestCrowdsTakeLittleSearch(t *testing.T) {
	g := cluttered(t)
	all := workload.RandomAgents(g, 200)
	cost := 0
	for seed := range uint64(5) {
		plan := testkit.Must(agents.Solve(t.Context(), g, all, &agents.Options{Seed: seed, MaxExpanded: 100}))(t)
		wantLegal(t, g, all, plan)
		cost += 100 * plan.Cost / plan.LowerBound
	}
	if cost/5 > 168 {
		t.Errorf("plans cost %d%% of their bound", cost/5)
	}
}

// Each agent that is pushed off its goal here must go round, and pushes others off theirs.
func TestOneWayAisles(t *testing.T) {
	const aisle, width, height = 11, 5*11 + 1, 3*9 + 1
	var cells []image.Point
	for i := range width * height {
		if p := image.Pt(i%width, i/width); p.Y%3 == 0 || p.X%aisle == 0 {
			cells = append(cells, p)
		}
	}
	g := search.Unweighted(func(p image.Point) (next []image.Point) {
		if p.Y%3 == 0 {
			next = append(next, p.Add(image.Pt(1-p.Y%2*2, 0)))
		}
		if p.X%aisle == 0 {
			next = append(next, p.Add(image.Pt(0, p.X%2*2-1)))
		}
		return slices.DeleteFunc(next, func(q image.Point) bool { return !q.In(image.Rect(0, 0, width, height)) })
	})
	var all []walker
	for _, a := range randomAgents(workload.Random(1), len(cells), 70) {
		all = append(all, walker{Start: cells[a.Start], Goal: cells[a.Goal]})
	}
	plan := testkit.Must(agents.Solve(t.Context(), g, all, &agents.Options{MaxExpanded: 3_000_000}))(t)
	if wantLegal(t, g, all, plan); plan.Cost > 2*plan.LowerBound {
		t.Errorf("the plan costs %d, and its bound is %d", plan.Cost, plan.LowerBound)
	}
}

func TestALoneAgentDoesNotStagger(t *testing.T) {
	g := testkit.Must(grid.New(20, 20, grid.Rules{}))(t)
	all := walkers(2, 10, 18, 10)
	w := newWatch(t, g, all)
	var driven []image.Point
	w.until(16, func() bool {
		driven = append(driven, w.at[0])
		return false
	})
	solved := testkit.Must(agents.Solve(t.Context(), g, all, nil))(t).Paths[0]
	found := testkit.Must(agents.FindAmong(t.Context(), g, all[0], nil, nil))(t)
	for _, p := range [][]image.Point{driven, solved, found} {
		if slices.ContainsFunc(p, func(cell image.Point) bool { return cell.Y != 10 }) {
			t.Errorf("%v is not straight", p)
		}
	}
}

func TestAnytimeGains(t *testing.T) {
	g := cluttered(t)
	for _, c := range []struct{ agents, percent int }{{40, 101}, {250, 170}} {
		all := workload.RandomAgents(g, c.agents)
		best, end := lastPlan(t, g, all, agents.Options{MaxExpanded: 500_000})
		wantError(t, end, search.ErrLimit, "MaxExpanded")
		if 100*best.Cost > c.percent*best.LowerBound {
			t.Errorf("%d agents end at %d, with a bound of %d", c.agents, best.Cost, best.LowerBound)
		}
	}
}

// With no room to spare, no agent can be planned afresh among the others.
func TestAnytimeGainsInAFullRoom(t *testing.T) {
	g := testkit.Must(grid.New(8, 8, grid.Rules{Diagonal: grid.Never}))(t)
	all := workload.RandomAgents(g, 64)
	first := testkit.Must(agents.Solve(t.Context(), g, all, nil))(t)
	if best, _ := lastPlan(t, g, all, agents.Options{MaxExpanded: 100_000}); 100*best.Cost > 80*first.Cost {
		t.Errorf("it gets from %d to %d", first.Cost, best.Cost)
	}
}

func TestAnytimePlansAreTheCallers(t *testing.T) {
	g := cluttered(t)
	all := workload.RandomAgents(g, 60)
	plans := 0
	for plan, err := range agents.Anytime(t.Context(), g, all, nil) {
		wantLegal(t, g, all, testkit.Must(plan, err)(t))
		for _, p := range plan.Paths {
			clear(p)
		}
		if plans++; plans == 5 {
			break
		}
	}
}

func TestOneSeedGivesOnePlan(t *testing.T) {
	g := cluttered(t)
	all := workload.RandomAgents(g, 100)
	run := func(g search.Graph[image.Point, float64], seed uint64, cores int) *agents.Plan[image.Point] {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		plan, _ := lastPlan(t, g, all, agents.Options{Seed: seed, MaxExpanded: 50_000})
		return plan
	}
	hashed := struct {
		search.Graph[image.Point, float64]
	}{g}
	want := run(g, 1, 1)
	if !reflect.DeepEqual(run(g, 1, 5), want) || !reflect.DeepEqual(run(hashed, 1, 2), want) {
		t.Error("one seed gives two plans")
	}
	if reflect.DeepEqual(run(g, 2, 1), want) {
		t.Error("two seeds give one plan")
	}
	// This is the same on every platform.
	if want.Cost != 2549 {
		t.Errorf("the plan costs %d", want.Cost)
	}
}

// line is the nodes from 0 to n-1 in a row.
func line(n int) search.Graph[int, int] {
	return search.Unweighted(func(node int) []int { return []int{max(node-1, 0), min(node+1, n-1)} })
}

func TestVeryLongPaths(t *testing.T) {
	const n = 140_000 // twice as far as 16 bits count
	all := []agents.Agent[int]{{Start: 0, Goal: n - 2}, {Start: 1, Goal: n - 1}}
	plan := testkit.Must(agents.Solve(t.Context(), line(n), all, nil))(t)
	if want := 2 * (n - 2); plan.Cost != want || plan.LowerBound != want {
		t.Errorf("got a cost of %d and a bound of %d, want %d", plan.Cost, plan.LowerBound, want)
	}
	if p := testkit.Must(agents.FindAmong(t.Context(), line(n), all[0], plan.Paths[1:], nil))(t); len(p) != n-1 {
		t.Errorf("FindAmong gives %d nodes", len(p))
	}
}

func TestHubsHaveManyEdges(t *testing.T) {
	const leaves = 60
	g := make(tiny, leaves+1)
	for leaf := range leaves {
		g[leaf] = []int{leaves}
		g[leaves] = append(g[leaves], leaf)
	}
	all := randomAgents(workload.Random(1), leaves, 30)
	wantLegal(t, g, all, testkit.Must(agents.Solve(t.Context(), g, all, &agents.Options{MaxExpanded: 100_000}))(t))
}

func TestReferenceRows(t *testing.T) {
	var logCost, rows float64
	for _, c := range workload.Crowds(t) {
		plan := testkit.Must(agents.Solve(t.Context(), c.Grid, c.Agents, nil))(t)
		wantLegal(t, c.Grid, c.Agents, plan)
		if plan.LowerBound != int(c.LowerBound) {
			t.Errorf("%s: the bound is %d, want %v", c.Name, plan.LowerBound, c.LowerBound)
		}
		if c.LaCAMTime > 0 {
			logCost += math.Log(float64(plan.Cost) / c.LaCAMCost)
			rows++
		}
		if c.OptimalCost > 0 {
			best, _ := lastPlan(t, c.Grid, c.Agents, agents.Options{MaxExpanded: 1_000_000})
			if cost := float64(best.Cost); cost < c.OptimalCost || cost > 1.01*c.OptimalCost {
				t.Errorf("%s: Anytime ends at %v, and the least is %v", c.Name, cost, c.OptimalCost)
			}
		}
	}
	if ratio := math.Exp(logCost / rows); ratio > 0.95 {
		t.Errorf("first plans cost %.3f times LaCAM's", ratio)
	}
}
