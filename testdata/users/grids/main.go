// This program names the types of a game's map, which have no type parameters.
package main

import (
	"fmt"

	"github.com/pathfinder/pathfinder/graphs/anyangle"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/subgoal"
)

type level struct {
	Grid  *grid.Grid
	Open  *anyangle.Map
	Index *subgoal.Index
}

func main() { fmt.Println(level{}) }
