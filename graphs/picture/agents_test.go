package picture

import (
	"image"
	"io"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

func TestAgents(t *testing.T) {
	g := testkit.Must(grid.Read(strings.NewReader("...\n@.."), nil))(t)
	paths := [][]image.Point{{{0, 0}, {1, 0}, {2, 0}}, {{2, 1}}, {{1, 0}, {1, 1}}}
	frames, last := playGIF(t, func(w io.Writer) error { return AgentsGIF(w, g, paths) })
	if frames != 9 {
		t.Errorf("got %d frames, want 9", frames)
	}
	checkInks(t, last, maxTileSide, map[position]ink{
		at(0.5, 0.5): cellInk(0, 0),
		at(2.8, 0.5): agentInk(0),
		at(1.8, 1.5): agentInk(2),
		at(0.5, 1.5): black,
	})

	long := [][]image.Point{make([]image.Point, 100_000), {{-5, 70}}}
	if frames, _ := playGIF(t, func(w io.Writer) error { return AgentsGIF(w, g, long) }); frames != 401 {
		t.Errorf("a long plan has %d frames, want 401", frames)
	}
	for name, err := range map[string]error{
		"no grid":       AgentsGIF(io.Discard, nil, paths),
		"no writer":     AgentsGIF(nil, g, paths),
		"an empty path": AgentsGIF(io.Discard, g, [][]image.Point{nil}),
	} {
		if err == nil {
			t.Errorf("%s is accepted", name)
		}
	}
}
