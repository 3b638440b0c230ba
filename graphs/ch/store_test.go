package ch_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// These files are of testdata/v1.gr with int32 costs. They must keep opening.
const (
	savedBuilt      = "testdata/v1.ch"
	savedCustomized = "testdata/v2.ch" // as in savedTraffic
	savedTopology   = "testdata/v1.topology"
)

func contents(tb testing.TB, path string) []byte { return testkit.Must(os.ReadFile(path))(tb) }

func savedGraph(tb testing.TB) *adjacency.Graph[int, int32] {
	return testkit.Must(adjacency.ReadDIMACS[int32](bytes.NewReader(contents(tb, "testdata/v1.gr")), nil))(tb)
}

func savedTraffic(tb testing.TB) fixture[int, int32] {
	g := savedGraph(tb)
	costs := make([]int32, g.EdgeCount())
	for id := range costs {
		costs[id] = int32(id * 37 % 101)
	}
	return customized(tb, g, costs, []int{3, 20, 41})
}

func TestEveryVersionOpens(t *testing.T) {
	f := built(t, savedGraph(t))
	f.h = testkit.Must(ch.Read(bytes.NewReader(contents(t, savedBuilt)), f.graph))(t)
	f.checkPairs(t, f.nodes())

	f = savedTraffic(t)
	f.h = testkit.Must(ch.Read(bytes.NewReader(contents(t, savedCustomized)), f.graph))(t)
	f.checkPairs(t, f.nodes())

	topology := testkit.Must(ch.ReadTopology(bytes.NewReader(contents(t, savedTopology)), f.graph))(t)
	f.h = testkit.Must(topology.CustomizeWithout(t.Context(), f.costs, f.closed))(t)
	f.checkPairs(t, f.nodes())
}

func written(t *testing.T, from io.WriterTo) *bytes.Buffer {
	t.Helper()
	var buffer bytes.Buffer
	if n := testkit.Must(from.WriteTo(&buffer))(t); n != int64(buffer.Len()) {
		t.Fatalf("wrote %d bytes, and counted %d", buffer.Len(), n)
	}
	return &buffer
}

func TestSavedHierarchiesKeepTheirCosts(t *testing.T) {
	rng := workload.Random(9)
	reread(t, randomFixtures(t, rng, 10, oneOf[int8](rng, 0, 9, 60, 127)))
	reread(t, randomFixtures(t, rng, 10, oneOf(rng, 0, 0.5, 3, float32(inf))))
	reread(t, randomFixtures(t, rng, 10, oneOf[uint64](rng, 0, 1, 1<<61, 1<<63)))
}

func reread[C search.Cost](t *testing.T, fixtures []fixture[int, C]) {
	t.Helper()
	for _, f := range fixtures {
		f.h = testkit.Must(ch.Read(written(t, f.h), f.graph))(t)
		nodes := f.nodes()
		f.checkPairs(t, nodes)
		f.checkQuery(t, search.Query[int, C]{Starts: nodes[:1], Goals: nodes[len(nodes)-1:], RecordEdges: true, FIFO: true})
	}
}

// TestReadingChangesNothing has free loops, and costs whose sums depend on the order of adding.
func TestReadingChangesNothing(t *testing.T) {
	rng := workload.Random(12)
	for _, f := range randomFixtures(t, rng, 100, oneOf(rng, 0, 0.1, 0.2, 0.3, 0.7, 1e17)) {
		file := written(t, f.h).Bytes()
		again := testkit.Must(ch.Read(bytes.NewReader(file), f.graph))(t)
		if !bytes.Equal(written(t, again).Bytes(), file) {
			t.Fatal("reading changed a hierarchy")
		}
	}
}

func TestATopologyWithACoreIsSaved(t *testing.T) {
	g := dense(t)
	topology := testkit.Must(ch.Prepare(t.Context(), g, nil))(t)
	again := testkit.Must(ch.ReadTopology(written(t, topology), g))(t)
	want := testkit.Must(topology.Customize(t.Context(), costsOf(g)))(t)
	got := testkit.Must(again.Customize(t.Context(), costsOf(g)))(t)
	if !bytes.Equal(written(t, got).Bytes(), written(t, want).Bytes()) {
		t.Error("the topology that was read gives another hierarchy")
	}
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 1, io.ErrClosedPipe }

func TestSaveAndWriteToAgree(t *testing.T) {
	f := savedTraffic(t)
	for _, saved := range []interface {
		io.WriterTo
		Save(path string) error
	}{f.h, built(t, f.graph).h, testkit.Must(ch.Prepare(t.Context(), f.graph, nil))(t)} {
		path := filepath.Join(t.TempDir(), "saved")
		if err := saved.Save(path); err != nil || !bytes.Equal(contents(t, path), written(t, saved).Bytes()) {
			t.Errorf("%T: %v, or other bytes", saved, err)
		}
		if n, err := saved.WriteTo(brokenWriter{}); n != 1 || !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%T: a broken writer gave %d, %v", saved, n, err)
		}
	}
}

func TestMismatchedFiles(t *testing.T) {
	text := strings.TrimSuffix(string(contents(t, "testdata/v1.gr")), "\n")
	read := func(text string) *adjacency.Graph[int, int32] {
		return testkit.Must(adjacency.ReadDIMACS[int32](strings.NewReader(text), nil))(t)
	}
	dearer, rewired := read(text+"0"), read(strings.Replace(text, "a 1 6 ", "a 1 7 ", 1))
	for _, path := range []string{savedBuilt, savedCustomized, savedTopology} {
		_, err := open(t, contents(t, path), rewired)
		testkit.WantRefusal(t, path, err, "another graph")
		if _, err := open(t, contents(t, path), dearer); (err != nil) != (path == savedBuilt) {
			t.Errorf("%s, with one dearer edge: %v", path, err)
		}
	}
	_, err := ch.Read(bytes.NewReader(contents(t, savedTopology)), dearer)
	testkit.WantRefusal(t, savedTopology, err, "not a saved contraction hierarchy")
	_, err = ch.ReadTopology(nil, dearer)
	testkit.WantRefusal(t, "a nil reader", err, "nil")
}
