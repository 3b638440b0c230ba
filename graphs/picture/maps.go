package picture

import (
	"image"
	"io"

	"github.com/pathfinder/pathfinder/graphs/anyangle"
	"github.com/pathfinder/pathfinder/graphs/elevation"
	"github.com/pathfinder/pathfinder/graphs/grid"
)

// GridPNG draws a panel per trace: walls in black, dearer cells darker, explored cells in blue that
// deepens with time, and the path from a round start to a square goal.
func GridPNG(w io.Writer, g *grid.Grid, traces ...*Trace[image.Point]) error {
	return drawMap(w, (*sheet).writePNG, gridTerrain(g), traces, anyangle.Center)
}

// GridGIF is [GridPNG] with the searches spreading, all at the same rate.
func GridGIF(w io.Writer, g *grid.Grid, traces ...*Trace[image.Point]) error {
	return drawMap(w, (*sheet).writeGIF, gridTerrain(g), traces, anyangle.Center)
}

// AnyAnglePNG is [GridPNG] for paths between any points of a grid, such as package anyangle finds.
func AnyAnglePNG(w io.Writer, g *grid.Grid, traces ...*Trace[anyangle.Point]) error {
	return drawMap(w, (*sheet).writePNG, gridTerrain(g), traces, func(p anyangle.Point) position { return p })
}

// ElevationPNG is [GridPNG] for a height map, with higher ground darker.
func ElevationPNG(w io.Writer, m *elevation.Map, traces ...*Trace[elevation.Pos]) error {
	return drawMap(w, (*sheet).writePNG, elevationTerrain(m), traces, elevationPosition)
}

// ElevationGIF is [GridGIF] for a height map.
func ElevationGIF(w io.Writer, m *elevation.Map, traces ...*Trace[elevation.Pos]) error {
	return drawMap(w, (*sheet).writeGIF, elevationTerrain(m), traces, elevationPosition)
}

// drawMap lays out a sheet with a panel for each trace, and writes it. locate gives the position
// of a node on the map.
func drawMap[N comparable](w io.Writer, write func(*sheet, io.Writer) error, t *terrain, traces []*Trace[N], locate func(N) position) error {
	if t == nil || len(traces) == 0 {
		return errNothing
	}
	var panels []panel
	for _, trace := range traces {
		p, err := newPanel(t, trace, locate)
		if err != nil {
			return err
		}
		panels = append(panels, p)
	}
	s, err := newSheet(panels)
	if err != nil {
		return err
	}
	return write(s, w)
}

func gridTerrain(g *grid.Grid) *terrain {
	if g == nil {
		return nil
	}
	return newTerrain(g.Bounds().Size(), g.Cost)
}

func elevationTerrain(m *elevation.Map) *terrain {
	if m == nil {
		return nil
	}
	rows, cols := m.Size()
	return newTerrain(image.Pt(cols, rows), func(cell image.Point) float64 {
		return m.Height(elevation.Pos{Row: cell.Y + 1, Col: cell.X + 1})
	})
}

func elevationPosition(p elevation.Pos) position {
	return anyangle.Center(image.Pt(p.Col-1, p.Row-1))
}
