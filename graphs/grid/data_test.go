package grid_test

import (
	"errors"
	"image"
	"math"
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
)

// TestScenarios runs every row of most maps through JPS, as its faults show in a few rows of thousands, and a
// share of the rows through the slower engines. CI runs all the rows through the command.
func TestScenarios(t *testing.T) {
	files := testkit.Must(filepath.Glob(filepath.Join(testkit.Path(t, "movingai"), "*", "*.scen")))(t)
	if len(files) != 27 {
		t.Fatalf("%d scenario files, want 27", len(files))
	}
	stride := 1
	if testkit.Race || testing.Short() {
		stride = 100
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			open := func(name string) *os.File {
				f := testkit.Must(os.Open(name))(t)
				t.Cleanup(func() { _ = f.Close() })
				return f
			}
			rows := testkit.Must(grid.ReadScenarios(open(file), nil))(t)
			g := testkit.Must(grid.Read(open(filepath.Join(filepath.Dir(file), path.Base(rows[0].Map))), nil))(t)
			stride := stride
			if family := filepath.Base(filepath.Dir(file)); family == "mazes" || family == "random" {
				stride *= 20 // these have many times the work of all the rest
			}
			for i := 0; i < len(rows); i += stride {
				row := rows[i]
				for k, e := range engines(g) {
					if i%(stride*[]int{600, 60, 1}[k]) != 0 {
						continue
					}
					res, err := e.find(t.Context(), between(row.Start, row.Goal))
					if g.At(row.Start) == 'T' || g.At(row.Goal) == 'T' {
						if !errors.Is(err, search.ErrBadNode) {
							t.Fatalf("%s, %+v: a query on a tree gave %v", e.name, row, err)
						}
					} else if err != nil || math.Abs(res.Cost-row.Length) > 0.01 {
						t.Fatalf("%s, %+v: %v, %v", e.name, row, res.Cost, err)
					}
				}
			}
		})
	}
}

func TestWeightSavesWorkOnAGameMap(t *testing.T) {
	g := testkit.Must(grid.Read(testkit.Open(t, "movingai/sc1/Aftershock.map"), nil))(t)
	q := between(image.Pt(350, 117), image.Pt(486, 480))
	best := testkit.Must(g.FindQuery(t.Context(), q))(t)
	q.Weight = 2
	for _, e := range engines(g)[1:] {
		if res := testkit.Must(e.find(t.Context(), q))(t); res.Stats.Expanded > 45_000 || res.Cost > 2*best.Cost {
			t.Errorf("%s: cost %v after %d expansions; the least is %v", e.name, res.Cost, res.Stats.Expanded, best.Cost)
		}
	}
}
