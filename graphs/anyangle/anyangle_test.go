package anyangle_test

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/anyangle"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
)

func pt(x, y float64) anyangle.Point { return anyangle.Point{X: x, Y: y} }

// gridOf reads rows that are separated by slashes.
func gridOf(t *testing.T, rows string, rule grid.Diagonal) *grid.Grid {
	t.Helper()
	text := strings.NewReader(strings.ReplaceAll(rows, "/", "\n"))
	return testkit.Must(grid.Read(text, &grid.Options{Rules: grid.Rules{Diagonal: rule}}))(t)
}

func TestRules(t *testing.T) {
	type path = []anyangle.Point
	hair := math.Nextafter(0.5, 1)
	cases := []struct {
		name, rows string
		want       path // only the two ends, if there is an error
		err        error
	}{
		{"between diagonal walls", ".@/@.", path{pt(0.5, 0.5), pt(1.5, 1.5)}, search.ErrNoPath},
		{"between the other diagonal walls", "@./.@", path{pt(1.5, 0.5), pt(0.5, 1.5)}, search.ErrNoPath},
		{"along a grid line between them", ".@/@.", path{pt(0, 1), pt(2, 1)}, search.ErrNoPath},
		{"along a seam", ".@./.@.", path{pt(0.5, 1), pt(2.5, 1)}, search.ErrNoPath},
		{"between a wall and the border", ".@.", path{pt(0, 0), pt(3, 0)}, search.ErrNoPath},
		{"along a wall", ".@./...", path{pt(0, 1), pt(3, 1)}, nil},
		{"touching a corner", ".@/..", path{pt(0.5, 0.5), pt(1.5, 1.5)}, nil},
		{"a hair into a corner", ".@/..", path{pt(hair, 0.5), pt(1, 1), pt(1.5, 1.5)}, nil},
		{"south-east from diagonal walls", ".@/@.", path{pt(1, 1), pt(2, 2)}, nil},
		{"north-west from diagonal walls", ".@/@.", path{pt(1, 1), pt(0, 0)}, search.ErrNoPath},
		{"round to diagonal walls", ".@./@../...", path{pt(2.5, 0.5), pt(2, 1), pt(1, 1)}, nil},
		{"from diagonal walls that own the point", "@./.@", path{pt(1, 1), pt(2, 0)}, search.ErrBadNode},
		{"to the far corner of the map", "../..", path{pt(0, 0), pt(2, 2)}, nil},
		{"to the same point", ".", path{pt(0.3, 0.3)}, nil},
		{"within a wall", "@.", path{pt(0.3, 0.3)}, search.ErrBadNode},
		{"into water", ".W", path{pt(0.5, 0.5), pt(1.5, 0.5)}, search.ErrNoPath},
		{"across water from shore to shore", ".W./...", path{pt(1, 0.5), pt(2, 0.5)}, nil},
	}
	for _, c := range cases {
		for _, rule := range []grid.Diagonal{grid.Strict, grid.Loose, grid.Always, grid.Never} {
			m := anyangle.New(gridOf(t, c.rows, rule))
			start, goal := c.want[0], c.want[len(c.want)-1]
			res, err := m.Find(t.Context(), start, goal)
			if !errors.Is(err, c.err) || err == nil && !slices.Equal(res.Path, c.want) {
				t.Errorf("%s: got %v, %v", c.name, res.Path, err)
			}
			if want := c.err == nil && len(c.want) <= 2; m.Visible(start, goal) != want {
				t.Errorf("%s: want visible to be %v", c.name, want)
			}
		}
	}
}

// The ends are close together, but the only way leads far from both.
func TestLongWayRound(t *testing.T) {
	const length = 3000
	open := strings.Repeat(".", length+1)
	m := anyangle.New(gridOf(t, open+"/"+strings.Repeat("@", length)+"./"+open, grid.Strict))
	want := []anyangle.Point{pt(0.5, 0.5), pt(length, 1), pt(length, 2), pt(0.5, 2.5)}
	if res := testkit.Must(m.Find(t.Context(), want[0], want[3]))(t); !slices.Equal(res.Path, want) {
		t.Errorf("got %v", res.Path)
	}
}

