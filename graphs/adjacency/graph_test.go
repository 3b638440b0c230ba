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
		plain, n := map[[2]int][]search.Edge[[2]int, uint16]{}, 1+rng.IntN(20)
		var nodes [][2]int
		for _, i := range rng.Perm(n) {
			nodes = append(nodes, [2]int{i, -i})
			b.AddNode([2]int{i, -i})
		}
		for range rng.IntN(2 * n) {
			from, e := nodes[rng.IntN(n)], search.Edge[[2]int, uint16]{To: nodes[rng.IntN(n)], Cost: uint16(rng.IntN(1+round%9) + round%2)}
			b.AddEdge(from, e.To, e.Cost)
			plain[from] = append(plain[from], e)
		}
		g := testkit.Must(b.Build())(t)
		if check(t, g); !slices.Equal(slices.Collect(g.Nodes()), nodes) {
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
		if check(t, g); [2]int{g.Len(), g.EdgeCount()} != want {
			t.Errorf("%s has %d nodes and %d edges, want %v", name, g.Len(), g.EdgeCount(), want)
		}
	}
}
