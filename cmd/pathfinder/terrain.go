package main

import (
	"fmt"
	"image"
	"strconv"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/search"
)

func loadTerrain(a *app) (*gridProblem, error) {
	opts := gridOptions(a.opts, grid.MountainRules())
	g, err := readText(a, a.opts.source, grid.ReadWorld, opts)
	if err != nil {
		return nil, err
	}
	p := newGridProblem(a, g, opts.Rules)
	size := g.Bounds().Size()
	p.query.Starts = []image.Point{{X: 0, Y: size.Y - 1}}
	p.query.Goals = []image.Point{{X: size.X - 1, Y: 0}}

	manhattan := admissible(scaledManhattan(g))
	shortcut := admissibleIf(a.opts.grid.terrain == nil, grid.MountainShortcut)
	p.guides = guides[image.Point, float64]{
		"manhattan": manhattan,
		"man":       manhattan,
		"shortcut":  shortcut,
		"short":     shortcut,
		"octile":    admissible(g.Estimate),
	}

	spell := func(p image.Point) string { return fmt.Sprintf("%d,%d", p.Y, p.X) }
	key := func(p image.Point) string { return strconv.Itoa(g.Key(p)) }
	p.notation.spell = spell
	p.notation.parse = cellParser(rowColForm, func(row, col int) image.Point { return image.Pt(col, row) })
	p.view.after = func(o gridOutcome) {
		a.printf("Locations evaluated: %d\n", o.iterations())
		a.printf("Positions: %s\n", join(o.Path, " ", spell))
		a.printf("Keys: %s\n", join(o.Path, " ", key))
		printWaypoints(a, o.Path, spell)
	}
	return p, nil
}

// scaledManhattan returns Manhattan distance at the least that a row or a column can cost on g, which
// makes it admissible. A diagonal step crosses one of each, so in a mountain world that is 14/2.
func scaledManhattan(g *grid.Grid) search.Heuristic[image.Point, float64] {
	straight := g.Estimate(image.Pt(0, 0), image.Pt(1, 0))
	diagonal := g.Estimate(image.Pt(0, 0), image.Pt(1, 1))
	scale := min(straight, diagonal/2)
	return func(from, goal image.Point) float64 {
		return scale * heuristic.Manhattan[image.Point, float64](from, goal)
	}
}
