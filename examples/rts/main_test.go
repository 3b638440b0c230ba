package main

import (
	"image"
	"runtime"
	"testing"
	"time"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

func Example() {
	main()
	// Output: of 300 units, some are still marching: true
}

func TestUnitsKeepToTheRules(t *testing.T) {
	world := testkit.Must(grid.FromFunc(128, 128, grid.Rules{}, landscape))(t)
	g := newGame(world, image.Pt(0, 0))
	steps := 0
	for number := range 600 {
		before := g.units
		testkit.Must(0, g.frame(t.Context(), number))(t)
		for i, u := range &g.units {
			view, from := world.ForSize(u.size), before[i].at
			if view.Validate(u.at) != nil || u.at != from && !view.CanStep(from, u.at) {
				t.Fatalf("frame %d: a unit of size %d went from %v to %v", number, u.size, from, u.at)
			}
			if u.at != from {
				steps++
			}
		}
	}
	if steps < 10_000 {
		t.Errorf("only %d steps were taken", steps)
	}
	// Frame 1 has neither orders nor building.
	for range 400 {
		testkit.Must(0, g.frame(t.Context(), 1))(t)
	}
	if g.marching() > 0 {
		t.Errorf("%d units never come to a stand", g.marching())
	}
}

// BenchmarkFrames plays 1,200 frames an iteration, after twice as many in which the Finders' memory grows.
func BenchmarkFrames(b *testing.B) {
	const frames = 1200
	world, pairs := workload.Grid(b, "sc1/Aftershock", grid.Strict, 20)
	camp := pairs[0][0]
	for _, pair := range pairs {
		if world.ForSize(2).Validate(pair[0]) == nil {
			camp = pair[0]
		}
	}
	g := newGame(world, camp)
	play := func() (worst time.Duration) {
		for number := range frames {
			began := time.Now()
			if err := g.frame(b.Context(), number); err != nil {
				b.Fatal(err)
			}
			worst = max(worst, time.Since(began))
		}
		return worst
	}
	play()
	play()

	var before, after runtime.MemStats
	var worst time.Duration
	var garbage uint64
	for b.Loop() {
		runtime.ReadMemStats(&before)
		worst = max(worst, play())
		runtime.ReadMemStats(&after)
		garbage += after.TotalAlloc - before.TotalAlloc
	}
	played := float64(b.N * frames)
	b.ReportMetric(float64(b.Elapsed().Microseconds())/played, "µs/frame")
	b.ReportMetric(float64(worst.Microseconds()), "µs/worst-frame")
	b.ReportMetric(float64(garbage)/played, "B/frame")
}
