package adjacency_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func TestGraphEqualsItsEdges(t *testing.T) {
	rng := workload.Random(1)
	for round := range 300 {
		var b adjacency.Builder[[2]int, uint16]
		plain := map[[2]int][]search.Edge[[2]int, uint16]{}
		n := 1 + rng.IntN(20)
		var nodes [][2]int
		for _, i := range rng.Perm(n) {
			nodes = append(nodes, [2]int{i, -i})
			b.AddNode([2]int{i, -i})
		}
		for range rng.IntN(2 * n) {
			from := nodes[rng.IntN(n)]
			e := search.Edge[[2]int, uint16]{To: nodes[rng.IntN(n)], Cost: uint16(rng.IntN(1+round%9) + round%2)}
			b.AddEdge(from, e.To, e.Cost)
			plain[from] = append(plain[from], e)
		}
		g := testkit.Must(b.Build())(t)
		check(t, g)
		if !slices.Equal(slices.Collect(g.Nodes()), nodes) {
			t.Fatalf("nodes %v, want %v", slices.Collect(g.Nodes()), nodes)
		}
		for _, from := range nodes {
			if diff := cmp.Diff(plain[from], g.AppendEdges(nil, from)); diff != "" {
				t.Fatal(diff)
			}
			want, wantErr := search.UCS(t.Context(), search.FromMap(plain), from, nodes[0])
			found, err := g.Find(t.Context(), from, nodes[0])
			back, backErr := search.UCS(t.Context(), g.Reverse(), nodes[0], from)
			if found.Cost != want.Cost || back.Cost != want.Cost || !errors.Is(err, wantErr) || !errors.Is(backErr, wantErr) {
				t.Fatalf("%v, %v and backward %v, %v; want %v, %v", found.Cost, err, back.Cost, backErr, want.Cost, wantErr)
			}
		}
	}
}

func TestBadCostIsRefusedOnBuilding(t *testing.T) {
	for _, cost := range []float64{-1, math.NaN()} {
		var b adjacency.Builder[string, float64]
		b.AddEdge("A", "G", cost)
		if _, err := b.Build(); !errors.Is(err, search.ErrBadCost) || !strings.Contains(err.Error(), "from A to G") {
			t.Errorf("%v gave %v", cost, err)
		}
	}
}

func TestNames(t *testing.T) {
	g := testkit.Must(adjacency.Read[int](strings.NewReader("Göteborg Skara 3"), nil))(t)
	q := search.Query[string, int]{Starts: []string{" Go\u0308teborg"}, Goals: []string{"Skara "}, TableSize: -1}
	if res, err := search.New(g).IDAStar(t.Context(), q); !slices.Equal(res.Path, []string{"Göteborg", "Skara"}) {
		t.Errorf("another spelling gave %v, %v", res.Path, err)
	}
	if _, err := g.Find(t.Context(), "Skara", "Goteborg"); !errors.Is(err, search.ErrBadNode) || !strings.Contains(err.Error(), `did you mean "Göteborg"`) {
		t.Errorf("an unknown name gave %v", err)
	}
}

func TestSizesOfThePublicData(t *testing.T) {
	for name, want := range map[string][2]int{
		"lab/AdjacencyGraph/citygraph-VGregion.txt": {130, 838}, "lab/AdjacencyGraph/citygraph-EU.txt": {996, 28_054},
		"lab/AdjacencyGraph/wikipedia-graph.txt": {4592, 119_882}, "roads/rome99.gr": {3353, 8870}, "roads/cal.gr": {21_048, 43_386},
		"roads/bremen_dist.gr": {40_461, 86_475}, "roads/snap/wiki-Vote.txt.gz": {7115, 103_689}, "roads/snap/p2p-Gnutella04.txt": {10_876, 39_994},
	} {
		g := testkit.Must(adjacency.Read[int32](testkit.Open(t, name), nil))(t)
		check(t, g)
		if [2]int{g.Len(), g.EdgeCount()} != want {
			t.Errorf("%s has %d nodes and %d edges, want %v", name, g.Len(), g.EdgeCount(), want)
		}
	}
}

func TestNaNNodeIsRefused(t *testing.T) {
	type place struct {
		name string
		at   [2]float32
	}
	nan := math.NaN()
	refuses(t, 1.0, nan)
	refuses(t, 1i, complex(0, nan))
	refuses(t, place{}, place{name: "A", at: [2]float32{0, float32(nan)}})
	refuses[any](t, "A", [1]any{nan})
}

// refuses checks each way of adding a bad node, and that the builder can be used afterwards.
func refuses[N comparable](t *testing.T, good, bad N) {
	t.Helper()
	var b adjacency.Builder[N, int]
	for _, add := range []func(){
		func() { b.AddNode(bad) },
		func() { b.AddEdge(good, bad, 1) },
		func() { b.AddEdge(bad, good, 1) },
		func() { b.AddUndirected(bad, bad, 1) },
	} {
		add()
		if _, err := b.Build(); !errors.Is(err, search.ErrBadNode) || !strings.Contains(err.Error(), "NaN") {
			t.Errorf("%v gave %v", bad, err)
		}
	}
	b.AddNode(good)
	if g := testkit.Must(b.Build())(t); g.Len() != 1 {
		t.Errorf("%d nodes, want 1", g.Len())
	}
}

func TestZeroGraphIsEmpty(t *testing.T) {
	var g adjacency.Graph[string, int]
	if g.Len() != 0 || len(g.Edges()) != 0 || len(g.StrongComponents()) != 0 || g.Reverse().AppendEdges(nil, "A") != nil {
		t.Error("it has nodes or edges")
	}
	if _, err := g.Find(t.Context(), "A", "B"); !errors.Is(err, search.ErrBadNode) {
		t.Error(err)
	}
}

func TestStrongComponents(t *testing.T) {
	rng := workload.Random(3)
	for range 200 {
		var b adjacency.Builder[int, float64]
		for range 1 + rng.IntN(25) {
			b.AddEdge(rng.IntN(12), rng.IntN(12), []float64{0, 1, 1, math.Inf(1)}[rng.IntN(4)])
		}
		g := testkit.Must(b.Build())(t)
		// Without Separated, which rests on the same algorithm.
		edges := search.FromFunc(func(n int) []search.Edge[int, float64] { return g.AppendEdges(nil, n) })
		reaches := func(from, to int) bool {
			_, err := search.BFS(t.Context(), edges, from, to)
			return err == nil
		}
		var want [][]int
		for n := range g.Nodes() {
			i := slices.IndexFunc(want, func(group []int) bool { return reaches(n, group[0]) && reaches(group[0], n) })
			if i < 0 {
				want = append(want, []int{n})
			} else {
				want[i] = append(want[i], n)
			}
		}
		slices.SortStableFunc(want, func(a, b []int) int { return len(b) - len(a) })
		if diff := cmp.Diff(want, g.StrongComponents()); diff != "" {
			t.Fatal(diff)
		}
	}
}
