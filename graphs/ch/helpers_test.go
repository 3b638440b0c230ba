package ch_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// A fixture is a hierarchy, with the plain graph that it must agree with.
type fixture[N comparable, C search.Cost] struct {
	h      *ch.Hierarchy[N, C]
	graph  *adjacency.Graph[N, C] // that h was made from
	oracle *adjacency.Graph[N, C] // the open edges, at the costs that h has
	costs  []C                    // by edge id of graph
	closed []int
}

func built[N comparable, C search.Cost](tb testing.TB, g *adjacency.Graph[N, C]) fixture[N, C] {
	tb.Helper()
	return fixture[N, C]{h: testkit.Must(ch.Build(tb.Context(), g, nil))(tb), graph: g, oracle: g, costs: costsOf(g)}
}

func customized[N comparable, C search.Cost](tb testing.TB, g *adjacency.Graph[N, C], costs []C, closed []int) fixture[N, C] {
	tb.Helper()
	var b adjacency.Builder[N, C]
	for n := range g.Nodes() {
		b.AddNode(n)
	}
	for _, e := range g.Edges() {
		if !slices.Contains(closed, e.ID) && !num.IsInf(costs[e.ID]) {
			b.AddEdge(e.From, e.To, costs[e.ID])
		}
	}
	topology := testkit.Must(ch.Prepare(tb.Context(), g, nil))(tb)
	return fixture[N, C]{
		h:      testkit.Must(topology.CustomizeWithout(tb.Context(), costs, closed))(tb),
		graph:  g,
		oracle: testkit.Must(b.Build())(tb),
		costs:  costs,
		closed: closed,
	}
}

// bothKinds returns a built and a customized hierarchy, for the costs that g has.
func bothKinds[N comparable, C search.Cost](tb testing.TB, g *adjacency.Graph[N, C]) []fixture[N, C] {
	tb.Helper()
	return []fixture[N, C]{built(tb, g), customized(tb, g, costsOf(g), nil)}
}

func costsOf[N comparable, C search.Cost](g *adjacency.Graph[N, C]) (costs []C) {
	for _, e := range g.Edges() {
		costs = append(costs, e.Cost)
	}
	return costs
}

// graphOf returns the graph of some rows of from, to and cost.
func graphOf[C search.Cost](tb testing.TB, rows ...[3]C) *adjacency.Graph[int, C] {
	var b adjacency.Builder[int, C]
	for _, row := range rows {
		b.AddEdge(int(row[0]), int(row[1]), row[2])
	}
	return testkit.Must(b.Build())(tb)
}

func roads(tb testing.TB, n int) *adjacency.Graph[int, int32] {
	return testkit.Must(adjacency.ReadDIMACS[int32](strings.NewReader(workload.Roads(n)), nil))(tb)
}

// randomGraph returns a multigraph of the given size, with self-loops and one-way edges.
func randomGraph[C search.Cost](tb testing.TB, rng *rand.Rand, nodes, edges int, cost func() C) *adjacency.Graph[int, C] {
	var b adjacency.Builder[int, C]
	for _, node := range rng.Perm(nodes) {
		b.AddNode(node)
	}
	for range edges {
		if rng.IntN(2) == 0 {
			b.AddEdge(rng.IntN(nodes), rng.IntN(nodes), cost())
		} else {
			b.AddUndirected(rng.IntN(nodes), rng.IntN(nodes), cost())
		}
	}
	return testkit.Must(b.Build())(tb)
}

// randomFixtures returns hierarchies of small random graphs. Every other one is customized, to
// new costs and with some edges closed.
func randomFixtures[C search.Cost](t *testing.T, rng *rand.Rand, graphs int, cost func() C) (all []fixture[int, C]) {
	for range graphs {
		nodes := 1 + rng.IntN(30)
		g := randomGraph(t, rng, nodes, rng.IntN(3*nodes), cost)
		var costs []C
		var closed []int
		for id := range g.EdgeCount() {
			costs = append(costs, cost())
			if rng.IntN(8) == 0 {
				closed = append(closed, id)
			}
		}
		all = append(all, built(t, g), customized(t, g, costs, closed))
	}
	return all
}

