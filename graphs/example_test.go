package graphs_test

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/graphs/grid"
)

func ExampleParseError() {
	_, err := grid.Read(strings.NewReader("...\n.?.\n"), nil)
	if at, ok := errors.AsType[*graphs.ParseError](err); ok {
		fmt.Println(at.Line, at.Column, at.Err)
	}
	// Output: 2 2 unknown character '?'; give it a cost, or inf for a wall (Terrain)
}

func ExampleLimits() {
	_, err := grid.Read(strings.NewReader("...\n...\n"), &grid.Options{Limits: graphs.Limits{MaxCells: 5}})
	fmt.Println(errors.Is(err, graphs.ErrTooLarge), err)
	// Output: true line 2: input too large: over 5 cells (MaxCells)
}
