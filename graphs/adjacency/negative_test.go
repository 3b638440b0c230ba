package adjacency_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/replan"
)

type signedArc struct{ from, to, cost int }

// textbookCosts relaxes every arc once for each node, from node 1. It returns the cost of each
// node in reach, and whether the last round still lowered one, which shows a negative cycle.
func textbookCosts(nodes int, arcs []signedArc) (costs map[int]int, hasCycle bool) {
	costs = map[int]int{1: 0}
	for range nodes {
		hasCycle = false
		for _, a := range arcs {
			base, reached := costs[a.from]
			if old, known := costs[a.to]; reached && (!known || base+a.cost < old) {
				costs[a.to] = base + a.cost
				hasCycle = true
			}
		}
	}
	return costs, hasCycle
}

// signedGraphs returns one graph as it is built, and as it is read from several formats.
func signedGraphs(t *testing.T, nodes int, arcs []signedArc) []*adjacency.Graph[string, int] {
	t.Helper()
	b := adjacency.Builder[string, int]{AllowNegative: true}
	for _, a := range arcs {
		b.AddEdge(strconv.Itoa(a.from), strconv.Itoa(a.to), a.cost)
	}
	all := []*adjacency.Graph[string, int]{testkit.Must(b.Build())(t)}
	for _, format := range []struct{ top, row string }{
		{"from;to;km\n", "%d;%d;%d,0\n"},
		{"", "%d %d {'weight': %d}\n"},
		{fmt.Sprintf("p sp %d %d\n", nodes, len(arcs)), "a %d %d %d\n"},
		{fmt.Sprintf("%%%%MatrixMarket matrix coordinate real general\n%d %[1]d %d\n", nodes, len(arcs)), "%d %d %de0\n"},
	} {
		file := format.top
		for _, a := range arcs {
			file += fmt.Sprintf(format.row, a.from, a.to, a.cost)
		}
		all = append(all, testkit.Must(adjacency.Read[int](strings.NewReader(file), &adjacency.Options{AllowNegative: true}))(t))
	}
	return all
}

func TestNegativeEdgesAgreeWithTheTextbook(t *testing.T) {
	rng := workload.Random(4)
	const rounds = 150
	cycles := 0
	for range rounds {
		nodes := 2 + rng.IntN(8)
		arcs := []signedArc{{1, 2, rng.IntN(9) - 4}}
		for range rng.IntN(3 * nodes) {
			arcs = append(arcs, signedArc{1 + rng.IntN(nodes), 1 + rng.IntN(nodes), rng.IntN(14) - 3})
		}
		costs, hasCycle := textbookCosts(nodes, arcs)
		if hasCycle {
			cycles++
		}
		for _, g := range signedGraphs(t, nodes, arcs) {
			tree, err := search.New(g).BellmanFord(t.Context(), search.Query[string, int]{Starts: []string{"1"}})
			if _, found := errors.AsType[*search.NegativeCycleError[string]](err); found != hasCycle || !found && err != nil {
				t.Fatalf("%v gave %v", arcs, err)
			}
			for n := 1; n <= nodes && !hasCycle; n++ {
				res, found := tree.PathTo(strconv.Itoa(n))
				if want, reached := costs[n]; found != reached || res.Cost != want {
					t.Fatalf("%v: node %d costs %d, %v; want %d, %v", arcs, n, res.Cost, found, want, reached)
				}
			}
		}
	}
	if cycles == 0 || cycles == rounds {
		t.Errorf("%d of %d graphs have a negative cycle", cycles, rounds)
	}
}

// hiddenShortcut returns a graph in which a search from S reaches G before it meets the negative edge.
func hiddenShortcut(t *testing.T) *adjacency.Graph[string, int] {
	t.Helper()
	const file = "S G 1\nS A 5\nA B 1\nB C -20\nC D 1\nD G 5\n"
	return testkit.Must(adjacency.Read[int](strings.NewReader(file), &adjacency.Options{AllowNegative: true}))(t)
}

