package anyangle

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

func landOf(t *testing.T, m *Map) *space {
	t.Helper()
	return testkit.Must(m.current())(t).spaces[land]
}

func TestShortPathReadsLittleOfAWideMap(t *testing.T) {
	g := testkit.Must(grid.New(1024, 1024, grid.Rules{}))(t)
	if err := g.Set(image.Pt(500, 500), '@'); err != nil {
		t.Fatal(err)
	}
	m := New(g)
	res := testkit.Must(m.Find(t.Context(), Point{498.5, 500.5}, Point{502.5, 500.5}))(t)

	tiles := landOf(t, m).tiles
	read := 0
	for i := range tiles {
		if tiles[i].Load() != nil {
			read++
		}
	}
	if len(res.Path) != 4 || read > 100 {
		t.Errorf("found %v by reading %d tiles of %d", res.Path, read, len(tiles))
	}
}

func TestCornerOnTheRimOfARing(t *testing.T) {
	wall := image.Pt(int(radius(0))+1, 0)
	g := testkit.Must(grid.New(wall.X+2, 2, grid.Rules{}))(t)
	if err := g.Set(wall, '@'); err != nil {
		t.Fatal(err)
	}
	// The distance from the start to the wall's nearer corner is rounded down to the radius.
	almostOne := math.Nextafter(1, 0)
	res, err := New(g).Find(t.Context(), Point{almostOne, almostOne}, Center(wall.Add(image.Pt(1, 0))))
	if err != nil || len(res.Path) != 4 {
		t.Errorf("got %v, %v", res.Path, err)
	}
}

func TestRingsBeyondTheBoundAreNotKept(t *testing.T) {
	g := testkit.Must(grid.Read(strings.NewReader(workload.Map(300, 60)), nil))(t)
	roomy, full := New(g), New(g)
	landOf(t, full).ringBytes.Store(maxRingBytes)
	for _, pair := range workload.OpenPairs(g, 20) {
		start, goal := Center(pair[0]), Center(pair[1])
		want := testkit.Must(roomy.Find(t.Context(), start, goal))(t)
		got := testkit.Must(full.Find(t.Context(), start, goal))(t)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(diff)
		}
		for _, p := range got.Path {
			c := landOf(t, full).cornerAt(p.cell())
			if c != nil && (c.rings[0].Load() != nil || c.rings[1].Load() != nil) {
				t.Fatalf("%v kept a ring", p)
			}
		}
	}
}

func TestEditsKeepTheRingsAndTakeNoMemory(t *testing.T) {
	g := testkit.Must(grid.Read(strings.NewReader(workload.Map(200, 6)), nil))(t)
	m := New(g)
	pairs := workload.OpenPairs(g, 10)
	ask := func() (lengths []float64) {
		for _, pair := range pairs {
			res, _ := m.Find(t.Context(), Center(pair[0]), Center(pair[1])) // the first may be walled in
			lengths = append(lengths, res.Cost)
		}
		return lengths
	}
	want := ask()
	s, site := landOf(t, m), pairs[0][0]
	kept, ids := s.ringBytes.Load(), s.lastID.Load()

	testkit.Must(0, g.SetCost(site, 3))(t)
	if landOf(t, m) != s || s.changes.count != 0 {
		t.Error("a new cost counts as a change")
	}
	for range changesKept {
		for _, char := range "@." {
			testkit.Must(0, g.Set(site, char))(t)
			if now := landOf(t, m).ringBytes.Load(); now < kept*9/10 {
				t.Fatalf("a wall left %d bytes of rings, of %d", now, kept)
			}
		}
	}
	if got := ask(); !slices.Equal(got, want) || s.ringBytes.Load() > kept*11/10 || s.lastID.Load() > ids+4 {
		t.Errorf("%v, want %v; %d bytes and %d ids have become %d and %d", got, want, kept, ids, s.ringBytes.Load(), s.lastID.Load())
	}
}

func TestARingOutlastsTheLog(t *testing.T) {
	g := testkit.Must(grid.Read(strings.NewReader(".........\n.@.......\n.@....@..\n......@..\n"), nil))(t)
	m := New(g)
	start, goal := Point{0.5, 2.5}, Point{7.5, 3.5}
	testkit.Must(m.Find(t.Context(), start, goal))(t)
	testkit.Must(0, g.Fill(image.Rect(4, 1, 5, 4), '@'))(t)
	for i := range 2 * changesKept {
		m.Visible(start, goal)
		testkit.Must(0, g.Set(image.Pt(8, 0), rune("@."[i%2])))(t)
	}
	got, want := testkit.Must(m.Find(t.Context(), start, goal))(t), testkit.Must(New(g).Find(t.Context(), start, goal))(t)
	if !slices.Equal(got.Path, want.Path) {
		t.Errorf("%v, want %v", got.Path, want.Path)
	}
}
