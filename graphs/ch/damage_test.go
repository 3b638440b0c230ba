package ch_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// open reads either kind of file, and returns a hierarchy.
func open(tb testing.TB, data []byte, g *adjacency.Graph[int, int32]) (*ch.Hierarchy[int, int32], error) {
	if !bytes.HasPrefix(data, []byte("PFNDR-CT")) {
		return ch.Read(bytes.NewReader(data), g)
	}
	topology, err := ch.ReadTopology(bytes.NewReader(data), g)
	if err != nil {
		return nil, err
	}
	return topology.Customize(tb.Context(), costsOf(g))
}

func TestDamagedFiles(t *testing.T) {
	g := savedGraph(t)
	for _, path := range []string{savedBuilt, savedCustomized, savedTopology} {
		for damaged := range testkit.Damage(contents(t, path)) {
			if _, err := open(t, damaged, g); !testkit.Refused(t, err) {
				t.Fatalf("accepted %q", damaged)
			}
			survives(t, damaged, g)
		}
	}
}

// survives checks that a file whose checksum has been mended is refused, or gives only real paths.
// It reports whether the file opened.
func survives(t *testing.T, data []byte, g *adjacency.Graph[int, int32]) bool {
	t.Helper()
	h, err := open(t, testkit.Reseal(data), g)
	if testkit.Refused(t, err) {
		return false
	}
	const start = 1
	for goal := range g.Nodes() {
		q := search.Query[int, int32]{Starts: []int{start}, Goals: []int{goal}, RecordEdges: true}
		routes, err := h.Alternatives(t.Context(), q, nil)
		if err != nil && !errors.Is(err, search.ErrNoPath) && !errors.Is(err, search.ErrOverflow) {
			t.Fatalf("to %d: %v", goal, err)
		}
		for _, route := range routes {
			if g.EdgeIDs(route) == nil || route.Path[0] != start || route.Path[len(route.Path)-1] != goal {
				t.Fatalf("%+v is no path from %d to %d", route, start, goal)
			}
		}
	}
	return true
}

// The words of a payload begin after the magic, the version and the fingerprint.
const firstWord = 8 + 4 + 32

func word(data []byte, i int) []byte { return data[firstWord+4*i:][:4] }

func TestCraftedFiles(t *testing.T) {
	g, rng := savedGraph(t), workload.Random(11)
	for _, path := range []string{savedBuilt, savedCustomized, savedTopology} {
		original := contents(t, path)
		words := (len(original)-firstWord)/4 - 1
		opened := 0
		for i := range words {
			other := rng.IntN(words)
			swapped := bytes.Clone(original)
			copy(word(swapped, i), word(original, other))
			copy(word(swapped, other), word(original, i))
			crafted := [][]byte{swapped}
			for _, value := range []int32{rng.Int32N(30), -1, math.MaxInt32} {
				changed := bytes.Clone(original)
				binary.LittleEndian.PutUint32(word(changed, i), uint32(value))
				crafted = append(crafted, changed)
			}
			for _, data := range crafted {
				if !bytes.Equal(data, original) && survives(t, data, g) {
					opened++
				}
			}
		}
		if opened == 0 {
			t.Errorf("no changed copy of %s opened, so no path was checked", path)
		}
	}
}

// forge returns the file of a hierarchy for g, with the given words for its plan.
func forge[C search.Cost](t *testing.T, g *adjacency.Graph[int, C], words []int32) io.Reader {
	head := written(t, built(t, g).h).Bytes()[:firstWord]
	body := testkit.Must(binary.Append(head, binary.LittleEndian, words))(t)
	return bytes.NewReader(testkit.Reseal(append(body, 0, 0, 0, 0)))
}

func TestAFileMayLackAShortcutThatOverflows(t *testing.T) {
	g := graphOf(t, [][3]int8{{0, 1, 100}, {1, 2, 100}}...)
	const incomplete = 1
	h := testkit.Must(ch.Read(forge(t, g, []int32{incomplete, 3, 1, 0, 2}), g))(t)
	if _, err := h.Find(t.Context(), 0, 2); !errors.Is(err, search.ErrOverflow) {
		t.Errorf("the route over both edges gave %v", err)
	}
}

func TestShortcutsThatGoRoundAFreeLoop(t *testing.T) {
	g := graphOf(t, [][3]int{{0, 1, 1}, {1, 2, 1}, {2, 2, 0}, {2, 3, 1}, {3, 4, 1}}...)
	words := []int32{0, 2, 1, 3, 0, 2, 4}               // only the nodes 1 and 3 are contracted
	words = append(words, 2, 2, 5, 5, 6, 6, 7, 7, 8, 8) // arc 9 goes round the loop 32 times
	words = append(words, 1, 9, 0, 10, 9, 3, 12, 4)     // and is part of the shortcuts around both
	f := built(t, g)
	f.h = testkit.Must(ch.Read(forge(t, g, words), g))(t)
	f.checkPairs(t, f.nodes())

	_, err := ch.Read(forge(t, g, append(words, 9, 9)), g)
	testkit.WantRefusal(t, "a loop of 64 rounds", err, "not a path")
}

// A zeroes is an endless reader, which counts its bytes.
type zeroes struct{ count int }

func (z *zeroes) Read(p []byte) (int, error) {
	clear(p)
	z.count += len(p)
	return len(p), nil
}

func TestAnEndlessFileIsNotReadToItsEnd(t *testing.T) {
	g := savedGraph(t)
	var tail zeroes
	_, err := ch.Read(io.MultiReader(bytes.NewReader(contents(t, savedBuilt)), &tail), g)
	testkit.WantRefusal(t, savedBuilt, err, "too long")
	_, err = ch.ReadTopology(io.MultiReader(bytes.NewReader(contents(t, savedTopology)), &tail), g)
	testkit.WantRefusal(t, savedTopology, err, "too long")
	if tail.count > 2<<20 {
		t.Errorf("read %d bytes", tail.count)
	}
}

func FuzzRead(f *testing.F) {
	for _, path := range []string{savedBuilt, savedCustomized, savedTopology} {
		f.Add(contents(f, path))
	}
	g := savedGraph(f)
	f.Fuzz(func(t *testing.T, data []byte) { survives(t, data, g) })
}
