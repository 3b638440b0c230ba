package main

import (
	"fmt"

	"github.com/pathfinder/pathfinder/graphs/elevation"
	"github.com/pathfinder/pathfinder/graphs/picture"
)

func loadElevation(a *app) (*problem[elevation.Pos, float64], error) {
	type pos = elevation.Pos
	opts := &elevation.Options{Header: a.opts.table.header, DecimalMark: a.opts.table.decimal, Limits: a.opts.limits}
	m, err := readText(a, a.opts.source, elevation.Read, opts)
	if err != nil {
		return nil, err
	}
	start, goal, hasEnds := m.Ends()
	query := elevation.Query(start, goal)
	if !hasEnds {
		query.Starts = nil
	}
	printMapAlone := func(o outcome[pos, float64]) {
		switch {
		case o.hasPath():
			a.printf("%s", m.Draw(o.Path))
		case statusOf(o.err) == noPath:
			a.printf("null\n")
		}
	}
	rows, cols := m.Size()
	return &problem[pos, float64]{
		graph:   m,
		query:   query,
		engines: engines[pos, float64]{"auto": ready(m.FindQuery)},
		guides: guides[pos, float64]{
			"manhattan": admissible(elevation.Manhattan),
			"euclidean": admissible(elevation.Euclidean),
		},
		notation: notation[pos]{
			parse:    cellParser(rowColForm, func(row, col int) pos { return pos{Row: row, Col: col} }),
			spell:    pos.String,
			about:    fmt.Sprintf("A height map of %d rows and %d columns", rows, cols),
			examples: []pos{{Row: 1, Col: 1}, {Row: (rows + 1) / 2, Col: (cols + 1) / 2}, {Row: rows, Col: cols}},
		},
		view: view[pos, float64]{
			instead: printMapAlone,
			drawers: drawers[pos, float64]{
				".png": searchDrawer(m, picture.ElevationPNG),
				".gif": searchDrawer(m, picture.ElevationGIF),
			},
		},
	}, nil
}
