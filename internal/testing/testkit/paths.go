package testkit

import (
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/search"
)

// CheckPath fails the test unless res follows the cheapest edges of g from start to goal, at the
// costs that it says.
func CheckPath[N comparable, C search.Cost](tb testing.TB, g search.Graph[N, C], start, goal N, res search.Result[N, C]) {
	tb.Helper()
	last := len(res.Path) - 1
	if last < 0 || res.Path[0] != start || res.Path[last] != goal || len(res.Costs) != last+1 || res.Costs[0] != 0 || res.Costs[last] != res.Cost {
		tb.Fatalf("%+v is not a result from %v to %v", res, start, goal)
	}
	for i, to := range res.Path[1:] {
		var costs []C
		for _, e := range g.AppendEdges(nil, res.Path[i]) {
			if e.To == to {
				costs = append(costs, e.Cost)
			}
		}
		if len(costs) == 0 || res.Costs[i]+slices.Min(costs) != res.Costs[i+1] {
			tb.Fatalf("step %d of %v with costs %v does not match edges of cost %v", i, res.Path, res.Costs, costs)
		}
	}
}
