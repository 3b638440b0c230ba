package agents_test

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/agents"
)

func TestCheckNamesTheFault(t *testing.T) {
	all := []agents.Agent[int]{{Start: 0, Goal: 2}, {Start: 3, Goal: 1}}
	for want, paths := range map[string][][]int{
		"1 paths for 2 agents":            {{0, 1, 2}},
		"agent 1: bad query: it is empty": {{0, 1, 2}, {}},
		"begins at 1":                     {{1, 2}, {3, 2, 1}},
		"ends at 2":                       {{0, 1, 2}, {3, 2}},
		"no edge leads from 3 to 1, where it is at time 2":       {{0, 1, 2}, {3, 3, 1}},
		"agents 0 and 1 change places between 1 and 2 at time 2": {{0, 1, 2}, {3, 2, 1}},
		"agents 0 and 1 are both at 2 at time 4":                 {{0, 1, 2}, {3, 3, 3, 3, 2, 1}},
	} {
		if err := agents.Check(t.Context(), line(4), all, paths); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v, want %q", paths, err, want)
		}
	}
	err := agents.Check(t.Context(), drawn(t, ".@."), walkers(0, 0, 2, 0), [][]image.Point{{{0, 0}, {1, 0}, {2, 0}}})
	wantError(t, err, search.ErrBadNode, "time 1: bad node: (1,0)")
}

func TestCheckFindsTheFirstCollision(t *testing.T) {
	var legal uint64
	seeds := trials(3000)
	for seed := range seeds {
		rng := workload.Random(seed)
		const nodes = 12
		g := randomTiny(rng, nodes, true)
		var all []agents.Agent[int]
		var paths [][]int
		for range 2 + rng.IntN(3) {
			p := []int{rng.IntN(nodes)}
			for range rng.IntN(8) {
				moves := movesFrom(g, p[len(p)-1])
				p = append(p, moves[rng.IntN(len(moves))])
			}
			paths = append(paths, p)
			all = append(all, agents.Agent[int]{Start: p[0], Goal: p[len(p)-1]})
		}
		err := agents.Check(t.Context(), g, all, paths)
		time, fault := firstFault(g, paths)
		if fault == "" && err == nil {
			legal++
			continue
		}
		c, ok := errors.AsType[*agents.CollisionError[int]](err)
		if !ok || fault == "" || c.Time != time || c.Agents[0] >= c.Agents[1] {
			t.Fatalf("seed %d: got %v, want %q at time %d", seed, err, fault, time)
		}
		pair := [][]int{paths[c.Agents[0]], paths[c.Agents[1]]}
		if when, fault := firstFault(g, pair); fault == "" || when != time || !slices.Equal(column(pair, time), c.Nodes[:]) {
			t.Fatalf("seed %d: %v, but their paths are %v", seed, err, pair)
		}
	}
	if legal < seeds/10 {
		t.Errorf("only %d of %d are legal", legal, seeds)
	}
}
