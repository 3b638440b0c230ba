package blocks_test

import (
	"errors"
	"slices"
	"strconv"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/blocks"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
)

func load(t *testing.T, tray, goal string, opts *blocks.Options) (blocks.Tray, []blocks.Block) {
	t.Helper()
	return testkit.Must(blocks.ReadTray(testkit.Open(t, "blocks/"+tray), opts))(t),
		testkit.Must(blocks.ReadGoal(testkit.Open(t, "blocks/"+goal), opts))(t)
}

// solve returns the length of a solution that the checker accepts, or -1 if there is none.
func solve(t *testing.T, tray blocks.Tray, goal []blocks.Block, metric blocks.Metric, opts *blocks.FindOptions) int {
	t.Helper()
	p, err := blocks.New(tray, goal, metric)
	var res search.Result[blocks.State, int]
	if err == nil {
		res, err = p.Find(t.Context(), opts)
	}
	if errors.Is(err, search.ErrNoPath) {
		return -1
	}
	if err == nil {
		err = p.Check(p.Moves(res.Path))
	}
	if err != nil || res.Cost != len(res.Path)-1 {
		t.Fatalf("cost %d, %v", res.Cost, err)
	}
	if res.Stats.Stored > 300_000 {
		t.Logf("%d moves, %+v", res.Cost, res.Stats)
	}
	return res.Cost
}

func TestBerkeleySuite(t *testing.T) {
	cases := testkit.Table(t, "blocks/cases.tsv")
	if len(cases) != 119 {
		t.Fatalf("%d cases, want 119", len(cases))
	}
	for _, c := range cases {
		if c[0] == "hard" && (testkit.Race || testing.Short()) {
			continue
		}
		t.Run(c[1]+" to "+c[2], func(t *testing.T) {
			tray, goal := load(t, c[1], c[2], nil)
			got := solve(t, tray, goal, blocks.Steps, &blocks.FindOptions{Any: c[4] == "?", MaxMemory: 900 << 20})
			if want, err := strconv.Atoi(c[4]); err == nil && got != want || (got >= 0) != (c[3] == "yes") {
				t.Errorf("%d steps, want %s", got, c[4])
			}
		})
	}
}

func TestKlotskiInPieceMoves(t *testing.T) {
	tray, goal := load(t, "medium/c27d", "medium/15.23-27.30.41.goal", nil)
	if got := solve(t, tray, goal, blocks.Pieces, nil); got != 81 {
		t.Errorf("%d moves, want 81", got)
	}
}

func TestCornersSpelling(t *testing.T) {
	for _, files := range [][2]string{{"c15", "15.23-27.30.41.goal"}, {"dads", "dads.goal"}} {
		tray, goal := load(t, "corners/"+files[0], "corners/"+files[1], &blocks.Options{Corners: true})
		usual, usualGoal := load(t, "medium/"+files[0], "medium/"+files[1], nil)
		if !slices.Equal(goal, usualGoal) || solve(t, tray, goal, blocks.Steps, nil) != solve(t, usual, goal, blocks.Steps, nil) {
			t.Errorf("%v: read as\n%s%v", files, tray.Draw(), goal)
		}
		_, err := blocks.ReadTray(testkit.Open(t, "blocks/corners/"+files[0]), nil)
		testkit.WantRefusal(t, files[0], err, "corners spelling")
	}
}
