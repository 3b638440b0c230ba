package main

import (
	"fmt"
	"image"
	"io"
	"maps"
	"strconv"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/elevation"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/picture"
	"github.com/pathfinder/pathfinder/heuristic"
)

// pairs returns a parser of cells such as "3:4", given their form, "x:y".
func pairs[N comparable](form string, cell func(first, second int) N) func(start, goal string) (N, N, error) {
	return each(func(s string) (N, error) {
		before, after, _ := strings.Cut(s, strings.Trim(form, "abcdefghijklmnopqrstuvwxyz"))
		first, err := strconv.Atoi(strings.TrimSpace(before))
		second, secondErr := strconv.Atoi(strings.TrimSpace(after))
		if err != nil || secondErr != nil {
			return *new(N), fmt.Errorf("%q is not a cell; write it as %s", s, form)
		}
		return cell(first, second), nil
	})
}

func (a *app) gridOptions(rules grid.Rules) *grid.Options {
	if a.diagonal != nil {
		rules.Diagonal = *a.diagonal
	}
	if rules.Terrain == nil {
		rules.Terrain = map[rune]float64{}
	}
	maps.Copy(rules.Terrain, a.terrain)
	return &grid.Options{Rules: rules, Threshold: a.threshold, Limits: a.limits}
}

func loadGrid(a *app) (*problem[image.Point, float64], error) { return a.readGrid(a.source) }

func (a *app) readGrid(path string) (*problem[image.Point, float64], error) {
	opts := a.gridOptions(grid.Rules{})
	if strings.HasPrefix(a.kind.name, "GridGraph") {
		opts = a.gridOptions(grid.LabRules())
	}
	g, err := readFile(a, path, func(r io.Reader) (*grid.Grid, error) { return grid.Read(r, opts) })
	if err != nil {
		return nil, err
	}
	p := gridProblem(a, g)
	p.parse = pairs("x:y", image.Pt)
	p.spell = func(n image.Point) string { return fmt.Sprintf("%d:%d", n.X, n.Y) }
	p.heuristics = map[string]heuristicMaker[image.Point, float64]{
		"manhattan": fixed(heuristic.Manhattan[image.Point, float64]), "euclidean": fixed(heuristic.Euclidean[image.Point, float64]),
		"octile": fixed(heuristic.Octile[image.Point, float64]), "chebyshev": fixed(heuristic.Chebyshev[image.Point, float64]),
	}
	if a.terrain != nil {
		p.overestimates = []string{"manhattan", "euclidean", "octile", "chebyshev"}
	} else if p.unweighted = opts.Rules.Diagonal == grid.Never; !p.unweighted {
		p.overestimates = []string{"manhattan"}
	}
	p.more = func(path []image.Point) {
		if listWaypoints(p, path); a.kind.name != "GridGraph-NoGrid" {
			for line := range strings.Lines(g.Draw(path)) {
				a.printf("%s\n", escape(strings.TrimSuffix(line, "\n")))
			}
		}
	}
	return p, nil
}

// gridProblem returns what all grids share.
func gridProblem(a *app, g *grid.Grid) *problem[image.Point, float64] {
	size := g.Bounds().Size()
	p := &problem[image.Point, float64]{
		app: a, graph: g, about: fmt.Sprintf("A grid %d wide and %d high", size.X, size.Y),
		special: map[string]finderMaker[image.Point, float64]{"auto": ready(g.FindQuery), "astar": ready(g.AStar)},
	}
	if g.CanJump() {
		p.special["jps"] = ready(g.JPS)
	}
	for i, cells := 0, size.X*size.Y; i < cells; i++ {
		if n := image.Pt(i%size.X, i/size.X); len(g.AppendEdges(nil, n)) > 0 {
			p.some, i = append(p.some, n), i+cells/4
		}
	}
	drawsMaps(p, g, picture.GridPNG, picture.GridGIF)
	return p
}

func listWaypoints(p *problem[image.Point, float64], path []image.Point) {
	if p.waypoints {
		p.printf("Waypoints: %s\n", join(grid.Waypoints(path), " ", p.spell))
	}
}

func join[T any](items []T, separator string, spell func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = spell(item)
	}
	return strings.Join(words, separator)
}

func loadTerrain(a *app) (*problem[image.Point, float64], error) {
	g, err := readFile(a, a.source, func(r io.Reader) (*grid.Grid, error) { return grid.ReadWorld(r, a.gridOptions(grid.MountainRules())) })
	if err != nil {
		return nil, err
	}
	p, last := gridProblem(a, g), g.Bounds().Max.Sub(image.Pt(1, 1))
	p.base.Starts, p.base.Goals = []image.Point{{Y: last.Y}}, []image.Point{{X: last.X}}
	p.parse = pairs("row,col", func(row, col int) image.Point { return image.Pt(col, row) })
	p.spell = func(n image.Point) string { return fmt.Sprintf("%d,%d", n.Y, n.X) }
	p.heuristics = map[string]heuristicMaker[image.Point, float64]{
		"manhattan": fixed(grid.MountainManhattan), "shortcut": fixed(grid.MountainShortcut), "octile": fixed(g.Estimate),
	}
	if p.overestimates = []string{"manhattan"}; a.terrain != nil {
		p.overestimates = append(p.overestimates, "shortcut")
	}
	p.print = func(o outcome[image.Point, float64]) {
		if p.printText(o); o.Path != nil {
			a.printf("Locations evaluated: %d\nPositions: %s\n", o.iterations(), join(o.Path, " ", p.spell))
			a.printf("Keys: %s\n", join(o.Path, " ", func(n image.Point) string { return strconv.Itoa(g.Key(n)) }))
			listWaypoints(p, o.Path)
		}
		if a.heuristic == "manhattan" {
			a.logf("Note: Manhattan distance can overestimate here, so the path may not be the cheapest.\n")
		}
	}
	return p, nil
}

func loadElevation(a *app) (*problem[elevation.Pos, float64], error) {
	m, err := readFile(a, a.source, func(r io.Reader) (*elevation.Map, error) {
		return elevation.Read(r, &elevation.Options{Header: a.header, DecimalMark: a.decimal, Limits: a.limits})
	})
	if err != nil {
		return nil, err
	}
	rows, cols := m.Size()
	p := &problem[elevation.Pos, float64]{
		app: a, graph: m, about: fmt.Sprintf("A height map of %d rows and %d columns", rows, cols),
		some:  []elevation.Pos{{Row: 1, Col: 1}, {Row: (rows + 1) / 2, Col: (cols + 1) / 2}, {Row: rows, Col: cols}},
		parse: pairs("row,col", func(row, col int) elevation.Pos { return elevation.Pos{Row: row, Col: col} }),
		spell: elevation.Pos.String,
		heuristics: map[string]heuristicMaker[elevation.Pos, float64]{
			"manhattan": fixed(elevation.Manhattan), "euclidean": fixed(elevation.Euclidean),
		},
		special: map[string]finderMaker[elevation.Pos, float64]{"auto": ready(m.FindQuery)},
	}
	start, goal, given := m.Ends()
	if p.base = elevation.Query(start, goal); !given {
		p.base.Starts = nil
	}
	p.print = func(o outcome[elevation.Pos, float64]) {
		if o.Path != nil {
			a.printf("%s", m.Draw(o.Path))
		} else if statusOf(o.err) == noPath {
			a.printf("null\n")
		}
	}
	drawsMaps(p, m, picture.ElevationPNG, picture.ElevationGIF)
	return p, nil
}
