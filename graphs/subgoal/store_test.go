package subgoal_test

import (
	"bytes"
	"errors"
	"image"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/subgoal"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func saved(tb testing.TB, x *subgoal.Index) []byte {
	tb.Helper()
	var file bytes.Buffer
	if n, err := x.WriteTo(&file); err != nil || n != int64(file.Len()) {
		tb.Fatalf("WriteTo gave %d, %v for %d bytes", n, err, file.Len())
	}
	return file.Bytes()
}

func reload(tb testing.TB, x *subgoal.Index, g *grid.Grid) *subgoal.Index {
	tb.Helper()
	return testkit.Must(subgoal.Read(bytes.NewReader(saved(tb, x)), g))(tb)
}

func TestSavedIndexGivesTheSameResults(t *testing.T) {
	rng := workload.Random(1)
	for name, rule := range rules {
		for range 10 {
			g := randomMap(t, rng, 30, grid.Rules{Diagonal: rule})
			built := prepare(t, g)
			read := reload(t, built, g)
			if read.Fallback() != nil || !bytes.Equal(saved(t, read), saved(t, built)) {
				t.Fatalf("%s: the index has changed; Fallback gives %v", name, read.Fallback())
			}
			for range 30 {
				start, goal := randomCell(rng, g), randomCell(rng, g)
				want, _ := built.Find(t.Context(), start, goal)
				if got, _ := read.Find(t.Context(), start, goal); !reflect.DeepEqual(got, want) {
					t.Fatalf("%s: %+v, want %+v", name, got, want)
				}
			}
		}
	}
}

func TestSave(t *testing.T) {
	x := prepare(t, parse(t, yard, grid.Rules{}))
	path := filepath.Join(t.TempDir(), "yard.sg")
	if err := x.Save(path); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(testkit.Must(os.ReadFile(path))(t), saved(t, x)) {
		t.Error("Save and WriteTo differ")
	}
	if err := x.Save(filepath.Join(path, "below-a-file")); err == nil {
		t.Error("saved where no file can be")
	}
}

// The files must keep opening, under each rule, as the subgoals and their edges are not in them.
func TestVersion1(t *testing.T) {
	rows := string(testkit.Must(os.ReadFile("testdata/v1.map"))(t))
	for name, rule := range rules {
		g := parse(t, rows, grid.Rules{Diagonal: rule})
		file := testkit.Must(os.ReadFile("testdata/v1-" + strings.ToLower(name) + ".sg"))(t)
		x := testkit.Must(subgoal.Read(bytes.NewReader(file), g))(t)
		if err := x.Fallback(); err != nil {
			t.Fatal(err)
		}
		checkSome(t, x, g, workload.Random(1), 10)
	}
}

func TestFileForAnotherMap(t *testing.T) {
	file := saved(t, prepare(t, parse(t, "..../.@../....", grid.Rules{})))
	edited := parse(t, "..../.@../....", grid.Rules{})
	set(t, edited, image.Pt(3, 2), '@')
	for name, g := range map[string]*grid.Grid{
		"moved wall":    parse(t, "..../..@./....", grid.Rules{}),
		"other shape":   parse(t, ".../..@/.../...", grid.Rules{}),
		"water":         parse(t, "..../.W../....", grid.Rules{}),
		"other rule":    parse(t, "..../.@../....", grid.Rules{Diagonal: grid.Always}),
		"other costs":   parse(t, "..../.@../....", grid.Rules{StraightCost: 2}),
		"diagonal cost": parse(t, "..../.@../....", grid.Rules{DiagonalCost: 1.5}),
		"edited":        edited,
	} {
		_, err := subgoal.Read(bytes.NewReader(file), g)
		testkit.WantRefusal(t, name, err, "another map")
	}
}

func TestDamagedFiles(t *testing.T) {
	g := parse(t, yard, grid.Rules{})
	file := saved(t, prepare(t, g))
	for damaged := range testkit.Damage(file) {
		if _, err := subgoal.Read(bytes.NewReader(damaged), g); !testkit.Refused(t, err) {
			t.Fatalf("read %x", damaged)
		}
	}
	later := slices.Clone(file)
	later[8] = 2
	_, err := subgoal.Read(bytes.NewReader(testkit.Reseal(later)), g)
	testkit.WantRefusal(t, "a later version", err, "version 2")

	broken := errors.New("broken")
	if _, err := subgoal.Read(iotest.ErrReader(broken), g); !errors.Is(err, broken) {
		t.Errorf("a reader's error became %v", err)
	}
}

// checkResealed mends a file's checksum. If the file then opens, every path must still be one of the map.
func checkResealed(t *testing.T, g *grid.Grid, file []byte) (opened bool) {
	x, err := subgoal.Read(bytes.NewReader(testkit.Reseal(file)), g)
	if testkit.Refused(t, err) {
		return false
	}
	for _, pair := range workload.OpenPairs(g, 100) {
		res, err := x.Find(t.Context(), pair[0], pair[1])
		if !errors.Is(err, search.ErrNoPath) {
			testkit.CheckPath(t, g, pair[0], pair[1], testkit.Must(res, err)(t))
		}
	}
	return true
}

func TestResealedFiles(t *testing.T) {
	const payload = 12 + 32 // where the part after the fingerprint begins
	huge := bytes.Repeat([]byte{0xff}, 9)
	for name, rule := range rules {
		g := parse(t, yard, grid.Rules{Diagonal: rule})
		file := saved(t, prepare(t, g))
		opened := 0
		for i := payload; i < len(file)-4; i++ {
			for _, with := range [][]byte{nil, {0}, {file[i] + 1}, {file[i] - 2}, {0x7f}, {0x80}, {file[i], 1}, huge} {
				if checkResealed(t, g, slices.Concat(file[:i], with, file[i+1:])) {
					opened++
				}
			}
			if checkResealed(t, g, file[:i+4]) {
				t.Errorf("%s: read a file that ends at byte %d", name, i)
			}
		}
		if opened == 0 {
			t.Errorf("%s: no file got as far as a query", name)
		}
	}
}

func TestLabelsForAnUnevenMap(t *testing.T) {
	g := parse(t, yard, grid.Rules{Terrain: map[rune]float64{'@': 2}})
	file := saved(t, testkit.Must(subgoal.Build(t.Context(), g, nil))(t))
	file[len(file)-5] = 1
	_, err := subgoal.Read(bytes.NewReader(testkit.Reseal(file)), g)
	testkit.WantRefusal(t, "labels", err, "uneven")
}

func FuzzRead(f *testing.F) {
	g := parse(f, yard, grid.Rules{})
	f.Add(saved(f, prepare(f, g)))
	f.Fuzz(func(t *testing.T, file []byte) { checkResealed(t, g, file) })
}
