package picture

import (
	"errors"
	"image"
	"io"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/floors"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

func TestAPathAcrossFloors(t *testing.T) {
	wide, narrow := testkit.Must(grid.New(9, 3, grid.Rules{}))(t), testkit.Must(grid.New(4, 2, grid.Rules{}))(t)
	m := testkit.Must(floors.New(wide, narrow))(t)
	on := func(floor, x, y int) floors.Cell { return floors.Cell{Floor: floor, At: image.Pt(x, y)} }
	testkit.Must(0, errors.Join(m.Lock(on(0, 4, 2), 1),
		m.AddLink(floors.Link{From: on(0, 2, 0), To: on(0, 6, 0)}), m.AddLink(floors.Link{From: on(0, 8, 0), To: on(1, 0, 0)})))(t)
	trace := &Trace[floors.Cell]{Start: on(0, 0, 0), Goal: on(1, 3, 0)}
	trace.Path = testkit.Must(m.Find(t.Context(), trace.Start, trace.Goal))(t).Path

	const upstairs = 9 + float64(margin)/maxTileSide // the second panel's left edge, in cells
	img := decodePNG(t, func(w io.Writer) error { return FloorsPNG(w, m, trace) })
	bare := decodePNG(t, func(w io.Writer) error { return FloorsPNG(w, m) }).Bounds().Size()
	twice := decodePNG(t, func(w io.Writer) error { return FloorsPNG(w, m, trace, trace) }).Bounds().Size()
	if bare != img.Bounds().Size() || twice.X*twice.Y <= bare.X*bare.Y {
		t.Errorf("no trace takes %v, one %v, and two %v", bare, img.Bounds().Size(), twice)
	}
	checkInks(t, img, maxTileSide, map[position]ink{
		at(0.5, 0.5):          startInk,
		at(1.5, 0.5):          pathInk,
		at(2.5, 0.75):         white,
		at(4.5, 0.5):          cellInk(0, 0),
		at(7.5, 0.5):          pathInk,
		at(4.5, 2.5):          black,
		at(upstairs+1.5, 0.5): pathInk,
		at(upstairs+3.5, 0.5): goalInk,
	})

	for i, err := range []error{
		FloorsPNG(nil, m, trace), FloorsPNG(io.Discard, nil, trace), FloorsPNG(io.Discard, new(floors.Map), trace),
		FloorsPNG(io.Discard, m, nil), FloorsPNG(io.Discard, m, &Trace[floors.Cell]{Goal: on(2, 0, 0)}),
	} {
		if err == nil {
			t.Errorf("case %d was accepted", i)
		}
	}
}
