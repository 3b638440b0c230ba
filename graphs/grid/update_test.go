package grid_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func TestUpdateGivesWhatBuildWould(t *testing.T) {
	rng := workload.Random(16)
	for range rounds(200) {
		w := newRandomWorld(t, rng)
		g := w.ForSize(1 + rng.IntN(5)/4)
		q := w.options()
		q.MaxExpanded = rng.IntN(2) * (1 + rng.IntN(200))
		field := g.NewField()
		err := field.Build(t.Context(), q)
		for range 10 {
			for field.Paused() && !w.oneIn(5) {
				err = field.Update(testkit.NewCountdown(t, rng.IntN(30)))
			}
			whole := q
			whole.MaxExpanded = 0
			tree, wantErr := search.New(g.Reverse()).Tree(t.Context(), whole)
			if fault := checkField(g, q, field, tree); fault != nil || !field.Paused() && fmt.Sprint(err) != fmt.Sprint(wantErr) {
				t.Fatalf("%v; %v, want %v\n%s", fault, err, wantErr, w.describe(q, nil))
			}
			w.edit(1 + rng.IntN(3))
			err = field.Update(t.Context())
		}
	}
}

// slicesOf returns how many calls of Update finish a field, after each of which edit runs.
func slicesOf(t *testing.T, field *grid.Field, edit func()) (calls int) {
	for calls = 1; field.Update(t.Context()) != nil && calls < 1000; calls++ {
		edit()
	}
	return calls
}

func TestUpdateRepairsOnlyWhatHasChanged(t *testing.T) {
	g := openGrid(t, 300, 300)
	field := g.NewField()
	_ = field.Build(t.Context(), query{Starts: []image.Point{{150, 150}}, MaxExpanded: 1000})
	build := slicesOf(t, field, func() {})
	for _, c := range []struct {
		area image.Rectangle
		most int
	}{{image.Rect(280, 200, 284, 204), 1}, {image.Rect(140, 151, 160, 152), build * 5 / 4}} {
		for _, char := range "@." {
			fill(t, g, c.area, char)
			if calls := slicesOf(t, field, func() {}); calls > c.most || build < 80 {
				t.Errorf("%q over %v took %d slices, and a build %d", char, c.area, calls, build)
			}
		}
	}
}

func TestAFieldInSlicesFinishesWhileEditsGoOn(t *testing.T) {
	g := openGrid(t, 300, 300)
	field := g.NewField()
	_ = field.Build(t.Context(), query{Starts: []image.Point{{0, 0}}, MaxExpanded: 1000})
	rng := workload.Random(17)
	calls := slicesOf(t, field, func() { testkit.Must(0, g.Set(image.Pt(1+rng.IntN(299), 1+rng.IntN(299)), '@'))(t) })
	if calls > 200 {
		t.Errorf("%d slices", calls)
	}
}

func TestUpdateAsksAvoidAgain(t *testing.T) {
	g := parse(t, "....../......", grid.Rules{Diagonal: grid.Never})
	field, taken := g.NewField(), image.Pt(1, 0)
	testkit.Must(0, field.Build(t.Context(), query{Starts: []image.Point{{0, 0}}, Avoid: func(p image.Point) bool { return p == taken }}))(t)
	taken = image.Pt(1, 1)
	fill(t, g, image.Rect(5, 1, 6, 2), '@')
	if err := field.Update(t.Context()); err != nil || field.Cost(image.Pt(2, 0)) != 2 {
		t.Errorf("a cost of %v, and %v", field.Cost(image.Pt(2, 0)), err)
	}
}

func TestUpdateNeedsNoMoreMemoryThanBuild(t *testing.T) {
	// A door first keeps the field to the upper half of a shaft, and then to the lower.
	g := openGrid(t, 100, 201)
	fill(t, g, image.Rect(1, 0, 100, 201), '@')
	above, below := image.Rect(0, 99, 1, 100), image.Rect(0, 101, 1, 102)
	fill(t, g, below, '@')
	field := g.NewField()
	testkit.Must(0, field.Build(t.Context(), query{Starts: []image.Point{{0, 100}}, MaxMemory: 9 * 102 * 120}))(t)
	fill(t, g, above, '@')
	fill(t, g, below, '.')
	if err := field.Update(t.Context()); err != nil || field.Cost(image.Pt(0, 200)) != 100 {
		t.Errorf("a cost of %v, and %v", field.Cost(image.Pt(0, 200)), err)
	}
}

func TestFreeCellsDoNotKeepEachOthersRoutes(t *testing.T) {
	g := openGrid(t, 6, 3)
	testkit.Must(0, g.FillCost(g.Bounds(), 0))(t)
	field := g.NewField()
	testkit.Must(0, field.Build(t.Context(), query{Starts: []image.Point{{0, 0}}}))(t)
	fill(t, g, image.Rect(2, 0, 3, 3), '@')
	if err := field.Update(t.Context()); err != nil || !math.IsInf(field.Cost(image.Pt(4, 1)), 1) {
		t.Errorf("a cost of %v behind the wall, and %v", field.Cost(image.Pt(4, 1)), err)
	}
}

func TestABuriedItemCanBePassedOver(t *testing.T) {
	g := parse(t, "......", grid.Rules{})
	items := []image.Point{{5, 0}, {0, 0}}
	q := query{Starts: []image.Point{{3, 0}}, Goals: items}
	finder, field := g.NewFinder(), g.NewField()
	finder.SkipBlocked = true
	field.SkipBlocked = true
	testkit.Must(0, field.Build(t.Context(), query{Starts: items}))(t)
	for _, c := range []struct {
		item int
		char rune
		want float64
	}{{0, '@', 3}, {1, '@', math.Inf(1)}, {0, '.', 2}} {
		testkit.Must(0, errors.Join(g.Set(items[c.item], c.char), field.Update(t.Context())))(t)
		for _, q.FIFO = range []bool{false, true} { // which needs the generic engine
			res, err := finder.FindQuery(t.Context(), q)
			if errors.Is(err, search.ErrNoPath) {
				res.Cost = math.Inf(1)
			}
			if res.Cost != c.want || field.Cost(q.Starts[0]) != c.want {
				t.Errorf("%+v: %v, %v, and %v in the field", c, res.Cost, err, field.Cost(q.Starts[0]))
			}
		}
	}
}

func TestSmallEditsFitASmallSlice(t *testing.T) {
	g := openGrid(t, 250, 250)
	field := g.NewField()
	_ = field.Build(t.Context(), query{Starts: []image.Point{{0, 0}}, MaxExpanded: 1000})
	slicesOf(t, field, func() {})
	for frame := range 10 {
		char := rune("@."[frame%2])
		if err := errors.Join(g.Set(image.Pt(201, 181), char), g.Set(image.Pt(202, 181), char), field.Update(t.Context())); err != nil {
			t.Fatalf("frame %d: %v", frame, err)
		}
	}
}
