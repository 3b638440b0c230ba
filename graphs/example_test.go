package graphs_test

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/wordladder"
)

func ExampleParseError() {
	_, err := grid.Read(strings.NewReader("...\n.?.\n"), nil)
	if at, ok := errors.AsType[*graphs.ParseError](err); ok {
		fmt.Println(at.Line, at.Column, at.Err)
	}
	// Output: 2 2 unknown character '?'; give it a cost, or inf for a wall (Terrain)
}

// A file in another encoding than UTF-8, UTF-16 or Windows-1252 needs a decoder.
func Example_encoding() {
	file := strings.NewReader("k\xb1t\nkot\nlot\n")
	g, err := wordladder.Read(charmap.ISO8859_2.NewDecoder().Reader(file), nil)
	if err != nil {
		fmt.Println(err)
		return
	}
	res, err := g.Find(context.Background(), "kąt", "lot")
	fmt.Println(res.Path, err)
	// Output: [kąt kot lot] <nil>
}

func ExampleLimits() {
	_, err := grid.Read(strings.NewReader("...\n...\n"), &grid.Options{Limits: graphs.Limits{MaxCells: 5}})
	fmt.Println(errors.Is(err, graphs.ErrTooLarge), err)
	// Output: true line 2: input too large: over 5 cells (MaxCells)
}
