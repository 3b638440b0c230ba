package ch_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func randomGraph[C search.Cost](t *testing.T, rng *rand.Rand, cost func() C) *adjacency.Graph[int, C] {
	var b adjacency.Builder[int, C]
	n := 1 + rng.IntN(40)
	for node := range n {
		b.AddNode(node)
	}
	for range rng.IntN(3 * n) {
		[]func(int, int, C){b.AddEdge, b.AddUndirected}[rng.IntN(2)](rng.IntN(n), rng.IntN(n), cost())
	}
	return testkit.Must(b.Build())(t)
}

func agreesWithUCS[N comparable, C search.Cost](t *testing.T, g *adjacency.Graph[N, C], h *ch.Hierarchy[N, C], nodes []N) {
	t.Helper()
	table, err := h.CostTable(t.Context(), nodes, nodes)
	want, wantErr := search.CostTable(t.Context(), g, nodes, nodes)
	if !errors.Is(err, wantErr) || !cmp.Equal(table, want) {
		t.Fatalf("%v, want %v\n%s", err, wantErr, cmp.Diff(want, table))
	}
	for _, start := range nodes {
		for _, goal := range nodes {
			want, wantErr := search.UCS(t.Context(), g, start, goal)
			res, err := h.Find(t.Context(), start, goal)
			if errors.Is(err, search.ErrOverflow) || errors.Is(wantErr, search.ErrOverflow) {
				if err == nil || wantErr == nil {
					t.Fatalf("%v to %v: %v, want %v", start, goal, err, wantErr)
				}
			} else if !errors.Is(err, wantErr) || res.Cost != want.Cost {
				t.Fatalf("%v to %v: %v, %v; want %v, %v", start, goal, res.Cost, err, want.Cost, wantErr)
			}
			if err == nil {
				testkit.CheckPath(t, g, start, goal, res)
			}
			for i, n := range res.Path {
				if slices.Contains(res.Path[:i], n) {
					t.Fatalf("%v has a loop", res.Path)
				}
			}
		}
	}
}

func onRandomGraphs[C search.Cost](t *testing.T, rng *rand.Rand, cost func() C) {
	t.Helper()
	for range 60 {
		g := randomGraph(t, rng, cost)
		agreesWithUCS(t, g, testkit.Must(ch.Build(t.Context(), g, nil))(t), slices.Collect(g.Nodes()))
	}
}

func TestRandomGraphs(t *testing.T) {
	rng := workload.Random(1)
	onRandomGraphs(t, rng, func() int { return rng.IntN(100) })
	onRandomGraphs(t, rng, func() uint { return uint(rng.IntN(3) / 2) })
	onRandomGraphs(t, rng, func() int8 { return int8(rng.IntN(80)) })
	onRandomGraphs(t, rng, func() float64 { return []float64{0, 0.25, 1.5, 7, math.Inf(1)}[rng.IntN(5)] })
}

func TestDenseGraphsStayBounded(t *testing.T) {
	if testkit.Race {
		t.Skip("takes too long")
	}
	staysBounded(t, workload.Cities(t))
	staysBounded(t, workload.Wikipedia(t))
}

func staysBounded[C search.Cost](t *testing.T, g *adjacency.Graph[string, C]) {
	t.Helper()
	h := testkit.Must(ch.Build(t.Context(), g, nil))(t)
	if h.Shortcuts() > 4*g.EdgeCount()+100_000 {
		t.Errorf("%d shortcuts for %d edges", h.Shortcuts(), g.EdgeCount())
	}
	var nodes []string
	for _, pair := range workload.Pairs(t, g, 8) {
		nodes = append(nodes, pair[:]...)
	}
	agreesWithUCS(t, g, h, nodes)
}

func roads(tb testing.TB, n int) *adjacency.Graph[int, int32] {
	return testkit.Must(adjacency.ReadDIMACS[int32](strings.NewReader(workload.Roads(n)), nil))(tb)
}