// oneOf returns a source of costs.
func oneOf[C search.Cost](rng *rand.Rand, costs ...C) func() C {
	return func() C { return costs[rng.IntN(len(costs))] }
}

var inf = math.Inf(1)

func errOf(_ any, err error) error { return err }

func (f fixture[N, C]) nodes() []N { return slices.Collect(f.graph.Nodes()) }

// checkPairs compares the table of some nodes, and the path between each two, with UCS.
func (f fixture[N, C]) checkPairs(t *testing.T, nodes []N) {
	t.Helper()
	table, err := f.h.CostTable(t.Context(), nodes, nodes)
	want, wantErr := search.CostTable(t.Context(), f.oracle, nodes, nodes)
	if !errors.Is(err, wantErr) || !slices.EqualFunc(table, want, slices.Equal) {
		t.Fatalf("%v, want %v\n%s", err, wantErr, cmp.Diff(want, table))
	}
	for _, start := range nodes {
		for _, goal := range nodes {
			q := plain.Between[N, C](start, goal)
			q.RecordEdges = true
			f.checkQuery(t, q)
		}
	}
}

// checkQuery compares the answer to a query with that of UCS.
func (f fixture[N, C]) checkQuery(t *testing.T, q search.Query[N, C]) {
	t.Helper()
	s := search.New(f.oracle)
	defer s.Release()
	want, wantErr := s.UCS(t.Context(), q)
	got, err := f.h.FindQuery(t.Context(), q)
	switch {
	case err == nil && wantErr == nil && got.Cost == want.Cost:
		f.checkRoute(t, q, got)
	case err == nil || wantErr == nil || got.Path != nil:
		t.Fatalf("%+v gave %+v, %v; want %+v, %v", q, got, err, want, wantErr)
	case err.Error() != wantErr.Error() && f.isReachable(t, q):
		// With no path at all, a search may or may not come upon a limit or an overflow.
		t.Fatalf("%+v gave %v, want %v", q, err, wantErr)
	}
	if errors.Is(wantErr, search.ErrNoPath) && q.MaxCost == nil && !errors.Is(err, search.ErrNoPath) && !errors.Is(err, search.ErrOverflow) {
		t.Fatalf("%+v gave %v, want %v", q, err, wantErr)
	}
}

// isReachable reports whether open edges lead from a usable start to a goal, whatever they cost.
func (f fixture[N, C]) isReachable(t *testing.T, q search.Query[N, C]) bool {
	free := search.Query[N, C]{Goals: q.Goals, Avoid: q.Avoid}
	free.Reprice = func(_, _ N, cost C) (C, bool) { return 0, !num.IsInf(cost) }
	for i, start := range q.Starts {
		if q.StartCosts == nil || !num.IsInf(q.StartCosts[i]) {
			free.Starts = append(free.Starts, start)
		}
	}
	_, err := search.New(f.oracle).UCS(t.Context(), free)
	return err == nil
}

// checkRoute checks that a result is a path of open edges with no loop, at the costs that it says.
// The query must have set RecordEdges.
func (f fixture[N, C]) checkRoute(t *testing.T, q search.Query[N, C], res search.Result[N, C]) {
	t.Helper()
	last := len(res.Path) - 1
	isStart := false
	for i, start := range q.Starts {
		var paid C
		if q.StartCosts != nil {
			paid = q.StartCosts[i]
		}
		isStart = isStart || start == res.Path[0] && paid == res.Costs[0]
	}
	ids := f.graph.EdgeIDs(res)
	if !isStart || !slices.Contains(q.Goals, res.Path[last]) || res.Costs[last] != res.Cost || len(ids) != last {
		t.Fatalf("%+v is no answer to %+v", res, q)
	}
	seen := map[N]bool{res.Path[0]: true}
	for step, id := range ids {
		if slices.Contains(f.closed, id) || res.Costs[step]+f.costs[id] != res.Costs[step+1] || seen[res.Path[step+1]] {
			t.Fatalf("step %d of %+v, by edge %d, is closed, has the wrong cost or ends a loop", step, res, id)
		}
		seen[res.Path[step+1]] = true
	}
}
