package anyangle

import (
	"image"
	"math"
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

func TestAnEditForgetsOnlyWhatItCanAffect(t *testing.T) {
	g := testkit.Must(grid.Read(strings.NewReader(workload.Map(300, 6)), nil))(t)
	m := New(g)
	pairs := workload.OpenPairs(g, 30)
	ask := func() {
		for _, pair := range pairs {
			testkit.Must(m.Find(t.Context(), Center(pair[0]), Center(pair[1])))(t)
		}
	}
	ask()
	kept, ids := landOf(t, m).ringBytes.Load(), landOf(t, m).lastID.Load()
	site := pairs[0][0]

	testkit.Must(0, g.FillCost(image.Rect(site.X, site.Y, site.X+1, site.Y+1), 3))(t)
	if now := landOf(t, m).ringBytes.Load(); now != kept {
		t.Errorf("a new cost left %d bytes of rings, of %d", now, kept)
	}
	for range 20 {
		testkit.Must(0, g.Set(site, '@'))(t)
		if now := landOf(t, m).ringBytes.Load(); now >= kept || now < kept*9/10 {
			t.Fatalf("a new wall left %d bytes of rings, of %d", now, kept)
		}
		testkit.Must(0, g.Set(site, '.'))(t)
		ask()
	}
	if s := landOf(t, m); s.ringBytes.Load() != kept || s.lastID.Load() > ids+4 {
		t.Errorf("%d bytes and %d ids have become %d and %d", kept, ids, s.ringBytes.Load(), s.lastID.Load())
	}
}
