package npuzzle_test

import (
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/graphs/npuzzle"
	"github.com/pathfinder/pathfinder/search"
)

func Example() {
	p, _ := npuzzle.New(3, 3, nil)
	start, _ := p.Parse("1 2 3 0 4 6 7 5 8")
	res, _ := p.Find(context.Background(), start, p.Goal())
	fmt.Print(start.Draw(), npuzzle.Moves(res.Path))
	// Output:
	// 1 2 3
	// . 4 6
	// 7 5 8
	// [4 left 5 up 8 left]
}

func ExamplePuzzle_BuildPatterns() {
	ctx := context.Background()
	p, _ := npuzzle.New(3, 3, nil)
	db, _ := p.BuildPatterns(ctx, p.Goal(), []int{1, 2, 3, 4}, []int{5, 6, 7, 8})
	start, _ := p.Parse("/HFG/BED/C_A/")
	res, _ := search.AStar(ctx, p, start, p.Goal(), db.Estimate)
	fmt.Println(res.Cost, db.Estimate(start, p.Goal()) > npuzzle.Manhattan(start, p.Goal()))
	// Output: 31 true
}
