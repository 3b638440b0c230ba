package agents_test

import (
	"errors"
	"image"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/agents"
)

func TestFindAmongWaitsForOneWhoWaits(t *testing.T) {
	other := []image.Point{{3, 0}, {2, 0}, {2, 0}, {2, 0}, {1, 0}, {0, 0}}
	g := drawn(t, "..../@.@@")
	p := testkit.Must(agents.FindAmong(t.Context(), g, walkers(0, 0, 3, 0)[0], [][]image.Point{other}, nil))(t)
	if _, fault := firstFault(g, [][]image.Point{p, other}); len(p)-1 != 7 || fault != "" {
		t.Errorf("got %v, want it to arrive at 7: %s", p, fault)
	}
}

func TestFindAmongRefusals(t *testing.T) {
	a := agents.Agent[int]{Start: 0, Goal: 3}
	_, err := agents.FindAmong(t.Context(), line(5), a, [][]int{nil, {0, 1}}, nil)
	wantError(t, err, search.ErrBadQuery, "other 1 have the same start")
	_, err = agents.FindAmong(t.Context(), line(5), a, [][]int{{4, 3}}, nil)
	wantError(t, err, search.ErrNoPath, "stays on the goal")
	_, err = agents.FindAmong(t.Context(), line(5), a, [][]int{{4, 3, 2}}, nil)
	wantError(t, err, search.ErrNoPath, "in the way")
	_, err = agents.FindAmong(t.Context(), line(5), a, nil, &agents.Options{MaxExpanded: 2})
	wantError(t, err, search.ErrLimit, "2 expansions")
	testkit.Must(agents.FindAmong(t.Context(), line(5), a, nil, &agents.Options{MaxExpanded: 3}))(t)
}

// The others wander, collide, jump, and leave the graph.
func TestFindAmongIsEarliest(t *testing.T) {
	var found uint64
	seeds := trials(6000)
	for seed := range seeds {
		rng := workload.Random(seed)
		nodes := 4 + rng.IntN(20)
		g := randomTiny(rng, nodes, seed%2 == 0)
		for node, more := range randomTiny(rng, nodes, true) { // for many ways of much the same length
			g[node] = append(g[node], more[:len(more)*int(seed%3)/2]...)
		}
		a := randomAgents(rng, nodes, 1)[0]
		var others [][]int
		for range 1 + rng.IntN(4) {
			p := []int{(a.Start + 1 + rng.IntN(nodes-1)) % nodes}
			for range rng.IntN(40) {
				moves := append(movesFrom(g, p[len(p)-1]), rng.IntN(nodes))
				p = append(p, moves[rng.IntN(len(moves))])
			}
			if rng.IntN(2) == 0 {
				p = append(p, nodes)
			}
			others = append(others, p)
		}
		p, err := agents.FindAmong(t.Context(), g, a, others, &agents.Options{Seed: seed})
		if want := earliestArrival(g, nodes, a, others); len(p)-1 != want || want < 0 && !errors.Is(err, search.ErrNoPath) {
			t.Fatalf("seed %d: got %v and %v, want an arrival at %d", seed, p, err, want)
		}
		if err != nil {
			continue
		}
		found++
		wantLegal(t, g, []agents.Agent[int]{a}, &agents.Plan[int]{Paths: [][]int{p}, Cost: len(p) - 1})
		for time := range len(p) - 1 {
			if meetsAny(others, p[time], p[time+1], time) {
				t.Fatalf("seed %d: %v collides after time %d", seed, p, time)
			}
		}
	}
	if found < seeds/10 {
		t.Errorf("only %d of %d have a path", found, seeds)
	}
}

// The goal is crossed late. The search must not try every way of being early, whether or not it can get there.
func TestFindAmongALateVisitor(t *testing.T) {
	const side, late = 100, 5000
	g := testkit.Must(grid.New(side, side, grid.Rules{Diagonal: grid.Never}))(t)
	a := walkers(side-1, side-1, 0, 0)[0]
	away := image.Pt(-1, -1)
	visitor := append(slices.Repeat([]image.Point{away}, late), a.Goal, away)
	p := testkit.Must(agents.FindAmong(t.Context(), g, a, [][]image.Point{visitor}, &agents.Options{MaxExpanded: 10 * side}))(t)
	if len(p)-1 != late+1 {
		t.Errorf("it arrives at %d", len(p)-1)
	}
	_, err := agents.FindAmong(t.Context(), g, a, [][]image.Point{visitor, {{0, 1}}, {{1, 0}}}, &agents.Options{MaxExpanded: 2 * side * side})
	wantError(t, err, search.ErrNoPath, "")
}
