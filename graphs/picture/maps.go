package picture

import (
	"errors"
	"image"
	"image/png"
	"io"

	"github.com/pathfinder/pathfinder/graphs/elevation"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/search"
)

// A Trace is one search of a map. Fill in its fields, and make Observe the query's Observer.
type Trace[N comparable] struct {
	Title       string // shown in capitals; letters other than A to Z are left blank
	Start, Goal N
	Path        []N

	order map[N]int // of each cell's first expansion
}

// Observe records an expansion.
func (t *Trace[N]) Observe(v search.Visit[N, float64]) {
	if t.order == nil {
		t.order = map[N]int{}
	}
	if _, again := t.order[v.Node]; !again {
		t.order[v.Node] = len(t.order)
	}
}

// GridPNG draws a panel per trace: walls in black, dearer terrain darker, explored cells in blue that
// deepens with time, and the path from a round start to a square goal.
func GridPNG(w io.Writer, g *grid.Grid, traces ...*Trace[image.Point]) error {
	return gridSheet(g, traces).png(w)
}

// GridGIF is [GridPNG] with the searches spreading, all at the same rate.
func GridGIF(w io.Writer, g *grid.Grid, traces ...*Trace[image.Point]) error {
	return gridSheet(g, traces).gif(w)
}

// ElevationPNG is [GridPNG] for a height map, with higher ground darker.
func ElevationPNG(w io.Writer, m *elevation.Map, traces ...*Trace[elevation.Pos]) error {
	return elevationSheet(m, traces).png(w)
}

// ElevationGIF is [GridGIF] for a height map.
func ElevationGIF(w io.Writer, m *elevation.Map, traces ...*Trace[elevation.Pos]) error {
	return elevationSheet(m, traces).gif(w)
}

func gridSheet(g *grid.Grid, traces []*Trace[image.Point]) *sheet[image.Point] {
	return newSheet(g.Bounds().Size(), g.Cost, func(p image.Point) image.Point { return p }, traces)
}

func elevationSheet(m *elevation.Map, traces []*Trace[elevation.Pos]) *sheet[elevation.Pos] {
	rows, cols := m.Size()
	height := func(p image.Point) float64 { return m.Height(elevation.Pos{Row: p.Y + 1, Col: p.X + 1}) }
	return newSheet(image.Pt(cols, rows), height, func(p elevation.Pos) image.Point { return image.Pt(p.Col-1, p.Row-1) }, traces)
}

var errNothing = errors.New("there is nothing to draw")

func (s *sheet[N]) png(w io.Writer) error {
	if len(s.traces) == 0 {
		return errNothing
	}
	return png.Encode(w, s.draw(s.longest).Paletted)
}

func (s *sheet[N]) gif(w io.Writer) error {
	if len(s.traces) == 0 {
		return errNothing
	}
	steps := min(max(s.longest, 1), 50)
	return animate(w, steps+1, 10, func(i int) canvas { return s.draw(int(int64(s.longest) * int64(i) / int64(steps))) })
}
