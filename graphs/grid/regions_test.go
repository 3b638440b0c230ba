package grid_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

func (w randomWorld) area() image.Rectangle {
	corner := w.point().Sub(image.Pt(1, 1))
	return image.Rectangle{corner, corner.Add(image.Pt(w.rng.IntN(60)>>w.rng.IntN(5), w.rng.IntN(60)>>w.rng.IntN(5)))}
}

func TestWouldSeparateAgreesWithAnEdit(t *testing.T) {
	rng := workload.Random(18)
	for range rounds(500) {
		w := newRandomWorld(t, rng)
		size, area, ends := 1+rng.IntN(5)/4, w.area(), w.openPoints(2)
		edited, revision := w.Clone(), w.Revision()
		testkit.Must(0, edited.FillCost(area, math.Inf(1)))(t)
		if w.ForSize(size).WouldSeparate(area, ends[0], ends[1]) != edited.ForSize(size).Separated(ends[0], ends[1]) || w.Revision() != revision {
			t.Fatalf("wrong for %v, %v and a size of %d\n%s", area, ends, size, w.describe(query{}, nil))
		}
	}
}

func TestATowerInABendOfALongCorridor(t *testing.T) {
	g := openGrid(t, 50, 50)
	fill(t, g, g.Bounds(), '@')
	fill(t, g, image.Rect(0, 40, 41, 41), '.')
	fill(t, g, image.Rect(40, 0, 41, 41), '.')
	for tower, want := range map[image.Rectangle]bool{image.Rect(40, 40, 41, 41): true, image.Rect(41, 41, 42, 42): false} {
		if g.WouldSeparate(tower, image.Pt(0, 40), image.Pt(40, 0)) != want {
			t.Errorf("wrong for %v", tower)
		}
	}
}

func TestNearestOpen(t *testing.T) {
	rng := workload.Random(19)
	for range rounds(200) {
		w := newRandomWorld(t, rng)
		testkit.Must(0, w.FillCost(w.area(), math.Inf(1)))(t)
		target := w.point().Add(w.point()).Sub(w.Bounds().Max.Div(2))
		got, ok := w.NearestOpen(target)
		if ok && w.Validate(got) != nil || w.Validate(target) == nil && got != target {
			t.Fatalf("%v for %v\n%s", got, target, w.Draw(nil))
		}
		for p := range pointsOf(w.Bounds()) {
			if w.Validate(p) == nil && (!ok || w.Estimate(p, target) < w.Estimate(got, target)) {
				t.Fatalf("%v is nearer to %v than %v\n%s", p, target, got, w.Draw(nil))
			}
		}
	}
}

func TestAppendTouching(t *testing.T) {
	rng := workload.Random(20)
	for range rounds(200) {
		w := newRandomWorld(t, rng)
		size, area := 1+rng.IntN(3), w.area()
		var want []image.Point
		for p := range pointsOf(w.Bounds()) {
			body, onMap := image.Rect(p.X, p.Y, p.X+size, p.Y+size), area.Intersect(w.Bounds())
			wider := image.Rect(body.Min.X-1, body.Min.Y, body.Max.X+1, body.Max.Y)
			taller := image.Rect(body.Min.X, body.Min.Y-1, body.Max.X, body.Max.Y+1)
			touches := wider.Overlaps(onMap) || taller.Overlaps(onMap) || w.rules.Diagonal != grid.Never && body.Inset(-1).Overlaps(onMap)
			if touches && w.ForSize(size).Validate(p) == nil {
				want = append(want, p)
			}
		}
		if got := w.ForSize(size).AppendTouching(nil, area); !slices.Equal(got, want) {
			t.Fatalf("%v with a size of %d: %v, want %v", area, size, got, want)
		}
	}
}

func TestOneMoreGoalCostsAboutTheSame(t *testing.T) {
	g := parse(t, workload.Map(300, 12), grid.Rules{})
	pairs := workload.OpenPairs(g, 33)
	for _, closest := range []bool{false, true} {
		q := query{Starts: pairs[0][:1], Closest: closest}
		for _, pair := range pairs[:32] {
			q.Goals = append(q.Goals, pair[1])
		}
		few := testkit.Must(g.FindQuery(t.Context(), q))(t).Stats
		q.Goals = append(q.Goals, pairs[32][1])
		if more := testkit.Must(g.FindQuery(t.Context(), q))(t).Stats; more.Expanded > few.Expanded {
			t.Errorf("%+v with 33 goals, and %+v with 32", more, few)
		}
	}
}
