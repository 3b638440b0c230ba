package main

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/searchtest"
)

func TestScaledManhattanIsAdmissible(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		rules := grid.MountainRules()
		rules.Diagonal = grid.Diagonal(rng.IntN(4))
		rules.Terrain['0'] = []float64{1, 0.25, 3}[rng.IntN(3)]
		g := testkit.Must(grid.New(6, 6, rules))(t)
		for i := range 36 {
			if err := g.Set(image.Pt(i%6, i/6), rune("0001"[rng.IntN(4)])); err != nil {
				t.Fatal(err)
			}
		}
		q := search.Query[image.Point, float64]{Starts: []image.Point{{0, 5}}, Goals: []image.Point{{5, 0}}, Heuristic: scaledManhattan(g)}
		if err := searchtest.Check(g, q, nil); err != nil {
			t.Errorf("%+v: %v", rules, err)
		}
	}
	plain := testkit.Must(grid.ReadWorld(strings.NewReader("0 0\n0 0\n"), nil))(t)
	if got := scaledManhattan(plain)(image.Pt(0, 1), image.Pt(1, 0)); got != 14 {
		t.Errorf("one diagonal step is estimated at %v, want 14", got)
	}
}

func TestRandomWalkIsNewUnlessSeeded(t *testing.T) {
	const walk = "-json random NPuzzle 2x3"
	r := command(strings.Repeat("shuffle\n2x3\n", 3), walk)
	seeds := map[uint64]bool{}
	for _, first := range r.lines(t) {
		seeds[*first.Seed] = true
		seedFlag := fmt.Sprint("-seed ", *first.Seed)
		again := command("", walk+" shuffle 2x3 "+seedFlag).lines(t)[0]
		if !slices.Equal(first.Path, again.Path) || !strings.Contains(r.stderr, seedFlag+" repeats it") {
			t.Errorf("%s is not reported, or does not repeat the walk: %s", seedFlag, r.stderr)
		}
	}
	if len(seeds) < 2 {
		t.Errorf("three walks had the seeds %v", seeds)
	}
}

func TestShuffleWithoutAWalkIsFixed(t *testing.T) {
	unseeded := command("", "-json auto NPuzzle 3 shuffle 3").lines(t)[0]
	seeded := command("", "-json auto NPuzzle 3 shuffle 3 -seed 0").lines(t)[0]
	if unseeded.Path[0] != seeded.Path[0] || unseeded.Seed != nil {
		t.Errorf("%+v\n%+v", unseeded, seeded)
	}
}

func TestCellsInBrackets(t *testing.T) {
	for _, c := range []struct{ kind, start, goal, want string }{
		{"Elevation samples/hills.txt", "(1, 1)", "( 1,2 )", "1,1 1,2"},
		{"Terrain samples/world.txt", "(0, 1)", "0, 2", "0,1 0,2"},
		{"GridGraph samples/maze.txt", "(1, 2)", "(1:3)", "1:2 1:3"},
	} {
		r := command("", "-json ucs "+c.kind, c.start, c.goal)
		if got := strings.Join(r.lines(t)[0].Path, " "); got != c.want {
			t.Errorf("%+v: %+v", c, r)
		}
	}
}

func TestFormatCost(t *testing.T) {
	for cost, want := range map[float64]string{
		0: "0", 0.003: "0.003", 0.0125: "0.0125", 0.09999: "0.1", 3e-9: "3e-09", -0.003: "-0.003",
		1.0 / 3: "0.33", 2.504: "2.5", 100: "100", 1e12: "1000000000000",
	} {
		if got := formatCost(cost); got != want {
			t.Errorf("%v is shown as %s, want %s", cost, got, want)
		}
	}
}

func TestMazes(t *testing.T) {
	for _, c := range []struct{ maze, flags, want string }{
		{"S.#\n#.E\n", "", "**#\n#**\n"},
		{"S *\n* E\n", "", "oo*\n*oo\n"},
		{"a.w\nw.z\n", "-walls w -marks az", "**w\nw**\n"},
		{"S#\n#E\n", "-diagonal always", "*#\n#*\n"},
		{"S~E\n...\n", "-terrain ~=9", "*~*\n***\n"},
		{"E..S.E\n######\n", "", "E..***\n######\n"},
		{"S#E#E\n#####\n", "", "No path found from 0:0 to 2:0 or 4:0\n"},
	} {
		if r := command("", "ucs Maze "+c.flags, scratchFile(t, "maze", c.maze)); !strings.HasSuffix(r.stdout, c.want) {
			t.Errorf("%q %s: %+v", c.maze, c.flags, r)
		}
	}
}