func wantNegativeEdge(t *testing.T, what string, err error) {
	t.Helper()
	if !errors.Is(err, search.ErrBadCost) || !strings.Contains(err.Error(), "costs -20") {
		t.Errorf("%s gave %v", what, err)
	}
}

func TestAGraphWithANegativeEdgeIsRefused(t *testing.T) {
	g := hiddenShortcut(t)
	_, err := g.Find(t.Context(), "S", "G")
	wantNegativeEdge(t, "Find", err)
	_, err = g.WithHeuristic(func(_, _ string) int { return 0 }).Find(t.Context(), "S", "G")
	wantNegativeEdge(t, "Find with a heuristic", err)
	_, err = g.Reverse().(*adjacency.Graph[string, int]).Find(t.Context(), "G", "S")
	wantNegativeEdge(t, "Find in the reverse", err)
	double := func(_, _ string, cost int) (int, bool) { return 2 * cost, true }
	_, err = g.FindQuery(t.Context(), search.Query[string, int]{Starts: []string{"S"}, Goals: []string{"G"}, Reprice: double})
	wantNegativeEdge(t, "FindQuery with Reprice", err)
	_, err = adjacency.NewTurnGraph(t.Context(), g, func(_, _ adjacency.Edge[string, int]) (int, bool) { return 30, true })
	wantNegativeEdge(t, "NewTurnGraph", err)
	_, err = heuristic.Landmarks(t.Context(), g, g.Nodes(), 0)
	wantNegativeEdge(t, "Landmarks", err)
}

func firstError[T any](results iter.Seq2[T, error]) error {
	for _, err := range results {
		return err
	}
	return nil
}

func TestEveryEngineRefusesANegativeEdgeThatItWouldNotMeet(t *testing.T) {
	ctx, g := t.Context(), hiddenShortcut(t)
	s := search.New(g)
	sweep := search.Query[string, int]{Starts: []string{"G"}}
	q := search.Query[string, int]{Starts: []string{"S"}, Goals: []string{"G"}}
	for name, find := range map[string]func(context.Context, search.Query[string, int]) (search.Result[string, int], error){
		"BFS": s.BFS, "DFS": s.DFS, "DepthLimited": s.DepthLimited, "IterativeDeepening": s.IterativeDeepening,
		"UCS": s.UCS, "Greedy": s.Greedy, "AStar": s.AStar, "IDAStar": s.IDAStar, "RandomWalk": s.RandomWalk,
		"BidirectionalBFS": s.BidirectionalBFS, "BidirectionalUCS": s.BidirectionalUCS,
	} {
		_, err := find(ctx, q)
		wantNegativeEdge(t, name, err)
	}
	wantNegativeEdge(t, "Anytime", firstError(s.Anytime(ctx, q)))
	wantNegativeEdge(t, "Paths", firstError(s.Paths(ctx, q)))
	wantNegativeEdge(t, "CheapestPaths", firstError(s.CheapestPaths(ctx, q)))
	wantNegativeEdge(t, "Within", firstError(s.Within(ctx, sweep)))
	_, err := s.Beam(ctx, q, 2)
	wantNegativeEdge(t, "Beam", err)
	_, err = s.AllCheapest(ctx, q)
	wantNegativeEdge(t, "AllCheapest", err)
	_, err = s.Tree(ctx, sweep)
	wantNegativeEdge(t, "Tree", err)
	_, err = search.CostTable(ctx, g, q.Starts, q.Goals)
	wantNegativeEdge(t, "CostTable", err)
	_, err = replan.New(g, "G", nil).Find(ctx, "S")
	wantNegativeEdge(t, "a planner", err)

	if res, err := search.UCS(ctx, &unitCosts{g}, "S", "D"); res.Cost != 4 || err != nil {
		t.Errorf("a type that lists other edges gave %v, %v", res.Cost, err)
	}
}

// unitCosts inherits a CheckNonNegative that does not describe its own edges.
type unitCosts struct{ *adjacency.Graph[string, int] }

