// This program uses a Planner.
package main

import (
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/replan"
)

func main() {
	line := search.Unweighted(func(n int) []int { return []int{n - 1, n + 1} })
	planner := replan.New(search.WithReverse(line, line), 9, nil)
	fmt.Println(planner.Find(context.Background(), 0))
}
