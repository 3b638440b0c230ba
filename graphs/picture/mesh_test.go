package picture

import (
	"io"
	"math"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/navmesh"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

func TestAPathThroughAMesh(t *testing.T) {
	// A unit is a pixel, and the picture's border is at x = -108 and y = 0.
	room := navmesh.Polygon{{{X: -100, Y: 8}, {X: 884, Y: 8}, {X: 884, Y: 508}, {X: -100, Y: 508}}}
	wall := navmesh.Polygon{{{X: 292, Y: 0}, {X: 492, Y: 0}, {X: 492, Y: 400}, {X: 292, Y: 400}}}
	m := testkit.Must(navmesh.Build(t.Context(), []navmesh.Polygon{room}, []navmesh.Polygon{wall}, nil))(t)
	trace := &Trace[navmesh.Point]{Start: navmesh.Point{X: 92, Y: 100}, Goal: navmesh.Point{X: 692, Y: 100}}
	trace.Path = testkit.Must(m.Find(t.Context(), trace.Start, trace.Goal))(t).Path

	img := decodePNG(t, func(w io.Writer) error { return MeshPNG(w, m, trace) })
	checkInks(t, img, 1, map[position]ink{
		at(200, 100): startInk,
		at(800, 100): goalInk,
		at(300, 250): pathInk,
		at(500, 400): pathInk,
		at(500, 200): black,
		at(4, 200):   black,
		at(20, 250):  cellInk(0, 0),
		at(980, 250): cellInk(0, 0),
		at(204, 454): cellInk(2, 0), // the edge from the wall to the room's corner
	})

	alone := decodePNG(t, func(w io.Writer) error { return MeshPNG(w, m) })
	checkInks(t, alone, 1, map[position]ink{at(200, 100): cellInk(0, 0), at(500, 200): black})

	for i, err := range []error{
		MeshPNG(nil, m, trace), MeshPNG(io.Discard, nil, trace), MeshPNG(io.Discard, new(navmesh.Mesh), trace),
		MeshPNG(io.Discard, m, nil), MeshPNG(io.Discard, m, &Trace[navmesh.Point]{Goal: navmesh.Point{X: math.NaN()}}),
	} {
		if err == nil {
			t.Errorf("case %d was accepted", i)
		}
	}
}