func (u *unitCosts) Self() search.Graph[string, int] { return u }

func (u *unitCosts) AppendEdges(dst []search.Edge[string, int], from string) []search.Edge[string, int] {
	for _, e := range u.Graph.AppendEdges(nil, from) {
		dst = append(dst, search.Edge[string, int]{To: e.To, Cost: 1})
	}
	return dst
}

func TestBuilderAdmitsNegativeEdgesOnRequest(t *testing.T) {
	var b adjacency.Builder[string, float64]
	b.AddEdge("A", "B", -1)
	if _, err := b.Build(); !errors.Is(err, search.ErrBadCost) || !strings.Contains(err.Error(), "AllowNegative") {
		t.Errorf("the default gave %v", err)
	}
	b.AllowNegative = true // which outlasts each Build
	for _, cost := range []float64{math.NaN(), math.Inf(-1)} {
		b.AddEdge("A", "B", cost)
		if _, err := b.Build(); !errors.Is(err, search.ErrBadCost) {
			t.Errorf("%v gave %v", cost, err)
		}
	}
	for _, cost := range []float64{-1, math.Copysign(0, -1), 1} {
		b.AddEdge("A", "B", cost)
		if _, err := testkit.Must(b.Build())(t).Find(t.Context(), "A", "B"); (err != nil) != (cost < 0) {
			t.Errorf("Find along an edge of %v gave %v", cost, err)
		}
	}
}

func TestNegativeWeights(t *testing.T) {
	const banner = "%%MatrixMarket matrix "
	opts := &adjacency.Options{AllowNegative: true}
	for file, want := range map[string]string{
		"A B −1,5\nB C +2,5\n":    "A>B -1.5|B>C 2.5",
		"A;B;-1.250,5\nB;C;-0\n":  "A>B -1250.5|B>C 0",
		"% asym weighted\n1 2 -3": "1>2 -3",
		banner + "coordinate real skew-symmetric\n3 3 2\n2 1 -1e-3\n3 1 +4\n": "1>2 0.001|1>3 -4|2>1 -0.001|3>1 4",
		banner + "array real skew-symmetric\n3 3\n1\n0\n-2\n":                 "1>2 -1|2>1 1|2>3 2|3>2 -2",
		"source,target,cost,reverse_cost\n1,2,-1,4\n":                         "2>1 4",
		"source,target,sign\n1,2,-1\n":                                        "1>2 1",
	} {
		if got, err := sortedEdges(file, opts); got != want {
			t.Errorf("%q gave %q, %v; want %q", file, got, err, want)
		}
	}
	for file, want := range map[string]string{"A B -inf": "negative and infinite", "A B -1e39": "does not fit", "A B --1": "not a number"} {
		_, err := adjacency.Read[float32](strings.NewReader(file), opts)
		testkit.WantRefusal(t, file, err, want)
	}
	for _, file := range []string{"A B -1", "A B -1e-60", "a 1 2 -1", "a b {'weight': -1}"} {
		_, err := adjacency.Read[float32](strings.NewReader(file), nil)
		testkit.WantRefusal(t, file, err, "(AllowNegative)")
	}
}

func TestNegativeWeightsMustFitTheCostType(t *testing.T) {
	opts := &adjacency.Options{AllowNegative: true}
	if g := testkit.Must(adjacency.Read[int8](strings.NewReader("A B -128"), opts))(t); g.Edges()[0].Cost != math.MinInt8 {
		t.Errorf("-128 gave %v", g.Edges())
	}
	for _, file := range []string{"A B -129", "A B -256", "A B -0.5"} {
		_, err := adjacency.Read[int8](strings.NewReader(file), opts)
		testkit.WantRefusal(t, file, err, "does not fit the cost type int8")
	}
	_, err := adjacency.ReadDIMACS[uint8](strings.NewReader("a 1 2 -1"), opts)
	testkit.WantRefusal(t, "an unsigned type", err, "does not fit the cost type uint8")
}
