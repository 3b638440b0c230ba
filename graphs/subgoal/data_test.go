package subgoal_test

import (
	"errors"
	"flag"
	"io/fs"
	"math"
	"os"
	"path"
	"runtime"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/subgoal"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

var allScenarios = flag.Bool("all-scenarios", false, "run every row of every scenario file, not a sample")

// sampleFiles has the scenario files of a map from each family that is quick to prepare.
var sampleFiles = []string{
	"bg512/AR0011SR.map.scen", "cities/Berlin_1_256.map.scen", "da2/ht_chantry.map.scen", "dao/brc202d.map.scen",
	"mapf/random-32-32-10-random-1.scen", "mazes/maze512-32-0.map.scen", "rooms/64room_000.map.scen",
	"wc3maps512/bloodvenomfalls.map.scen",
}

func TestScenarios(t *testing.T) {
	files, stride := sampleFiles, 10
	if testkit.Race || testing.Short() {
		files = files[1:3]
	}
	if *allScenarios {
		files = testkit.Must(fs.Glob(os.DirFS(testkit.Path(t, "movingai")), "*/*.scen"))(t)
		stride = 1
	}
	for _, file := range files {
		t.Run(file, func(t *testing.T) {
			rows := testkit.Must(grid.ReadScenarios(testkit.Open(t, "movingai/"+file), nil))(t)
			g := testkit.Must(grid.Read(testkit.Open(t, path.Join("movingai", path.Dir(file), path.Base(rows[0].Map))), nil))(t)
			x := testkit.Must(subgoal.Build(t.Context(), g, nil))(t)
			if err := x.Fallback(); (err != nil) != (file == "random/random512-10-0.map.scen") {
				t.Errorf("Fallback gave %v", err)
			}
			if *allScenarios {
				x = reload(t, x, g)
			}
			for i := 0; i < len(rows); i += stride {
				checkScenario(t, x, g, rows[i])
			}
		})
	}
}

func checkScenario(t *testing.T, x *subgoal.Index, g *grid.Grid, row grid.Scenario) {
	res, findErr := x.Find(t.Context(), row.Start, row.Goal)
	cost, costErr := x.Cost(t.Context(), row.Start, row.Goal)
	if g.At(row.Start) == 'T' || g.At(row.Goal) == 'T' {
		if !errors.Is(findErr, search.ErrBadNode) || !errors.Is(costErr, search.ErrBadNode) {
			t.Fatalf("%+v: a query on a tree gave %v and %v", row, findErr, costErr)
		}
		return
	}
	if findErr != nil || costErr != nil || math.Abs(res.Cost-row.Length) > 0.01 || cost != res.Cost {
		t.Fatalf("%+v: Find gave %v, %v and Cost %v, %v", row, res.Cost, findErr, cost, costErr)
	}
	testkit.CheckPath(t, g, row.Start, row.Goal, res)
}

// Among many small rooms the labels are short only if the hubs are well ranked.
func TestRoomsGetShortLabels(t *testing.T) {
	if !testkit.HaveData() || testkit.Race || testing.Short() {
		t.Skip("needs the public data, and a second")
	}
	g, pairs := workload.Grid(t, "rooms/8room_000", grid.Strict, 100)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	x := prepare(t, g)
	runtime.ReadMemStats(&after)
	if bytes := after.TotalAlloc - before.TotalAlloc; bytes > 64<<20 {
		t.Errorf("the build allocated %d bytes", bytes)
	}
	labels, entries := 0, 0
	for _, pair := range pairs {
		stats := testkit.Must(x.Find(t.Context(), pair[0], pair[1]))(t).Stats
		labels += stats.Expanded
		entries += stats.Generated
	}
	if labels == 0 || entries > 70*labels {
		t.Errorf("%d labels have %d entries", labels, entries)
	}
}
