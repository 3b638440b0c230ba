package main

import (
	"context"
	"fmt"
	"image"
	"maps"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/picture"
	"github.com/pathfinder/pathfinder/graphs/subgoal"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/search"
)

type (
	gridProblem = problem[image.Point, float64]
	gridOutcome = outcome[image.Point, float64]
)

// A mapKind is one of the kinds that read a map with grid.Read.
type mapKind struct {
	rules grid.Rules
	drawn bool // whether the map is printed with the path on it
}

func (k mapKind) load(a *app) (*gridProblem, error) {
	opts := gridOptions(a.opts, k.rules)
	g, err := readText(a, a.opts.source, grid.Read, opts)
	if err != nil {
		return nil, err
	}
	p := newGridProblem(a, g, opts.Rules)
	p.view.after = func(o gridOutcome) {
		printWaypoints(a, o.Path, p.notation.spell)
		if k.drawn {
			printMap(a, g.Draw(o.Path))
		}
	}
	return p, nil
}

// gridOptions returns the options for reading a grid whose kind has the given rules.
func gridOptions(opts *options, rules grid.Rules) *grid.Options {
	if opts.grid.diagonal != nil {
		rules.Diagonal = *opts.grid.diagonal
	}
	terrain := map[rune]float64{}
	maps.Copy(terrain, rules.Terrain)
	maps.Copy(terrain, opts.grid.terrain)
	rules.Terrain = terrain
	return &grid.Options{Rules: rules, Threshold: opts.grid.threshold, Limits: opts.limits}
}

func spellXY(p image.Point) string { return fmt.Sprintf("%d:%d", p.X, p.Y) }

// newGridProblem returns what all grids share, with cells written as x:y. Pictures show the terrain as
// it is, whatever the size of the unit.
func newGridProblem(a *app, terrain *grid.Grid, rules grid.Rules) *gridProblem {
	g := terrain.ForSize(a.opts.grid.size)
	size := g.Bounds().Size()
	unitSteps := a.opts.grid.terrain == nil && rules.StraightCost == 0
	unweighted := unitSteps && rules.Diagonal == grid.Never
	p := &gridProblem{
		graph:      g,
		unweighted: unweighted,
		engines:    gridEngines(a, g),
		guides: guides[image.Point, float64]{
			"manhattan": admissibleIf(unweighted, heuristic.Manhattan[image.Point, float64]),
			"euclidean": admissibleIf(unitSteps, heuristic.Euclidean[image.Point, float64]),
			"octile":    admissibleIf(unitSteps, heuristic.Octile[image.Point, float64]),
			"chebyshev": admissibleIf(unitSteps, heuristic.Chebyshev[image.Point, float64]),
		},
		notation: notation[image.Point]{
			parse:    cellParser(xyForm, image.Pt),
			spell:    spellXY,
			about:    fmt.Sprintf("A grid %d wide and %d high", size.X, size.Y),
			examples: someOpenCells(g),
		},
	}
	p.view.drawers = drawers[image.Point, float64]{
		".png": searchDrawer(terrain, picture.GridPNG),
		".gif": searchDrawer(terrain, picture.GridGIF),
	}
	return p
}

func gridEngines(a *app, g *grid.Grid) engines[image.Point, float64] {
	all := engines[image.Point, float64]{
		"auto":    ready(g.FindQuery),
		"astar":   ready(g.AStar),
		"subgoal": subgoalEngine(a, g),
	}
	if g.CanJump() {
		all["jps"] = ready(g.JPS)
	}
	if a.opts.grid.index != "" {
		all["auto"] = all["subgoal"]
	}
	return all
}

// subgoalEngine prepares g at the first query.
func subgoalEngine(a *app, g *grid.Grid) engine[image.Point, float64] {
	prepared := kept(func(ctx context.Context) (*subgoal.Index, error) {
		index, err := readOrBuild(a, a.opts.grid.index, g, subgoal.Read, func() (*subgoal.Index, error) {
			return subgoal.Build(ctx, g, &subgoal.Options{MaxMemory: a.opts.search.maxMemory, Progress: a.progress.set})
		})
		if err == nil && index.Fallback() != nil {
			a.announce(fmt.Sprintf("Note: subgoal searches without an index, as %v.", index.Fallback()))
		}
		return index, err
	})
	return func(ctx context.Context, _ searchFlags, _ *search.Query[image.Point, float64]) (finder[image.Point, float64], error) {
		index, err := prepared(ctx)
		return index.FindQuery, err
	}
}

// someOpenCells returns up to four cells that have edges, from all over the map.
func someOpenCells(g *grid.Grid) []image.Point {
	size := g.Bounds().Size()
	area := size.X * size.Y
	var cells []image.Point
	for i := 0; i < area; i++ {
		cell := image.Pt(i%size.X, i/size.X)
		if len(g.AppendEdges(nil, cell)) > 0 {
			cells = append(cells, cell)
			i += area / 4
		}
	}
	return cells
}

func printWaypoints(a *app, path []image.Point, spell func(image.Point) string) {
	if a.opts.grid.waypoints {
		a.printf("Waypoints: %s\n", join(grid.Waypoints(path), " ", spell))
	}
}

func printMap(a *app, drawing string) {
	for line := range strings.Lines(drawing) {
		a.printf("%s\n", escape(strings.TrimSuffix(line, "\n")))
	}
}
