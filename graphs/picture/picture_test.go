package picture

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/blocks"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/npuzzle"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
)

func written(t *testing.T, write func(io.Writer) error) *bytes.Buffer {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return &out
}

// played returns the number of frames, and what the last one shows.
func played(t *testing.T, write func(io.Writer) error) (int, *image.RGBA) {
	t.Helper()
	film := testkit.Must(gif.DecodeAll(written(t, write)))(t)
	screen := image.NewRGBA(film.Image[0].Rect)
	for _, frame := range film.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
	}
	return len(film.Image), screen
}

// inkAt returns the ink at a fraction of the way across a cell of the first panel.
func inkAt(img image.Image, scale int, x, y float64) ink {
	return ink(palette.Index(img.At(margin+int(x*float64(scale)), margin+captionRoom+int(y*float64(scale)))))
}

func TestMap(t *testing.T) {
	g := testkit.Must(grid.Read(strings.NewReader("....\n@@@@\n....\n"), nil))(t)
	trace := &Trace[image.Point]{Title: "A* ☃", Goal: image.Pt(3, 0)}
	q := plain.Between[image.Point, float64](trace.Start, trace.Goal)
	q.Observer = trace.Observe
	trace.Path = testkit.Must(search.New(g).AStar(t.Context(), q))(t).Path

	still := testkit.Must(png.Decode(written(t, func(w io.Writer) error { return GridPNG(w, g, trace) })))(t)
	frames, last := played(t, func(w io.Writer) error { return GridGIF(w, g, trace) })
	for at, want := range map[[2]float64]ink{
		{0.5, 0.5}: startInk, {3.5, 0.5}: goalInk, {1.5, 0.5}: pathInk, {1.5, 1.5}: black, {1.5, 2.5}: cellInk(0, 0),
		{1.1, 0.1}: cellInk(0, 1+shades/3), {2.1, 0.1}: cellInk(0, 1+2*shades/3),
	} {
		if a, b := inkAt(still, 48, at[0], at[1]), inkAt(last, 48, at[0], at[1]); a != want || b != want || frames != 4 {
			t.Errorf("at %v the inks are %d and, after %d frames, %d; want %d", at, a, frames, b, want)
		}
	}
}

func TestHugeMapIsShrunk(t *testing.T) {
	g := testkit.Must(grid.New(70_000, 2, grid.Rules{}))(t)
	trace := &Trace[image.Point]{Goal: image.Pt(1e9, -1e9), Path: []image.Point{{}, {1e9, -1e9}}}
	if _, last := played(t, func(w io.Writer) error { return GridGIF(w, g, trace) }); last.Rect.Dx() > maxSide+2*margin {
		t.Errorf("the picture is %v", last.Rect)
	}
}

func TestPuzzles(t *testing.T) {
	tiles := testkit.Must(npuzzle.New(2, 2, nil))(t)
	boards := testkit.Must(tiles.Find(t.Context(), testkit.Must(tiles.Board(0, 1, 3, 2))(t), tiles.Goal()))(t).Path
	frames, last := played(t, func(w io.Writer) error { return TilesGIF(w, boards) })
	if frames != 3 || inkAt(last, 72, 0.1, 0.1) != firstPiece || inkAt(last, 72, 0.5, 0.5) != black || inkAt(last, 72, 1.1, 1.1) != black {
		t.Errorf("after %d frames, tile 1, its label or the blank is not in place", frames)
	}

	tray := blocks.Tray{Rows: 1, Cols: 4, Blocks: []blocks.Block{{Height: 1, Width: 2}}}
	p := testkit.Must(blocks.New(tray, []blocks.Block{{Height: 1, Width: 2, Col: 2}}, blocks.Steps))(t)
	states := testkit.Must(p.Find(t.Context(), nil))(t).Path
	frames, last = played(t, func(w io.Writer) error { return BlocksGIF(w, p, states) })
	if frames != 3 || inkAt(last, 72, 0.5, 0.5) != black || inkAt(last, 72, 3.7, 0.5) != firstPiece {
		t.Errorf("after %d frames, the block is not in place", frames)
	}
	for i, err := range []error{TilesGIF(io.Discard, nil), TilesGIF(io.Discard, []npuzzle.Board{{}}), BlocksGIF(io.Discard, p, nil)} {
		if err == nil {
			t.Errorf("case %d was drawn", i)
		}
	}
}

func TestDOTEscapesNames(t *testing.T) {
	const odd = "a\"];\\N&lt;\x1b\n"
	g := search.FromMap(map[string][]search.Edge[string, int]{odd: {{To: "b", Cost: 5}, {To: "b", Cost: 2}}})
	got := written(t, func(w io.Writer) error { return DOT(w, g, []string{odd, "b"}, nil) }).String()
	for _, want := range []string{`0 [label="a\"];\\N&amp;lt;\\u001b\\u000a"`, `0 -> 1 [label=" 2", color=`, `0 -> 1 [label=" 5"];`} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in\n%s", want, got)
		}
	}
}
