package workload

import (
	"context"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// A Contender answers the ith query of a benchmark with the cost of its path.
type Contender struct {
	Name  string
	Solve func(i int) float64
}

// Compare times contenders side by side on the same queries, taking turns so that noise hits them
// alike, and fails if their costs differ. It reports the first one's time per query as ns/op, and
// how many times as long each of the others took.
func Compare(b *testing.B, queries int, contenders ...Contender) {
	b.Helper()
	spent, costs, rounds := make([]time.Duration, len(contenders)), make([]float64, queries), 0
	for ; b.Loop(); rounds++ {
		for k, c := range contenders {
			// Each turn starts warm, and pays for no garbage but its own.
			runtime.GC()
			c.Solve(0)
			began := time.Now()
			for i := range queries {
				if cost := c.Solve(i); k == 0 {
					costs[i] = cost
				} else if math.Abs(cost-costs[i]) > 1e-6*cost {
					b.Fatalf("query %d costs %v by %s, but %v by %s", i, costs[i], contenders[0].Name, cost, c.Name)
				}
			}
			spent[k] += time.Since(began)
		}
	}
	b.ReportMetric(float64(spent[0])/float64(rounds*queries), "ns/op")
	for k, c := range contenders[1:] {
		b.ReportMetric(float64(spent[k+1])/float64(spent[0]), "x-"+c.Name)
	}
}

// A Finder has the form of search.UCS for one graph.
type Finder[N comparable, C search.Cost] = func(ctx context.Context, start, goal N) (search.Result[N, C], error)

// An Algorithm has the form of search.UCS.
type Algorithm[N comparable, C search.Cost] = func(context.Context, search.Graph[N, C], N, N) (search.Result[N, C], error)

// On binds a one-call search to a graph.
func On[N comparable, C search.Cost](g search.Graph[N, C], find Algorithm[N, C]) Finder[N, C] {
	return func(ctx context.Context, start, goal N) (search.Result[N, C], error) {
		return find(ctx, g, start, goal)
	}
}

// AStar binds search.AStar to a graph and a heuristic.
func AStar[N comparable, C search.Cost](g search.Graph[N, C], h search.Heuristic[N, C]) Finder[N, C] {
	return func(ctx context.Context, start, goal N) (search.Result[N, C], error) {
		return search.AStar(ctx, g, start, goal, h)
	}
}

// Asking turns a method that takes a query into a Finder.
func Asking[N comparable, C search.Cost](find func(context.Context, search.Query[N, C]) (search.Result[N, C], error)) Finder[N, C] {
	return func(ctx context.Context, start, goal N) (search.Result[N, C], error) {
		return find(ctx, plain.Between[N, C](start, goal))
	}
}

// Ours makes a contender of a search of this library.
func Ours[N comparable, C search.Cost](tb testing.TB, name string, pairs [][2]N, find Finder[N, C]) Contender {
	ctx := tb.Context() // it can be cancelled, as a user's can
	return Contender{name, func(i int) float64 {
		res, err := find(ctx, pairs[i][0], pairs[i][1])
		if err != nil {
			tb.Fatal(err)
		}
		return float64(res.Cost)
	}}
}
