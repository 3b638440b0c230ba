// This program names the types of a game's map, which have no type parameters, and makes its finders and fields.
package main

import (
	"fmt"

	"github.com/pathfinder/pathfinder/graphs/anyangle"
	"github.com/pathfinder/pathfinder/graphs/floors"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/navmesh"
	"github.com/pathfinder/pathfinder/graphs/subgoal"
)

type level struct {
	Grid  *grid.Grid
	Open  *anyangle.Map
	Index *subgoal.Index
	Tower *floors.Map
	Mesh  *navmesh.Mesh
}

func main() {
	var l level
	fmt.Println(l, l.Grid.NewFinder(), l.Grid.NewField(), l.Tower.NewFinder(), l.Tower.NewField())
}
