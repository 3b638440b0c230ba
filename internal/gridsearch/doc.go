// Package gridsearch holds the searches that packages grid and floors share: A*, jump point search, and
// Dijkstra's algorithm for flow fields. Each runs on a world.View.
//
// Only query.go, finder.go and builder.go know the caller's type of node. A Finder gives its query to a
// dispatcher, which sets up a problem and runs an engine. A Field has an engine of its own.
package gridsearch

import "github.com/pathfinder/pathfinder/internal/terrain"

type (
	spot  = terrain.Spot
	units = terrain.Units
)
