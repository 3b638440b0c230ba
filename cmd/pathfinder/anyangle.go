package main

import (
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/graphs/anyangle"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/picture"
	"github.com/pathfinder/pathfinder/search"
)

func loadAnyAngle(a *app) (*problem[anyangle.Point, float64], error) {
	type point = anyangle.Point
	g, err := readText(a, a.opts.source, grid.Read, gridOptions(a.opts, grid.Rules{}))
	if err != nil {
		return nil, err
	}
	space := anyangle.New(g)
	find := func(ctx context.Context, q search.Query[point, float64]) (search.Result[point, float64], error) {
		return space.Find(ctx, q.Starts[0], q.Goals[0])
	}
	size := g.Bounds().Size()
	return &problem[point, float64]{
		engines: engines[point, float64]{"auto": ready(find), "astar": ready(find)},
		notation: notation[point]{
			parse: bothEnds(parsePoint[point]),
			spell: spellPoint[point],
			about: fmt.Sprintf("A map %d wide and %d high, whose top left cell has its centre at 0.5:0.5", size.X, size.Y),
		},
		view: view[point, float64]{
			drawers: drawers[point, float64]{".png": searchDrawer(g, picture.AnyAnglePNG)},
		},
	}, nil
}
