package npuzzle_test

import (
	"bytes"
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

// A search that is stopped has still proved something.
func ExamplePuzzle_IDAStar() {
	p, _ := npuzzle.New(4, 4, nil)
	start, _ := p.Parse("0 12 9 13 / 15 11 10 14 / 3 7 2 5 / 4 8 6 1")
	res, err := p.IDAStar(context.Background(), search.Query[npuzzle.Board, int]{
		Starts:      []npuzzle.Board{start},
		Goals:       []npuzzle.Board{p.Goal()},
		MaxExpanded: 100_000,
	})
	fmt.Println(err)
	fmt.Println("at least", res.LowerBound, "moves")
	// Output:
	// search stopped at a limit: 100000 expansions (MaxExpanded)
	// at least 66 moves
}

func ExamplePatterns_WriteTo() {
	p, _ := npuzzle.New(3, 3, nil)
	db, _ := p.Patterns(context.Background(), p.Goal())
	var saved bytes.Buffer
	_, _ = db.WriteTo(&saved)

	again, err := p.ReadPatterns(&saved, p.Goal())
	fmt.Println(again.Bytes(), "bytes of tables,", err)
	// Output: 3024 bytes of tables, <nil>
}
