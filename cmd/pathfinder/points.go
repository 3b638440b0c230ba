package main

import (
	"fmt"
	"strconv"

	"github.com/pathfinder/pathfinder/graphs/anyangle"
	"github.com/pathfinder/pathfinder/graphs/navmesh"
)

// A planePoint is a point of open space.
type planePoint interface{ anyangle.Point | navmesh.Point }

func parsePoint[P planePoint](s string) (P, error) {
	xText, yText := xyForm.split(s)
	x, xErr := strconv.ParseFloat(xText, 64)
	y, yErr := strconv.ParseFloat(yText, 64)
	if xErr != nil || yErr != nil {
		return P{}, fmt.Errorf("%q is not a point; write it as %s", s, xyForm.pattern)
	}
	return P{X: x, Y: y}, nil
}

func spellPoint[P planePoint](p P) string {
	return fmt.Sprintf("%s:%s", exact(anyangle.Point(p).X), exact(anyangle.Point(p).Y))
}
