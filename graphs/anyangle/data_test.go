package anyangle_test

import (
	"math"
	"path"
	"strconv"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/anyangle"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

func TestKnownLengths(t *testing.T) {
	for _, name := range []string{"dao/arena", "dao/brc202d", "dao/den520d", "random/random512-10-0"} {
		t.Run(name, func(t *testing.T) {
			m := anyangle.New(testkit.Must(grid.Read(testkit.Open(t, "movingai/"+name+".map"), nil))(t))
			for _, row := range testkit.Table(t, "anyangle/"+path.Base(name)+".tsv") {
				number := func(column int) float64 { return testkit.Must(strconv.ParseFloat(row[column], 64))(t) }
				start := anyangle.Point{X: number(0), Y: number(1)}
				goal := anyangle.Point{X: number(2), Y: number(3)}
				res, err := m.Find(t.Context(), start, goal)
				if err != nil || math.Abs(res.Cost-number(4)) > 1e-5 {
					t.Errorf("%v: got %v, %v", row, res.Cost, err)
				}
				for i := 1; i < len(res.Path); i++ {
					if !m.Visible(res.Path[i-1], res.Path[i]) {
						t.Errorf("%v: step %d of %v is blocked", row, i, res.Path)
					}
				}
			}
		})
	}
}
