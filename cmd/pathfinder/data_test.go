package main

import (
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

func TestLabAnswers(t *testing.T) {
	for _, row := range testkit.Table(t, "answers.tsv") {
		source := row[1]
		if row[0] != "NPuzzle" {
			source = testkit.Path(t, source)
		}
		r := command("", "-json ucs,astar,auto", row[0], source, row[2], row[3])
		lines := r.lines(t)
		if len(lines) != 3 {
			t.Fatalf("%v: %+v", row, r)
		}
		for i, line := range lines {
			got, _ := line.Cost.Float64()
			want, err := strconv.ParseFloat(row[4], 64)
			if line.Found != (err == nil) || math.Abs(got-want) > 0.005 {
				t.Errorf("%v, %s: cost %v, %s", row, line.Algorithm, got, line.Error)
			}
			if most, err := strconv.Atoi(append(row, "")[5+i]); err == nil && line.Expanded+1 > most {
				t.Errorf("%v, %s: %d iterations", row, line.Algorithm, line.Expanded+1)
			}
		}
	}
}

func TestElevationByteForByte(t *testing.T) {
	for _, file := range testkit.Must(os.ReadDir(testkit.Path(t, "elevation/expected")))(t) {
		parts := strings.Split(file.Name(), ".")
		r := command("", strings.Replace(parts[1], "-", " -heuristic ", 1), "Elevation", testkit.Path(t, "elevation/"+parts[0]+".txt"))
		if want := testkit.Text(t, "elevation/expected/"+file.Name()); r.stdout != want {
			t.Errorf("%s: got\n%swant\n%s", file.Name(), r.stdout, want)
		}
	}
}

func TestMountainWorlds(t *testing.T) {
	for world, costs := range map[string][2]string{"World1": {"130", "154"}, "World2": {"142", "160"}} {
		for _, file := range []string{world + ".txt", world + ".unspaced.txt"} {
			for flags, cost := range map[string]string{
				"-heuristic shortcut":  costs[0],
				"-heuristic short":     costs[0],
				"-heuristic manhattan": costs[0],
				"-heuristic man":       costs[0],
				"-diagonal strict":     costs[1],
			} {
				r := command("", "astar Terrain "+flags, testkit.Path(t, "terrain/"+file))
				if !strings.Contains(r.stdout, "to 0,9: "+cost+"\n") || !strings.Contains(r.stdout, "\nKeys: 0 ") || !strings.HasSuffix(r.stdout, " 79\n") {
					t.Errorf("%s %s: %+v", file, flags, r)
				}
			}
		}
	}
}

func TestDepthFirstEnginesFinishAMaze(t *testing.T) {
	maze := testkit.Text(t, "lab/GridGraph/maze-10x5.txt")
	r := command("", "-json idastar GridGraph", scratchFile(t, "maze", maze), "1:1", "39:9")
	if cost, _ := r.lines(t)[0].Cost.Float64(); math.Abs(cost-58.87) > 0.005 || r.lines(t)[0].Expanded > 100_000 {
		t.Errorf("%+v", r)
	}
	// -closest makes them search although the grid knows the answer.
	r = command("", "-json idastar,iddfs,dls -depth 500 -closest -diagonal never GridGraph", scratchFile(t, "maze", maze+"+ +\n"), "1:1", "1:11")
	for _, line := range r.lines(t) {
		if line.Expanded == 0 || line.Expanded > 100_000 || r.status != noPath {
			t.Errorf("%+v", line)
		}
	}
}
