package blocks_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/blocks"
)

func Example() {
	tray, _ := blocks.ReadTray(strings.NewReader("2 3\n1 1 0 0\n1 2 0 1\n"), nil)
	goal := []blocks.Block{{Height: 1, Width: 2, Row: 0, Col: 0}}
	p, _ := blocks.New(tray, goal, blocks.Steps)

	res, _ := p.Find(context.Background(), nil)
	moves := p.Moves(res.Path)
	fmt.Print(tray.Draw())
	fmt.Println(moves, p.Check(moves))
	// Output:
	// ABB
	// ...
	// [0 0 1 0 0 1 0 0] <nil>
}

func ExamplePuzzle_FindQuery() {
	tray, _ := blocks.ReadTray(strings.NewReader("2 3\n1 1 0 0\n1 2 0 1\n"), nil)
	goal := []blocks.Block{{Height: 1, Width: 1, Row: 0, Col: 2}}
	p, _ := blocks.New(tray, goal, blocks.Steps)

	q := p.Query()
	q.MaxDepth = new(2)
	_, err := p.FindQuery(context.Background(), q)
	fmt.Println(err)

	q.MaxDepth = new(10)
	res, _ := p.FindQuery(context.Background(), q)
	fmt.Println(res.Cost, "moves")
	// Output:
	// search stopped at a limit: a depth of 2 (MaxDepth)
	// 3 moves
}
