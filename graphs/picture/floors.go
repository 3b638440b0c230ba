package picture

import (
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/anyangle"
	"github.com/pathfinder/pathfinder/graphs/floors"
	"github.com/pathfinder/pathfinder/graphs/grid"
)

// FloorsPNG is [GridPNG] for a world of floors, with a panel for each floor of each trace. The doors that are
// locked to m are walls. Where a path takes its nth link, its ends are marked with n, unless one is
// the start or the goal.
func FloorsPNG(w io.Writer, m *floors.Map, traces ...*Trace[floors.Cell]) error {
	if m == nil || len(m.Grids()) == 0 {
		return errNothing
	}
	var panels []panel
	if len(traces) == 0 {
		panels = newFloorPanels(m, "")
	}
	for _, trace := range traces {
		if trace == nil {
			return errNoTrace
		}
		world := newFloorPanels(m, trace.Title)
		if err := world.add(trace); err != nil {
			return err
		}
		panels = append(panels, world...)
	}
	s, err := newSheet(panels)
	if err != nil {
		return err
	}
	return s.writePNG(w)
}

func floorTerrain(m *floors.Map, floor int, g *grid.Grid) *terrain {
	return newTerrain(g.Bounds().Size(), func(p image.Point) float64 {
		if cost := g.Cost(p); math.IsInf(cost, 1) || m.Validate(floors.Cell{Floor: floor, At: p}) == nil {
			return cost
		}
		return math.Inf(1)
	})
}

// floorPanels has a panel for each floor.
type floorPanels []panel

func newFloorPanels(m *floors.Map, title string) (panels floorPanels) {
	for floor, g := range m.Grids() {
		panels = append(panels, panel{title: strings.TrimSpace(fmt.Sprint(title, " floor ", floor)), terrain: floorTerrain(m, floor, g)})
	}
	return panels
}

// add shares a trace out among the floors.
func (panels floorPanels) add(t *Trace[floors.Cell]) error {
	for _, c := range slices.Concat(t.Path, t.explored, []floors.Cell{t.Start, t.Goal}) {
		if c.Floor < 0 || c.Floor >= len(panels) {
			return fmt.Errorf("the trace %q has %v, but the map has no such floor", t.Title, c)
		}
	}
	for _, c := range t.explored {
		panels[c.Floor].explored = append(panels[c.Floor].explored, anyangle.Center(c.At))
	}
	links := 0
	for i, c := range t.Path {
		p := &panels[c.Floor]
		byLink := i > 0 && !areAdjacent(t.Path[i-1], c)
		if byLink {
			links++
			panels.mark(t.Path[i-1], numbered(links))
			panels.mark(c, numbered(links))
		}
		if i == 0 || byLink {
			p.walks = append(p.walks, nil)
		}
		walk := &p.walks[len(p.walks)-1]
		*walk = append(*walk, anyangle.Center(c.At))
	}
	panels.mark(t.Start, drawStart)
	panels.mark(t.Goal, drawGoal)
	return nil
}

func (panels floorPanels) mark(c floors.Cell, draw func(canvas, image.Point, int)) {
	panels[c.Floor].markers = append(panels[c.Floor].markers, marker{anyangle.Center(c.At), draw})
}

func areAdjacent(a, b floors.Cell) bool {
	return a.Floor == b.Floor && b.At.In(unitSquare(a.At).Inset(-1))
}

// numbered returns what draws the end of a link.
func numbered(n int) func(canvas, image.Point, int) {
	return func(c canvas, centre image.Point, radius int) {
		c.disc(centre, radius+1, pathInk)
		c.disc(centre, radius-1, white)
		c.label(unitSquare(centre).Inset(-radius), strconv.Itoa(n), max(radius/6, 1))
	}
}
