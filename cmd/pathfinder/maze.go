package main

import (
	"image"
	"math"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/grid"
)

func loadMaze(a *app) (*gridProblem, error) {
	rules := gridOptions(a.opts, grid.Rules{Diagonal: grid.Never}).Rules
	maze, err := readText(a, a.opts.source, grid.ReadMaze, &grid.MazeOptions{
		Walls:    a.opts.maze.walls,
		Start:    a.opts.maze.start,
		Goal:     a.opts.maze.goal,
		Terrain:  rules.Terrain,
		Diagonal: &rules.Diagonal,
		Header:   a.opts.table.header,
		Limits:   a.opts.limits,
	})
	if err != nil {
		return nil, err
	}
	p := newGridProblem(a, maze.Grid, rules)
	if len(maze.Starts) > 0 && len(maze.Goals) > 0 {
		p.query.Starts = maze.Starts
		p.query.Goals = maze.Goals
	} else if len(a.opts.rest) == 0 {
		a.announce("The maze does not mark both a start and a goal (-marks), so they are read from standard input.")
	}
	p.view.endAdvice = func(end image.Point) string {
		if !end.In(maze.Grid.Bounds()) || !math.IsInf(maze.Grid.Cost(end), 1) {
			return ""
		}
		return "; if that is floor, name the walls (-walls)"
	}
	p.view.after = func(o gridOutcome) {
		printWaypoints(a, o.Path, p.notation.spell)
		printMap(a, drawMaze(maze.Grid, o.Path))
	}
	return p, nil
}

// drawMaze is Grid.Draw, but marks the path with o in a maze that is itself drawn with *.
func drawMaze(g *grid.Grid, path []image.Point) string {
	bare := g.Draw(nil)
	if !strings.Contains(bare, "*") {
		return g.Draw(path)
	}
	cells := []rune(bare)
	lineLength := g.Bounds().Dx() + len("\n")
	for _, p := range path {
		cells[p.Y*lineLength+p.X] = 'o'
	}
	return string(cells)
}