func TestBadEnds(t *testing.T) {
	m := anyangle.New(gridOf(t, ".@/.@", grid.Strict))
	good := pt(0.5, 0.5)
	for _, bad := range []anyangle.Point{
		pt(1.5, 0.5), pt(1.5, 1), pt(2, 0), pt(-1e-300, 0), pt(0, 2.001), pt(1e300, 0), pt(math.NaN(), 0), pt(0, math.Inf(-1)),
	} {
		_, asStart := m.Find(t.Context(), bad, good)
		_, asGoal := m.Find(t.Context(), good, bad)
		for role, err := range map[string]error{"start ": asStart, "goal ": asGoal} {
			if !errors.Is(err, search.ErrBadNode) || !strings.Contains(err.Error(), role+bad.String()) {
				t.Errorf("%s%v: got %v", role, bad, err)
			}
		}
		if m.Visible(good, bad) || m.Visible(bad, good) || m.Visible(bad, bad) {
			t.Errorf("%v is visible", bad)
		}
	}
}

func TestNoGrid(t *testing.T) {
	for _, m := range []*anyangle.Map{nil, {}, anyangle.New(nil), anyangle.New(new(grid.Grid))} {
		_, findErr := m.Find(t.Context(), pt(0, 0), pt(0, 0))
		_, smoothErr := m.Smooth(t.Context(), []image.Point{{}})
		if findErr == nil || smoothErr == nil || m.Visible(pt(0, 0), pt(0, 0)) {
			t.Errorf("got %v and %v", findErr, smoothErr)
		}
	}
}

func TestSmoothRefusesBadPaths(t *testing.T) {
	m := anyangle.New(gridOf(t, ".@.W/@...", grid.Always))
	for _, c := range []struct {
		path []image.Point
		want error
	}{
		{nil, search.ErrBadQuery},
		{[]image.Point{{0, 0}, {1, 1}}, search.ErrBadQuery},
		{[]image.Point{{0, 0}, {2, 0}}, search.ErrBadQuery},
		{[]image.Point{{2, 0}, {3, 0}}, search.ErrBadQuery},
		{[]image.Point{{1, 0}}, search.ErrBadNode},
		{[]image.Point{{0, 0}, {math.MaxInt, -1}}, search.ErrBadNode},
		{[]image.Point{{0, 0}, {math.MinInt, 0}, {0, 0}}, search.ErrBadNode},
	} {
		if _, err := m.Smooth(t.Context(), c.path); !errors.Is(err, c.want) {
			t.Errorf("%v: got %v, want %v", c.path, err, c.want)
		}
	}
}

// A query that is stopped at any moment must leave nothing half done in the Map.
func TestCancellation(t *testing.T) {
	g := gridOf(t, strings.Repeat("...@....@.../.@....@...@./", 10), grid.Strict)
	start, goal := pt(0.5, 0.5), pt(11.5, 19.5)
	want := testkit.Must(anyangle.New(g).Find(t.Context(), start, goal))(t)
	for calls := 0; ; calls++ {
		m := anyangle.New(g)
		res, err := m.Find(testkit.NewCountdown(t, calls), start, goal)
		if err == nil && calls > want.Stats.Expanded {
			break
		}
		if !errors.Is(err, context.Canceled) || res.Path != nil {
			t.Fatalf("after %d calls: got %v, %v", calls, res.Path, err)
		}
		if again := testkit.Must(m.Find(t.Context(), start, goal))(t); !slices.Equal(again.Path, want.Path) {
			t.Fatalf("after %d calls, the next path is %v", calls, again.Path)
		}
	}
	if _, err := anyangle.New(g).Smooth(testkit.NewCountdown(t, 0), []image.Point{{}}); !errors.Is(err, context.Canceled) {
		t.Errorf("Smooth: got %v", err)
	}
}
