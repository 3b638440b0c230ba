package picture

import (
	"io"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/blocks"
	"github.com/pathfinder/pathfinder/graphs/npuzzle"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

// smallTrayScale is the pixels to a cell of the trays below.
const smallTrayScale = 72

func TestTiles(t *testing.T) {
	p := testkit.Must(npuzzle.New(2, 2, nil))(t)
	start := testkit.Must(p.Board(0, 1, 3, 2))(t)
	path := testkit.Must(p.Find(t.Context(), start, p.Goal()))(t).Path
	frames, last := playGIF(t, func(w io.Writer) error { return TilesGIF(w, path) })
	if frames != 3 {
		t.Errorf("got %d frames, want 3", frames)
	}
	checkInks(t, last, smallTrayScale, map[position]ink{
		at(0.1, 0.1): firstPieceInk, // tile 1
		at(0.5, 0.5): black,         // its label
		at(1.1, 1.1): black,         // the blank
	})
}

func TestBlocks(t *testing.T) {
	tray := blocks.Tray{Rows: 1, Cols: 4, Blocks: []blocks.Block{{Height: 1, Width: 2}}}
	p := testkit.Must(blocks.New(tray, []blocks.Block{{Height: 1, Width: 2, Col: 2}}, blocks.Steps))(t)
	path := testkit.Must(p.Find(t.Context(), nil))(t).Path
	frames, last := playGIF(t, func(w io.Writer) error { return BlocksGIF(w, p, path) })
	if frames != 3 {
		t.Errorf("got %d frames, want 3", frames)
	}
	checkInks(t, last, smallTrayScale, map[position]ink{at(0.5, 0.5): black, at(3.7, 0.5): firstPieceInk})

	for name, err := range map[string]error{
		"no path":     BlocksGIF(io.Discard, p, nil),
		"nil puzzle":  BlocksGIF(io.Discard, nil, path),
		"zero puzzle": BlocksGIF(io.Discard, new(blocks.Puzzle), path),
		"bad state":   BlocksGIF(io.Discard, p, []blocks.State{"text"}),
		"nil writer":  BlocksGIF(nil, p, path),
	} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestBadBoardsAreRefused(t *testing.T) {
	small := testkit.Must(npuzzle.New(2, 2, nil))(t).Goal()
	large := testkit.Must(npuzzle.New(3, 3, nil))(t).Goal()
	for _, path := range [][]npuzzle.Board{nil, {{}}, {small, large}} {
		if TilesGIF(io.Discard, path) == nil {
			t.Errorf("%v was drawn", path)
		}
	}
}
