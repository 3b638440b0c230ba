package subgoal

import (
	"errors"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

// Memory runs out first on most maps, so this gives a build plenty of that and too little work.
func TestWorkIsBounded(t *testing.T) {
	const allowed = 1 << 20
	g := testkit.Must(grid.Read(strings.NewReader(workload.Map(64, 1)), nil))(t)
	x, l, err := newIndex(t.Context(), g)
	if err != nil {
		t.Fatal(err)
	}
	m := &meter{ctx: t.Context(), bytesLeft: 1 << 30, workLeft: allowed}
	if err := x.prepare(l, m, new(progress)); !errors.Is(err, ErrOverBudget) || -m.workLeft > allowed/10 {
		t.Errorf("%v, with %d units of work left", err, m.workLeft)
	}
}
