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

func decodePNG(t *testing.T, write func(io.Writer) error) image.Image {
	t.Helper()
	return testkit.Must(png.Decode(written(t, write)))(t)
}

// playGIF returns the number of frames, and what the screen shows after the last.
func playGIF(t *testing.T, write func(io.Writer) error) (int, image.Image) {
	t.Helper()
	animation := testkit.Must(gif.DecodeAll(written(t, write)))(t)
	screen := image.NewRGBA(animation.Image[0].Rect)
	for _, frame := range animation.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
	}
	return len(animation.Image), screen
}

// checkInks looks at positions of the first panel, which has scale pixels to a cell.
func checkInks(t *testing.T, img image.Image, scale float64, want map[position]ink) {
	t.Helper()
	for p, colour := range want {
		pixel := img.At(margin+int(p.X*scale), margin+captionHeight+int(p.Y*scale))
		if got := ink(palette.Index(pixel)); got != colour {
			t.Errorf("the ink at %v is %d, want %d", p, got, colour)
		}
	}
}

func at(x, y float64) position { return position{X: x, Y: y} }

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
