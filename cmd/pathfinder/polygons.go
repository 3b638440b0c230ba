package main

import (
	"context"
	"fmt"
	"io"

	"github.com/pathfinder/pathfinder/graphs/navmesh"
	"github.com/pathfinder/pathfinder/graphs/picture"
	"github.com/pathfinder/pathfinder/search"
)

func loadPolygons(a *app) (*problem[navmesh.Point, float64], error) {
	type point = navmesh.Point
	w, err := readText(a, a.opts.source, readWorld, a.opts.limits)
	if err != nil {
		return nil, err
	}
	var mesh *navmesh.Mesh
	prepare := func(ctx context.Context, flags searchFlags, q *search.Query[point, float64]) (_ finder[point, float64], err error) {
		if mesh == nil {
			mesh, err = navmesh.Build(ctx, w.walkable, w.obstacles, &navmesh.Options{Radius: a.opts.radius, MaxMemory: flags.maxMemory})
		}
		if err != nil {
			return nil, err
		}
		q.Observer = nil // which a picture asks for, and a mesh does not take
		return mesh.FindQuery, checkEnds(mesh, q.Starts[0], q.Goals[0])
	}
	// The mesh is built with the first query, so that -timeout covers that.
	draw := func(out io.Writer, f findings[point, float64]) error {
		return searchDrawer(mesh, picture.MeshPNG).write(out, f)
	}
	return &problem[point, float64]{
		engines: engines[point, float64]{"auto": prepare, "astar": prepare},
		notation: notation[point]{
			parse: bothEnds(parsePoint[point]),
			spell: spellPoint[point],
			about: fmt.Sprintf("A world of polygons, %d walkable and %d in the way", len(w.walkable), len(w.obstacles)),
		},
		view: view[point, float64]{drawers: drawers[point, float64]{".png": {write: draw, showsSearch: true}}},
	}, nil
}

// checkEnds refuses an end that is not walkable, and names one that is.
func checkEnds(mesh *navmesh.Mesh, start, goal navmesh.Point) error {
	for i, end := range []navmesh.Point{start, goal} {
		if mesh.Visible(end, end) {
			continue
		}
		advice := "; nothing is, as the obstacles or -radius leave no room"
		if nearest, ok := mesh.NearestOpen(end); ok {
			advice = "; the nearest walkable point is " + spellPoint(nearest)
		}
		return fmt.Errorf("%w: %s %s is not walkable%s", search.ErrBadNode, []string{"start", "goal"}[i], spellPoint(end), advice)
	}
	return nil
}
