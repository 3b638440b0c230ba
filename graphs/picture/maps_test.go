package picture

import (
	"image"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/anyangle"
	"github.com/pathfinder/pathfinder/graphs/elevation"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
)

func TestGridSearch(t *testing.T) {
	g := testkit.Must(grid.Read(strings.NewReader("....\n@@@@\n....\n"), nil))(t)
	trace := &Trace[image.Point]{Title: "A* ☃", Goal: image.Pt(3, 0)}
	q := plain.Between[image.Point, float64](trace.Start, trace.Goal)
	q.Observer = trace.Observe
	trace.Path = testkit.Must(search.New(g).AStar(t.Context(), q))(t).Path
	want := map[position]ink{
		at(0.5, 0.5): startInk,
		at(3.5, 0.5): goalInk,
		at(1.5, 0.5): pathInk,
		at(1.5, 1.5): black,
		at(1.5, 2.5): cellInk(0, 0),
		at(1.1, 0.1): cellInk(0, 1+shades/3),
		at(2.1, 0.1): cellInk(0, 1+2*shades/3),
	}

	still := decodePNG(t, func(w io.Writer) error { return GridPNG(w, g, trace) })
	checkInks(t, still, maxTileSide, want)

	frames, last := playGIF(t, func(w io.Writer) error { return GridGIF(w, g, trace) })
	checkInks(t, last, maxTileSide, want)
	if frames != 4 {
		t.Errorf("got %d frames, want 4", frames)
	}
}

func TestCostsOfCellsAreDrawn(t *testing.T) {
	g := testkit.Must(grid.New(6, 3, grid.Rules{}))(t)
	for x, cost := range []float64{0, 1e-300, 4, 7, math.Inf(1)} {
		if err := g.SetCost(image.Pt(x, 2), cost); err != nil {
			t.Fatal(err)
		}
	}
	trace := new(Trace[image.Point])
	img := decodePNG(t, func(w io.Writer) error { return GridPNG(w, g, trace) })
	checkInks(t, img, maxTileSide, map[position]ink{
		at(0.5, 2.5): cellInk(0, 0),
		at(1.5, 2.5): cellInk(1, 0),
		at(2.5, 2.5): cellInk(4, 0),
		at(3.5, 2.5): cellInk(levels-1, 0),
		at(4.5, 2.5): black,
		at(5.5, 2.5): cellInk(1, 0),
	})
}

func TestAnyAnglePath(t *testing.T) {
	g := testkit.Must(grid.Read(strings.NewReader("..@..\n..@..\n.....\n"), nil))(t)
	trace := &Trace[anyangle.Point]{Start: at(0.2, 0.8), Goal: at(5, 0)}
	trace.Path = testkit.Must(anyangle.New(g).Find(t.Context(), trace.Start, trace.Goal))(t).Path
	img := decodePNG(t, func(w io.Writer) error { return AnyAnglePNG(w, g, trace) })
	checkInks(t, img, maxTileSide, map[position]ink{
		at(0.2, 0.8): startInk,
		at(1.1, 1.4): pathInk,
		at(2.5, 2):   pathInk,
		at(4, 1):     pathInk,
		at(5, 0):     goalInk,
		at(2.5, 1.5): black,
		at(2.5, 2.5): cellInk(0, 0),
	})
}

func TestHugeMapIsShrunk(t *testing.T) {
	g := testkit.Must(grid.New(70_000, 2, grid.Rules{}))(t)
	offMap := image.Pt(1e9, -1e9)
	trace := &Trace[image.Point]{Goal: offMap, Path: []image.Point{{}, offMap}}
	_, last := playGIF(t, func(w io.Writer) error { return GridGIF(w, g, trace) })
	if last.Bounds().Dx() > maxSide+2*margin {
		t.Errorf("the picture is %v", last.Bounds())
	}
}

func TestBadMapsAreRefused(t *testing.T) {
	g := testkit.Must(grid.New(100, 100, grid.Rules{}))(t)
	trace := new(Trace[image.Point])
	for name, err := range map[string]error{
		"no trace":        GridPNG(io.Discard, g),
		"nil trace":       GridGIF(io.Discard, g, trace, nil),
		"nil grid":        GridPNG(io.Discard, nil, trace),
		"zero grid":       GridPNG(io.Discard, new(grid.Grid), trace),
		"nil height map":  ElevationPNG(io.Discard, nil, new(Trace[elevation.Pos])),
		"zero height map": ElevationGIF(io.Discard, new(elevation.Map), new(Trace[elevation.Pos])),
		"nil PNG writer":  GridPNG(nil, g, trace),
		"nil GIF writer":  GridGIF(nil, g, trace),
		"NaN":             AnyAnglePNG(io.Discard, g, &Trace[anyangle.Point]{Path: []position{{}, at(math.NaN(), 0)}}),
		"too many traces": GridPNG(io.Discard, g, slices.Repeat([]*Trace[image.Point]{trace}, 10_000)...),
	} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