func TestLimitsAndErrors(t *testing.T) {
	g := roads(t, 3000)
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := ch.Build(ctx, g, &ch.Options{Progress: func(int64, int64) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled build gave %v", err)
	}
	var last [2]int64
	h := testkit.Must(ch.Build(t.Context(), g, &ch.Options{Progress: func(done, total int64) { last = [2]int64{done, total} }}))(t)
	if n := int64(g.Len()); last != [2]int64{n, n} {
		t.Errorf("progress ended at %v", last)
	}
	pair := workload.Pairs(t, g, 1)[0]
	if _, err := h.Find(ctx, pair[0], pair[1]); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled query gave %v", err)
	}
	_, find := h.Find(t.Context(), 1, -7)
	if _, table := h.CostTable(t.Context(), nil, []int{-7}); !errors.Is(find, search.ErrBadNode) || !errors.Is(table, search.ErrBadNode) {
		t.Errorf("an unknown node gave %v and %v", find, table)
	}
	for _, q := range []search.Query[int, int32]{{MaxExpanded: 2}, {MaxMemory: 10}, {MaxCost: new(int32(5))}, {MaxDepth: new(1)}} {
		q.Starts, q.Goals = pair[:1], pair[1:]
		if _, err := h.FindQuery(t.Context(), q); !errors.Is(err, search.ErrLimit) {
			t.Errorf("%+v gave %v", q, err)
		}
	}
	q := plain.Between[int, int32](pair[0], pair[1])
	usual := testkit.Must(h.FindQuery(t.Context(), q))(t)
	closed := usual.Path[len(usual.Path)/2]
	q.Avoid = func(n int) bool { return n == closed }
	if detour := testkit.Must(h.FindQuery(t.Context(), q))(t); slices.Contains(detour.Path, closed) {
		t.Errorf("%v goes through the closed junction %d", detour.Path, closed)
	}
}

// savedV1 is a hierarchy of testdata/v1.gr with int32 costs. It must keep opening.
const savedV1 = "testdata/v1.ch"

func savedGraph(tb testing.TB) *adjacency.Graph[int, int32] {
	return testkit.Must(adjacency.ReadDIMACS[int32](bytes.NewReader(testkit.Must(os.ReadFile("testdata/v1.gr"))(tb)), nil))(tb)
}

func TestVersion1Opens(t *testing.T) {
	g, path := savedGraph(t), filepath.Join(t.TempDir(), "saved")
	if err := testkit.Must(ch.Build(t.Context(), g, nil))(t).Save(path); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{savedV1, path} {
		h := testkit.Must(ch.Read(bytes.NewReader(testkit.Must(os.ReadFile(path))(t)), g))(t)
		agreesWithUCS(t, g, h, slices.Collect(g.Nodes()))
	}
}

func TestDamagedOrMismatchedFile(t *testing.T) {
	g, data := savedGraph(t), testkit.Must(os.ReadFile(savedV1))(t)
	for damaged := range testkit.Damage(data) {
		if _, err := ch.Read(bytes.NewReader(damaged), g); !testkit.Refused(t, err) {
			t.Fatalf("accepted %q", damaged)
		}
	}
	dearer := strings.TrimSuffix(string(testkit.Must(os.ReadFile("testdata/v1.gr"))(t)), "\n") + "0"
	_, err := ch.Read(bytes.NewReader(data), testkit.Must(adjacency.ReadDIMACS[int32](strings.NewReader(dearer), nil))(t))
	testkit.WantRefusal(t, "one dearer edge", err, "another graph")
}

func FuzzRead(f *testing.F) {
	f.Add(testkit.Must(os.ReadFile(savedV1))(f))
	g := savedGraph(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		h, err := ch.Read(bytes.NewReader(testkit.Reseal(data)), g)
		if testkit.Refused(t, err) {
			return
		}
		for goal := range g.Nodes() {
			if res, err := h.Find(t.Context(), 1, goal); err == nil {
				testkit.CheckPath(t, g, 1, goal, res)
			}
		}
	})
}
